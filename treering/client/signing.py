"""Signing and verifying calls, following Standard Webhooks (https://www.standardwebhooks.com)."""

import base64
import hmac
import re
import secrets
import time
from collections.abc import Mapping, Sequence

SECRET_PREFIX = "whsec_"
KEY_BYTES = range(24, 65)
TOLERANCE_SECONDS = 300
"""How far a call's timestamp may be from now. It bounds the time in which a copy can be replayed."""
LONGEST_OVERLAP_SECONDS = 30 * 24 * 60 * 60
"""How long a secret that has been replaced may go on signing calls."""


class BadSecret(ValueError):
    """A secret is not in the standard's form. The message never quotes it."""


class BadSignature(ValueError):
    """A call is unsigned, stale, or not signed with the secret."""


def new_secret() -> str:
    return secret_of(secrets.token_bytes(32))


def secret_of(key: bytes) -> str:
    return SECRET_PREFIX + base64.b64encode(key).decode()


def key_of(secret: str) -> bytes:
    """The key inside a secret, or raise `BadSecret`. The prefix and the padding may be left out."""
    encoded = secret.removeprefix(SECRET_PREFIX).rstrip("=")
    try:
        key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
    except ValueError:
        key = b""
    if len(key) not in KEY_BYTES:
        raise BadSecret(
            f"a secret is {SECRET_PREFIX} followed by {KEY_BYTES[0]} to {KEY_BYTES[-1]} bytes in base64; "
            f'to make one: echo "{SECRET_PREFIX}$(openssl rand -base64 32)"'
        )
    return key


def signed_headers(
    secret: str | Sequence[str], webhook_id: str, body: bytes, now: float | None = None
) -> dict[str, str]:
    """The headers of one attempt at a call. A retry keeps its `webhook_id` and is signed again.

    Given several secrets, it carries a signature from each.
    """
    signers = [secret] if isinstance(secret, str) else secret
    timestamp = str(int(time.time() if now is None else now))
    return {
        "content-type": "application/json",
        "webhook-id": webhook_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": " ".join(_signature(one, webhook_id, timestamp, body) for one in signers),
    }


def verify(secret: str, headers: Mapping[str, str], body: bytes, now: float | None = None) -> None:
    """Raise `BadSignature` unless `body`, exactly as it arrived, was recently signed with `secret`."""
    given = {name.lower(): value for name, value in headers.items()}
    try:
        webhook_id, timestamp, signatures = (given[f"webhook-{n}"] for n in ("id", "timestamp", "signature"))
    except KeyError as missing:
        raise BadSignature(f"the header {missing} is missing") from None
    if not re.fullmatch(r"[0-9]{1,12}", timestamp):
        raise BadSignature("webhook-timestamp is not a number of seconds")
    if abs((time.time() if now is None else now) - int(timestamp)) > TOLERANCE_SECONDS:
        raise BadSignature(f"webhook-timestamp is more than {TOLERANCE_SECONDS} seconds from now")
    expected = _signature(secret, webhook_id, timestamp, body).encode()
    if not any(hmac.compare_digest(expected, signature.encode()) for signature in signatures.split()):
        raise BadSignature("the call was not signed with this secret")


def _signature(secret: str, webhook_id: str, timestamp: str, body: bytes) -> str:
    digest = hmac.digest(key_of(secret), f"{webhook_id}.{timestamp}.".encode() + body, "sha256")
    return "v1," + base64.b64encode(digest).decode()
