"""Which jobs go first, and which wait for each other."""

import threading

from service.jobs.schedule import pending_jobs
from service.storage.records import Job, JobType
from service.storage.redis import keys
from service.storage.redis.broker import BACKGROUND, THINK, URGENT
from service.storage.redis.connection import connect
from tests.harness.api import HUMAN, ai, ok
from tests.harness.hooks import Hook, Registered
from tests.harness.waiting import wait_until
from workers.dispatcher import Dispatcher
from workers.fair_queue import FairQueue
from workers.handlers import handlers_of
from workers.lanes import MOST_AIS, MOST_CALLS, Lanes
from workers.runner import JobRunner
from workers.thinking import fair_budget


def first_job(idle, *seats):
    api, service = idle
    game = api.create(seats=seats)
    return next(iter(pending_jobs(game.id, service.games.load(game.id).table)))


def test_a_persons_search_goes_ahead_of_a_crowd_and_keeps_its_whole_budget(idle):
    service = idle[1]
    dispatcher = service.inject(Dispatcher)(service.inject(Lanes)())
    redis = connect(service.settings.redis_url)

    def dispatch():
        dispatcher._due = service.outbox.next_due()
        dispatcher._send_next()
        return [service.broker.depth(THINK, [priority]) for priority in (URGENT, BACKGROUND)]

    redis.delete(*(keys.outbox(shard) for shard in range(keys.SHARDS)))
    try:
        crowd = [first_job(idle, ai("hard"), ai("hard")) for _ in range(9)]
        assert dispatch() == [0, 4]
        mine = first_job(idle, ai("hard"), HUMAN)
        games = [service.games.load(job.game_id) for job in (mine, crowd[0])]
        whole, shared = (fair_budget(game, service.settings, service.broker).seconds for game in games)
        assert shared < whole == service.settings.think_ms / 1000
        assert dispatch() == [1, 8]
    finally:
        redis.delete(*redis.keys("treering-broker:*"))


def test_one_bots_burst_of_jobs_is_not_sent_ahead_of_another_bots(idle, monkeypatch):
    api, service = idle
    dispatcher, sent = service.inject(Dispatcher)(service.inject(Lanes)()), []
    monkeypatch.setattr(dispatcher, "_send", lambda job, _priority: sent.append(job))
    connect(service.settings.redis_url).delete(*(keys.outbox(shard) for shard in range(keys.SHARDS)))
    for bot, games in ((Registered(api), 10), (Registered(api), 1)):
        *_, last = (first_job(idle, bot.seat(), ai()) for _ in range(games))
        dispatcher._due = service.outbox.next_due()
        dispatcher._send_next()
    assert len(sent) == 8
    assert last in sent


def test_a_game_whose_person_has_resigned_no_longer_goes_ahead(idle):
    api, service = idle
    game = api.create(seats=[ai(), HUMAN, ai()])
    play, clock = Job(JobType.PLAY, game.id), Job(JobType.CLOCK, game.id)
    assert service.inject(Lanes)().is_urgent(play)
    ok(game.post("/resign", 1))
    assert [service.inject(Lanes)().is_urgent(job) for job in (play, clock)] == [False, True]


def test_each_bot_has_a_lane_and_another_for_its_games_with_a_person(idle):
    api, service = idle
    one, other = Registered(api).seat(), Registered(api).seat()
    games = [(one, ai()), (one, other), (one, HUMAN), (other, one)]
    first, same, with_person, others = (
        service.inject(Lanes)().of(first_job(idle, *seats)) for seats in games
    )
    assert first == same
    assert len({first, with_person, others}) == 3


def test_a_pull_bot_gets_its_turn_from_a_worker_that_has_no_slot_free(idle, monkeypatch):
    api, service = idle
    monkeypatch.setattr("workers.runner.FairQueue", lambda: FairQueue(slots=0))
    runner, ask = service.inject(JobRunner)(), handlers_of(service)[JobType.ASK]
    with Hook() as hook:
        pulling, called = Registered(api), hook.register(api)
        for bot in (called, pulling):
            runner.run(first_job(idle, bot.seat(), ai()), ask)
    assert (len(pulling.turns(wait=0)), hook.of_type("turn.requested")) == (1, [])


def test_neither_a_clock_nor_a_persons_opponent_waits_for_games_between_ais(idle):
    runner, finish, done = idle[1].inject(JobRunner)(), threading.Event(), []
    thinking = []

    def think(job):
        thinking.append(job)
        finish.wait()

    for _ in range(MOST_AIS[False]):
        job = first_job(idle, ai(), ai())
        threading.Thread(target=runner.run, args=(job, think), daemon=True).start()
    wait_until(lambda: len(thinking) == MOST_AIS[False])
    waiting, opponent = first_job(idle, ai(), ai()), first_job(idle, ai(), HUMAN)
    clock = first_job(idle, {"type": "human", "move_seconds": 60}, ai())
    for job in (waiting, waiting, opponent, clock):
        runner.run(job, done.append)
    assert done == [opponent, clock]

    finish.set()
    wait_until(lambda: not idle[1].outbox.has_any([waiting]))
    assert done == [opponent, clock, waiting]


def test_a_bot_with_more_games_than_calls_loses_none_and_holds_up_nobody_else(api):
    def seat_of(hook, move_seconds):
        return hook.register(api).seat(move_seconds)

    with Hook() as busy, Hook() as quick:
        answer = threading.Event()
        busy.answers["turn_requested"] = lambda call: (answer.wait(120), (202, None))[1]
        seat = seat_of(busy, 600)
        games = [api.create(seats=[seat, ai()]) for _ in range(MOST_CALLS)]
        busy.wait_for("turn.requested", MOST_CALLS)
        queued = api.create(seats=[seat | {"move_seconds": 0.5}, ai()], on_timeout="resign")

        # This clock starts later and is longer, so the other's deadline has passed once it has fired.
        api.create(move_seconds=1, on_timeout="resign").wait_for(lambda document: document["result"])
        games += [api.create(seats=[other, HUMAN]) for other in (seat_of(quick, 600), seat)]
        quick.wait_for("turn.requested")
        calls = busy.wait_for("turn.requested", MOST_CALLS + 1)
        assert queued.id not in [call.data["game"]["id"] for call in calls]
        assert "clock_expired" not in [event["type"] for event in queued.events()]

        answer.set()
        assert queued.wait_for(lambda document: document["result"])["result"]["reason"] == "timeout"
        wait_until(lambda: queued.id in [call.data["game"]["id"] for call in busy.of_type("turn.requested")])
        for game in games:
            ok(game.post("/abort", "host"))
