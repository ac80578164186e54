"""What the suite runs on: every game, at each of its seat counts, and with each of its options changed."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pytest
from msgspec import inspect

from examples.high_card import HighCard
from treering.games import KINDS
from treering.games.protocol import AnyRules
from treering.games.records import plain
from treering.games.refusals import InvalidRequest
from treering.table.setup import settled_options

GAMES: dict[str, type[AnyRules]] = {**KINDS, HighCard.kind: HighCard}


class Case(NamedTuple):
    rules: type[AnyRules]
    seats: int
    label: str = "defaults"

    @property
    def options(self) -> dict[str, Any]:
        return {
            **self.rules.short_options,
            **({} if self.label == "defaults" else CHANGES[self.rules][self.label]),
        }

    @property
    def first_seat(self) -> int:
        return len(self.label) % self.seats

    def is_allowed(self) -> bool:
        try:
            settled_options(self.rules, self.seats, self.options)
        except InvalidRequest:
            return False
        return True

    def __str__(self) -> str:
        return f"{self.rules.kind}-{self.seats}-{self.label}"


def values_of(shape: inspect.Type, rules: type[AnyRules]) -> Iterator[Any]:
    """Values worth trying for an option, as JSON. `Meta(examples=[...])` names them where the type cannot."""
    match shape:
        case inspect.Metadata() if examples := (shape.extra_json_schema or {}).get("examples"):
            yield from examples
        case inspect.Metadata():
            yield from values_of(shape.type, rules)
        case inspect.UnionType():
            for member in shape.types:
                yield from values_of(member, rules)
        case inspect.BoolType():
            yield from (False, True)
        case inspect.LiteralType():
            yield from shape.values
        case inspect.IntType() if shape.ge is not None:
            yield from (shape.ge, shape.ge + 1)
        case inspect.VarTupleType():
            # A list may need an item for each seat. The lengths that do not fit are dropped later.
            items = list(values_of(shape.item_type, rules))[::-1]
            yield from (items[:length] for length in rules.seat_counts if length <= len(items))
        case inspect.StructType() if all(not field.required for field in shape.fields):
            for field in shape.fields:
                *_, value = values_of(field.type, rules)
                yield {field.encode_name: value}


def changes_of(rules: type[AnyRules]) -> dict[str, dict[str, Any]]:
    """Each option changed alone, by a label such as `stacking=True`."""
    changes, defaults = {}, plain(rules.options_type())
    for field in inspect.type_info(rules.options_type).fields:
        name = field.encode_name
        if name == "pack":
            changes |= {f"pack={pack}": {name: pack} for pack in rules.packs if pack != defaults[name]}
            changes["pack=whole"] = {name: plain(rules.packs[defaults[name]]())}
            continue
        for value in values_of(field.type, rules):
            if value != defaults[name]:
                spelled = "".join(c for c in str(value) if c not in "'{}[] ")
                changes[f"{name}={spelled}"] = {name: value}
    return changes


CHANGES = {rules: changes_of(rules) for rules in GAMES.values()}

EVERY_COMBINATION = [
    case
    for rules in GAMES.values()
    for label in ("defaults", *CHANGES[rules])
    for seats in rules.seat_counts
    if (case := Case(rules, seats, label)).label == "defaults" or case.is_allowed()
]
EVERY_SEAT_COUNT = [case for case in EVERY_COMBINATION if case.label == "defaults"]


def _each_option_once() -> Iterator[Case]:
    for rules in GAMES.values():
        for turn, label in enumerate(CHANGES[rules]):
            if allowed := [case for case in EVERY_COMBINATION if (case.rules, case.label) == (rules, label)]:
                yield allowed[turn % len(allowed)]


CASES = [*EVERY_SEAT_COUNT, *_each_option_once()]
"""Every seat count, and every option at one of them: for checks too slow for every combination."""


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=str)


each_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
