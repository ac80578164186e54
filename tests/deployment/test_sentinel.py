"""A primary, a replica and three Sentinels, with TLS and passwords. They carry Celery's tasks too."""

import os
import signal
from contextlib import contextmanager

import pytest

from tests.deployment.scenes import once_it_answers, place, use_every_queue
from tests.harness.api import Api, ok, refused
from tests.harness.processes import Server, Web
from tests.harness.redises import PASSWORD, SENTINEL_PASSWORD
from tests.harness.waiting import wait_until

pytestmark = pytest.mark.deployment


@contextmanager
def frozen(node):
    os.kill(node.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(node.pid, signal.SIGCONT)


def cells_placed(game):
    return [event["move"]["cell"] for event in game.events() if "move" in event]


def test_a_move_is_confirmed_only_once_a_replica_has_it_even_on_a_retry(redises):
    primary = redises.server()
    replica = redises.replica_of(primary)
    with Web(redises.url("rediss", [primary]), wait_for_replicas=1) as web:
        game = Api(web.url).create()
        with frozen(replica):
            for _ in range(2):
                assert (
                    "too few replicas" in refused(place(game, 0, [3, 0], "k"), 503, "unavailable")["detail"]
                )
            assert cells_placed(game) == [[3, 0]]
        ok(once_it_answers(lambda: place(game, 0, [3, 0], "k")))
        assert cells_placed(game) == [[3, 0]]

        primary.client.config_set("min-replicas-to-write", 2)
        refused(place(game, 1, [-3, 0]), 503, "unavailable")
        assert cells_placed(game) == [[3, 0]]


def test_after_a_failover_all_goes_on_and_only_an_unreplicated_move_is_gone(redises):
    primary = redises.server()
    replica = redises.replica_of(primary)
    sentinels = redises.sentinels_for(primary, "games")
    url = redises.url("rediss+sentinel", sentinels, "games/1", sentinel_password=SENTINEL_PASSWORD)
    with Server(redis_url=url, think_ms=20) as server, Web(url, wait_for_replicas=1) as careful:
        api = Api(server.url)
        use_every_queue(api)
        game = Api(careful.url).create()
        ok(place(game, 0, [3, 0]))

        with frozen(replica):
            primary.client.client_kill_filter(_type="replica")
            ok(place(game.through(api), 1, [-3, 0]))
            assert cells_placed(game) == [[3, 0], [-3, 0]]
            primary.kill()
            refused(game.get(), 503, "unavailable")
        sentinels[0].kill()
        wait_until(lambda: replica.fact("role") == "master", 90)

        # The careful process still has the lost move in its cache, at the version that this one takes.
        ok(once_it_answers(lambda: place(game.through(api), 1, [0, 3], "anew")))
        ok(once_it_answers(game.get))
        assert cells_placed(game) == [[3, 0], [0, 3]]
        assert game.read() == game.through(api).read()
        use_every_queue(api)

        primary.start()  # The Sentinels make it the new primary's replica.
        primary.wait_until_in_step()
        ok(once_it_answers(lambda: place(game, 0, [0, -3], "waited")))
        assert not any(secret in server.log + careful.log for secret in (PASSWORD, SENTINEL_PASSWORD))
