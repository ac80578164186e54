"""Fork, export and import, on real servers."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest
from redis import Redis

from cli.launcher.private_redis import private_redis
from service.storage.log_records import PAGE
from service.storage.redis import keys
from service.tokens import digest
from tests.conformance.record import RECORDED
from tests.harness.api import HUMAN, OPEN, Api, Game, ai, ok, refused
from tests.harness.processes import Web
from tests.harness.waiting import wait_until
from tests.table.sitting import Sitting, long_log, saved
from treering.games import KINDS
from treering.table import commands
from treering.table.reading import MAX_BYTES, MAX_EVENTS
from treering.table.seats import Seat

NDJSON = {"Content-Type": "application/x-ndjson"}
ITS_OWN = {"id": None, "created_at": None, "origin": None}
each_kind = pytest.mark.parametrize("kind", KINDS)


def send(api, data, **more):
    return api.post("/v1/games/import", content=data, **{"headers": NDJSON, **more})


def import_to(api, data, **more):
    return Game(api, ok(send(api, data, **more), 201))


def fork(game, who=None, key=None, **request):
    return Game(game.api, ok(game.post("/fork", who, request, key=key), 201))


def lines_of(response):
    assert (response.status_code, response.headers["content-type"]) == (200, "application/x-ndjson")
    return [json.loads(line) for line in response.content.splitlines()]


def stopped(api, kind, moves=6, **more):
    game = api.create(kind, **more)
    game.play(moves)
    ok(game.post("/abort", "host"))
    return game


@pytest.fixture(scope="module")
def empty_redis(tmp_path_factory):
    with private_redis(tmp_path_factory.mktemp("elsewhere")) as redis, Redis.from_url(redis.url) as client:
        yield redis.url, client


@pytest.fixture(scope="module")
def elsewhere(empty_redis):
    """One web process of another server, which shares nothing with `api` and has no workers."""
    with Web(empty_redis[0]) as web:
        yield Api(web.url)


@pytest.fixture
def registered(api):
    return ok(api.post("/v1/bots", {"name": "Sprout", "kinds": ["photosynthesis"]}), 201)


@pytest.fixture
def bot(registered):
    """The seat of a bot that pulls its turns, with its invite."""
    return {"type": "bot", "bot": registered["id"], "invite": registered["invite"], "move_seconds": 600}


@each_kind
def test_an_import_into_another_server_shows_each_seat_the_same_at_each_event(api, elsewhere, kind):
    game = stopped(api, kind)
    copy = import_to(elsewhere, game.get("/export").content)
    document = copy.read()
    assert document["origin"] == {"type": "import", "game": game.id, "at": document["version"]}
    assert (document["status"], document["verified"], copy.id == game.id) == ("aborted", True, False)
    for seat in (0, 1):
        assert copy.events(view_as=seat) == game.events(view_as=seat)
        for at in range(1, document["version"] + 1):
            assert copy.read(at=at, view_as=seat) | ITS_OWN == game.read(at=at, view_as=seat) | ITS_OWN


@each_kind
def test_a_finished_game_comes_back_out_as_it_went_in(elsewhere, kind):
    data = min(RECORDED.glob(f"{kind}-*")).read_bytes()
    copy = import_to(elsewhere, data)
    assert copy.read()["result"] == json.loads(data.splitlines()[-1])["data"]["result"]
    assert lines_of(copy.get("/export"))[1:] == [json.loads(line) for line in data.splitlines()[1:]]


@each_kind
def test_an_unfinished_import_gets_its_seats_and_is_played_on(api, kind):
    original = Sitting(kind, [Seat("human", "Joined"), Seat("ai", level="random")], seeded=True)
    copy = import_to(api, original.play_at_random(3).export().decode().encode("utf-16"))
    assert copy.events()[original.table.version]["type"] == "seats_assigned"
    assert (list(copy.tokens), copy.created["game"]["seeded"]) == ([0, "host"], False)
    assert copy.read(0, at=original.table.version)["state"] == original.shown(0)["state"]
    movers = set()
    while movers != {0, 1}:
        assert copy.play(1)["status"] == "running"
        movers = {event["seat"] for event in copy.events(after=original.table.version) if "move" in event}


def test_an_import_that_waits_for_a_seat_has_a_new_invite(api):
    copy = import_to(api, api.create(seats=[HUMAN, OPEN]).get("/export").content)
    assert ok(copy.post("/join", json={"invite": copy.invites[1]}))["game"]["status"] == "running"


def test_an_export_holds_no_token_invite_or_seed(api, store, bot, registered):
    game = api.create(seats=[HUMAN, OPEN, bot], seed=987654321)
    text = game.get("/export", "host").text
    seed = store.hget(keys.of_game(game.id).head, "seed").decode()
    of_bot = [registered[name] for name in ("token", "invite", "secret")]
    for secret in (*game.tokens.values(), *game.invites.values(), *of_bot, "987654321", seed):
        assert secret not in text
        assert digest(secret) not in text


@each_kind
def test_a_running_game_is_exported_and_forked_whole_only_if_it_has_no_secrets(api, kind):
    game = api.create(kind)
    game.play(3)
    secretive = KINDS[kind].has_secrets()
    for who, view in ((0, "seat"), ("host", "spectator"), (None, "spectator")):
        header, *events = lines_of(game.get("/export", who))
        assert (header["view"], events) == (view if secretive else "whole", game.events(who))
    refused(game.get("/export", 0, reveal="true"), 403, "forbidden")
    if secretive:
        assert (
            "partial view" in refused(send(api, game.get("/export", 0).content), 422, "invalid_log")["detail"]
        )
        refused(game.post("/fork", "host", {"at": 1}), 409, "game_has_secrets")
    else:
        assert fork(game).read()["state"] == game.read()["state"]


def test_an_ended_game_can_be_exported_as_one_seat_saw_it(api):
    game = stopped(api, "solstice")
    header, *events = lines_of(game.get("/export", view_as=1))
    assert (header["seat"], events) == (1, game.events(view_as=1))
    assert lines_of(game.get("/export"))[1:] == game.events(reveal="true") != events


@each_kind
def test_a_fork_copies_whole_commands_plays_on_and_outlives_its_parent(api, kind):
    game = stopped(api, kind)
    events = game.events(reveal="true")
    start = [event for event in events if event.get("move")][-1]["seq"]
    then = game.read(at=start - 1, view_as=0)
    inside = max(start - 1, events[start - 1]["commit"] - 1)
    branch = fork(game, at=inside)
    ok(game.delete(), 204)

    document = branch.read(0)
    assert document["origin"] == {"type": "fork", "game": game.id, "at": start - 1}
    assert (document["state"], document["to_move"]) == (then["state"], then["to_move"])
    assert [event["type"] for event in branch.events(after=start - 1)] == ["seats_assigned"]
    assert branch.play(3)["version"] > document["version"]
    refused(branch.get("", game.tokens[0]), 401, "unauthorized")
    ok(branch.post("/abort", "host"))
    assert import_to(api, branch.get("/export").content).read()["verified"]


def test_a_point_inside_a_move_goes_back_to_its_start_and_inside_the_opening_to_a_new_deal(api):
    forest = api.create()
    forest.play(1)
    assert fork(forest, at=4).read()["origin"]["at"] == 3

    cards = stopped(api, "solstice", seed=1)
    dealt = fork(cards, at=2)
    assert (dealt.read()["origin"]["at"], dealt.read()["seeded"]) == (0, False)
    assert dealt.read(0)["state"] != cards.read(0, at=dealt.events()[0]["commit"])["state"]


def test_a_fork_draws_its_own_chance(api):
    game = stopped(api, "solstice", moves=0, seed=1)
    drawn = set()
    for _ in range(8):
        branch = fork(game, at=game.read()["version"] - 1)
        drawn.add(
            ok(branch.move(branch.read()["to_move"][0], {"type": "draw"}))["events"][0]["data"]["cards"][0]
        )
    assert len(drawn) > 1


def test_a_fork_can_have_other_seats(api):
    game = api.create()
    game.play(2)
    assert fork(game, seats=[ai(), ai()]).wait_for(lambda document: document["version"] > 12)
    waiting = fork(game, seats=[HUMAN, OPEN])
    assert waiting.read()["status"] == "waiting"
    joined = ok(waiting.post("/join", json={"invite": waiting.invites[1]}))["game"]
    assert (joined["status"], joined["state"]) == ("running", game.read()["state"])


def test_a_bots_seat_becomes_human_unless_a_fork_names_it_with_its_invite(api, bot):
    game = api.create(seats=[HUMAN, bot])
    for copy in (fork(game), import_to(api, game.get("/export").content)):
        seat = copy.read()["seats"][1]
        assert (seat["type"], seat["name"], seat["bot"], seat["move_seconds"]) == (
            "human",
            "Sprout",
            None,
            None,
        )
        assert copy.read(1)["you"]["seat"] == 1
    assert fork(game, seats=[HUMAN, bot]).read()["seats"][1]["bot"] == bot["bot"]
    problem = refused(
        game.post("/fork", json={"seats": [HUMAN, bot | {"invite": None}]}), 422, "invalid_request"
    )
    assert problem["errors"][0]["pointer"] == "/seats/1/invite"


@pytest.mark.parametrize(
    ("asked", "pointer"),
    [
        ({"at": 0}, "/at"),
        ({"at": 5}, "/at"),
        ({"at": "3"}, "/at"),
        ({"at": 3, "seats": [HUMAN] * 3}, "/seats"),
        ({"at": 1, "seats": [HUMAN]}, "/seats"),
        ({"at": 4, "seats": [HUMAN] * 2}, "/at"),
    ],
)
def test_a_fork_that_cannot_be_made_names_the_field(api, asked, pointer):
    game = stopped(api, "photosynthesis", moves=0)
    assert refused(game.post("/fork", json=asked), 422, "invalid_request")["errors"][0]["pointer"] == pointer


def test_a_private_game_is_copied_only_with_a_token_and_its_fork_is_private(api):
    game = api.create(visibility="private")
    refused(game.get("/export"), 404, "not_found")
    refused(game.post("/fork"), 404, "not_found")
    refused(fork(game, 0).get(), 404, "not_found")
    assert fork(api.create(visibility="public")).read()["visibility"] == "unlisted"
    refused(import_to(api, game.get("/export", 0).content, visibility="private").get(), 404, "not_found")


def test_a_retry_makes_no_second_game(api):
    game, forking, importing = stopped(api, "photosynthesis"), secrets.token_hex(16), secrets.token_hex(16)
    data, first = game.get("/export").content, fork(game, key=forking, at=5).created
    ok(game.delete(), 204)
    assert fork(game, key=forking, at=5).created == first
    assert import_to(api, data, key=importing).created == import_to(api, data, key=importing).created
    refused(send(api, data + b"\n", key=importing), 422, "idempotency_key_reused")


def test_an_ended_import_counts_for_no_rating_calls_no_bot_and_has_no_rematch(elsewhere, empty_redis):
    rated = Sitting(seats=[Seat("bot", bot="a" * 20), Seat("ai", level="hard")], rated=True)
    rated.do(commands.resign, 1)
    copy = import_to(elsewhere, rated.export())
    shard, store = keys.shard_of(copy.id), empty_redis[1]
    assert (copy.read()["status"], copy.read()["rated"]) == ("finished", False)
    assert not store.exists(keys.unrated(shard))
    assert not [work for work in store.zrange(keys.outbox(shard), 0, -1) if copy.id.encode() in work]
    refused(copy.post("/rematch", "host"), 403, "forbidden")


def test_the_lobby_does_not_call_a_copy_rated(api):
    rated = Sitting(seats=[Seat("ai", level="easy"), Seat("ai", level="hard")], rated=True)
    rated.do(commands.resign, 1)
    copy = import_to(api, rated.export(), visibility="public")
    (card,) = wait_until(
        lambda: [card for card in ok(api.get("/v1/games"))["games"] if card["id"] == copy.id]
    )
    assert card["rated"] is False


def test_a_log_that_is_not_verified_says_so_and_so_do_its_forks(api):
    lines = Sitting().play_at_random(3).lines()
    lines[4]["move"]["cell"] = lines[4]["data"]["cell"] = [0, 0]
    copy = import_to(api, saved(lines))
    assert (copy.read()["verified"], fork(copy).read()["verified"]) == (False, False)


def test_a_refused_import_stores_nothing(elsewhere, empty_redis):
    data, store = long_log(3 * PAGE), empty_redis[1]
    before = set(store.keys())
    assert refused(send(elsewhere, data[:-9]), 422, "invalid_log")["detail"].startswith("line 150")
    refused(send(elsewhere, b""), 422, "invalid_log")
    refused(send(elsewhere, data, headers={"Content-Type": "text/plain"}), 415, "unsupported_media_type")
    too_many = saved([json.loads(data.splitlines()[0]) | {"events": MAX_EVENTS + 1}])
    refused(send(elsewhere, too_many), 413, "too_large")
    assert set(store.keys()) == before


def test_a_body_over_the_limit_is_refused_before_it_is_sent(elsewhere):
    address = httpx.URL(elsewhere.url)
    with closing(HTTPConnection(address.host, address.port, timeout=60)) as connection:
        connection.request(
            "POST", "/v1/games/import", headers=NDJSON | {"Content-Length": str(MAX_BYTES + 1)}
        )
        assert json.load(connection.getresponse())["code"] == "too_large"


def test_a_large_import_lets_other_requests_in_and_is_stored_for_good(elsewhere, empty_redis):
    data, other = long_log(8 * PAGE), Api(elsewhere.url)
    with ThreadPoolExecutor(1) as pool:
        importing, answered = pool.submit(import_to, elsewhere, data), 0
        while not importing.done():
            answered += other.get("/healthz").is_success
    copy = importing.result()
    assert answered > 15
    assert [empty_redis[1].ttl(key) for key in keys.of_game(copy.id)[:3]] == [-1] * 3
    ok(copy.post("/abort", "host"))
    assert copy.get("/export").content.splitlines()[1:-2] == data.splitlines()[1:]


def test_outside_local_mode_forking_and_importing_need_a_key_and_exporting_does_not(api, server):
    game = api.create()
    with Web(server.redis_url, local=False, api_keys="k" * 32) as web:
        stranger, operator = Api(web.url), Api(web.url, **{"X-API-Key": "k" * 32})
        data = game.through(stranger).get("/export").content
        refused(send(stranger, data), 401, "unauthorized")
        refused(game.through(stranger).post("/fork", "host"), 401, "unauthorized")
        assert import_to(operator, data).id != fork(game.through(operator)).id
