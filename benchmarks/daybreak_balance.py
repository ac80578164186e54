"""Whether Daybreak's built-in pack is a good game: who wins, when, how, and how the others lose.

python -m benchmarks.daybreak_balance [--games N] [--seed N] [--seats N ...]
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

import click

from treering.ai.games.daybreak.opponent import DaybreakOpponent
from treering.games.chance import Chance
from treering.games.daybreak.events import AnyEvent, BoardChanged, PhaseBegan, PlanetChanged
from treering.games.daybreak.options import ChallengeDraw, Options
from treering.games.daybreak.rules import Daybreak
from treering.games.daybreak.terms import EMISSIONS
from treering.tournaments.statistics import wilson_interval

ROUTES = ("clean energy", "electrification", "land and sea", "air capture")
DEFEATS = ("temperature", "communities", "time")
CHALLENGES = 2


class Game(NamedTuple):
    ending: str | None
    round: int
    route: str


def cuts(events: Sequence[AnyEvent]) -> Counter[str]:
    """What each route took off net emissions in the local phases. Other cuts compete as a fifth."""
    cut: Counter[str] = Counter()
    phase = None
    for event, following in pairwise(events):
        if isinstance(event, PhaseBegan):
            phase = event.phase
        if phase != "local":
            continue
        match event:
            case BoardChanged(what="dirty_energy"):
                cut["clean energy"] -= event.by
            case BoardChanged() if event.what in EMISSIONS:
                electrified = following == BoardChanged(event.seat, "demand", -event.by)
                cut["electrification" if electrified else "other"] -= event.by
            case PlanetChanged(what="trees" | "oceans"):
                cut["land and sea"] += event.by
            case PlanetChanged(what="air_capture"):
                cut["air capture"] += event.by
    return cut


def leading_route(events: Sequence[AnyEvent]) -> str:
    leaders = cuts(events).most_common(2)
    if not leaders or (len(leaders) == 2 and leaders[0][1] == leaders[1][1]):
        return "tie"
    return leaders[0][0]


def play(seats: int, level: str, challenges: ChallengeDraw, seeds: range) -> Iterator[Game]:
    """Seats move in turn, as in the arena. The game has no secrets, so no view need be drawn up for them."""
    rules = Daybreak(seats, Daybreak.resolve_options(Options(challenges=challenges), seats))
    teammate = DaybreakOpponent(rules)
    for seed in seeds:
        rng, state, seat = Random(f"{seats} {seed}"), rules.initial(), -1
        chance = Chance(rng)
        events = rules.start(state, chance)
        while to_move := rules.to_move(state):
            seat = next((other for other in to_move if other > seat), to_move[0])
            if level == "random":
                move = rng.choice(rules.legal_moves(state, seat))
            else:
                move = teammate.heuristic(state, seat).best()
            events += rules.play(state, seat, move, chance)
        yield Game(state.ending, state.round, leading_route(events))


def figures(seats: int, seeds: range) -> Iterator[tuple[str, int, int, bool]]:
    """Each figure's name, its count out of how many, and whether it meets its target."""

    def wins(level: str, challenges: ChallengeDraw) -> int:
        return sum(game.ending == "drawdown" for game in play(seats, level, challenges, seeds))

    total, games = len(seeds), list(play(seats, "medium", ChallengeDraw(), seeds))
    won = [game for game in games if game.ending == "drawdown"]
    at_random = wins("random", ChallengeDraw())
    yield "random teams win", at_random, total, at_random < 0.02 * total
    yield "medium teams win", len(won), total, 0.35 * total <= len(won) <= 0.55 * total
    green = wins("medium", ChallengeDraw(green=CHALLENGES))
    yield f"  with {CHALLENGES} green challenges", green, total, green > len(won)
    red = wins("medium", ChallengeDraw(red=CHALLENGES))
    yield f"  with {CHALLENGES} red challenges", red, total, red < len(won)
    late = sum(game.round >= 4 for game in won)
    yield "wins in rounds 4 to 6", late, len(won), late > len(won) / 2
    for defeat in DEFEATS:
        lost = sum(game.ending == defeat for game in games)
        yield f"lost by {defeat}", lost, total, lost > 0
    for route in ROUTES:
        led = sum(game.route == route for game in won)
        yield f"wins led by {route}", led, len(won), led >= 0.05 * len(won) > 0


@click.command()
@click.option("--games", type=click.IntRange(1), default=500, show_default=True, help="For each figure.")
@click.option("--seed", default=1_000_000_000, show_default=True, help="That of the first game.")
@click.option("--seats", type=click.IntRange(1, 4), multiple=True, default=Daybreak.seat_counts)
def main(games: int, seed: int, seats: tuple[int, ...]) -> None:
    """Print each figure with its 95% interval, and fail if one misses its target."""
    missed = False
    for count in seats:
        click.echo(f"{count} seat{'s' * (count > 1)}")
        for name, part, whole, met in figures(count, range(seed, seed + games)):
            missed |= not met
            low, high = wilson_interval(part, max(whole, 1))
            share = f"{part / max(whole, 1):6.1%}  ({low:.1%} to {high:.1%}; {part} of {whole})"
            click.echo(f"  {name:<30}{share}{'' if met else '  MISSED'}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
