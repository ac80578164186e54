"""Three primaries with a replica each, and a broker of its own: all with TLS and a password."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import pytest
from redis.crc import key_slot

from service.root import Service
from service.settings import Settings
from service.storage.redis import keys
from service.storage.redis.connection import connect
from tests.deployment.scenes import once_it_answers, place, use_every_queue
from tests.harness.api import HUMAN, Api, ai, ok
from tests.harness.feed import FeedReader, commands_of
from tests.harness.hooks import Hook, Registered
from tests.harness.processes import TREERING, Server, Web, environment_with
from tests.harness.waiting import wait_until

pytestmark = pytest.mark.deployment

ADMIN_KEY = "an-admin-key-0123456789"


class Cluster(NamedTuple):
    primaries: list
    replicas: list
    url: str
    broker_url: str


@pytest.fixture(scope="module")
def cluster(redises):
    primaries, replicas = redises.cluster()
    url, broker_url = redises.url("rediss+cluster", primaries), redises.url("rediss", [redises.server()], "3")
    return Cluster(primaries, replicas, url, broker_url)


@pytest.fixture(scope="module")
def server(cluster):
    with Server(
        redis_url=cluster.url,
        broker_url=cluster.broker_url,
        admin_keys=[ADMIN_KEY],
        think_ms=20,
        web_processes=2,
    ) as server:
        yield server


@pytest.fixture
def api(server):
    return Api(server.url, Connection="close")


def treering(*arguments, **settings):
    command = [*TREERING, *map(str, arguments)]
    return subprocess.run(
        command, env=environment_with(**settings), capture_output=True, text=True, timeout=120
    )


def test_a_start_that_cannot_work_says_why(cluster, redises):
    for role in ("serve", "web", "worker"):
        assert "Set TREERING_BROKER_URL" in treering(role, redis_url=cluster.url, port=0).stderr
    one_node = redises.url("rediss", cluster.primaries[:1])
    assert "redis+cluster://" in treering("serve", redis_url=one_node, port=0).stderr
    untrusted = cluster.url.partition("?")[0]
    refusal = treering("serve", redis_url=untrusted, broker_url=cluster.broker_url, port=0).stderr
    assert "certificate verify failed" in refusal


def test_games_spread_over_the_nodes_and_everything_works(cluster, server, api):
    use_every_queue(api)
    games = [api.create("solstice", [HUMAN, ai()], visibility="public") for _ in range(30)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda game: game.play(3), games))
    assert all(node.client.keys("treering:*:log") for node in cluster.primaries)
    wait_until(lambda: len(ok(api.get("/v1/games", limit=50))["games"]) == 30)

    long = api.create(seats=[ai()] * 4, options={"revolutions": 4})
    long.wait_for(lambda document: document["status"] == "finished")
    export = {"content": long.get("/export").content, "headers": {"Content-Type": "application/x-ndjson"}}
    assert ok(api.post("/v1/games/import", key="a-long-random-key", **export), 201)["game"]["result"]
    ok(long.post("/fork", json={"at": long.read()["version"]}), 201)
    ok(long.delete(), 204)
    assert "treering_work_total" in api.get("/metrics").text
    assert "Warning" not in server.log
    assert "Traceback" not in server.log


def test_the_feed_and_the_list_of_bots_reach_every_node(server):
    admin = Api(server.url, **{"X-API-Key": ADMIN_KEY})
    reader = FeedReader(admin, tag="spread")
    with Hook() as hook:
        made = ok(
            admin.post("/v1/subscriptions", {"url": hook.url, "tag": "spread"}, key="a-long-random-key"), 201
        )
        first, *games = (admin.create(tags=["spread"]) for _ in range(20))
        ok(first.post("/abort"))
        rematch = ok(first.post("/rematch"))["game"]["id"]
        polled = reader.drain(limit=7)
        wait_until(lambda: sum(len(call.data["changes"]) for call in hook.calls) == len(polled) == 23)
        ok(admin.request("DELETE", f"/v1/subscriptions/{made['id']}"), 204)
    for game in games:
        assert [one["events"] for one in polled if one["game_id"] == game.id] == commands_of(game.events())
    assert [one["rematch"] for one in polled if one["game_id"] == first.id] == [None, None, rematch]
    ok(first.delete(), 204)
    assert [one["deleted"] for one in reader.page(wait=30)["changes"]] == [True]
    bot = Registered(admin)
    assert ok(admin.get("/v1/bots", scope="all"))["bots"][0]["id"] == bot.id


def test_backup_restore_and_rebuild_reach_every_node(cluster, api, tmp_path):
    games, bot = [api.create(visibility="public") for _ in range(30)], Registered(api)
    rated = api.create(seats=[bot.seat(move_seconds=None), ai()], rated=True)
    bot.resign_once_all_have_moved(rated)
    leaders = wait_until(lambda: ok(api.get("/v1/kinds/photosynthesis/leaderboard"))["ratings"])
    before = [game.play(1) and game.read(0) for game in games]
    assert "Saved" in treering("backup", tmp_path / "all", redis_url=cluster.url).stdout
    for node in cluster.primaries:
        node.client.flushall()

    for command in (["restore", tmp_path / "all"], ["rebuild"]):
        done = treering(*command, redis_url=cluster.url)
        assert done.returncode == 0, done.stderr
        assert [game.read(0) for game in games] == before
        assert len(ok(api.get("/v1/games", kind="photosynthesis", limit=50))["games"]) == 30
        assert ok(api.get("/v1/kinds/photosynthesis/leaderboard"))["ratings"] == leaders


def move_slot_slowly(slot, source, target, others):
    source_id, target_id = (node.client.cluster("MYID") for node in (source, target))
    for node in (source, *others):
        wait_until(
            lambda node=node: f"127.0.0.1:{target.port}" in node.client.execute_command("CLUSTER NODES")
        )
    target.client.cluster("SETSLOT", slot, "IMPORTING", source_id)
    source.client.cluster("SETSLOT", slot, "MIGRATING", target_id)
    password = target.client.get_connection_kwargs()["password"]
    pause = 2 / source.client.execute_command("CLUSTER", "COUNTKEYSINSLOT", slot)
    while moving := source.client.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 1):
        source.client.migrate("127.0.0.1", target.port, moving, 0, 10_000, auth=password)
        time.sleep(pause)
    for node in (target, source, *others):
        node.client.cluster("SETSLOT", slot, "NODE", target_id)


def test_no_request_fails_while_a_games_slot_moves_to_a_new_node_and_back(cluster, redises, api):
    game = api.create("solstice", options={"target": 10_000})
    slot = key_slot(keys.of_game(game.id).log.encode())
    home = next(node for node in cluster.primaries if node.client.keys(f"*:game:{game.id}"))
    others, new = [node for node in cluster.primaries if node is not home], redises.join(home)
    service = Service(Settings(redis_url=cluster.url, broker_url=cluster.broker_url))

    def back_up():
        assert service.dumps.read(game.id).events

    with ThreadPoolExecutor() as pool:
        for source, target in ((home, new), (new, home)):
            moving = pool.submit(move_slot_slowly, slot, source, target, others)

            def meanwhile(step, moving=moving):
                while not moving.done():
                    step()

            steps = (lambda: game.play(1), back_up, service.outbox.next_due)
            for running in [moving, *(pool.submit(meanwhile, step) for step in steps)]:
                running.result()
            game.play(1)


def test_no_confirmed_move_is_lost_with_a_primary(cluster, api):
    careful = {"broker_url": cluster.broker_url, "wait_for_replicas": 1, "local": False, "open": ["games"]}
    with Web(cluster.url, **careful) as web, connect(cluster.url) as store:
        game = Api(web.url).create(seats=[HUMAN, ai()])
        with game.stream() as frames:
            confirmed = ok(place(game, 0, [3, 0]))["events"]
            port = store.primary_of(keys.of_game(game.id).log).get_connection_kwargs()["port"]
            next(node for node in cluster.primaries if node.port == port).kill()
            assert next(frames).id == 1

        wait_until(lambda: ok(once_it_answers(game.get))["to_move"] == [0], 90)
        assert all(event in game.events(0) for event in confirmed)
    survivor = game.through(api)
    move = ok(once_it_answers(lambda: survivor.get("", 0)))["you"]["legal_moves"][0]
    ok(once_it_answers(lambda: survivor.move(0, move, key="again")))
    wait_until(lambda: ok(once_it_answers(survivor.get))["state"]["round"] == 1, 90)


def test_a_scan_reads_every_page_of_every_node(cluster):
    redis, names = connect(cluster.url), {f"scanned:{number}".encode() for number in range(300)}
    for name in names:
        redis.set(name, 1, ex=60)
    assert set(redis.scan_iter("scanned:*", count=10)) == names
