"""What a bot's owner can do: register it, change it, and replace its secret and its invite."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from service.bots.registry import Bot, invite_for, token_for
from service.bots.turns import call_again
from service.clock import now
from service.retries import Attempt
from service.root import Service
from service.tokens import Mint, digest, new_id
from service.webhooks.sender import Message
from treering.client.signing import secret_of
from treering.games.refusals import Fault, InvalidRequest
from treering.table.log import Json
from treering.table.times import rfc3339

_PING_SECONDS = 5


def shown(bot: Bot) -> Json:
    public = {"id": bot.id, "name": bot.name, "kinds": bot.kinds, "url": bot.url, "public": bot.public}
    return public | {"created_at": rfc3339(bot.created_at)}


def register(service: Service, request: Mapping[str, Any], attempt: Attempt | None) -> Json:
    def build(bot: str, mint: Mint) -> Bot:
        return Bot(
            id=bot,
            name=request["name"],
            kinds=tuple(dict.fromkeys(request["kinds"])),
            url=request["url"],
            public=request["public"],
            created_at=now(),
            secret=request["secret"] or _secret(mint),
            token=digest(token_for(bot, mint)),
            invite=digest(invite_for(mint)),
        )

    bot, mint = service.bots.register(build, lambda bot: _ping(service, bot), attempt)
    return shown(bot) | {"token": token_for(bot.id, mint), "invite": invite_for(mint), "secret": bot.secret}


def change(service: Service, bot: Bot, changes: dict[str, Any]) -> Json:
    if "kinds" in changes:
        changes["kinds"] = tuple(dict.fromkeys(changes["kinds"]))
    if changes.get("url", bot.url) != bot.url:
        _ping(service, replace(bot, **changes))
    if bot.public and not changes.get("public", True):
        changes["closed_at"] = now()
    changed, _ = service.bots.change(bot, lambda _: changes)
    if changed.url and changed.url != bot.url:
        call_again(service, bot.id)
    return shown(changed)


def replace_secret(service: Service, bot: Bot, chosen: str | None, attempt: Attempt | None) -> Json:
    bot, _ = service.bots.change(bot, lambda mint: {"secret": chosen or _secret(mint)}, attempt)
    return shown(bot) | {"secret": bot.secret}


def replace_invite(service: Service, bot: Bot, attempt: Attempt | None) -> Json:
    bot, mint = service.bots.change(
        bot, lambda mint: {"invite": digest(invite_for(mint)), "closed_at": now()}, attempt
    )
    return shown(bot) | {"invite": invite_for(mint)}


def _secret(mint: Mint) -> str:
    return secret_of(mint.bytes_for("secret"))


def _ping(service: Service, bot: Bot) -> None:
    """Make sure that the URL wants these calls, and can be reached."""
    if bot.url is None:
        return
    reply = service.sender.send(bot.url, bot.secret, Message.of("ping", {}, new_id()), _PING_SECONDS)
    if reply.failure:
        raise InvalidRequest(Fault("/url", f"it must answer a ping with 2xx, but {reply.failure}"))
