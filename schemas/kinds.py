"""Each game's schemas, derived from its records, and the unions of them all."""

from collections.abc import Iterator, Mapping
from functools import cache
from threading import Lock
from typing import Any, NamedTuple

from cachetools import FIFOCache
from marshmallow import fields

from schemas import creation, documents
from schemas.derive import members_of, new_schema, schema_for
from schemas.events import event_schemas, table_event
from schemas.fields import AnyField, AnyOf, ObjectSchema, Tagged, about, choice, load
from schemas.json_schema import Json, JsonSchemaBuilder, standalone
from treering.games import KINDS
from treering.games.declarations import pascal_case
from treering.games.protocol import AnyRules
from treering.games.records import Move, type_of
from treering.games.result import Result
from treering.table.events import TABLE_REASONS

_MAX_CACHED_LENGTH = 200
_valid_moves: FIFOCache[tuple[type[AnyRules], str], Move] = FIFOCache(4096)
_valid_moves_lock = Lock()


class KindSchemas(NamedTuple):
    options: type[ObjectSchema]
    move: Tagged
    state: type[ObjectSchema]
    event: Tagged
    """The events of the rules. A log also holds those of `table_event`."""
    game: type[ObjectSchema]
    new_game: type[ObjectSchema]


@cache
def schemas_of(rules: type[AnyRules]) -> KindSchemas:
    title = pascal_case(rules.kind)
    options, state = schema_for(rules.options_type), schema_for(rules.view_type)
    moves = {type_of(move): fields.Nested(schema_for(move)) for move in rules.move_types}

    def move() -> Tagged:
        return Tagged("type", moves, f"{title}Move")

    legal_moves = fields.List(move(), required=True, metadata=about("Each can be posted back as it is"))
    you = new_schema(f"{title}You", "The viewer's seat.", {"legal_moves": legal_moves}, documents.You)
    reason = choice(*dict.fromkeys([*rules.reasons, *TABLE_REASONS]), required=True)
    result = new_schema(f"{title}GameResult", Result.__doc__, members_of(Result) | {"reason": reason})
    game: dict[str, AnyField] = {
        "kind": choice(rules.kind, required=True),
        "options": fields.Nested(options, required=True),
        "state": fields.Nested(state, required=True),
        "you": fields.Nested(you, required=True, allow_none=True),
        "result": fields.Nested(result, required=True, allow_none=True),
    }
    new_game: dict[str, AnyField] = {
        "kind": choice(rules.kind, required=True),
        "seats": creation.seats(rules.seat_counts, required=True),
        "options": fields.Nested(options),
    }
    return KindSchemas(
        options=options,
        move=move(),
        state=state,
        event=Tagged("type", event_schemas(rules.event_types, move, title), f"{title}Event"),
        game=new_schema(
            f"{title}Game", f"A game of {rules.title}, for one viewer.", game, documents.Document
        ),
        new_game=new_schema(f"New{title}Game", f"A new game of {rules.title}.", new_game, creation.NewGame),
    )


@cache
def json_schemas(rules: type[AnyRules]) -> dict[str, Json]:
    """Self-contained JSON Schemas of a game's options, moves, states and events."""
    own, builder = schemas_of(rules), JsonSchemaBuilder()
    roots = {
        "options": builder.describe(own.options),
        "move": builder.describe(own.move),
        "state": builder.describe(own.state),
        "event": {"anyOf": [builder.describe(own.event), builder.describe(table_event())]},
    }
    named = builder.components(inputs=[roots["options"], roots["move"]])
    return {name: standalone(root, named) for name, root in roots.items()}


def load_move(rules: type[AnyRules], data: object, where: str = "/move") -> Move:
    """Validate a move. Players make the same few again and again, so short valid ones are cached."""
    text = repr(data)  # Unlike equality, `repr` tells 1 from 1.0 and from True.
    with _valid_moves_lock:
        move = _valid_moves.get((rules, text))
    if move is None:
        move = load(schemas_of(rules).move, data, where)
        if len(text) <= _MAX_CACHED_LENGTH:
            with _valid_moves_lock:
                _valid_moves[rules, text] = move
    return move


class _Documents(Mapping[str, fields.Nested]):
    """Each kind's document. It asks the registry when used, since `--rules` is read after the imports."""

    def __getitem__(self, kind: str) -> fields.Nested:
        return fields.Nested(schemas_of(KINDS[kind]).game)

    def __iter__(self) -> Iterator[str]:
        return iter(KINDS)

    def __len__(self) -> int:
        return len(KINDS)


def any_game(**kwargs: Any) -> Tagged:
    return Tagged("kind", _Documents(), "Game", **kwargs)


def any_new_game() -> Tagged:
    games = {kind: fields.Nested(schemas_of(rules).new_game) for kind, rules in KINDS.items()}
    return Tagged("kind", games, "NewGame")


def any_move(**kwargs: Any) -> AnyOf:
    return AnyOf("Move", lambda: [schemas_of(rules).move for rules in KINDS.values()], **kwargs)


def any_event(**kwargs: Any) -> AnyOf:
    return AnyOf("Event", lambda: [table_event(), *(schemas_of(r).event for r in KINDS.values())], **kwargs)


def any_pack() -> AnyOf:
    def packs() -> list[AnyField]:
        types = dict.fromkeys(type(load()) for rules in KINDS.values() for load in rules.packs.values())
        return [fields.Nested(schema_for(pack)) for pack in types] or [fields.Dict()]

    return AnyOf("Pack", packs)
