"""Idempotency keys: a retry gets the first answer, rendered again from a small receipt."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from service.refusals import IdempotencyKeyReused
from service.tokens import digest
from treering.games.refusals import Fault, InvalidRequest

KEPT_MS = 24 * 60 * 60 * 1000
SHORTEST_SECRET_KEY = 16


class Receipt(Struct, frozen=True, omit_defaults=True):
    """What a request with a key did. It holds neither the key nor any token."""

    request: str
    time: int
    subject: str = ""
    """The id of what it made, if it made something."""
    first: int = 0
    last: int = 0
    salt: str = ""


class Attempt(NamedTuple):
    """A request that carries an `Idempotency-Key`."""

    key: str
    slot: str
    """Where its receipt is kept: a hash of the key and the caller."""
    request: str
    """A hash of what it asks for."""

    def earlier(self, stored: bytes | None, now: int) -> Receipt | None:
        """The receipt of the first try, if this is a retry."""
        receipt = msgspec.json.decode(stored, type=Receipt) if stored else None
        if receipt is None or receipt.time + KEPT_MS <= now:
            return None
        if receipt.request != self.request:
            raise IdempotencyKeyReused
        return receipt


def slot_of(key: str, caller: str) -> str:
    return digest(f"{digest(caller)}:{key}")


def secret_key(attempt: Attempt | None) -> str | None:
    """The key of a request whose answer holds tokens. Whoever guesses it could ask for them again."""
    if attempt and len(attempt.key) < SHORTEST_SECRET_KEY:
        detail = (
            f"the answer holds tokens, so the key must be random and {SHORTEST_SECRET_KEY} characters or more"
        )
        raise InvalidRequest(Fault("Idempotency-Key", detail))
    return attempt.key if attempt else None
