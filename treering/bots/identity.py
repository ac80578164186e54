"""A bot's identity file, with which it is the same bot each time that it starts."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from platformdirs import user_state_path

from treering.client.client import Client
from treering.client.problems import Problem
from treering.wire import Json


class BadIdentity(Exception):
    """The file of a bot's identity cannot be used."""


class Identity(Struct, frozen=True):
    """A registered bot's id and credentials. Only the file's owner may read them."""

    server: str
    id: str
    token: str
    invite: str
    secret: str


def default_file(server: str, name: str, folder: Path | None) -> Path:
    """Return a path in the user's state folder. In the author's folder it could get committed."""
    digest = hashlib.sha256(os.fsencode(f"{server}\n{name}\n{folder}")).hexdigest()[:16]
    return user_state_path("treering-bots") / f"{digest}.json"


def load_identity(client: Client, file: Path) -> Identity | None:
    """Read the identity in `file`. Return None if there is no file, or the server has no such bot."""
    try:
        identity = msgspec.convert(json.loads(file.read_bytes()), Identity)
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        raise BadIdentity(f"{file} does not hold a bot's identity: {error}") from None
    if identity.server != client.url:
        raise BadIdentity(f"{file} holds a bot of {identity.server}, not of {client.url}")
    try:
        client.bot(identity.id, identity.token).get()
    except Problem as problem:
        if problem.code in ("unauthorized", "not_found"):
            return None
        raise
    return identity


def register(
    client: Client,
    identity: Identity | None,
    file: Path,
    bot: Mapping[str, Any],
    secret: str,
    overlap_seconds: float | None = None,
) -> Identity:
    """Register a bot with this `name`, `kinds` and `url`, or update a known one. Save it in `file`."""
    if identity is None:
        made = client.register_bot(**bot, secret=secret)
        identity = Identity(client.url, made["id"], made["token"], made["invite"], secret)
        _save(identity, file)
        return identity
    remote = client.bot(identity.id, identity.token)
    if secret != identity.secret:
        # First, since a new URL is pinged with it. It is saved at once, since that ping may fail.
        identity = replace(identity, secret=remote.replace_secret(secret, overlap_seconds=overlap_seconds))
        _save(identity, file)
    remote.update(**bot)
    return identity


def invite_is_current(client: Client, identity: Identity, kind: Json) -> bool:
    """Whether the saved invite still seats the bot. Its owner may have replaced it through the API.

    The server keeps only a hash of it, so this asks for a game that is refused anyway, and sees why.
    """
    seat = {"type": "bot", "bot": identity.id, "invite": identity.invite}
    seats = [seat] * kind["seats"]["min"]
    try:
        client.create_game(kind["kind"], seats, first_seat=len(seats))
    except Problem as problem:
        return all(fault["pointer"] != "/seats/0/invite" for fault in problem.errors)
    return True


def save_invite(identity: Identity, file: Path, invite: str) -> Identity:
    identity = replace(identity, invite=invite)
    _save(identity, file)
    return identity


def _save(identity: Identity, file: Path) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=file.parent, delete=False) as draft:  # It is made with mode 0600.
            draft.write(msgspec.json.format(msgspec.json.encode(identity)) + b"\n")
        Path(draft.name).replace(file)
    except OSError as error:
        raise BadIdentity(f"cannot write {file}: {error.strerror}; name another with --identity") from None
