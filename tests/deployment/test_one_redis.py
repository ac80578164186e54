"""A single Redis as operators really run one: behind an address that fails over, under an ACL, or full."""

import re
from pathlib import Path

import pytest

from service.storage.redis.permissions import RULES
from tests.deployment.scenes import once_it_answers, place, use_every_queue
from tests.harness.api import Api, ok, refused
from tests.harness.endpoint import Endpoint
from tests.harness.processes import Server, Web
from tests.harness.waiting import wait_until

pytestmark = pytest.mark.deployment


def test_play_goes_on_after_a_failover_behind_one_address(redises):
    old = redises.server()
    new = redises.replica_of(old)
    with (
        Endpoint(old.port) as endpoint,
        Server(redis_url=redises.url("rediss", [endpoint]), think_ms=20) as server,
    ):
        api, pids = Api(server.url), server.pids()
        use_every_queue(api)
        game = api.create()
        with game.stream(after=game.read()["version"]) as frames:
            old.client.wait(1, 10_000)
            new.client.replicaof("NO", "ONE")
            endpoint.target = new.port
            old.client.replicaof("127.0.0.1", new.port)

            first, *_ = ok(place(game, 0, [3, 0]))["events"]
            assert next(frame.id for frame in frames if frame.id) == first["seq"]
        ok(api.get("/readyz"))
        use_every_queue(api)
        assert server.pids() == pids


def test_everything_works_with_the_permissions_that_the_manual_lists(redises):
    manual = (Path(__file__).parents[2] / "docs/production.md").read_text(encoding="utf-8")
    (command,) = re.findall(r"^ACL SETUSER .*", manual, re.MULTILINE)
    assert command.endswith(RULES)
    redis = redises.server()
    redis.client.execute_command(*command.split())
    url = re.sub("//.*@", "//treering:PASSWORD@", redises.url("rediss", [redis]))
    with Server(
        redis_url=url,
        think_ms=20,
        local=False,
        open=["games", "bots", "metrics"],
        webhook_networks=["127.0.0.0/8"],
    ) as server:
        api = Api(server.url)
        use_every_queue(api)
        api.get("/metrics").raise_for_status()
        assert redis.client.acl_log() == []

        game = api.create()
        redis.client.execute_command("ACL SETUSER treering resetchannels")
        refused(api.get("/readyz"), 503, "unavailable")
        ok(once_it_answers(lambda: place(game, 0, [3, 0])))  # What is stored is confirmed.


def test_a_server_starts_on_a_full_redis_so_that_room_can_be_made(redises):
    redis = redises.server()
    url = redises.url("rediss", [redis])
    with Web(url) as web:
        game = Api(web.url).create(visibility="public")
        ok(game.post("/resign", 0))
    redis.client.config_set("maxmemory", 1)

    with Server(redis_url=url, think_ms=20) as server:
        api = Api(server.url)
        assert "is full" in server.log
        refused(api.get("/readyz"), 503, "unavailable")
        ok(game.through(api).delete(), 204)
        assert redis.client.keys(f"*:game:{game.id}*") == []
        wait_until(lambda: server.log.count("waiting for the broker (OutOfMemoryError)") >= 3)
        assert "Connection to broker lost" not in server.log  # Each worker waits on one connection.

        redis.client.config_set("maxmemory", 0)
        wait_until(lambda: api.get("/readyz").is_success)
        use_every_queue(api)
