"""A broker of its own, which goes away while the store stays."""

import time

import pytest

from tests.harness.api import HUMAN, Api
from tests.harness.hooks import Hook
from tests.harness.processes import Server

pytestmark = pytest.mark.deployment


def test_a_long_outage_of_the_broker_is_not_held_against_a_bot(redises):
    broker = redises.server()
    with Server(broker_url=redises.url("rediss", [broker])) as server, Hook() as hook:
        api = Api(server.url)
        bot = hook.register(api)
        broker.kill()
        game = api.create(seats=[bot.seat(move_seconds=5), HUMAN], on_timeout="resign")
        time.sleep(13)  # Past the deadline, and long enough for Celery's own pauses to pass it again.
        broker.start()
        assert game.wait_for(lambda document: document["to_move"] != [0])["to_move"] == [1]
        assert "clock_expired" not in [event["type"] for event in game.events()]
