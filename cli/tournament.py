"""`treering tournament`: start a tournament on a server, and show its progress and its table."""

import json
import re
import signal
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any

import click
from tqdm import tqdm

from cli.entrants import entrants_named, is_function, shown
from cli.game_options import option_flag, refuse_nan
from cli.remote import print_table
from cli.rules import KindType, rules_option
from treering.client.client import LOCAL_URL, Client
from treering.client.problems import Problem, Unreachable
from treering.client.remote_tournament import RemoteTournament
from treering.table.labels import cleaned
from treering.wire import Json

_PATIENCE_SECONDS = 5
_NUMBER = click.FloatRange(0, 10**9)
_FLAGS = {"entrants": "--entrant", "options": "--option", "tags": "--tag"}


@click.command()
@click.argument("kind", type=KindType(remote=True), metavar="KIND", required=False)
@click.option(
    "--entrant",
    "names",
    multiple=True,
    metavar="WHO",
    help="Once for each: random, easy, medium, hard, module:function, a bot's ID or ID:INVITE, or bot.json.",
)
@click.option(
    "--format", type=click.Choice(["round_robin", "gauntlet", "ladder"]), help="[default: round_robin]"
)
@click.option("--name", help="The tournament's name.")
@click.option("--seats", type=int, help="At each game.  [default: the fewest]")
@click.option("--rounds", type=int, help="Not for a ladder.  [default: 1]")
@click.option("--games-per-hour", type=_NUMBER, callback=refuse_nan, help="Only for a ladder.  [default: 60]")
@click.option("--concurrency", type=int, help="The most games at once.  [default: 8]")
@option_flag
@rules_option
@click.option(
    "--move-seconds", type=_NUMBER, callback=refuse_nan, help="A bot's time for a decision.  [default: 5]"
)
@click.option(
    "--visibility", type=click.Choice(["public", "unlisted", "private"]), help="[default: unlisted]"
)
@click.option("--tag", "tags", multiple=True, help="A tag for each game. It may be repeated.")
@click.option("--rated", is_flag=True, help="Count its games for the leaderboard too.")
@click.option("--follow", metavar="ID", help="Show a tournament that has been started.")
@click.option("--cancel", metavar="ID", help="Start no more of its games. It needs --token or an admin key.")
@click.option("--token", help="With --follow or --cancel: the host token.")
@click.option("--json", "as_json", is_flag=True, help="Print the tournament as JSON in place of the table.")
@click.option("--server", default=LOCAL_URL, envvar="TREERING_SERVER", show_envvar=True, help="Its URL.")
@click.option("--api-key", envvar="TREERING_API_KEY", show_envvar=True, help="The operator's key, if needed.")
def tournament(
    kind: str | None,
    names: tuple[str, ...],
    follow: str | None,
    cancel: str | None,
    token: str | None,
    as_json: bool,
    server: str,
    api_key: str | None,
    **settings: Any,
) -> None:
    """Run a round robin, a gauntlet or a ladder on a server, and show its table.

    \b
    treering tournament photosynthesis --entrant mybot:choose --entrant easy --rounds 5
    """
    if sum(map(bool, (kind, follow, cancel))) != 1:
        raise click.UsageError("give one of --follow ID, --cancel ID and a KIND of game, such as solstice")
    if not kind and (names or any(settings.values())):
        raise click.UsageError("a tournament's entrants and settings go with its KIND, as it is started")
    try:
        client = Client(server, api_key=api_key)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--server") from None
    try:
        with Client(server, patience=_PATIENCE_SECONDS) as impatient:
            hosted = [one["kind"] for one in impatient.kinds()]
        if kind and kind not in hosted:
            raise click.BadParameter(f"{kind!r} is not one of {', '.join(hosted)}", param_hint="KIND")
        if kind:
            last = _start(client, kind, names, settings)
        elif cancel:
            last = client.tournament(cancel, token).cancel()
        else:
            last = _watch(client.tournament(str(follow), token))
    except Unreachable as error:
        raise click.ClickException(f"{error}. Start the server, or give its --server URL.") from None
    except Problem as problem:
        raise click.ClickException(_reason(problem, names)) from None
    if as_json:
        click.echo(json.dumps(last, indent=2))
    else:
        _print_standings(last)


def _start(client: Client, kind: str, names: Sequence[str], settings: dict[str, Any]) -> Json:
    has_function = any(map(is_function, names))
    with ExitStack() as guests:
        previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
        guests.callback(signal.signal, signal.SIGTERM, previous)
        made = client.create_tournament(kind, entrants_named(names, client, kind, guests), **settings)
        first: Json = made["tournament"]
        remote, token = client.tournament(first["id"], made["host_token"]), made["host_token"]
        fragment = f"#token={token}" if first["visibility"] == "private" else ""
        click.echo(f"Tournament {remote.id}: {client.url}/tournaments/{remote.id}{fragment}", err=True)
        click.echo(f"Its host token is {token}", err=True)
        if first["format"] == "ladder":
            click.echo(f"To enter it: treering bot MODULE:FUNCTION --enter {remote.id}", err=True)
            if not has_function:
                return first
        last = _watch(remote)
        if last["status"] == "running" and has_function:  # Its bots are about to be deleted.
            with suppress(Problem):  # It may have just finished.
                last = remote.cancel()
        return last


def _watch(remote: RemoteTournament) -> Json:
    """Show the progress until the end or Ctrl-C, and return the tournament as it then stands."""
    last = remote.get()
    done, total = last["games"]["finished"], last["games"]["total"]
    with (
        suppress(KeyboardInterrupt),
        tqdm(total=total, initial=done, unit="game", leave=False, disable=None) as bar,
    ):
        for last in remote.follow():
            bar.update(last["games"]["finished"] - bar.n)
    return last


def _reason(problem: Problem, names: Sequence[str]) -> str:
    """Name each fault by its flag, where the server points into the request."""

    def flag(pointer: str) -> str:
        if entrant := re.match(r"/entrants/(\d+)", pointer):
            return f"--entrant {shown(names[int(entrant[1])])}"
        member, *inside = pointer.removeprefix("/").split("/")
        return " ".join([_FLAGS.get(member, f"--{member.replace('_', '-')}"), *inside[:1]])

    faults = [f"{flag(fault['pointer'])}: {fault['detail']}" for fault in problem.errors if fault["pointer"]]
    return "\n".join(faults) or str(problem)


def _print_standings(tournament: Json) -> None:
    games, is_ladder = tournament["games"], tournament["format"] == "ladder"
    played = f"{games['finished']:,}" + ("" if is_ladder else f" of {games['total']:,}")
    title = cleaned(tournament["name"] or "") or tournament["kind"]
    aborted = f" ({games['aborted']:,} aborted)" if games["aborted"] else ""
    click.echo(f"{title}: {tournament['format'].replace('_', ' ')}, {tournament['status']}, ", nl=False)
    click.echo(f"{played} games{aborted}\n")
    headings = ("RANK", "ENTRANT", "GAMES", "WINS", "POINTS", "FORFEITS", "WIN RATE", "95% INTERVAL")
    print_table((*headings, *["RATING"] * is_ladder), map(_row, tournament["standings"]))


def _row(row: Json) -> tuple[object, ...]:
    rate = f"{row['win_rate']:.1%}", "{:.1%}-{:.1%}".format(*row["interval"])
    rating = [] if row["rating"] is None else [f"{row['rating']:.1f}{' (resting)' * row['resting']}"]
    counts = row["games"], row["wins"], f"{round(row['points'], 2):.10g}", row["forfeits"]
    return row["rank"], row["label"], *counts, *(rate if row["games"] else (None, None)), *rating
