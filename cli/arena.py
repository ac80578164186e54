"""`treering arena`: a batch of games with no server."""

import json
import os
import secrets
import sys
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from msgspec.structs import replace
from tqdm import tqdm

from cli.game_options import option_flag, refuse_nan, secret_flag
from cli.rules import KindType, rules_option
from treering.arena.batch import play_batch
from treering.arena.comparison import Comparison
from treering.arena.plan import CannotPlay, Entrant, Plan
from treering.arena.referee import GameReport
from treering.arena.standings import as_text, standings
from treering.client.signing import new_secret
from treering.games import KINDS
from treering.games.refusals import InvalidRequest
from treering.offline.playthrough import set_up
from treering.table.seats import BOT_MOVE_SECONDS

_COUNT = click.IntRange(min=1)
_MOST_GAMES, _MARGIN = 100_000, 5


@click.command(context_settings={"show_default": True})
@click.argument("kind", type=KindType())
@rules_option
@click.option(
    "--seat",
    "names",
    multiple=True,
    required=True,
    metavar="WHO",
    help="Once for each seat: random, easy, medium, hard, module:function or a bot's URL.",
)
@click.option(
    "--games",
    type=_COUNT,
    default=100,
    help=f"How many games to play. With --until-decided it is the most, and by default {_MOST_GAMES:,}.",
)
@click.option("--duplicate", is_flag=True, help="Play each deal from every seat, so that luck cancels out.")
@click.option(
    "--until-decided",
    is_flag=True,
    help="Stop once one of the first two seats is shown to be stronger, or the two to be within the margin.",
)
@click.option(
    "--margin",
    type=click.FloatRange(0.5, 40),
    callback=refuse_nan,
    help=f"With --until-decided: how many points from 50% a score is still even.  [default: {_MARGIN}]",
)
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
    callback=refuse_nan,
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
    until_decided: bool,
    margin: float | None,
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
    if margin and not until_decided:
        raise click.UsageError("--margin needs --until-decided")
    if until_decided and len(names) < 2:
        raise click.UsageError("--until-decided compares the first two seats, so give --seat twice at least")
    limits["margin"] = (margin or _MARGIN) / 100 if until_decided else None
    if until_decided and click.get_current_context().get_parameter_source("games") is ParameterSource.DEFAULT:
        limits["games"] = _MOST_GAMES
    try:
        entrants = tuple(map(Entrant.named, names))
        seats = [entrant.seat(number, limits["move_seconds"]) for number, entrant in enumerate(entrants)]
        setup = set_up(kind, seats, options, seeded=seed is not None, on_timeout="resign")
    except (CannotPlay, InvalidRequest) as error:
        raise click.UsageError(str(error)) from None
    seed = secrets.randbelow(10**12) if seed is None else seed
    plan = Plan(setup=setup, entrants=entrants, seed=seed, secret=secret or new_secret(), **limits)
    if plan.duplicate or until_decided:
        plan = replace(plan, games=plan.games + -plan.games % plan.cycle)

    comparison = Comparison(plan) if until_decided else None
    reports = comparison.counted if comparison else []
    try:
        with closing(_play(plan, jobs or _cores())) as batch:
            for report in batch:
                (comparison.add if comparison else reports.append)(report)
                if comparison and comparison.verdict:
                    break
    except CannotPlay as error:
        raise click.ClickException(str(error)) from None
    finally:
        # Whatever stopped the batch, Ctrl-C included, the games that were played still count.
        if reports and as_json:
            test = {"test": comparison.as_json()} if comparison else {}
            click.echo(json.dumps(standings(plan, reports) | test, indent=2))
        elif reports:
            click.echo(as_text(plan, reports, KINDS[kind].cooperative))
            if comparison:
                click.echo(comparison.as_text())
    for number, label in enumerate(plan.labels):
        if all(report.entrants[number].forfeited for report in reports if number in report.entrants):
            raise click.ClickException(f"{label} forfeited every game")


def _play(plan: Plan, jobs: int) -> Generator[GameReport, None, None]:
    """Play the batch, showing its progress and the first fault of each kind."""
    shown = set()
    progress = tqdm(total=None if plan.margin else plan.games, unit="game", leave=False, disable=None)
    with progress, closing(play_batch(plan, jobs)) as batch:
        for report in batch:
            progress.update()
            for number, own in report.entrants.items():
                entrant, label = plan.entrants[number], plan.labels[number]
                for summary, details in own.failures:
                    if (entrant, summary) not in shown:
                        shown.add((entrant, summary))
                        where = f"{label}, in seat {own.seat} of game {report.number + 1}"
                        progress.write(f"{where}: {summary}\n{details}".rstrip(), file=sys.stderr)
            yield report


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
