"""`treering bot`: connect a Python function to a server."""

import json
import logging
import shlex
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import click
from msgspec.structs import replace

from cli.game_options import option_flag, secret_flag
from cli.rules import KindType, rules_option
from treering.bots.function import CannotLoad, load_function
from treering.bots.identity import (
    BadIdentity,
    Identity,
    default_file,
    invite_is_current,
    load_identity,
    register,
    save_invite,
)
from treering.bots.pull import PullBot
from treering.bots.runner import BotRunner, log
from treering.bots.webhook import WebhookServer
from treering.client.client import LOCAL_URL, Client
from treering.client.problems import Problem, Unreachable
from treering.client.signing import LONGEST_OVERLAP_SECONDS, new_secret
from treering.table.labels import cleaned
from treering.table.seats import LEVELS
from treering.wire import Json


@click.command(context_settings={"show_default": True})
@click.argument("function", metavar="MODULE:FUNCTION")
@click.option("--server", default=LOCAL_URL, envvar="TREERING_SERVER", show_envvar=True, help="Its URL.")
@click.option("--api-key", envvar="TREERING_API_KEY", show_envvar=True, help="The operator's key, if needed.")
@click.option("--name", help="The bot's name at the table.  [default: MODULE:FUNCTION]")
@click.option(
    "--kind", "kinds", type=KindType(remote=True), multiple=True, help="A game that it plays.  [default: all]"
)
@click.option(
    "--play", type=KindType(remote=True), help="Play one game of this kind against the built-in AI, and stop."
)
@click.option(
    "--against",
    type=click.Choice([*LEVELS, "none"]),
    multiple=True,
    default=["easy"],
    help="Each other seat of --play, or none to play alone.",
)
@option_flag
@rules_option
@click.option("--enter", "ladders", metavar="ID", multiple=True, help="A ladder on which to take a place.")
@click.option("--withdraw", metavar="ID", help="Take the bot off this ladder, and stop.")
@click.option(
    "--max-games",
    type=click.IntRange(0, 1000),
    metavar="N",
    help="The most games that it sits in at once, or 0 for no limit.  [default: as before; at first 0]",
)
@click.option(
    "--public/--private",
    default=None,
    help="A public bot is listed, and anyone may seat it.  [default: as before; at first private]",
)
@click.option("--webhook", is_flag=True, help="Listen for the server's calls, in place of pulling turns.")
@click.option("--host", default="127.0.0.1", help="The address that --webhook listens on.")
@click.option("--port", type=click.IntRange(0, 65535), help="Its port.  [default: a free one]")
@click.option("--url", help="Where the server finds --webhook.  [default: the address that it listens on]")
@secret_flag
@click.option(
    "--overlap-seconds",
    type=click.IntRange(0, LONGEST_OVERLAP_SECONDS),
    metavar="N",
    help="With a new --secret: how long the old one signs calls too, for copies that still have it.",
)
@click.option("--invite", help="Its invite, if that was replaced through the API, or `new` to replace it.")
@click.option(
    "--identity",
    "file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file that keeps the bot's id and token.  [default: one for each server and name]",
)
def bot(function: str, server: str, api_key: str | None, **flags: Any) -> None:
    """Connect a Python function to a server as a bot. It takes a turn and returns a move.

    \b
    treering bot mybot:choose --play photosynthesis
    """
    if flags["options"] and not flags["play"]:
        raise click.UsageError("--option describes the game of --play")
    if flags["play"] and flags["ladders"]:
        raise click.UsageError("--play stops after one game, so it cannot go with --enter")
    if "none" in flags["against"] and len(flags["against"]) > 1:
        raise click.UsageError("--against none cannot go with another --against")
    try:
        client = Client(server, api_key=api_key)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--server") from None
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        _run(BotRunner(load_function(function), client), function, api_key is not None, **flags)
    except CannotLoad as error:
        raise click.ClickException(f"{error.summary}\n{error.traceback}".strip()) from None
    except (BadIdentity, Problem, Unreachable) as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        click.echo("\nStopped. The same command starts the same bot again.", err=True)


def _run(
    runner: BotRunner,
    function: str,
    needs_key: bool,
    *,
    name: str | None,
    kinds: tuple[str, ...],
    play: str | None,
    against: tuple[str, ...],
    options: Json,
    ladders: tuple[str, ...],
    withdraw: str | None,
    max_games: int | None,
    public: bool | None,
    webhook: bool,
    host: str,
    port: int | None,
    url: str | None,
    secret: str | None,
    overlap_seconds: int | None,
    invite: str | None,
    file: Path | None,
) -> None:
    client = runner.client
    if not client.ready():
        click.echo(f"Waiting for a server at {client.url}. Start one with: treering serve", err=True)
    hosted = tuple(kind["kind"] for kind in client.kinds())
    for flag, kind in [*(("--kind", kind) for kind in kinds), ("--play", play)]:
        if kind is not None and kind not in hosted:
            raise click.BadParameter(f"{kind!r} is not one of {', '.join(hosted)}", param_hint=flag)
    kinds = kinds or hosted
    # Two folders may each have a mybot:choose, and they are two bots unless their author names them alike.
    file = file or default_file(client.url, name or function, None if name else Path.cwd())
    name = name or function[-100:]
    known = load_identity(client, file)
    if withdraw:
        _withdraw(client, known, withdraw)
        return
    secret = secret or (known.secret if known else new_secret())
    runner.token = known.token if known else None

    ending: SimpleQueue[Exception | None] = SimpleQueue()
    if webhook or url or port is not None:
        listener = _listen(runner, secret, host, port or 0)
        _in_background(listener.serve_forever, ending)
        url = url or listener.url
    settings: Json = {"name": name, "kinds": kinds, "url": url}
    if max_games is not None:
        settings["max_games"] = max_games or None
    if public is not None:
        settings["public"] = public
    identity = register(client, known, file, settings, secret, overlap_seconds)
    runner.token = identity.token
    if not url:
        _in_background(PullBot(runner, client.bot(identity.id, identity.token)).run, ending)

    how = f"is called at {url}" if url else "pulls its turns"
    click.echo(
        f"{cleaned(name) or 'It'} is {'again ' * bool(known)}bot {identity.id} on {client.url}, and {how}."
    )
    click.echo(f"Its token and secret are in {file}")
    if invite == "new":
        identity = save_invite(identity, file, client.bot(identity.id, identity.token).replace_invite())
    elif known or invite:
        identity = _with_current_invite(client, identity, file, kinds[0], invite, needed=bool(play))
    seats = _seats(identity, against)
    if play:
        _in_background(lambda: _play(client, play, seats, options), ending)
    elif ladders:
        for ladder in ladders:
            _enter(client, identity, ladder)
    else:
        click.echo(f"To seat it:\n\n{_curl(client.url, kinds[0], seats, needs_key)}\n")
    if error := _wait_for(ending):
        raise error


def _enter(client: Client, identity: Identity, ladder: str) -> None:
    try:
        entered = client.tournament(ladder, identity.token).enter()
    except Problem as problem:
        cause = problem.errors[0]["detail"] if problem.errors else problem.detail
        raise click.ClickException(f"cannot enter {ladder}: {cause}") from None
    title = cleaned(entered["name"] or "") or entered["kind"]
    click.echo(f"It is on the ladder {title}: {client.url}/tournaments/{entered['id']}")


def _withdraw(client: Client, identity: Identity | None, ladder: str) -> None:
    if identity is None:
        raise click.ClickException("there is no such bot; give the --name or --identity that it entered with")
    client.tournament(ladder, identity.token).withdraw(identity.id)
    click.echo(f"Bot {identity.id} has left the ladder. If it enters again, it has its results back.")


def _with_current_invite(
    client: Client, identity: Identity, file: Path, kind: str, given: str | None, needed: bool
) -> Identity:
    """Check the given or the saved invite. Making a new one unasked would lock out those who hold it."""
    if invite_is_current(client, replace(identity, invite=given or identity.invite), client.kind(kind)):
        return save_invite(identity, file, given) if given else identity
    cause = "That is not the bot's invite." if given else "The bot's invite was replaced through the API."
    advice = f"{cause} Give the current one with --invite, or make another with --invite new."
    if needed or given:
        raise click.ClickException(advice)
    click.echo(advice, err=True)
    return replace(identity, invite="INVITE")


def _wait_for(ending: SimpleQueue[Exception | None]) -> Exception | None:
    while True:
        with suppress(Empty):  # On Windows, Ctrl-C does not interrupt a wait with no limit.
            return ending.get(timeout=0.5)


def _listen(runner: BotRunner, secret: str, host: str, port: int) -> WebhookServer:
    try:
        return WebhookServer(runner, secret, host, port)
    except OSError as error:
        raise click.ClickException(f"cannot listen on {host} port {port}: {error.strerror}") from None


def _in_background(task: Callable[[], None], ending: SimpleQueue[Exception | None]) -> None:
    """Run `task` in a thread, and put its exception or None in `ending`, which stops the command."""

    def run() -> None:
        try:
            task()
        except Exception as error:
            ending.put(error)
        else:
            ending.put(None)

    threading.Thread(target=run, daemon=True).start()


def _seats(identity: Identity, against: tuple[str, ...]) -> list[Json]:
    ours = {"type": "bot", "bot": identity.id, "invite": identity.invite}
    return [ours, *({"type": "ai", "level": level} for level in against if level != "none")]


def _curl(server: str, kind: str, seats: list[Json], needs_key: bool) -> str:
    key = ' -H "X-API-Key: $TREERING_API_KEY"' if needs_key else ""
    body = shlex.quote(json.dumps({"kind": kind, "seats": seats}))
    return f"curl {shlex.quote(server + '/v1/games')}{key} -H 'Content-Type: application/json' -d {body}"


def _play(client: Client, kind: str, seats: list[Json], options: Json) -> None:
    game = client.create_game(kind, seats, options)["game"]
    remote = client.game(game["id"])
    ai_moves = sum(event.get("by") in ("timeout", "takeover") for event in remote.stream())
    click.echo(remote.get(text="en")["text"])
    if ai_moves:
        click.echo(f"The built-in AI made {ai_moves} of the bot's moves, since its clock ran out.")
