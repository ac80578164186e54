"""What the suite runs on: a game at each of its seat counts, and with each of its options changed."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect

from treering.games.protocol import AnyRules
from treering.games.records import plain
from treering.games.refusals import InvalidRequest
from treering.table.events import GameCreated
from treering.table.seats import Seat
from treering.table.setup import settled_options

_DEFAULTS = "defaults"


class Case(NamedTuple):
    rules: type[AnyRules]
    seats: int
    label: str = _DEFAULTS

    @property
    def options(self) -> dict[str, Any]:
        return {**self.rules.short_options, **changes_of(self.rules).get(self.label, {})}

    @property
    def first_seat(self) -> int:
        return len(self.label) % self.seats

    def is_allowed(self) -> bool:
        try:
            settled_options(self.rules, self.seats, self.options)
        except InvalidRequest:
            return False
        return True

    def new_rules(self) -> AnyRules:
        return self.rules(self.seats, settled_options(self.rules, self.seats, self.options), self.first_seat)

    def setup(self) -> GameCreated:
        options = plain(settled_options(self.rules, self.seats, self.options))
        seats = (Seat("human", host_issued=True),) * self.seats
        return GameCreated(self.rules.kind, options, seats, self.first_seat)

    def __str__(self) -> str:
        return f"{self.rules.kind}-{self.seats}-{self.label}"


@cache
def combinations_of(rules: type[AnyRules]) -> list[Case]:
    """Every seat count with every change of an option that it allows."""
    cases = [
        Case(rules, seats, label) for label in (_DEFAULTS, *changes_of(rules)) for seats in rules.seat_counts
    ]
    return [case for case in cases if case.label == _DEFAULTS or case.is_allowed()]


def seat_counts_of(rules: type[AnyRules]) -> list[Case]:
    return [Case(rules, seats) for seats in rules.seat_counts]


def cases_of(rules: type[AnyRules]) -> list[Case]:
    """Every seat count, and every option at one of them: for checks too slow for every combination."""
    cases = seat_counts_of(rules)
    for turn, label in enumerate(changes_of(rules)):
        if allowed := [case for case in combinations_of(rules) if case.label == label]:
            cases.append(allowed[turn % len(allowed)])
    return cases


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
        case inspect.EnumType():
            yield from (member.value for member in shape.cls)
        case inspect.IntType() if shape.ge is not None:
            yield from (shape.ge, shape.ge + 1)
        case inspect.VarTupleType():
            # A list may need an item for each seat. The lengths that do not fit are dropped later.
            items = list(values_of(shape.item_type, rules))[::-1]
            yield from (items[:length] for length in rules.seat_counts if length <= len(items))
        case inspect.StructType() if all(not field.required for field in shape.fields):
            for field in shape.fields:
                yield from ({field.encode_name: value} for value in list(values_of(field.type, rules))[-1:])


@cache
def changes_of(rules: type[AnyRules]) -> dict[str, dict[str, Any]]:
    """Each option changed alone, by a label such as `stacking=True`."""
    changes: dict[str, dict[str, Any]] = {}
    defaults = plain(rules.options_type())
    described = inspect.type_info(rules.options_type)
    assert isinstance(described, inspect.StructType)
    for field in described.fields:
        name = field.encode_name
        if name == "pack" and rules.packs:
            changes |= {f"pack={pack}": {name: pack} for pack in rules.packs if pack != defaults[name]}
            changes["pack=whole"] = {name: plain(rules.packs[defaults[name]]())}
            continue
        for value in values_of(field.type, rules):
            if value != defaults[name]:
                spelled = "".join(c for c in str(value) if c not in "'{}[] ")
                changes[f"{name}={spelled}"] = {name: value}
    return changes
