"""Registering bots, changing them, and checking their tokens and invites."""

import hmac
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from service.clock import now
from service.idempotency import IdempotencyRecord, IdempotentRequest, token_factory
from service.refusals import NotFound, Unauthorized, Unavailable
from service.storage.records import Bot, OldSecret
from service.storage.redis.bots import BotStore
from service.tokens import BOT_PREFIX, TokenFactory, digest, holder_named_in, new_id
from service.webhooks.sender import Message, Sender
from treering.client.signing import secret_of
from treering.games.refusals import Fault, InvalidRequest
from treering.table.log import Json
from treering.table.times import rfc3339

_PING_SECONDS = 5
_MOST_OLD_SECRETS = 3


def bot_document(bot: Bot) -> Json:
    """Return the bot as its owner reads it, without secrets."""
    shown = {"id": bot.id, "name": bot.name, "kinds": bot.kinds, "url": bot.url, "public": bot.public}
    return shown | {"max_games": bot.max_games, "created_at": rfc3339(bot.created_at)}


class Bots:
    def __init__(self, store: BotStore, sender: Sender) -> None:
        self._store = store
        self._sender = sender

    def find(self, bot_id: str) -> Bot | None:
        return self._store.find(bot_id)

    def find_all(self, bot_ids: Sequence[str]) -> list[Bot]:
        return self._store.find_all(bot_ids)

    def holder_of(self, token: str) -> Bot | None:
        bot_id = holder_named_in(token, BOT_PREFIX)
        bot = self.find(bot_id) if bot_id else None
        return bot if bot and hmac.compare_digest(bot.token, digest(token)) else None

    def owned(self, bot_id: str, token: str | None, *, admin: bool = False) -> Bot:
        """Return the bot if `token` is its token or the caller is an admin, and otherwise refuse."""
        bot = self.find(bot_id)
        if bot is None:
            raise NotFound("there is no such bot")
        # A token that comes with an admin key must be right too, since it then counts as one that works.
        if not (admin and token is None) and not hmac.compare_digest(bot.token, digest(token or "")):
            raise Unauthorized("send this bot's token as `Authorization: Bearer <token>`")
        return bot

    def invited(self, bot_id: str, invite: str | None, kind: str) -> Bot:
        """Return the bot if the holder of `invite` may seat it in this kind of game, and otherwise refuse."""
        bot = self.find(bot_id)
        if bot is None:
            raise InvalidRequest(Fault("/bot", "there is no such bot"))
        if not bot.public and not hmac.compare_digest(bot.invite, digest(invite or "")):
            raise InvalidRequest(Fault("/invite", "seating this bot needs its current invite"))
        return _playing(bot, kind)

    def playing(self, bot_id: str, kind: str) -> Bot:
        """Return the bot if it plays this kind of game, and otherwise refuse."""
        bot = self.find(bot_id)
        if bot is None:
            raise InvalidRequest(Fault("/bot", "there is no such bot"))
        return _playing(bot, kind)

    def ping(self, bot: Bot) -> str | None:
        """Call the bot's URL, and return why that failed, if it did."""
        assert bot.url is not None
        ping = Message.of("ping", {}, new_id(), now())
        return self._sender.send(bot.url, bot.secrets_at(now()), ping, _PING_SECONDS).failure

    def register(self, body: Mapping[str, Any], idempotent: IdempotentRequest | None) -> Json:
        """Store a new bot, and return its document with its token, its invite and its secret."""
        tokens = token_factory(idempotent)
        for _ in range(2):
            if record := self._first_attempt(idempotent):
                tokens = tokens.with_salt(record.salt)
                bot = _new_bot(record.subject, body, tokens, record.time)
                break
            bot = _new_bot(self._store.new_id(idempotent.id if idempotent else None), body, tokens, now())
            self._require_ping(bot)
            idempotency = idempotent.record(bot.created_at, bot.id, salt=tokens.salt) if idempotent else None
            if self._store.compare_and_set(None, bot, idempotency):
                break
        else:
            raise Unavailable("the bot could not be stored; try again")
        secrets = {"token": _token(bot.id, tokens), "invite": _invite(tokens), "secret": bot.secret}
        return bot_document(bot) | secrets

    def change(self, bot: Bot, changes: dict[str, Any]) -> Bot:
        if "kinds" in changes:
            changes["kinds"] = tuple(dict.fromkeys(changes["kinds"]))
        if changes.get("url", bot.url) != bot.url:
            self._require_ping(replace(bot, **changes))
        if bot.public and not changes.get("public", True):
            changes["closed_at"] = now()
        return self._update(bot, lambda *_: changes)[0]

    def replace_secret(self, bot: Bot, body: Mapping[str, Any], idempotent: IdempotentRequest | None) -> Json:
        def changes(bot: Bot, tokens: TokenFactory) -> Mapping[str, Any]:
            secret = body["secret"] or _secret(tokens)
            return {"secret": secret, "old_secrets": _old_secrets(bot, secret, body.get("overlap_seconds"))}

        bot, _ = self._update(bot, changes, idempotent)
        return bot_document(bot) | {"secret": bot.secret}

    def replace_invite(self, bot: Bot, idempotent: IdempotentRequest | None) -> Json:
        bot, tokens = self._update(
            bot, lambda _, tokens: {"invite": digest(_invite(tokens)), "closed_at": now()}, idempotent
        )
        return bot_document(bot) | {"invite": _invite(tokens)}

    def delete(self, bot: Bot) -> None:
        self._store.delete(bot.id)

    def _update(
        self,
        bot: Bot,
        changes: Callable[[Bot, TokenFactory], Mapping[str, Any]],
        idempotent: IdempotentRequest | None = None,
    ) -> tuple[Bot, TokenFactory]:
        """Set some fields of a bot. Return it, and the factory that made any new secrets."""
        tokens = token_factory(idempotent)
        if idempotent:
            idempotent = idempotent._replace(id=self._store.idempotency_id_for(bot.id, idempotent.id))
        while True:
            if record := self._first_attempt(idempotent):
                tokens = tokens.with_salt(record.salt)
                return replace(bot, **changes(bot, tokens)), tokens
            changed = replace(bot, **changes(bot, tokens))
            idempotency = idempotent.record(now(), bot.id, salt=tokens.salt) if idempotent else None
            if self._store.compare_and_set(bot, changed, idempotency):
                return changed, tokens
            if (latest := self.find(bot.id)) is None:
                raise NotFound("there is no such bot")
            bot = latest

    def _first_attempt(self, idempotent: IdempotentRequest | None) -> IdempotencyRecord | None:
        return idempotent.first_attempt(self._store.idempotency_record(idempotent.id)) if idempotent else None

    def _require_ping(self, bot: Bot) -> None:
        """Make sure that the URL wants these calls, and can be reached."""
        if bot.url and (failure := self.ping(bot)):
            raise InvalidRequest(Fault("/url", f"it must answer a ping with 2xx, but {failure}"))


def _playing(bot: Bot, kind: str) -> Bot:
    if kind not in bot.kinds:
        raise InvalidRequest(Fault("/bot", f"this bot plays {', '.join(bot.kinds)}, not {kind}"))
    return bot


def _new_bot(bot_id: str, body: Mapping[str, Any], tokens: TokenFactory, created_at: int) -> Bot:
    return Bot(
        id=bot_id,
        name=body["name"],
        kinds=tuple(dict.fromkeys(body["kinds"])),
        url=body["url"],
        public=body["public"],
        max_games=body["max_games"],
        created_at=created_at,
        secret=body["secret"] or _secret(tokens),
        token=digest(_token(bot_id, tokens)),
        invite=digest(_invite(tokens)),
    )


def _old_secrets(bot: Bot, new: str, overlap_seconds: float | None) -> tuple[OldSecret, ...]:
    """Return the secrets that go on signing beside `new`. None outlasts this overlap, or its own."""
    if new == bot.secret and overlap_seconds is None:  # A second copy of the bot is catching up.
        return bot.old_secrets
    time = now()
    until = time + round((overlap_seconds or 0) * 1000)
    earlier = [OldSecret(old.secret, min(old.until, until)) for old in bot.old_secrets]
    kept = [old for old in (OldSecret(bot.secret, until), *earlier) if old.secret != new and time < old.until]
    return tuple(kept[:_MOST_OLD_SECRETS])


def _token(bot_id: str, tokens: TokenFactory) -> str:
    return tokens.token(f"{BOT_PREFIX}{bot_id}")


def _invite(tokens: TokenFactory) -> str:
    return tokens.token("tri", "bot")


def _secret(tokens: TokenFactory) -> str:
    return secret_of(tokens.bytes_for("secret"))
