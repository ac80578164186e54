"""Ids, tokens and invites. Redis only ever sees the hash of a secret."""

import base64
import hashlib
import hmac
import re
import secrets
from typing import Literal, NamedTuple

BOT_PREFIX, PLAYER_PREFIX = "trb_", "trp_"
"""A bot's or a player's token goes on with its holder's id, so that it can be checked in one read."""

_ID = re.compile(r"[a-z2-7]{20}")


def new_id() -> str:
    """Return 100 random bits, since an unlisted game is only as private as its id."""
    return _as_id(secrets.token_bytes(15))


def _as_id(bits: bytes) -> str:
    return base64.b32encode(bits).decode().lower()[:20]


def holder_named_in(token: str, prefix: str) -> str | None:
    """Return the id that a token with this prefix claims, which has yet to be checked."""
    return token.split("_")[1] if token.startswith(prefix) else None


def is_id(text: str) -> bool:
    """Whether `text` could be an id. Nothing else from a request may become part of a key."""
    return _ID.fullmatch(text) is not None


def digest(secret: str | bytes) -> str:
    """A plain hash is enough: every secret here is long and random."""
    data = secret.encode(errors="surrogatepass") if isinstance(secret, str) else secret
    return hashlib.sha256(data).hexdigest()[:40]


class TokenFactory(NamedTuple):
    """Makes the secrets of one answer.

    A retry must get the same ones although none is stored, so they derive from the request's idempotency
    key, which only the caller has, and a salt, which only the server has.
    """

    key: str
    salt: str

    @classmethod
    def fresh(cls, key: str | None = None) -> "TokenFactory":
        return cls(key or secrets.token_hex(16), secrets.token_hex(16))

    def with_salt(self, salt: str) -> "TokenFactory":
        """Return the factory of an earlier attempt at the same request."""
        return TokenFactory(self.key, salt)

    def bytes_for(self, purpose: str) -> bytes:
        return hmac.digest(self.key.encode(), f"{self.salt}:{purpose}".encode(), "sha256")

    def id(self, purpose: str) -> str:
        return _as_id(self.bytes_for(f"id:{purpose}"))

    def token(self, prefix: str, purpose: str = "") -> str:
        """The prefix tells people, and secret scanners, what they are looking at."""
        return f"{prefix}_{self.bytes_for(f'{prefix}:{purpose}')[:20].hex()}"


class Role(NamedTuple):
    """What a game's token stands for."""

    type: Literal["host", "seat", "invite"]
    seat: int | None = None

    def token(self, factory: TokenFactory) -> str:
        return factory.token(f"tr{self.type[0]}", str(self.seat))

    def encode(self) -> str:
        return self.type if self.seat is None else f"{self.type}:{self.seat}"

    @classmethod
    def decode(cls, stored: bytes) -> "Role":
        kind, _, seat = stored.partition(b":")
        return HOST if kind == b"host" else cls("seat" if kind == b"seat" else "invite", int(seat))


HOST = Role("host")
