"""Following a game from another process than the one that takes its moves."""

from contextlib import closing

import msgspec
import pytest

from service.games.access import Caller
from service.games.watching import follow
from service.http.app import create_app
from service.idempotency import idempotency_id
from service.refusals import Unauthorized
from service.root import Service
from service.settings import Settings
from service.storage.redis import keys
from service.storage.redis.notifier import Listener
from service.tokens import digest
from tests.harness.api import OPEN, ok
from tests.harness.players import Person


@pytest.fixture
def service(server):
    return Service(Settings(redis_url=server.redis_url, local=True))


@pytest.fixture
def game(api):
    return api.create()


@pytest.fixture
def announce(service, game, monkeypatch):
    """Open a spectator's stream. Give the function that notifies it, and returns the batch that follows."""
    monkeypatch.setattr("service.storage.redis.notifier.Notifier._run", lambda _: None)
    with closing(
        follow(service.games, service.notifier, service.games.load(game.id, Caller()), 0, 30)
    ) as stream:
        next(stream)

        def announce(version):
            monkeypatch.setattr(Listener, "wait", lambda *_: version)
            return next(stream)

        yield announce


def caller_of(game, seat):
    return Caller(digest(game.tokens[seat]))


def reads_for_a_command(service, game, seat, key=None):
    record_id = key and idempotency_id(key, game.tokens[seat])
    return not service.games.load_for_command(game.id, caller_of(game, seat), record_id).from_cache


def test_a_stream_catches_up_from_the_new_events_alone(service, game, announce):
    version = game.play(moves=2)["version"]
    latest, entries = announce(version)
    assert (latest.from_cache, entries[-1].seq) == (True, version)
    assert latest.table == Service(service.settings).games.load(game.id).table


def test_events_do_not_follow_from_another_log_or_in_part(service, game):
    table = service.games.load(game.id).table
    added = game.play(moves=2)["version"] - table.version
    assert len(service.logs.following(game.id, table.version, table.time, added)) == added
    assert service.logs.following(game.id, table.version, table.time, added - 1) == []
    assert service.logs.following(game.id, table.version, table.time + 1, added) == []
    assert service.logs.following("gone", table.version, table.time, added) == []


def test_a_game_that_cannot_be_caught_up_with_leaves_the_cache(service, game, store):
    table = service.games.load(game.id).table
    damage = {"format": 1, "time": table.time, "event": msgspec.json.encode("no event")}
    store.xadd(keys.of_game(game.id).log, damage, id=f"{table.version + 1}-0")
    service.games.projections.catch_up(game.id)
    assert service.games.projections.cached(game.id) is None
    store.delete(*keys.of_game(game.id))


def test_a_seat_is_read_once_while_the_game_is_followed_and_again_after_a_missed_change(
    service, game, announce
):
    assert [reads_for_a_command(service, game, seat) for seat in (0, 0, 1, 1)] == [True, False, True, False]
    game.play(moves=1)
    announce(0)
    assert reads_for_a_command(service, game, 0)


def test_a_seat_is_read_each_time_if_nobody_follows_the_game(service, game):
    assert [reads_for_a_command(service, game, 0) for _ in range(2)] == [True, True]


def test_a_token_that_has_been_replaced_is_not_remembered(service, game, announce):
    reads_for_a_command(service, game, 0)
    announce(ok(game.post("/seats/0/token", "host"))["game"]["version"])
    with pytest.raises(Unauthorized):
        reads_for_a_command(service, game, 0)


def test_the_record_of_a_retry_is_not_remembered(service, game, announce):
    announce(ok(game.move(0, game.read(0)["you"]["legal_moves"][0], key="oak"))["game"]["version"])
    assert reads_for_a_command(service, game, 0, key="oak")
    assert service.games.load_for_command(game.id, caller_of(game, 0), None).record.idempotency_record is None


def test_a_player_who_has_changed_seats_unnoticed_does_not_move_for_the_old_one(service, api):
    game, mover, other = api.create(seats=[OPEN, OPEN], visibility="public"), Person(api), Person(api)
    mover.join(game, seat=0)
    with service.games.followed.following(game.id):
        service.games.load_for_command(game.id, service.authenticator.caller(mover.token, None), None)
        ok(game.post("/leave", 0))
        mover.join(game, seat=1)
        other.join(game, seat=0)
        answer = (
            create_app(service)
            .test_client()
            .post(
                f"{game.path}/moves",
                json={"move": game.read(0)["you"]["legal_moves"][0]},
                headers={"Authorization": f"Bearer {mover.token}"},
            )
        )
    assert (answer.status_code, answer.json.get("code")) == (409, "not_your_turn")
