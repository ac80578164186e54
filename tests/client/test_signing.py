import time
from datetime import UTC, datetime

import pytest
from standardwebhooks import Webhook

from treering.client.signing import BadSecret, BadSignature, key_of, new_secret, signed_headers, verify

SECRET = new_secret()
BODY = '{"type": "ping", "data": {"name": "Érable"}}'.encode()


def test_the_reference_verifier_accepts_our_signature():
    assert Webhook(SECRET).verify(BODY, signed_headers(SECRET, "msg_1", BODY))["type"] == "ping"


def test_we_accept_the_reference_signature_among_others_whatever_the_case_of_the_headers():
    now = datetime.now(UTC)
    signatures = f"v1,b2xk v1a,eA== {Webhook(SECRET).sign('msg_1', now, BODY)}"
    headers = {"Webhook-Id": "msg_1", "Webhook-Timestamp": str(int(now.timestamp()))}
    verify(SECRET, headers | {"Webhook-Signature": signatures}, BODY)
    with pytest.raises(BadSignature):
        verify(new_secret(), headers | {"Webhook-Signature": signatures}, BODY)


@pytest.mark.parametrize(
    ("change", "body", "why"),
    [
        ({}, BODY + b" ", "not signed"),
        ({"webhook-id": "msg_2"}, BODY, "not signed"),
        ({"webhook-signature": "v1,é"}, BODY, "not signed"),
        ({"webhook-signature": ""}, BODY, "not signed"),
        ({"webhook-timestamp": "soon"}, BODY, "not a number"),
    ],
)
def test_a_changed_call_is_refused(change, body, why):
    with pytest.raises(BadSignature, match=why):
        verify(SECRET, signed_headers(SECRET, "msg_1", BODY) | change, body)


def test_an_unsigned_call_is_refused():
    with pytest.raises(BadSignature, match="webhook-id"):
        verify(SECRET, {}, BODY)


@pytest.mark.parametrize("seconds", [-400, 400])
def test_a_call_from_another_time_is_refused(seconds):
    with pytest.raises(BadSignature, match="from now"):
        verify(SECRET, signed_headers(SECRET, "msg_1", BODY, time.time() + seconds), BODY)


def test_a_secret_may_lose_its_prefix_and_its_padding():
    assert key_of(SECRET.removeprefix("whsec_").rstrip("=")) == key_of(SECRET)


@pytest.mark.parametrize(
    "secret", ["", "hunter2", "whsec_c2hvcnQ=", "whsec_" + "é" * 40, "whsec_" + "A" * 200]
)
def test_a_secret_in_another_form_is_refused(secret):
    with pytest.raises(BadSecret, match="24 to 64 bytes"):
        key_of(secret)
