"""What `hard` gains from eight times the time, and what it gains over `medium`.

python -m benchmarks.search_strength [MATCH]... [--games N] [--minutes N] [--results FILE] [--part I N]

Each deal is played twice, with the sides changed over. Budgets are CPU time, so a busy machine makes a run
longer and no weaker. With `--results`, a run goes on where the last one stopped, and the `--part`s of a run
can share the file. Start a new file when an opponent has changed.
"""

import math
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

import click
import msgspec

from benchmarks.solstice_deals import AlwaysCalling
from treering.ai.levels import choose
from treering.arena.plan import Entrant, Plan
from treering.arena.player import AiPlayer
from treering.arena.referee import Referee
from treering.games import KINDS
from treering.games.records import Move
from treering.games.viewer import ALL_SEEING
from treering.offline.playthrough import set_up
from treering.table.log import Json
from treering.table.seats import BOT_MOVE_SECONDS, Level
from treering.tournaments.statistics import duplicate_interval, wilson_interval


class SeeingHands(AiPlayer):
    """It cheats, to show how much of a game is decided by what a seat cannot know."""

    def decide(self, optional: bool) -> Move | None:
        rules = self.game.rules
        seen = self.game.observation(self.seat)._replace(view=rules.view(self.game.state, ALL_SEEING))
        return choose(self.level, rules, seen, self.rng, self.budget)


class Side(NamedTuple):
    level: Level
    think_ms: int = 50
    sees_hands: bool = False

    def __str__(self) -> str:
        name = f"hard at {self.think_ms} ms" if self.level == "hard" else self.level
        return f"{name} with every hand shown" if self.sees_hands else name

    def player(self, kind: str) -> AiPlayer:
        if self.sees_hands:
            return SeeingHands(self.level, self.think_ms, None)
        calls = (kind, self.level) == ("solstice", "medium")
        return (AlwaysCalling if calls else AiPlayer)(self.level, self.think_ms, None)


class Match(NamedTuple):
    kind: str
    sides: tuple[Side, Side]
    games: int
    target: float | None = None
    """The first side's least win rate. In a co-operative game, the rate that it must add to the other's."""
    options: Json | None = None


MORE_TIME = Side("hard", 400), Side("hard")
OVER_MEDIUM = Side("hard"), Side("medium")
TO_200 = {"target": 200}
MATCHES = {
    "photosynthesis-time": Match("photosynthesis", MORE_TIME, 60, 0.7),
    "mariposas-time": Match("mariposas", MORE_TIME, 60, 0.6),
    "daybreak-time": Match("daybreak", MORE_TIME, 120, 0.01),
    "solstice-time": Match("solstice", MORE_TIME, 60, options=TO_200),
    "solstice-medium": Match("solstice", OVER_MEDIUM, 1000, 0.57, TO_200),
    "solstice-hands": Match("solstice", (Side("hard", sees_hands=True), Side("medium")), 200, None, TO_200),
}


class Deal(msgspec.Struct, frozen=True):
    """The two games of one deal, and a line of the results file."""

    match: str
    seed: int
    number: int
    won: list[bool]
    """Whether the first side won each game. In a co-operative game, whether each side's team won."""
    lead: float
    """The first side's mean lead in points."""
    seconds: float


def play(name: str, seed: int, number: int) -> Deal:
    match, started = MATCHES[name], time.process_time()
    entrants = tuple(Entrant.named(side.level) for side in match.sides)
    seats = [entrant.seat(place, BOT_MOVE_SECONDS) for place, entrant in enumerate(entrants)]
    plan = Plan(
        setup=set_up(match.kind, seats, match.options or {}),
        entrants=entrants,
        games=match.games,
        seed=seed,
        think_ms=match.sides[1].think_ms,
        iterations=None,
        move_seconds=BOT_MOVE_SECONDS,
        secret="",
        duplicate=True,
        margin=0,  # It makes the batch a comparison, in which co-operative sides have games of their own.
    )
    won, leads = [], []
    for game in (2 * number, 2 * number + 1):
        players = [match.sides[side].player(match.kind) for side in plan.seating(game)]
        reports = Referee(plan, game, players).play().entrants
        won.append(reports[min(reports)].won)
        leads.append(0 if plan.apart else reports[0].score - reports[1].score)
    return Deal(name, seed, number, won, fmean(leads), round(time.process_time() - started, 2))


def recorded(results: Path | None, name: str, seed: int) -> dict[int, Deal]:
    if results is None or not results.exists():
        return {}
    try:
        deals = msgspec.json.Decoder(Deal).decode_lines(results.read_bytes())
    except msgspec.DecodeError as error:
        raise click.ClickException(f"{results} is not a file of results: {error}") from None
    return {deal.number: deal for deal in deals if (deal.match, deal.seed) == (name, seed)}


def play_for(minutes: float, name: str, seed: int, numbers: Sequence[int]) -> Iterator[Deal]:
    until = time.process_time() + 60 * minutes
    for number in numbers:
        if time.process_time() >= until:
            return
        yield play(name, seed, number)


def rate(wins: int, games: int, interval: tuple[float, float]) -> str:
    return f"wins {wins} of {games}: {wins / games:.1%} (95%: {interval[0]:.1%} to {interval[1]:.1%})"


def mean(values: Sequence[float]) -> str:
    """With the normal approximation of its interval, which needs a fair sample."""
    if len(values) < 10:
        return f"{fmean(values):+.1f}"
    return f"{fmean(values):+.1f} ± {1.96 * stdev(values) / math.sqrt(len(values)):.1f}"


def report(match: Match, deals: Sequence[Deal]) -> float:
    """Print the results, and return the figure that the target is for."""
    first, second = match.sides
    if KINDS[match.kind].cooperative:
        for place, side in enumerate(match.sides):
            wins = sum(deal.won[place] for deal in deals)
            click.echo(f"  a team of {side} {rate(wins, len(deals), wilson_interval(wins, len(deals)))}")
        gains = [100 * (deal.won[0] - deal.won[1]) for deal in deals]
        click.echo(f"  the difference is {mean(gains)} percentage points")
        return fmean(gains) / 100
    wins, games = sum(sum(deal.won) for deal in deals), 2 * len(deals)
    interval = duplicate_interval([deal.won for deal in deals])
    click.echo(f"  against {second}, {first} {rate(wins, games, interval)}")
    click.echo(f"  it leads by {mean([deal.lead for deal in deals])} points a game")
    return wins / games


@click.command(context_settings={"show_default": True})
@click.argument("names", metavar="[MATCH]...", nargs=-1, type=click.Choice(list(MATCHES)))
@click.option("--games", type=click.IntRange(min=2), help="In place of each match's own number.")
@click.option("--minutes", type=click.FloatRange(min=0), default=30, help="CPU time a match. 0 only reports.")
@click.option("--results", type=click.Path(dir_okay=False, path_type=Path), help="Keeps each deal's result.")
@click.option("--part", type=(int, int), default=(1, 1), metavar="I N", help="Play the Ith of every N deals.")
@click.option("--seed", default=1225)
def main(
    names: Sequence[str],
    games: int | None,
    minutes: float,
    results: Path | None,
    part: tuple[int, int],
    seed: int,
) -> None:
    """Play the matches, by default all, and fail if one that is complete misses its target."""
    if not 1 <= part[0] <= part[1]:
        raise click.BadParameter("I must be from 1 to N", param_hint="--part")
    if results and not results.parent.is_dir():
        raise click.BadParameter(f"there is no folder {results.parent}", param_hint="--results")
    missed = []
    for name in names or MATCHES:
        match, deals = MATCHES[name], recorded(results, name, seed)
        wanted = (games or match.games) // 2
        left = [number for number in range(part[0] - 1, wanted, part[1]) if number not in deals]
        for deal in play_for(minutes, name, seed, left):
            deals[deal.number] = deal
            if results:
                with results.open("ab") as file:
                    file.write(msgspec.json.encode(deal) + b"\n")
        deals |= recorded(results, name, seed)
        spent = sum(deal.seconds for deal in deals.values()) / 60
        click.echo(f"{name}: {2 * len(deals)} of {match.games} games, in {spent:.1f} CPU-minutes")
        if not deals:
            continue
        figure = report(match, list(deals.values()))
        if match.target is not None and 2 * len(deals) >= match.games and figure < match.target:
            missed.append(f"MISSED: {name} has {figure:.1%}, and the target is {match.target:.0%}")
    if missed:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
