"""Subscriptions to the feed."""

import json

import pytest
from click.testing import CliRunner
from prometheus_client.parser import text_string_to_metric_families

from cli.main import main
from service.feed.subscriptions import MOST_SUBSCRIPTIONS, job_of
from service.root import Service
from service.settings import Settings
from tests.harness.api import ai, ok, refused
from tests.harness.feed import FeedReader, commands_of
from tests.harness.hooks import Hook
from tests.harness.waiting import wait_until
from treering import Client


@pytest.fixture
def operator(server):
    with Client(server.url, api_key=server.admin_key) as client:
        yield client
        for subscription in client.feed().subscriptions():
            client.feed().unsubscribe(subscription["id"])


def received(hook):
    return [change for call in hook.of_type("feed.changes") for change in call.data["changes"]]


def lag(api, subscription):
    samples = (
        one for family in text_string_to_metric_families(api.get("/metrics").text) for one in family.samples
    )
    (seconds,) = (one.value for one in samples if one.labels == {"subscription": subscription["id"]})
    return seconds


def test_it_gets_each_command_of_the_games_that_pass_its_filter_signed_and_in_order(server, api, operator):
    api.create(tags=["sent"])
    with Hook() as hook:
        made = operator.feed(tags=["sent"]).subscribe(hook.url, secret=hook.secret)
        api.create()
        game = api.create(
            "solstice", [ai(), ai()], options={"target": 1}, tags=["sent"], visibility="private"
        )
        version = game.wait_for(lambda document: document["result"], "host")["version"]
        wait_until(lambda: received(hook) and received(hook)[-1]["version"] == version)
        assert [change["events"] for change in received(hook)] == commands_of(game.events("host"))
        assert all(call.signed and call.data.keys() == {"subscription", "changes"} for call in hook.calls)
        assert {call.data["subscription"] for call in hook.calls} == {made["id"]}
        (listed,) = operator.feed().subscriptions()
        assert (listed["tag"], listed["active"], "secret" in listed) == (["sent"], True, False)

        operator.feed().unsubscribe(made["id"])
        calls, outbox = len(hook.calls), Service(Settings(redis_url=server.redis_url)).outbox
        api.create(tags=["sent"])
        wait_until(lambda: not outbox.has_any([job_of(made["id"])]))
        assert len(hook.calls) == calls


def test_a_failed_call_is_repeated_as_it_was_and_a_410_switches_it_off_until_it_is_revived(
    api, admin, operator
):
    statuses, cursor = [500, 410], FeedReader(admin).cursor
    first, later = api.create(tags=["retried"]), []

    def answer(_call):
        later.append(api.create(tags=["retried"]) if statuses else None)
        return statuses.pop(0) if statuses else 204, None

    with Hook(feed_changes=answer) as hook:
        feed = operator.feed(tags=["retried"], types=["game_created"])
        made = feed.subscribe(hook.url, after=cursor)
        off = wait_until(lambda: next((one for one in feed.subscriptions() if not one["active"]), None))
        assert ("410" in off["error"], off["delivered"], len(hook.calls)) == (True, made["delivered"], 2)
        assert lag(api, made) > 0.2
        assert feed.revive(made["id"])["active"]
        calls = hook.wait_for("feed.changes", 4)
        assert calls[0] == calls[1] == calls[2]
        assert [one["game_id"] for one in received(hook)[2:]] == [first.id, later[0].id, later[1].id]
        wait_until(lambda: lag(api, made) == 0)


def test_a_retry_gets_the_same_subscription_and_there_is_a_limit(admin, operator):
    with Hook() as hook:
        body = {"url": hook.url, "type": "deleted", "tag": "none"}
        first = ok(admin.post("/v1/subscriptions", body, key="a-long-random-key"), 201)
        again = ok(admin.post("/v1/subscriptions", body, key="a-long-random-key"), 201)
        assert again == first
        for _ in range(MOST_SUBSCRIPTIONS - 1):
            ok(admin.post("/v1/subscriptions", body), 201)
        refused(admin.post("/v1/subscriptions", body), 403, "forbidden")
    for bad in (
        {"url": "ftp://127.0.0.1/"},
        {"after": "nonsense"},
        {"type": ["nonsense"]},
        {"rematch": True},
    ):
        assert refused(admin.post("/v1/subscriptions", body | bad), 422, "invalid_request")["errors"][0][
            "pointer"
        ].startswith(f"/{next(iter(bad))}")
    refused(admin.post(f"/v1/subscriptions/{'a' * 20}/revive"), 404, "not_found")


def test_a_backup_holds_subscriptions_and_a_restore_expires_cursors_and_tells_of_the_gap(
    server, api, admin, operator, tmp_path
):
    def run(*arguments):
        result = CliRunner().invoke(main, [*map(str, arguments), "--redis-url", server.redis_url])
        assert result.exit_code == 0, result.output
        return result.output

    with Hook() as hook:
        feed, reader = operator.feed(tags=["restored"]), FeedReader(admin)
        made = feed.subscribe(hook.url, secret=hook.secret)
        assert "1 feed subscription" in run("backup", tmp_path / "all.jsonl")
        feed.unsubscribe(made["id"])
        # The server is shared, so its games are left out.
        header, *lines = (tmp_path / "all.jsonl").read_bytes().splitlines(keepends=True)
        (line,) = (line for line in lines if json.loads(line)["record"] == "feed_subscription")
        (tmp_path / "one.jsonl").write_bytes(header + line + b'{"record": "end", "records": 1}\n')
        run("restore", tmp_path / "one.jsonl")

        refused(reader.ask(), 410, "cursor_expired")
        game = api.create(tags=["restored"])
        hook.wait_for("feed.changes")
        game.play(1)
        calls = hook.wait_for("feed.changes", 2)
        assert [(call.signed, call.data.get("gap")) for call in calls] == [(True, True), (True, None)]
        assert [change["events"] for change in received(hook)] == commands_of(game.events())
