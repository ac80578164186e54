"""The registered bots."""

import hmac
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from redis import Redis

from service.clock import now
from service.refusals import NotFound, Unauthorized, Unavailable
from service.retries import KEPT_MS, Attempt, Receipt, secret_key
from service.store import keys
from service.store.connection import Script
from service.tokens import Mint, digest, is_id, new_id
from treering.games.refusals import Fault, InvalidRequest

FORMAT = 1
TOKEN_PREFIX = "trb_"

_SAVE = Script("save_bot")


class Bot(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    id: str
    name: str
    kinds: tuple[str, ...]
    url: str | None = None
    public: bool = False
    created_at: int
    secret: str
    """Signing needs the secret itself. The token and the invite are kept as hashes."""
    token: str
    invite: str
    closed_at: int = 0
    """When those who could seat it last lost that right: its invite changed, or it ceased to be public."""

    def welcomes_back(self, seated_at: int) -> bool:
        return self.public or self.closed_at <= seated_at


class BotKeys(NamedTuple):
    """Every key of one bot."""

    record: str
    inbox: str
    deliveries: str


def keys_of(bot: str) -> BotKeys:
    record = keys.in_shard(keys.shard_of(bot), f"bot:{bot}")
    return BotKeys(record, f"{record}:inbox", f"{record}:deliveries")


def token_for(bot: str, mint: Mint) -> str:
    """A bot's token names the bot, so that it can be checked in one read."""
    return mint.token(f"{TOKEN_PREFIX}{bot}")


def invite_for(mint: Mint) -> str:
    return mint.token("tri", "bot")


class Bots:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def find(self, bot: str) -> Bot | None:
        stored: Any = self._redis.get(keys_of(bot).record) if is_id(bot) else None
        return stored and msgspec.json.decode(stored, type=Bot)

    def holder_of(self, token: str) -> Bot | None:
        if not token.startswith(TOKEN_PREFIX):
            return None
        bot = self.find(token.split("_")[1])
        return bot if bot and hmac.compare_digest(bot.token, digest(token)) else None

    def owned(self, bot: str, token: str | None) -> Bot:
        """The bot, for the holder of its token."""
        found = self.find(bot)
        if found is None:
            raise NotFound("there is no such bot")
        if not hmac.compare_digest(found.token, digest(token or "")):
            raise Unauthorized("send this bot's token as `Authorization: Bearer <token>`")
        return found

    def invited(self, bot: str, invite: str | None, kind: str) -> Bot:
        """The bot, for someone who may seat it in a game of this kind."""
        found = self.find(bot)
        if found is None:
            raise InvalidRequest(Fault("/bot", "there is no such bot"))
        if not found.public and not hmac.compare_digest(found.invite, digest(invite or "")):
            raise InvalidRequest(Fault("/invite", "seating this bot needs its current invite"))
        if kind not in found.kinds:
            raise InvalidRequest(Fault("/bot", f"this bot plays {', '.join(found.kinds)}, not {kind}"))
        return found

    def register(
        self, build: Callable[[str, Mint], Bot], vet: Callable[[Bot], None], attempt: Attempt | None
    ) -> tuple[Bot, Mint]:
        """Store the bot that `build` makes of an id and a mint, if `vet` lets it. A retry only builds it."""
        mint = Mint.fresh(secret_key(attempt))
        for _ in range(2):
            if attempt and (receipt := self._receipt(attempt)):
                mint = Mint(attempt.key, receipt.salt)
                return msgspec.structs.replace(build(receipt.subject, mint), created_at=receipt.time), mint
            bot = build(keys.new_id_beside(attempt.slot) if attempt else new_id(), mint)
            vet(bot)
            if self._save(None, bot, attempt, Receipt("", bot.created_at, bot.id, salt=mint.salt)):
                return bot, mint
        raise Unavailable("the bot could not be stored; try again")

    def change(
        self, bot: Bot, changes: Callable[[Mint], Mapping[str, Any]], attempt: Attempt | None = None
    ) -> tuple[Bot, Mint]:
        """Set some fields of a bot, which may be new secrets from the mint."""
        mint = Mint.fresh(secret_key(attempt))
        # The receipt must be in the bot's shard to be stored along with the change.
        attempt = attempt and attempt._replace(slot=keys.name_beside(bot.id, attempt.slot))
        while True:
            if attempt and (receipt := self._receipt(attempt)):
                mint = Mint(attempt.key, receipt.salt)
                return msgspec.structs.replace(bot, **changes(mint)), mint
            changed = msgspec.structs.replace(bot, **changes(mint))
            if self._save(bot, changed, attempt, Receipt("", now(), bot.id, salt=mint.salt)):
                return changed, mint
            if (latest := self.find(bot.id)) is None:
                raise NotFound("there is no such bot")
            bot = latest

    def delete(self, bot: str) -> None:
        self._redis.unlink(*keys_of(bot))

    def _receipt(self, attempt: Attempt) -> Receipt | None:
        stored: Any = self._redis.get(keys.receipt(attempt.slot))
        return attempt.earlier(stored, now())

    def _save(self, old: Bot | None, new: Bot, attempt: Attempt | None, receipt: Receipt) -> bool:
        touched = [keys_of(new.id).record, *([keys.receipt(attempt.slot)] if attempt else [])]
        receipt = msgspec.structs.replace(receipt, request=attempt.request if attempt else "")
        records = [msgspec.json.encode(record) if record else b"" for record in (old, new, receipt)]
        return bool(_SAVE(self._redis, touched, *records, KEPT_MS))
