"""What the launcher says once it is up."""

import json
from collections.abc import Iterable

import click

from service.settings import Settings
from treering.version import __version__

_FIRST_GAME = {"kind": "photosynthesis", "seats": [{"type": "human"}, {"type": "ai", "level": "easy"}]}


def announce(doing: str, details: Iterable[str] = ()) -> None:
    # One write, so that a child's log cannot land in the middle of it.
    click.echo("\n".join([f"Treering {__version__} is {doing}", *details]))


def access(settings: Settings) -> list[str]:
    """Who may create a game, and where the admin key is."""
    admin = [f"The admin key is in {settings.admin_keys_file}"] if settings.admin_keys_file else []
    return [*admin, *_who_may_create(settings)]


def _who_may_create(settings: Settings) -> list[str]:
    if settings.local:
        return ["Local mode: no API key is needed, and only this machine's own requests are answered."]
    if settings.api_keys or settings.api_keys_file or "games" in settings.open:
        return []
    who = "nobody but an admin" if settings.has_admin_key else "nobody"
    return [
        f"No API key is set, so {who} can create a game. Set TREERING_API_KEYS to a long random secret",
        "(`openssl rand -hex 32` makes one) and send it as X-API-Key, or let anyone in with --open games.",
    ]


def first_command(url: str, settings: Settings) -> list[str]:
    needs_key = not settings.local and "games" not in settings.open
    if needs_key and not settings.api_keys:
        return []
    # The shell fills in the first key, so that none is ever printed.
    key = ' -H "X-API-Key: ${TREERING_API_KEYS%%,*}"' if needs_key else ""
    games = f"'{url}/v1/games'" if "[" in url else f"{url}/v1/games"
    return [
        "",
        "Start a game against the computer:",
        "",
        f"  curl {games}{key} -H 'Content-Type: application/json' -d '{json.dumps(_FIRST_GAME)}'",
        "",
    ]
