"""A worker that has played a bot's move goes on to the next bot's turn, which it claims in that append."""

import threading
from contextlib import closing

import gevent
import psutil
import pytest

from cli.launcher.private_redis import private_redis
from service.clock import now
from service.jobs.schedule import pending_jobs
from service.storage.records import JobType
from service.storage.redis import keys
from service.storage.redis.connection import connect
from service.storage.redis.outbox import LEASE_MS
from tests.harness.api import HUMAN, Api
from tests.harness.hooks import Hook, first_legal_move
from tests.harness.processes import Web, Worker, is_alive
from tests.harness.waiting import wait_until
from workers.bot_turns import BotTurns
from workers.follow_ups import MOST_FOLLOW_UPS, FollowUps


@pytest.fixture
def started():
    return []


@pytest.fixture
def follow_ups(started):
    return FollowUps(started.append)


@pytest.fixture
def bot(idle):
    with Hook() as hook:
        yield hook.register(idle[0])


def ask_job(service, game):
    (job,) = (
        job for job in pending_jobs(game.id, service.games.load(game.id).table) if job.type is JobType.ASK
    )
    return job


def due(service, job):
    return connect(service.settings.redis_url).zscore(keys.outbox(keys.shard_of(job.game_id)), job.encode())


def test_the_next_turn_is_started_here_and_stays_in_the_outbox_in_case_the_worker_dies(
    idle, bot, follow_ups, started
):
    api, service = idle
    game, before = api.create(seats=[bot.seat(), bot.seat()]), now()
    with closing(service.outbox.listen()) as dispatcher:
        assert dispatcher.wait(0.05) == set()
        service.inject(BotTurns)(follow_ups).ask(ask_job(service, game))
        assert dispatcher.wait(0.05) == set()
    follow_ups.finish()
    assert started == [ask_job(service, game)]
    assert before + LEASE_MS <= due(service, started[0]) <= now() + LEASE_MS


def test_a_persons_turn_is_no_follow_up(idle, bot, follow_ups, started):
    api, service = idle
    game = api.create(seats=[bot.seat(), HUMAN])
    service.inject(BotTurns)(follow_ups).ask(ask_job(service, game))
    follow_ups.finish()
    assert (game.read()["to_move"], started) == ([1], [])


@pytest.mark.parametrize("worker", ["full", "stopping"])
def test_a_worker_that_is_full_or_stopping_leaves_the_next_turn_to_the_dispatcher(
    idle, bot, follow_ups, started, worker
):
    api, service = idle
    game = api.create(seats=[bot.seat(), bot.seat()])
    if worker == "stopping":
        follow_ups.finish()
    for _ in range(MOST_FOLLOW_UPS if worker == "full" else 0):
        follow_ups.start("another game's")
    service.inject(BotTurns)(follow_ups).ask(ask_job(service, game))
    follow_ups.finish()
    assert ask_job(service, game) not in started
    assert due(service, ask_job(service, game)) <= now()


def test_a_worker_that_stops_lets_its_calls_end():
    ended = []
    follow_ups = FollowUps(lambda job: (gevent.sleep(0.01), ended.append(job)))
    follow_ups.start("a call")
    follow_ups.finish()
    assert ended == ["a call"]


def test_a_worker_claims_no_turn_from_the_moment_it_is_told_to_stop(tmp_path):
    may_answer = threading.Event()

    def answer_late(call):
        may_answer.wait(60)
        return first_legal_move(call)

    with (
        private_redis(tmp_path) as redis,
        Web(redis.url) as web,
        Worker(redis.url, only=["dispatcher", "calls"]) as worker,
        Hook(turn_requested=answer_late) as hook,
    ):
        api = Api(web.url)
        bot = hook.register(api)
        game = api.create(seats=[bot.seat(), bot.seat()])
        hook.wait_for("turn.requested")
        dispatcher = psutil.Process(worker.pids()["dispatcher"])
        psutil.Process(worker.pid).terminate()
        wait_until(lambda: "Warm shutdown" in worker.log and not is_alive(dispatcher))
        may_answer.set()
        wait_until(lambda: not worker.running)
        assert (len(hook.of_type("turn.requested")), game.read()["to_move"]) == (1, [1])
