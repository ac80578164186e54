"""Replacing a bot's secret."""

import json

import pytest

from service.storage.redis import keys
from tests.harness.api import ok, refused
from tests.harness.hooks import Hook, Registered
from tests.harness.waiting import wait_until
from treering.client.signing import new_secret

KEY = "b1946ac92492d2347c6235b4d2611184"


@pytest.fixture
def hook():
    with Hook() as hook:
        yield hook


def replace(bot, key=None, **body):
    return ok(bot.api.post(f"{bot.path}/secret", body, bot.token, key=key))["secret"]


def signing(bot, hook, *secrets):
    """Which of the secrets sign a call now."""

    def signs(secret):
        hook.secret = secret
        ok(bot.api.request("PATCH", bot.path, bot.token, json={"url": f"{hook.url}/{len(hook.calls)}"}))
        return hook.calls[-1].signed

    return list(map(signs, secrets))


def test_calls_carry_a_signature_from_each_secret_until_its_overlap_ends(api, hook):
    first, bot = hook.secret, hook.register(api)
    second = replace(bot, key=KEY, overlap_seconds=600)
    assert replace(bot, key=KEY, overlap_seconds=600) == second
    third = replace(bot, overlap_seconds=600)
    assert signing(bot, hook, first, second, third, new_secret()) == [True, True, True, False]

    fourth = replace(bot, overlap_seconds=0.2)
    wait_until(lambda: signing(bot, hook, first, third, fourth) == [False, False, True])


def test_a_new_secret_with_no_overlap_ends_every_old_one_but_the_same_secret_does_not(api, hook):
    first, bot = hook.secret, hook.register(api)
    second = replace(bot, overlap_seconds=600)
    replace(bot, secret=second)
    assert signing(bot, hook, first, second) == [True, True]
    assert signing(bot, hook, first, second, replace(bot)) == [False, False, True]


def test_three_old_secrets_sign_at_most(api, hook):
    first, bot = hook.secret, hook.register(api)
    later = [replace(bot, overlap_seconds=600) for _ in range(4)]
    assert signing(bot, hook, first, *later) == [False, True, True, True, True]


@pytest.mark.parametrize("seconds", [-1, 2_592_001, "60"])
def test_an_overlap_is_a_number_of_seconds_up_to_thirty_days(api, seconds):
    bot = Registered(api)
    refused(api.post(f"{bot.path}/secret", {"overlap_seconds": seconds}, bot.token), 422, "invalid_request")


def test_a_bot_that_was_stored_with_fewer_fields_can_be_changed(api, store, hook):
    first, bot = hook.secret, hook.register(api)
    key = keys.of_bot(bot.id).record
    store.set(key, json.dumps({k: v for k, v in json.loads(store.get(key)).items() if k != "old_secrets"}))
    assert signing(bot, hook, first, replace(bot, overlap_seconds=600)) == [True, True]
