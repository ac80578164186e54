"""Subscriptions."""

import pytest
from msgspec.structs import replace

from service.clock import now
from service.root import Service
from service.settings import Settings
from service.storage.records import Job, JobType
from service.storage.redis import keys
from service.storage.redis.connection import connect
from tests.harness.api import HUMAN, ok, refused
from tests.harness.hooks import Hook
from tests.harness.waiting import wait_until
from workers.runner import JobRunner
from workers.subscriptions import SubscriptionSender


def sender_of(service):
    return service.inject(SubscriptionSender)()


def subscribe(game, who, hook, **more):
    return ok(game.post("/subscriptions", who, {"url": hook.url, "secret": hook.secret}, **more), 201)


def listed(game, who):
    return ok(game.get("/subscriptions", who))["subscriptions"]


def caught_up(game, who):
    return wait_until(lambda: listed(game, who)[0]["delivered"] == game.read()["version"])


def test_a_subscriber_gets_what_its_token_sees_in_order_and_at_least_once(api):
    statuses = iter([500, 204, 503])
    with Hook(game_events=lambda call: (next(statuses, 200), None)) as hook:
        game = api.create("solstice", [HUMAN, HUMAN])
        subscribe(game, 1, hook)
        hook.wait_for("game.events")
        game.play(20)
        caught_up(game, 1)

    calls = hook.of_type("game.events")
    assert all(call.signed for call in calls)
    assert (calls[0].id, calls[0].body) == (calls[1].id, calls[1].body)
    batches = {call.id: call.data["events"] for call in calls}
    assert [event for batch in batches.values() for event in batch] == game.events(1)


def test_a_subscription_that_is_switched_off_goes_on_where_it_stopped_once_revived(api):
    with Hook(game_events=lambda call: (410, None)) as hook:
        game = api.create()
        made = subscribe(game, "host", hook)
        wait_until(lambda: not listed(game, "host")[0]["active"])
        assert "410" in listed(game, "host")[0]["error"]
        game.play(2)

        hook.answers.clear()
        assert ok(game.post(f"/subscriptions/{made['id']}/revive", "host"))["active"]
        caught_up(game, "host")
    assert [event for call in hook.calls[1:] for event in call.data["events"]] == game.events()


def test_a_subscription_belongs_to_its_token_and_ends_with_it(api, store):
    with Hook() as hook:
        game = api.create()
        made = subscribe(game, 0, hook, key="once")
        assert subscribe(game, 0, hook, key="once") == made
        assert (len(listed(game, 0)), listed(game, 1)) == (1, [])
        refused(
            api.request("DELETE", f"{game.path}/subscriptions/{made['id']}", game.tokens[1]), 404, "not_found"
        )
        refused(game.post("/subscriptions", None, {"url": hook.url}), 401, "unauthorized")
        caught_up(game, 0)

        ok(game.post("/seats/0/token", "host"))
        wait_until(lambda: not store.keys(f"*{game.id}:feeds"))
    assert "token_replaced" not in [event["type"] for call in hook.calls for event in call.data["events"]]


def test_a_deleted_subscription_is_no_longer_listed(api):
    with Hook() as hook:
        game = api.create()
        made = subscribe(game, 0, hook)
        ok(api.request("DELETE", f"{game.path}/subscriptions/{made['id']}", game.tokens[0]), 204)
        assert listed(game, 0) == []


def test_a_retry_gets_the_first_answer_and_does_not_bring_back_a_deleted_subscription(api):
    with Hook() as hook:
        game = api.create()
        made = ok(game.post("/subscriptions", 0, {"url": hook.url}, key="once"), 201)
        ok(api.request("DELETE", f"{game.path}/subscriptions/{made['id']}", game.tokens[0]), 204)
        assert ok(game.post("/subscriptions", 0, {"url": hook.url}, key="once"), 201) == made
        assert listed(game, 0) == []


def test_a_subscriptions_key_serves_no_other_request(api):
    with Hook() as hook:
        game = api.create()
        subscribe(game, 0, hook, key="once")
        other = game.post("/subscriptions", 0, {"url": hook.url, "after": 1}, key="once")
        refused(other, 422, "idempotency_key_reused")
        refused(game.post("/resign", 0, key="once"), 422, "idempotency_key_reused")


@pytest.mark.parametrize(("hours", "active"), [(23, True), (25, False)])
def test_a_subscription_is_switched_off_after_a_day_of_failure(idle, hours, active):
    api, service = idle
    with Hook(game_events=lambda call: (500, None)) as hook:
        game = api.create()
        made, stored = subscribe(game, 0, hook)["id"], service.subscription_store.of(game.id)
        stored.compare_and_set(made, replace(stored.get(made), failing_since=now() - hours * 3_600_000))
        sender_of(service).deliver(Job(JobType.SUBSCRIPTION, game.id, subject=made))
    assert listed(game, 0)[0]["active"] == active


def test_an_address_that_was_allowed_at_first_is_judged_again_at_each_call(idle, redis_url):
    with Hook() as hook:
        game = idle[0].create()
        job = Job(JobType.SUBSCRIPTION, game.id, subject=subscribe(game, 0, hook)["id"])
        sender_of(Service(Settings(redis_url=redis_url, local=False))).deliver(job)
    assert hook.calls == []
    assert "loopback" in listed(game, 0)[0]["error"]


def failing_for_an_hour(idle, hook, *, active):
    """The work of such a subscription, a way to revive it, and a way to see when the work is due."""
    api, service = idle
    game = api.create()
    made, stored = subscribe(game, 0, hook)["id"], service.subscription_store.of(game.id)
    stored.compare_and_set(made, replace(stored.get(made), failing_since=now() - 3_600_000, active=active))
    job = Job(JobType.SUBSCRIPTION, game.id, subject=made)
    return (
        job,
        lambda: ok(game.post(f"/subscriptions/{made}/revive", 0)),
        lambda: connect(service.settings.redis_url).zscore(keys.outbox(keys.shard_of(game.id)), job.encode()),
    )


@pytest.mark.parametrize("revived", ["never", "once it was read", "once it was put down"])
def test_a_revival_is_not_lost_to_a_worker_that_is_putting_the_subscription_down(idle, monkeypatch, revived):
    service, remove = idle[1], idle[1].outbox.remove
    with Hook() as hook:
        job, revive, due = failing_for_an_hour(idle, hook, active=False)
    if revived == "once it was read":
        monkeypatch.setattr(service.outbox, "remove", lambda job: (revive(), remove(job)))

    def deliver(job):
        reschedule = sender_of(service).deliver(job)
        if revived == "once it was put down":
            revive()
        return reschedule

    service.inject(JobRunner)().run(job, deliver)
    assert due() is None if revived == "never" else due() <= now()


def test_a_revival_during_a_call_that_fails_does_not_wait_out_the_old_backoff(idle):
    with Hook(game_events=lambda call: (revive(), (500, None))[1]) as hook:
        job, revive, due = failing_for_an_hour(idle, hook, active=True)
        idle[1].inject(JobRunner)().run(job, sender_of(idle[1]).deliver)
    assert len(hook.calls) == 1
    assert due() <= now()


def test_a_subscriber_that_asks_for_a_pause_is_not_called_until_it_is_over_or_it_is_revived(idle):
    api, service = idle
    with Hook(game_events=lambda call: (429, None, {"Retry-After": 300})) as hook:
        game = api.create()
        job = Job(JobType.SUBSCRIPTION, game.id, subject=subscribe(game, 0, hook)["id"])
        started, first = now(), sender_of(service).deliver(job)
        assert started + 300_000 <= first.at <= now() + 300_000
        game.play(1)
        assert (sender_of(service).deliver(job), len(hook.calls)) == (first, 1)

        ok(game.post(f"/subscriptions/{job.subject}/revive", 0))
        sender_of(service).deliver(job)
    assert len(hook.calls) == 2
    assert hook.calls[0] == hook.calls[1]


@pytest.mark.parametrize("subscribed", ["before", "after"])
def test_a_subscriber_that_asks_hears_of_the_rematch_once_and_after_the_last_event(api, subscribed):
    statuses = iter([500])
    with Hook(game_rematch=lambda call: (next(statuses, 204), None)) as hook, Hook() as other:
        game, request = api.create(), {"url": hook.url, "secret": hook.secret, "rematch": True}
        subscribe(game, 1, other)
        ok(game.post("/resign", 0))
        if subscribed == "before":
            made = ok(game.post("/subscriptions", 0, request), 201)
            caught_up(game, 0)
        rematch = ok(game.post("/rematch", 1))["game"]["id"]
        if subscribed == "after":
            made = ok(game.post("/subscriptions", 0, request), 201)
        failed, taken = hook.wait_for("game.rematch", 2)
        wait_until(lambda: not listed(game, 0)[0]["error"])

    assert (made["rematch"], taken.signed, failed) == (True, True, taken)
    assert taken.data == {"game_id": game.id, "subscription": made["id"], "rematch": rematch}
    assert [call.type for call in hook.calls] == ["game.events", "game.rematch", "game.rematch"]
    assert other.of_type("game.rematch") == []


def test_a_rematch_is_not_lost_to_a_worker_that_has_just_found_none(idle, monkeypatch):
    (api, service), remove = idle, idle[1].outbox.remove
    with Hook() as hook:
        game = api.create()
        end = ok(game.post("/resign", 0))["game"]["version"]
        made = ok(game.post("/subscriptions", 0, {"url": hook.url, "after": end, "rematch": True}), 201)
        job = Job(JobType.SUBSCRIPTION, game.id, subject=made["id"])
        monkeypatch.setattr(service.outbox, "remove", lambda job: (game.post("/rematch", 1), remove(job)))
        for _ in range(5):
            service.inject(JobRunner)().run(job, sender_of(service).deliver)
    assert [call.type for call in hook.calls] == ["game.rematch"]
    assert not service.outbox.has_any([job])
