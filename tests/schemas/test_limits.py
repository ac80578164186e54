"""No body takes long to check: in every request's schema, lengths come first and checking stops early."""

import pytest
from marshmallow import Schema, fields, validate

from schemas.fields import MAX_FAULTS, AnyOf, Either, Integer, List, Map, String, Tagged, load
from schemas.kinds import any_new_game
from schemas.webhooks import BotAnswer
from service.http.routes import ENDPOINTS
from treering.games import KINDS, packs
from treering.games.records import plain
from treering.games.refusals import InvalidRequest

MANY = 20_000


def parts_of(part):
    match part:
        case Schema():
            return {f".{field.data_key or name}": field for name, field in part.fields.items()}
        case fields.Nested():
            return {"": part.schema}
        case fields.List():
            return {"[]": part.inner}
        case fields.Dict():
            return {".key": part.key_field, ".value": part.value_field}
        case fields.Tuple():
            return dict(enumerate(part.tuple_fields))
        case Tagged() | Either():
            return {f"|{name}": choice for name, choice in part.choices.items()}
        case AnyOf():
            return dict(enumerate(part.choices()))
    return {}


def walk(part, where, found):
    where = type(part).__name__ if isinstance(part, Schema) else where
    if part is not None and where not in found:
        found[where] = part
        for step, inner in parts_of(part).items():
            walk(inner, f"{where}{step}", found)


@pytest.fixture(scope="module")
def each():
    """The parts of one class among those of every request's body, by name."""
    found = {}
    for endpoint in ENDPOINTS:
        walk(endpoint.checker, f"{endpoint.method} {endpoint.path}", found)
    walk(BotAnswer(), "", found)
    assert {"DaybreakPack.local_projects", "MariposasBreedMove.flowers", "NewBot.kinds"} <= set(found)
    return lambda kind: [(where, part) for where, part in found.items() if isinstance(part, kind)]


@pytest.fixture
def check(monkeypatch):
    """Load a value that must be refused. Return its faults, and how many values were looked at."""
    calls, deserialize = [], fields.Field.deserialize
    monkeypatch.setattr(fields.Field, "deserialize", lambda *a, **k: calls.append(1) or deserialize(*a, **k))

    def check(part, value):
        calls.clear()
        with pytest.raises(InvalidRequest) as refusal:
            load(part, value)
        return refusal.value.faults, len(calls)

    return check


def validators(field, kind):
    return [validator for validator in field.validators if isinstance(validator, kind)]


def test_a_list_that_is_too_long_is_refused_before_any_item_is_read(each, check):
    for where, field in each(fields.List):
        faults, looked_at = check(field, [{}] * MANY)
        assert ([fault.pointer for fault in faults], looked_at) == ([""], 1), where


def test_a_map_has_a_length_or_few_possible_keys(each, check):
    for where, field in each(fields.Dict):
        faults, looked_at = check(field, {f"key{n}": {} for n in range(MANY)})
        if validators(field, validate.Length):
            assert (len(faults), looked_at) == (1, 1), where
        else:
            assert validators(field.key_field, validate.OneOf), where
            assert (len(faults), looked_at) == (MAX_FAULTS, 1 + MAX_FAULTS), where


def test_a_string_that_is_too_long_is_refused_for_that_alone(each, check):
    for where, field in each(fields.String):
        if any(length.max for length in validators(field, validate.Length)):
            (fault,), _ = check(field, "\n" * 2_000_000)
            assert "length" in fault.detail.lower(), where


def test_an_object_stops_listing_unknown_members(each):
    junk = {f"key{n}": n for n in range(MANY)}
    for where, schema in each(Schema):
        with pytest.raises(Exception, match=r"Unknown field|Missing data") as refusal:
            load(fields.Nested(schema), junk)
        # The error that marshmallow raised shows how many it found, and not only how many were reported.
        found = refusal.value.__context__.messages
        assert len(found) <= 2 * len(schema.fields) + schema.max_faults, where


@pytest.mark.parametrize(
    ("field", "value"),
    [
        (List(Integer()), ["x"] * MANY),
        (List(List(Integer())), [["x"] * 100] * 100),
        (Map(String(), Integer()), {str(n): "x" for n in range(MANY)}),
    ],
)
def test_checking_stops_after_a_few_faults(check, field, value):
    faults, looked_at = check(field, value)
    assert len(faults) == MAX_FAULTS
    assert looked_at <= 1 + 2 * MAX_FAULTS  # An entry of a map is a key and a value.


def daybreak(**changes):
    pack = plain(next(iter(KINDS["daybreak"].packs.values()))())
    pack["local_projects"] = [pack["local_projects"][0]] * 300
    return {"kind": "daybreak", "seats": [{"type": "human"}], "options": {"pack": pack | changes}}


def test_a_pack_has_many_more_of_its_faults_listed(check):
    project = daybreak()["options"]["pack"]["local_projects"][0] | {"copies": "two"}
    faults, _ = check(any_new_game(), daybreak(local_projects=[project] * 300))
    assert [fault.pointer for fault in faults] == [
        f"/options/pack/local_projects/{n}/copies" for n in range(packs.MAX_FAULTS)
    ]
    assert len(check(List(Integer()), ["x"] * MANY)[0]) == MAX_FAULTS < packs.MAX_FAULTS


def test_only_the_faulty_parts_of_a_pack_are_read_value_by_value(check):
    faults, looked_at = check(any_new_game(), daybreak(hand="x"))
    assert [fault.pointer for fault in faults] == ["/options/pack/hand"]
    assert looked_at < 1000


def test_known_members_are_still_read_among_many_unknown_ones():
    answer = {f"key{n}": n for n in range(MANY)} | {"move": {"type": "end_turn"}}
    assert load(BotAnswer(), answer) == {"move": {"type": "end_turn"}}
