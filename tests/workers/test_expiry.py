"""Games that everyone has left."""

import pytest

from service import clock
from service.root import Service
from service.settings import Settings
from service.storage.records import Job, JobType
from service.storage.redis import keys
from tests.harness.api import HUMAN, OPEN, Api, ok
from tests.harness.processes import Server
from workers import expiry

DAY = 86_400_000


def test_games_that_stand_still_are_aborted_with_nobody_connected():
    with Server(abandon_after_seconds=1) as server:
        api = Api(server.url)
        timed, waiting, running = api.create(move_seconds=600), api.create(seats=[HUMAN, OPEN]), api.create()
        for game in (waiting, running):
            game.wait_for(lambda document: document["status"] == "aborted")
            assert game.events()[-1]["data"] == {"reason": "abandoned"}
        rematch = ok(running.post("/rematch", "host"))["game"]
        assert (
            ok(api.get(f"/v1/games/{rematch['id']}", after=rematch["version"], wait=60))["status"]
            == "aborted"
        )
        assert timed.read()["status"] == "running"


@pytest.fixture
def service(server):
    return Service(Settings(redis_url=server.redis_url, abandon_after_seconds=DAY / 1000))


def test_a_move_puts_it_off(api, service):
    game = api.create()
    game.play(1)
    again = service.inject(expiry.expire)(Job(JobType.EXPIRE, game.id))
    assert again.at == service.games.load(game.id).table.time + DAY


def test_after_an_outage_the_players_get_an_hour(api, service, monkeypatch):
    game, later = api.create(), clock.now() + 2 * DAY
    monkeypatch.setattr(expiry, "now", lambda: later)
    monkeypatch.setattr(service.heartbeat, "up_since", lambda _: later)
    assert service.inject(expiry.expire)(Job(JobType.EXPIRE, game.id)).at == later + DAY // 24


def test_by_default_a_game_owes_no_expiry(api, store):
    game = api.create()
    assert store.zscore(keys.outbox(keys.shard_of(game.id)), Job(JobType.EXPIRE, game.id).encode()) is None
