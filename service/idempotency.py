"""Idempotency keys: a retry gets the first answer, rendered again from a small record."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from service.clock import now
from service.refusals import IdempotencyKeyReused
from service.tokens import TokenFactory, digest
from treering.games.refusals import Fault, InvalidRequest

KEPT_MS = 24 * 60 * 60 * 1000
SHORTEST_SECRET_KEY = 16


class IdempotencyRecord(Struct, frozen=True, omit_defaults=True):
    """What a request with a key did. It holds neither the key nor any token."""

    request: str
    """The request's fingerprint."""
    time: int
    subject: str = ""
    """The id of what it made, if it made something."""
    first: int = 0
    last: int = 0
    """The range of `seq` that it appended."""
    salt: str = ""


class IdempotentRequest(NamedTuple):
    """A request that carries an `Idempotency-Key`."""

    key: str
    id: str
    """The id of its record: a hash of the key and the caller."""
    fingerprint: str
    """A hash of what it asks for."""

    def first_attempt(self, stored: bytes | None) -> IdempotencyRecord | None:
        """Return the record of the first attempt if this is a retry, given what is stored under `id`."""
        record = msgspec.json.decode(stored, type=IdempotencyRecord) if stored else None
        if record is None or record.time + KEPT_MS <= now():
            return None
        if record.request != self.fingerprint:
            raise IdempotencyKeyReused
        return record

    def record(
        self, time: int, subject: str = "", first: int = 0, last: int = 0, salt: str = ""
    ) -> tuple[str, IdempotencyRecord]:
        """Return what to store with this request's change, and the id to store it under."""
        return self.id, IdempotencyRecord(self.fingerprint, time, subject, first, last, salt)


def idempotency_id(key: str, caller: str) -> str:
    return digest(f"{digest(caller)}:{key}")


def token_factory(request: IdempotentRequest | None) -> TokenFactory:
    """Return a factory for the tokens in an answer. Whoever guessed the key could ask for them again."""
    if request and len(request.key) < SHORTEST_SECRET_KEY:
        detail = (
            f"the answer holds tokens, so the key must be random and {SHORTEST_SECRET_KEY} characters or more"
        )
        raise InvalidRequest(Fault("Idempotency-Key", detail))
    return TokenFactory.fresh(request.key if request else None)
