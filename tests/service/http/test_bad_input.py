"""Bad input gets a 4xx that names the cause, and changes nothing."""

import codecs
import json

import pytest

from schemas.kinds import load_move
from tests.harness.api import HUMAN, ok, refused
from treering.games import KINDS
from treering.games.refusals import InvalidRequest

JSON = {"Content-Type": "application/json"}
PLACE = b'{"move": {"type": "place", "cell": [3, 0]}}'


@pytest.fixture(scope="module")
def game(api):
    game = api.create()
    yield game
    assert game.read()["version"] == game.created["game"]["version"]


def post(game, content, headers=JSON):
    return game.api.request("POST", f"{game.path}/moves", game.tokens[0], headers=headers, content=content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"move": ', "line 1, column 10"),
        (b"", "empty"),
        (b'{"move": NaN}', "NaN"),
        (b'{"move": "\xff"}', "not valid utf-8"),
        (b'{"\\ud800": 1}', "surrogate"),
        (b"[" * 33 + b"]" * 33, "deeper than 32"),
        (b"[" * 200_000, "deeper than 32"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_malformed_json(game, content, cause):
    assert cause in refused(post(game, content), 400, "malformed_request")["detail"]


@pytest.mark.parametrize(
    ("method", "more", "cause"),
    [
        ("GET", {"after": "1" * 5000}, "query are too long"),
        ("GET", {"headers": {"X-Long": "x" * 9000}}, "8,190 bytes"),
        ("GET", {"headers": {f"X-{number}": "x" for number in range(101)}}, "100 headers"),
        ("G#T", {}, "not valid HTTP"),
    ],
    ids=["url", "header", "headers", "method"],
)
def test_what_never_reaches_a_route_is_a_problem_too(game, method, more, cause):
    answer = game.api.request(method, game.path, **more)
    assert cause in refused(answer, 400, "malformed_request")["detail"]


@pytest.mark.parametrize("headers", [{}, {"Content-Type": "application/x-www-form-urlencoded"}])
def test_a_wrong_content_type(game, headers):
    assert "application/json" in refused(post(game, PLACE, headers), 415, "unsupported_media_type")["detail"]


def test_a_body_over_a_mebibyte_whether_or_not_it_says_its_length(game):
    refused(post(game, PLACE + b" " * (1 << 20)), 413, "too_large")
    refused(post(game, iter([PLACE, b" " * (1 << 20)])), 413, "too_large")


@pytest.mark.parametrize("number", ["1.5", "3.0", "true", '"3"', "null", "4", "1e999", "9" * 5000], ids=len)
def test_only_a_small_integer_is_a_coordinate(game, number):
    problem = refused(post(game, PLACE.replace(b"3", number.encode())), 422, "invalid_request")
    assert [error["pointer"] for error in problem["errors"]] == ["/move/cell/0"]


@pytest.mark.parametrize("twin", [1.0, True])
def test_a_move_that_has_passed_does_not_vouch_for_one_that_is_merely_equal(twin):
    rules = KINDS["photosynthesis"]
    assert load_move(rules, {"type": "place", "cell": [1, 2]}).cell == (1, 2)
    with pytest.raises(InvalidRequest):
        load_move(rules, {"type": "place", "cell": [twin, 2]})


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ([], ""),
        ({}, "/move"),
        ({"move": {"type": "fly"}}, "/move/type"),
        ({"move": {"type": ["place"]}}, "/move/type"),
        ({"move": {"type": "place", "cell": [3, 0, 0]}}, "/move/cell"),
        ({"move": {"type": "end_turn", "a/b": 1}}, "/move/a~1b"),
        ({"move": {"type": "end_turn"}, "extra": 1}, "/extra"),
        ({"move": {"type": "end_turn"}, "decision": 3}, "/decision"),
        ({"move": {"type": "end_turn"}, "expected_version": 10**30}, "/expected_version"),
    ],
)
def test_a_move_of_the_wrong_shape(game, body, pointer):
    assert refused(post(game, json.dumps(body)), 422, "invalid_request")["errors"][0]["pointer"] == pointer


def test_a_cell_off_the_board(game):
    assert (
        "off the board"
        in refused(game.move(0, {"type": "place", "cell": [3, 3]}), 422, "illegal_move")["detail"]
    )


@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        ({"kind": "chess"}, "/kind"),
        ({"seats": [HUMAN]}, "/seats"),
        ({"seats": [HUMAN] * 5}, "/seats"),
        ({"seats": [HUMAN, {"type": "ai", "level": "god"}]}, "/seats/1/level"),
        ({"seats": [HUMAN, {"type": "human", "level": "easy"}]}, "/seats/1/level"),
        ({"seats": [HUMAN, {"type": "human", "name": "x" * 101}]}, "/seats/1/name"),
        ({"options": {"revolutions": 5}}, "/options/revolutions"),
        ({"options": {"revolutions": 3.0}}, "/options/revolutions"),
        ({"options": {"corner_start": 1}}, "/options/corner_start"),
        ({"options": {"colour": "red"}}, "/options/colour"),
        ({"first_seat": 2}, "/first_seat"),
        ({"first_seat": True}, "/first_seat"),
        ({"seed": 10**30}, "/seed"),
        ({"move_seconds": 0}, "/move_seconds"),
        ({"move_seconds": "5"}, "/move_seconds"),
        ({"move_seconds": 10**99}, "/move_seconds"),
        ({"ai_delay_ms": -1}, "/ai_delay_ms"),
    ],
)
def test_a_bad_new_game(api, change, pointer):
    answer = api.post("/v1/games", {"kind": "photosynthesis", "seats": [HUMAN, HUMAN]} | change)
    assert [error["pointer"] for error in refused(answer, 422, "invalid_request")["errors"]] == [pointer]


@pytest.mark.parametrize(
    "query",
    [
        *[{"at": value} for value in ("0", "-1", "99", "1.5", "x", "9" * 40, "٣")],
        *[{"at_time": value} for value in ("noon", "2001-01-01T00:00:00Z", "2030-01-01T00:00:00")],
        *[{"wait": value, "after": 0} for value in ("-1", "nan")],
        {"wait": 1},
        {"after": 1, "at": 1},
        {"text": "de"},
    ],
    ids=str,
)
def test_a_bad_query(game, query):
    assert refused(game.get(**query), 422, "invalid_request")["errors"][0]["pointer"] == next(iter(query))


@pytest.mark.parametrize("time", ["noon", "2030-01-01", "2030-01-01T00:00:00"])
def test_a_bad_time_is_shown_a_good_one(game, time):
    assert "such as 2026-06-01T12:00:00Z" in refused(game.get(at_time=time), 422, "invalid_request")["detail"]


def test_a_huge_number_is_said_to_be_too_large(game):
    assert (
        "too large" in refused(post(game, PLACE.replace(b"3", b"9" * 5000)), 422, "invalid_request")["detail"]
    )


def test_a_blank_filter_or_cursor_is_none_but_a_blank_point_is_a_mistake(api, game):
    ok(api.get("/v1/games", kind="", status="", cursor="", limit=""))
    assert ok(game.get("/events", after="", limit="")) == ok(game.get("/events"))
    refused(game.get(at=""), 422, "invalid_request")


def test_unknown_things_and_methods(api, game):
    for path in (
        "/v1/games/" + "a" * 20,
        "/v1/games/%7B0%7D:owed",
        "/v1/kinds/chess",
        "/v2",
        f"{game.path}/x",
    ):
        refused(api.get(path), 404, "not_found")
    wrong = api.request("PUT", f"{game.path}/moves")
    refused(wrong, 405, "method_not_allowed")
    assert "POST" in wrong.headers["allow"]
    refused(game.get(headers={"Authorization": "Basic abc"}), 401, "unauthorized")


def test_options_lists_the_methods_of_a_path(api):
    allowed = api.request("OPTIONS", "/v1/games").headers["allow"]
    assert set(allowed.split(", ")) == {"GET", "HEAD", "POST", "OPTIONS"}


@pytest.mark.parametrize(
    ("encode", "content_type"),
    [
        (lambda text: codecs.BOM_UTF8 + text.encode(), "application/json"),
        (lambda text: text.encode(), "Application/JSON; charset=UTF-8"),
        (lambda text: text.encode("utf-16"), "application/json"),
        (lambda text: text.encode("latin-1"), "application/json; charset=ISO-8859-1"),
    ],
)
def test_a_byte_order_mark_or_a_charset_is_ordinary(api, encode, content_type):
    text = '{"kind": "photosynthesis",\r\n"seats": [{"type": "human", "name": "Chêne"}, {"type": "open"}]}'
    answer = api.request("POST", "/v1/games", headers={"Content-Type": content_type}, content=encode(text))
    assert ok(answer, 201)["game"]["seats"][0]["name"] == "Chêne"
