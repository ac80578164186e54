"""`--entrant`: from what a user types to an entrant of a tournament."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from treering.bots.function import CannotLoad
from treering.bots.guest import guest_bot
from treering.bots.identity import BadIdentity, load_identity
from treering.client.client import Client
from treering.table.seats import LEVELS
from treering.wire import Json

_BOT = re.compile(r"([a-z2-7]{20})(?::(tri_\S*))?")


def is_function(name: str) -> bool:
    return ":" in name and not (_BOT.fullmatch(name) or name.endswith(".json") or "://" in name)


def shown(name: str) -> str:
    """Return the name without an invite, which is a secret."""
    return bot[1] if (bot := _BOT.fullmatch(name)) else name


def entrants_named(names: Sequence[str], client: Client, kind: str, guests: ExitStack) -> list[Json]:
    """Return the entrants for a request. Each function becomes a bot, until `guests` is closed."""
    for name in names:
        if names.count(name) > 1:
            raise click.BadParameter(f"{shown(name)} is given twice; enter each once", param_hint="--entrant")
    try:
        known = {name: _existing(name, client) for name in names if not is_function(name)}
        return [known.get(name) or guests.enter_context(guest_bot(client, name, kind)) for name in names]
    except (BadIdentity, CannotLoad) as error:
        raise click.ClickException(str(error)) from None


def _existing(name: str, client: Client) -> Json:
    if name in LEVELS:
        return {"type": "ai", "level": name}
    if bot := _BOT.fullmatch(name):
        return {"type": "bot", "bot": bot[1], "invite": bot[2]}
    if name.endswith(".json"):
        file = Path(name).expanduser()
        if identity := load_identity(client, file):
            return {"type": "bot", "bot": identity.id, "invite": identity.invite}
        raise BadIdentity(f"{file} holds a bot that is gone" if file.exists() else f"there is no file {file}")
    ways = f"{', '.join(LEVELS)}, MODULE:FUNCTION, a bot's ID or ID:INVITE, or its identity file"
    advice = ". Register a URL as a bot first" if "://" in name else ""
    raise click.BadParameter(f"{name!r} is none of {ways}{advice}", param_hint="--entrant")
