"""The steps of a tournament, run by hand, so that each can be repeated or left out as a crash would."""

import pytest

from service.jobs.schedule import report_job
from service.storage.records import Job, JobType
from service.tournaments import director, log, scheduling
from service.tournaments import records as r
from tests.harness.api import ai, at_once, ok
from tests.harness.hooks import Registered
from tests.harness.tournaments import Tournament, entrant, row_of


class ByHand(Tournament):
    def run_by(self, service):
        self.service, self.director = service, service.inject(director.Director)()
        return self

    def advance(self):
        return self.director.advance(Job(JobType.ADVANCE, self.id))

    def report(self, game_id):
        self.director.report(report_job(game_id, self.id))
        self.service.outbox.remove(report_job(game_id, self.id))

    def running(self):
        return [game["id"] for game in self.read()["latest_games"] if game["status"] == "running"]

    def stored_games(self):
        found = (self.service.games.load(game_id).metadata for game_id in self.service.logs.ids())
        return [game.id for game in found if game.tournament == self.id]


@pytest.fixture
def bot(idle):
    return Registered(idle[0])


@pytest.fixture
def start(idle, bot):
    return lambda **more: ByHand.start(idle[0], [entrant(bot), ai()], **more).run_by(idle[1])


def resign(bot, game_id):
    ok(bot.api.post(f"/v1/games/{game_id}/resign", token=bot.token))


def test_workers_that_race_make_and_count_each_game_once(start, bot):
    cup = start(rounds=3, concurrency=4)
    at_once(*[cup.advance] * 4)
    assert len(cup.stored_games()) == 4
    while games := cup.running():
        for game in games:
            resign(bot, game)
        at_once(cup.advance, *[lambda game=game: cup.report(game) for game in games * 2])
    assert (len(cup.stored_games()), row_of(cup.read(), bot.id)["forfeits"]) == (6, 6)
    assert (cup.read()["status"], cup.advance()) == ("finished", None)


def test_a_game_that_was_scheduled_before_a_crash_is_made_afterwards(start, monkeypatch):
    cup = start()
    with monkeypatch.context() as patch:
        patch.setattr(director, "store_draft", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            cup.advance()
    assert (len(cup.running()), cup.stored_games()) == (2, [])
    cup.advance()
    assert sorted(cup.stored_games()) == sorted(cup.running())


def test_a_game_that_is_deleted_before_its_report_is_not_made_again(start, bot):
    cup = start(concurrency=1)
    cup.advance()
    (game,) = cup.running()
    resign(bot, game)
    ok(cup.api.request("DELETE", f"/v1/games/{game}", cup.host), 204)
    cup.advance()
    cup.report(game)
    assert game not in cup.stored_games()
    assert cup.read()["games"] == {"total": 2, "running": 1, "finished": 1, "aborted": 1}


def test_a_game_that_ends_with_no_report_is_counted_all_the_same(start, bot):
    cup = start(concurrency=1)
    cup.advance()
    (game,) = cup.running()
    resign(bot, game)
    cup.service.outbox.remove(report_job(game, cup.id))
    cup.advance()
    assert row_of(cup.read(), "random")["points"] == 1


def test_a_ladder_keeps_to_its_pace(start, monkeypatch):
    ladder, time = start(format="ladder", games_per_hour=60), log.now()
    for module in (log, scheduling):
        monkeypatch.setattr(module, "now", lambda: time)
    for _ in range(20):
        ladder.advance()
        time += 9000
    assert len(ladder.running()) == 3


def test_a_ladders_log_is_cut_behind_its_snapshot_and_loses_nothing(start, bot, monkeypatch):
    monkeypatch.setattr(log, "LADDER_EVENTS_KEPT", 4)
    ladder, seats = start(format="ladder"), ("ai:random", f"bot:{bot.id}")
    for number in range(50):
        events = [r.GameScheduled(number, seats), r.GameCounted(number, seats, (1, 2), (0,))]
        ladder.service.tournament_log.change(ladder.id, lambda _, events=events: events)
    before, store = ladder.read(), ladder.service.tournament_store
    assert (row_of(before, "random")["wins"], len(store.dump(ladder.id).events) <= 4 + 16) == (50, True)
    store.restore(store.dump(ladder.id))
    ladder.service.tournament_log.refold(ladder.id)
    assert ladder.read() == before


@pytest.mark.parametrize(
    ("entered_by", "plays"), [("an old invite", False), ("host", True), ("itself", True)]
)
def test_a_ladder_drops_a_bot_whose_invite_has_been_replaced(start, bot, entered_by, plays):
    ladder = start(format="ladder")
    bot.invite = ok(bot.api.post(f"{bot.path}/invite", token=bot.token))["invite"]
    if entered_by != "an old invite":
        token = ladder.host if entered_by == "host" else bot.token
        ok(bot.api.post(f"{ladder.path}/entrants", entrant(bot), token), 201)
    ladder.advance()
    assert (bool(ladder.running()), bool(row_of(ladder.read(), bot.id))) == (plays, plays)
    ladder.cancel()
