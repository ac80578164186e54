"""The library cannot import the schemas, so its types for the API's JSON are checked against them here."""

from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest
from marshmallow import fields, validate

from schemas import answers, bots, feed, webhooks
from schemas.events import table_event
from schemas.fields import AnyOf, Tagged
from schemas.kinds import any_event, any_game
from treering import wire

SCHEMAS = {
    wire.Document: any_game(),
    wire.Event: any_event(),
    wire.Turn: fields.Nested(webhooks.Turn),
    wire.CreatedGame: fields.Nested(answers.CreatedGame),
    wire.SeatAnswer: fields.Nested(answers.SeatAnswer),
    wire.InviteAnswer: fields.Nested(answers.InviteAnswer),
    wire.CommandAnswer: fields.Nested(answers.CommandAnswer),
    wire.FeedPage: fields.Nested(feed.FeedPage),
    wire.RegisteredBot: fields.Nested(bots.RegisteredBot),
}
FIELDS = {
    str: fields.String | fields.AwareDateTime,
    int: fields.Integer,
    float: fields.Float,
    bool: fields.Boolean,
    list: fields.List,
    dict: fields.Nested | fields.Dict | Tagged | AnyOf,
}
NULL_DIFFERS = {
    "Turn.game.you": "a bot always has a seat",
    "Turn.deadline": "`Game.turn` has no clock",
}


def variants(field):
    """The members of each object that a field may hold."""
    if isinstance(field, fields.Nested):
        return [{member.data_key or name: member for name, member in field.schema.fields.items()}]
    choices = field.choices.values() if isinstance(field, Tagged) else field.choices()
    return [variant for choice in choices for variant in variants(choice)]


def differences(annotation, alternatives, where):
    """Yield each way in which a type is not the union of some fields."""
    parts = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else [annotation]
    if (NoneType in parts) != any(field.allow_none for field in alternatives) and where not in NULL_DIFFERS:
        yield f"{where}: null"
    (annotation,) = set(parts) - {NoneType}
    origin = get_origin(annotation) or annotation
    if is_typeddict(annotation):
        yield from object_differences(annotation, [v for f in alternatives for v in variants(f)], where)
    elif origin is Literal:
        checks = [c for f in alternatives for c in f.validators if isinstance(c, validate.OneOf)]
        if set(get_args(annotation)) != {value for check in checks for value in check.choices}:
            yield f"{where}: values"
    elif not all(isinstance(field, FIELDS[origin]) for field in alternatives):
        yield f"{where}: type"
    elif origin is list:
        yield from differences(get_args(annotation)[0], [field.inner for field in alternatives], f"{where}[]")


def object_differences(annotation, objects, where):
    hints = get_type_hints(annotation)
    for name in sorted(set(hints).union(*objects)):
        found = [members[name] for members in objects if name in members]
        if not found or name not in hints:
            yield f"{where}.{name}: missing"
            continue
        if (name in annotation.__required_keys__) != (sum(f.required for f in found) == len(objects)):
            yield f"{where}.{name}: required"
        yield from differences(hints[name], found, f"{where}.{name}")


@pytest.mark.parametrize("annotation", SCHEMAS, ids=lambda annotation: annotation.__name__)
def test_a_type_has_the_members_of_its_schema(annotation):
    assert list(differences(annotation, [SCHEMAS[annotation]], annotation.__name__)) == []


def test_every_type_is_checked():
    parts = {wire.DocumentBase, wire.SeatDocument, wire.You, wire.Result}
    assert set(filter(is_typeddict, vars(wire).values())) == set(SCHEMAS) | parts


def test_a_type_that_has_drifted_is_noticed():
    class Drifted(wire.Event):
        seq: str
        seat: int
        time: Literal["noon"]
        text: str

    assert list(differences(Drifted, [table_event()], "Event")) == [
        "Event.by: missing",
        "Event.move: missing",
        "Event.seat: null",
        "Event.seq: type",
        "Event.text: required",
        "Event.time: values",
    ]
