"""`treering arena`: a batch of games with no server."""

import json
import math
import os
import secrets
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from cli.game_options import option_flag, secret_flag
from treering.arena.batch import play_batch
from treering.arena.plan import CannotPlay, Entrant, Plan
from treering.arena.referee import GameReport
from treering.arena.standings import as_text, standings
from treering.client.signing import new_secret
from treering.games import KINDS
from treering.games.refusals import InvalidRequest
from treering.offline.playthrough import set_up
from treering.table.seats import BOT_MOVE_SECONDS

_COUNT = click.IntRange(min=1)


def _refuse_nan(ctx: click.Context, param: click.Parameter, value: float) -> float:
    if math.isnan(value):  # It compares as inside every range.
        raise click.BadParameter("nan is not a number")
    return value


@click.command(context_settings={"show_default": True})
@click.argument("kind", type=click.Choice(list(KINDS)), metavar="KIND")
@click.option(
    "--seat",
    "names",
    multiple=True,
    required=True,
    metavar="WHO",
    help="Once for each seat: random, easy, medium, hard, module:function or a bot's URL.",
)
@click.option("--games", type=_COUNT, default=100, help="How many games to play.")
@click.option("--seed", type=int, help="Makes the batch repeatable.  [default: a new one, which is shown]")
@option_flag
@click.option(
    "--think-ms",
    type=_COUNT,
    default=1000,
    envvar="TREERING_THINK_MS",
    help="The CPU time that `hard` has for a decision.",
)
@click.option("--iterations", type=_COUNT, help="A budget for `hard` in place of time, which is repeatable.")
@click.option(
    "--move-seconds",
    type=click.FloatRange(0.05, 86_400),
    callback=_refuse_nan,
    default=BOT_MOVE_SECONDS,
    help="The time that a function or a URL has for a decision.",
)
@secret_flag
@click.option("--jobs", "-j", type=_COUNT, help="How many games to play at once.  [default: one a core]")
@click.option(
    "--save",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="A folder in which to save each game as an export.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def arena(
    kind: str,
    names: tuple[str, ...],
    seed: int | None,
    options: dict[str, Any],
    secret: str | None,
    jobs: int | None,
    as_json: bool,
    **limits: Any,
) -> None:
    """Play a batch of games with no server, and show each seat's win rate.

    \b
    treering arena photosynthesis --seat mybot:choose --seat easy --games 200
    """
    try:
        entrants = tuple(map(Entrant.named, names))
        seats = [entrant.seat(number, limits["move_seconds"]) for number, entrant in enumerate(entrants)]
        setup = set_up(kind, seats, options, seeded=seed is not None, on_timeout="resign")
    except (CannotPlay, InvalidRequest) as error:
        raise click.UsageError(str(error)) from None
    seed = secrets.randbelow(10**12) if seed is None else seed
    plan = Plan(setup=setup, entrants=entrants, seed=seed, secret=secret or new_secret(), **limits)

    reports: list[GameReport] = []
    try:
        _play(plan, jobs or _cores(), reports)
    except CannotPlay as error:
        raise click.ClickException(str(error)) from None
    finally:
        # Whatever stopped the batch, Ctrl-C included, the games that were played still count.
        if reports and as_json:
            click.echo(json.dumps(standings(plan, reports), indent=2))
        elif reports:
            click.echo(as_text(plan, reports, KINDS[kind].cooperative))
    for number, name in enumerate(names):
        if all(report.entrants[number].forfeited for report in reports):
            raise click.ClickException(f"{name} forfeited every game")


def _play(plan: Plan, jobs: int, reports: list[GameReport]) -> None:
    shown = set()
    progress = tqdm(total=plan.games, unit="game", leave=False, disable=None)
    with progress, closing(play_batch(plan, jobs)) as batch:
        for report in batch:
            reports.append(report)
            progress.update()
            for entrant, own in zip(plan.entrants, report.entrants, strict=True):
                for summary, details in own.failures:
                    if (entrant, summary) not in shown:
                        shown.add((entrant, summary))
                        where = f"{entrant.name}, in seat {own.seat} of game {report.number + 1}"
                        progress.write(f"{where}: {summary}\n{details}".rstrip(), file=sys.stderr)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
