"""Workers of two releases side by side."""

from cli.launcher.private_redis import private_redis
from tests.harness.api import HUMAN, Api, ai
from tests.harness.checkout import checkout
from tests.harness.hooks import Hook
from tests.harness.processes import Web, Worker


def test_the_first_releases_workers_do_the_jobs_of_todays_dispatcher_and_a_silent_bot_times_out(tmp_path):
    with (
        checkout("7deb879") as release,
        private_redis(tmp_path) as redis,
        Worker(redis.url, only=["dispatcher", "chores"]),
        Worker(redis.url, only=["think", "calls"], environment=release.environment, think_ms=20),
        Web(redis.url) as web,
        Hook() as playing,
        Hook() as silent,
    ):
        api = Api(web.url)
        game = api.create(seats=[playing.register(api).seat(), ai("hard")])
        game.wait_for(lambda document: document["version"] > game.created["game"]["version"] + 4)

        silent.answers["turn_requested"] = silent.hang
        game = api.create(seats=[silent.register(api).seat(move_seconds=0.5), HUMAN], on_timeout="resign")
        assert game.wait_for(lambda document: document["result"])["result"]["reason"] == "timeout"
