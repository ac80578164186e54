"""JSON data with one thing changed."""

import copy
from collections.abc import Iterator
from functools import reduce
from operator import getitem
from typing import Any

Path = tuple[str | int, ...]
REMOVED = object()


def paths_in(data: Any, path: Path = ()) -> Iterator[Path]:
    children = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from paths_in(child, (*path, key))


def value_at(data: Any, path: Path) -> Any:
    return reduce(getitem, path, data)


def with_value(data: Any, path: Path, value: Any) -> Any:
    changed = copy.copy(data)
    if len(path) > 1:
        changed[path[0]] = with_value(data[path[0]], path[1:], value)
    elif value is REMOVED:
        del changed[path[0]]
    else:
        changed[path[0]] = value
    return changed


def near(value: Any) -> list[Any]:
    """Values that someone might write in place of this one."""
    others: list[Any]
    match value:
        case bool():
            others = [not value]
        case int():
            others = [value - 1, value + 1, -1, 0, 15, 10**6]
        case str():
            others = ["nowhere", ""]
        case list():
            others = [[], value * 2, value[::-1], value + value[:1]]
        case _:
            others = [0]
    return [*others, None, REMOVED]
