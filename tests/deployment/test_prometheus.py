"""A real Prometheus scrapes a real server, with the manual's configuration and the shipped alerts."""

import re
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest
import yaml

from cli.launcher.child import Child
from cli.launcher.private_redis import private_redis
from service.clock import now
from service.root import Service
from service.settings import Settings
from service.storage.records import Job, JobType
from tests.deployment.programs import program
from tests.harness.api import Api, ok
from tests.harness.processes import Web
from tests.harness.redises import free_port
from tests.harness.waiting import wait_until

pytestmark = pytest.mark.deployment

ROOT, KEY = Path(__file__).parents[2], "acorn-chestnut-walnut-hazelnut"


@contextmanager
def scraping(web, folder):
    """Gives a function for the state of each alert. Only the place and the pace are not the manual's."""
    manual = (ROOT / "docs/production.md").read_text(encoding="utf-8")
    settings = yaml.safe_load(re.search(r"```yaml\n(rule_files.*?)```", manual, re.DOTALL)[1])
    (job,) = settings["scrape_configs"]
    job |= {"scheme": "http", "static_configs": [{"targets": [f"127.0.0.1:{web.port}"]}]}
    job["authorization"]["credentials_file"] = "key"
    settings["global"] = {"scrape_interval": "2s", "evaluation_interval": "200ms"}
    (folder / "key").write_text(KEY + "\n")
    (folder / "prometheus.yml").write_text(yaml.safe_dump(settings))
    shutil.copy(ROOT / "deploy/alerts.yaml", folder)
    place = f"127.0.0.1:{free_port()}"
    command = [program("prometheus"), f"--web.listen-address={place}"]
    child, api = Child("prometheus", command, log=folder / "log", folder=folder), Api(f"http://{place}")

    def has_scraped():
        assert child.running, child.log.read_text()
        with suppress(httpx.HTTPError):
            answer = api.get("/api/v1/query", query="treering_work_total").raise_for_status()
            return answer.json()["data"]["result"]

    def states():
        (group,) = ok(api.get("/api/v1/rules"))["data"]["groups"]
        return {rule["name"]: rule["state"] for rule in group["rules"]}

    child.start()
    try:
        wait_until(has_scraped, 90, interval=0.2)
        yield states
    finally:
        child.kill()


def test_the_very_first_trouble_of_each_kind_raises_its_alert_and_no_other(tmp_path):
    with (
        private_redis(tmp_path / "redis") as redis,
        Web(redis.url, local=False, api_keys=[KEY]) as web,
        scraping(web, tmp_path) as states,
    ):
        service = Service(Settings(redis_url=redis.url))
        count, overdue = service.counters.count, Job(JobType.LOBBY, "a" * 20)
        troubles = [
            ("TreeringJobFailed", "firing", lambda: count("work", "clock", "failed")),
            ("TreeringServerError", "firing", lambda: count("http_requests", "make_move", "500")),
            ("TreeringUnavailable", "firing", lambda: count("http_requests", "get_game", "503")),
            ("TreeringJobsOverdue", "pending", lambda: service.outbox.add(overdue, now() - 130_000)),
            (
                "TreeringArchiveBehind",
                "pending",
                lambda: service.archive_queues.queue_for_archive({"a" * 20: 1}),
            ),
        ]
        expected = dict.fromkeys([*(alert for alert, _, _ in troubles), "TreeringDown"], "inactive")
        wait_until(lambda: states() == expected, interval=0.2)
        for alert, state, cause in troubles:
            cause()
            expected[alert] = state
            wait_until(lambda: states() == expected, interval=0.2)
        redis.kill()
        wait_until(lambda: states()["TreeringDown"] == "pending", interval=0.2)
