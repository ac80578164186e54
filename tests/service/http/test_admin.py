"""Admin keys: what they may do, what they may not, and what is logged."""

import socket
import stat
from contextlib import suppress

import pytest

from service.api_keys import fingerprint
from tests.harness.api import HUMAN, OPEN, Api, ai, ok, refused
from tests.harness.hooks import Hook, Registered
from tests.harness.processes import Web
from tests.harness.waiting import wait_until
from treering import Client

API_KEY, ADMIN_KEY = "an-api-key-0123456789", "an-admin-key-0123456789"


@pytest.fixture(scope="module")
def web(redis_url, tmp_path_factory):
    (file := tmp_path_factory.mktemp("admin") / "keys").write_text(f"{ADMIN_KEY}  # backend, ops\nshort\n")
    settings = {"api_keys": [API_KEY], "admin_keys_file": file, "heartbeat_seconds": 0.1}
    with Web(redis_url, local=False, log_level="debug", **settings) as web:
        yield web


def holding(web, key):
    return Api(web.url, **{"X-API-Key": key})


def test_serve_keeps_a_key_of_its_own_that_local_mode_does_not_waive(server, api, admin):
    assert stat.S_IMODE((server.data_dir / "admin.key").stat().st_mode) == 0o600
    assert "admin.key" in server.log
    assert server.admin_key not in server.log
    refused(api.get("/v1/bots", scope="all"), 401, "unauthorized")
    ok(admin.get("/v1/bots", scope="all"))


def test_no_valid_key_is_a_401_and_an_api_key_a_403(web):
    for key in ("", "wrong", "ops"):
        refused(holding(web, key).get("/v1/bots", scope="all"), 401, "unauthorized")
    refused(holding(web, API_KEY).get("/v1/bots", scope="all"), 403, "forbidden")
    assert "line 2: a key has under 16 characters" in web.log


def test_an_api_key_has_no_power_over_a_game_or_a_bot(web):
    operator, admin = holding(web, API_KEY), holding(web, ADMIN_KEY)
    refused(admin.create(visibility="private").through(operator).get(), 404, "not_found")
    refused(admin.create().through(operator).post("/abort"), 401, "unauthorized")
    refused(operator.get(Registered(admin).path), 401, "unauthorized")


def test_the_key_hosts_a_private_game_as_a_spectator_and_makes_no_move(api, admin):
    created = api.create("solstice", [HUMAN, OPEN], visibility="private")
    game = created.through(admin)
    ok(game.post("/seats/1", json=ai()))
    spectator = created.read("host")
    assert game.read(at=spectator["version"]) == spectator
    assert game.read(0)["you"]["seat"] == 0
    for route, body in [
        ("/moves", {"move": {"type": "draw"}}),
        ("/resign", {}),
        ("/undo", {}),
        ("/hints", {}),
    ]:
        refused(game.post(route, json=body), 403, "forbidden")
    refused(game.get(reveal=True), 403, "forbidden")
    refused(game.get(view_as=0), 403, "forbidden")
    refused(game.get("", "trs_wrong"), 401, "unauthorized")
    ok(game.post("/abort"))
    assert ok(game.post("/rematch"))["game"]["you"] is None
    ok(game.delete(None), 204)
    refused(game.get(), 404, "not_found")


def test_only_an_admin_aborts_a_rated_game_and_its_export_is_verified(web):
    admin = holding(web, ADMIN_KEY)
    game = admin.create(seats=[ai("easy"), ai("random")], rated=True)
    refused(game.through(Api(web.url)).post("/abort", "host"), 403, "forbidden")
    assert ok(game.post("/abort"))["game"]["status"] == "aborted"
    with Client(web.url, api_key=ADMIN_KEY) as client:
        assert client.import_game(client.game(game.id).export())["game"]["verified"]


def test_only_an_admin_replaces_the_token_of_a_joined_seat(api, admin, client):
    game = api.create(seats=[HUMAN, OPEN, ai()])
    lost = ok(game.post("/join", json={"invite": game.invites[1]}))["token"]
    refused(game.post("/seats/1/token", "host"), 403, "forbidden")
    answer = ok(game.through(admin).post("/seats/1/token", key="a-long-random-key"))
    assert ok(game.through(admin).post("/seats/1/token", key="a-long-random-key")) == answer
    assert game.read(answer["token"])["you"]["seat"] == 1
    refused(game.get("", lost), 401, "unauthorized")
    refused(game.post("/seats/1/token", "host"), 403, "forbidden")
    refused(game.through(admin).post("/seats/2/token"), 403, "forbidden")
    assert client.import_game(game.get("/export").content)["game"]["verified"]


def test_its_subscription_to_a_private_game_is_the_hosts(api, admin):
    game = api.create(visibility="private")
    with Hook() as hook:
        made = ok(game.through(admin).post("/subscriptions", json={"url": hook.url}), 201)
        assert hook.wait_for("game.events")[0].data["events"] == game.events("host")
    assert [one["id"] for one in ok(game.get("/subscriptions", "host"))["subscriptions"]] == [made["id"]]


def test_the_key_owns_every_bot_but_does_not_see_its_hands(server, api, admin):
    bot = Registered(api)
    for route in ("turns", "deliveries"):
        refused(admin.get(f"{bot.path}/{route}"), 403, "forbidden")
        ok(admin.get(f"{bot.path}/{route}", bot.token))
    with Client(server.url, api_key=server.admin_key) as client:
        assert client.bot(bot.id).update(name="Renamed")["name"] == "Renamed"
        assert client.bot(bot.id).replace_invite() != bot.invite
        client.bot(bot.id).delete()
    refused(api.get(bot.path, bot.token), 404, "not_found")


def test_each_change_is_logged_and_no_key_or_path_is_even_at_debug(web):
    admin = holding(web, ADMIN_KEY)
    game = admin.create()
    game.read()
    ok(game.post("/seats/1/token"))
    refused(game.delete(None), 409, "game_not_running")
    refused(admin.get("/v1/games/a-secret-in-a-path"), 404, "not_found")
    for request in (b"GET /a-secret-in-a-path\r\n\r\n", b"GET / HTTP/1.1\r\na-secret-in-a-header\r\n\r\n"):
        with socket.create_connection(("127.0.0.1", web.port)) as raw, suppress(OSError):
            raw.sendall(request)
            assert raw.recv(20).startswith(b"HTTP/1.1 400")
    audit = [line for line in web.log.splitlines() if "service.audit" in line and game.id in line]
    assert len(audit) == 2
    assert f"admin key {fingerprint(ADMIN_KEY)} from 127.0.0.1: create_game made {game.path}" in audit[0]
    assert f"replace_seat_token game_id={game.id} seat=1" in audit[1]
    assert ADMIN_KEY not in web.log
    assert "a-secret-in" not in web.log


def test_a_key_that_is_withdrawn_loses_its_streams(web):
    file, leaving = web.settings["admin_keys_file"], "a-key-that-is-withdrawn"
    before = file.read_text()
    file.write_text(f"{before}{leaving}\n")
    wait_until(lambda: holding(web, leaving).get("/v1/bots", scope="all").is_success)
    game = holding(web, leaving).create(visibility="private")
    with game.stream() as frames:
        file.write_text(before)
        assert len([frame for _, frame in zip(range(300), frames, strict=False)]) < 300
    refused(game.get(), 404, "not_found")
