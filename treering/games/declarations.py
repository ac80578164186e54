"""Checking a class of rules as it is registered, so that a slip stops the start and not a game."""

import inspect
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name

import msgspec
from msgspec import Struct
from msgspec import inspect as shapes

from treering.games.chance import Chance
from treering.games.plugins import PluginError, blamed_on, file_of, name_of
from treering.games.protocol import AnyRules, Rules
from treering.games.records import Event, Move, plain, type_of
from treering.games.refusals import InvalidRequest
from treering.games.simple import SimpleRules
from treering.games.viewer import ALL_SEEING
from treering.games.voice import Voice

MOST_SEATS = 16

_KIND = re.compile(r"[a-z][a-z0-9_]{0,39}")
_RESERVED_KINDS = ("new", "plain", "table")
"""They would take the name of one of the API's own schemas, or of the page's text board."""

_ON_THE_WIRE = (
    shapes.AnyType
    | shapes.NoneType
    | shapes.BoolType
    | shapes.IntType
    | shapes.FloatType
    | shapes.StrType
    | shapes.LiteralType
    | shapes.EnumType
    | shapes.CollectionType
    | shapes.TupleType
    | shapes.NamedTupleType
    | shapes.DictType
    | shapes.StructType
    | shapes.UnionType
)
_KEYS = shapes.AnyType | shapes.StrType | shapes.IntType | shapes.LiteralType | shapes.EnumType
_CHANGEABLE = shapes.ListType | shapes.SetType | shapes.DictType
_USABLE = "use numbers, strings, enums, lists, tuples, sets, dicts and Structs"


def pascal_case(kind: str) -> str:
    """A kind as the names of its class and its schemas begin."""
    return kind.title().replace("_", "")


def kind_fault(kind: object) -> str | None:
    if not isinstance(kind, str) or not _KIND.fullmatch(kind):
        return 'give it a `kind` of up to 40 small letters, digits and underscores, such as "connect_four"'
    return f"the kind {kind!r} is reserved; choose another `kind`" if kind in _RESERVED_KINDS else None


def board_of(rules: type[AnyRules]) -> Path | None:
    """The folder of the board that a game brings for the web page."""
    if rules.board_folder is None:
        return None
    declaring = next(base for base in rules.__mro__ if "board_folder" in vars(base))
    file = file_of(declaring)
    return (file.parent if file else Path.cwd()) / rules.board_folder


def parts_of(record: type[Struct]) -> Iterator[tuple[str, shapes.Type]]:
    """Every type in a record, at any depth, with the name of the field that holds it."""
    pending, seen = [(record.__name__, shapes.type_info(record))], set()
    while pending:
        where, shape = pending.pop()
        match shape:
            case shapes.Metadata():
                pending.append((where, shape.type))
                continue
            case shapes.StructType() | shapes.NamedTupleType() if shape.cls not in seen:
                seen.add(shape.cls)
                pending += [(f"{shape.cls.__name__}.{field.name}", field.type) for field in shape.fields]
            case shapes.UnionType():
                pending += [(where, member) for member in shape.types]
            case shapes.TupleType():
                pending += [(where, item) for item in shape.item_types]
            case shapes.CollectionType():
                pending.append((where, shape.item_type))
            case shapes.DictType():
                pending += [(where, shape.key_type), (where, shape.value_type)]
        yield where, shape


def published_records(rules: type[AnyRules]) -> list[type[Struct]]:
    return [rules.options_type, rules.view_type, *rules.move_types, *rules.event_types]


def check_declarations(rules: object) -> None:
    """Raise `PluginError` at the first thing that keeps a class from being a game."""
    if not (isinstance(rules, type) and issubclass(rules, Rules)):
        raise PluginError(
            f"{rules!r} is not a game; give a subclass of SimpleRules or Rules, not an instance"
        )
    with blamed_on(f"{name_of(rules)} cannot be set up"):
        for find in (_in_attributes, _in_methods, _in_types, _in_records, _in_extras, _in_opening):
            for fault in find(rules):
                raise PluginError(f"{name_of(rules)}: {fault}")


def _in_attributes(rules: type[AnyRules]) -> Iterator[str]:
    kind, counts = getattr(rules, "kind", None), getattr(rules, "seat_counts", None)
    if fault := kind_fault(kind):
        yield fault
    if not (isinstance(counts, range) and counts and counts.step == 1):
        yield "give it `seat_counts` as a range, such as range(2, 5) for two to four seats"
    elif counts[0] < 1 or counts[-1] > MOST_SEATS:
        yield f"keep `seat_counts` within 1 to {MOST_SEATS} seats"


def _in_methods(rules: type[AnyRules]) -> Iterator[str]:
    base = SimpleRules if issubclass(rules, SimpleRules) else Rules
    for name, method in inspect.getmembers(base, inspect.isroutine):
        if name.startswith("_") and name != "__init__":
            continue
        parameters = list(inspect.signature(method).parameters)
        wanted = f"`{name}({', '.join(parameters)})`"
        if name in rules.__abstractmethods__:
            yield f"add the method {wanted}"
        on_class = inspect.ismethod(method) or isinstance(inspect.getattr_static(base, name), classmethod)
        own = inspect.getattr_static(rules, name)
        if on_class and inspect.isfunction(own):
            yield f"make `{name}` a @classmethod"
        takes_self = inspect.isfunction(own)
        try:
            given = [name for name in parameters if name != "self"] + ["self"] * takes_self
            inspect.signature(getattr(rules, name)).bind(*given)
        except TypeError:
            yield f"Treering calls {wanted}; give yours those parameters, or another name"


def _in_types(rules: type[AnyRules]) -> Iterator[str]:
    simple = issubclass(rules, SimpleRules)
    usage = "SimpleRules[State, Move]" if simple else "Rules[Options, State, Move, Event, View]"
    wanted: dict[str, type] = {"state_type": Struct, "move_types": Move, "event_types": Event}
    for attribute, base in (wanted | {"view_type": Struct, "options_type": Struct}).items():
        declared = getattr(rules, attribute, None)
        if not declared:
            yield f"name its classes as the parameters of its base class: {usage}"
        for record in declared if isinstance(declared, tuple) else [declared]:
            if not (isinstance(record, type) and issubclass(record, base)):
                name = getattr(record, "__name__", repr(record))
                yield f"make {name} a subclass of {base.__name__} from treering.sdk, so that it can be stored"


def _in_records(rules: type[AnyRules]) -> Iterator[str]:
    published = published_records(rules)
    for record in [rules.state_type, *published]:
        for where, shape in parts_of(record):
            unusable = not isinstance(shape, _ON_THE_WIRE) if record in published else False
            if unusable or isinstance(shape, shapes.CustomType):
                name = getattr(shape, "cls", type(shape)).__name__.removesuffix("Type")
                yield f"{where} holds a {name}, which cannot be stored; {_USABLE}"
            if isinstance(shape, shapes.DictType):
                key = shape.key_type.type if isinstance(shape.key_type, shapes.Metadata) else shape.key_type
                if not isinstance(key, _KEYS):
                    yield f"{where} cannot be stored; key the dict by strings or integers, as JSON needs"
            if record in rules.move_types and isinstance(shape, _CHANGEABLE):
                yield f"make {where} a tuple, since a move must be hashable"
    for field in msgspec.structs.fields(rules.options_type):
        if field.required:
            yield f"give the option `{field.name}` a default"
    for event in rules.event_types:
        if not hasattr(event, "secret"):
            yield f"make {event.__name__} a PublicEvent, or name its `secret` fields"
        if not {*event.secret, *event.chance} <= set(event.__struct_fields__) or "seat" in event.secret:
            yield f"make `secret` and `chance` of {event.__name__} tuples of its fields, other than `seat`"
    for records in (rules.move_types, rules.event_types):
        for name, count in Counter(type_of(record) for record in records).items():
            if count > 1:
                yield f"two of its classes have the type {name!r}; rename one"
    for event in rules.event_types:
        if type_of(event) in _table_event_names():
            yield f"every game has an event {type_of(event)!r} already; rename {event.__name__}"


def _table_event_names() -> set[str]:
    # By name, since the table imports the registry.
    return {type_of(event) for event in resolve_name("treering.table.events:TABLE_EVENT_TYPES")}


def _in_extras(rules: type[AnyRules]) -> Iterator[str]:
    if (folder := board_of(rules)) and not (folder / "game.js").is_file():
        yield f"put game.js in {folder}, or remove `board_folder`"
    opponent = rules.opponent_type
    opponent = resolve_name(opponent) if isinstance(opponent, str) else opponent
    if opponent is not None and not (isinstance(opponent, type) and hasattr(opponent, "rank")):
        yield "make `opponent_type` a subclass of Opponent from treering.sdk"
    if not isinstance(rules.tell_rules(Voice()), str):
        yield "make `tell_rules` return a string"


def _in_opening(game: type[AnyRules]) -> Iterator[str]:
    """Open one game, since a value need not be of the type that is declared for it."""
    seats = game.seat_counts[0]
    try:
        rules = game(seats, game.resolve_options(game.options_type(), seats), 0)
    except InvalidRequest:  # These options have no defaults that suit these seats.
        return
    state = rules.initial()
    if not isinstance(state, game.state_type):
        yield f"make `initial` return a {game.state_type.__name__}"
    rules.start(state, Chance(0))
    for value, record in ((state, game.state_type), (rules.view(state, ALL_SEEING), game.view_type)):
        if fault := storage_fault(value, record):
            yield fault
    to_move, scores = rules.to_move(state), rules.scores(state)
    if not isinstance(to_move, tuple) or not all(type(s) is int and 0 <= s < seats for s in to_move):
        yield f"make `to_move` return a tuple of seats, such as (0,), and not {to_move!r:.60}"
    if not isinstance(scores, tuple) or [type(score) for score in scores] != [int] * seats:
        yield f"make `scores` return a tuple with an integer for each seat, and not {scores!r:.60}"
    for seat in to_move:
        moves = rules.legal_moves(state, seat)
        if not isinstance(moves, list) or not all(type(move) in game.move_types for move in moves):
            yield f"make `legal_moves` return a list of {' or '.join(m.__name__ for m in game.move_types)}"


def storage_fault(value: object, record: type[Struct]) -> str | None:
    """Say why a state or a view would not be the same after a trip through JSON, or None if it would."""
    try:
        if msgspec.convert(plain(value), record, str_keys=True) == value:
            return None
        cause = "it comes back changed, as when a tuple is declared as a list"
    except (TypeError, ValueError) as error:
        cause = str(error)
    return f"{record.__name__} cannot be stored ({cause}); declare what each field holds, and {_USABLE}"
