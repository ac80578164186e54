"""Whether a Mariposas pack is a good game, judged from games between `medium` seats.

python -m benchmarks.mariposas_balance [--games N] [--seed N] [--pack FILE]
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import BinaryIO, NamedTuple

import click

from schemas.json_text import read_json
from treering.ai.games.mariposas.analysis import PackAnalysis
from treering.ai.games.mariposas.opponent import MariposasOpponent
from treering.ai.observation import Observation
from treering.games.chance import Chance
from treering.games.mariposas import events as e
from treering.games.mariposas.options import Options
from treering.games.mariposas.pack.format import SEASONS
from treering.games.mariposas.rules import Mariposas
from treering.games.records import parse
from treering.games.refusals import Refusal
from treering.games.viewer import Viewer

SEATS = 4
HOMEBODY_RANGE = 4


class Game(NamedTuple):
    events: list[e.AnyEvent]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    tallies: list[e.Tally]


class Figure(NamedTuple):
    name: str
    shown: str
    target: str = ""
    met: bool = True


def play(rules: Mariposas, seats: Sequence[MariposasOpponent], seed: str) -> Game:
    state, rng, chance = rules.initial(), Random(f"moves {seed}"), Chance(Random(f"luck {seed}"))
    events = rules.start(state, chance)
    while not (result := rules.result(state)):
        [seat] = rules.to_move(state)
        observation = Observation(seat, rules.view(state, Viewer(seat)), rules.legal_moves(state, seat))
        move = seats[seat].medium(observation, rng)
        rules.check(state, seat, move)
        events += rules.play(state, seat, move, chance)
    return Game(events, result.scores, result.winners, [player.tally for player in state.players])


def uses(games: Sequence[Game]) -> Iterator[tuple[str, str]]:
    for event in (event for game in games for event in game.events):
        match event:
            case e.CardPlayed() | e.FlightBoosted() | e.CardGained(bonus=False):
                yield "card", event.card
            case e.GoalScored():
                yield "goal line", f"{event.goal} line {event.line + 1}"
            case e.AbilityGained():
                yield "ability", event.ability


def coverage(rules: Mariposas, games: Sequence[Game]) -> Iterator[Figure]:
    content, used = rules.content, Counter(uses(games))
    parts = {
        "card": [*content.actions, *content.bonuses, *content.stages],
        "goal line": [
            f"{goal.id} line {n + 1}" for goal in content.goals.values() for n in range(len(goal.lines))
        ],
        "ability": list(content.abilities),
    }
    for kind, names in parts.items():
        if names:
            times, name = min((used[kind, name], name) for name in names)
            yield Figure(f"Uses of the rarest {kind}", f"{times} ({name})", "at least 1", times > 0)


def points(games: Sequence[Game]) -> Iterator[Figure]:
    tallies = [tally for game in games for tally in game.tallies]
    total = sum(sum(game.scores) for game in games)
    home = fmean(tally.butterflies_home for tally in tallies)
    yield Figure("Mean score", f"{total / len(tallies):.1f}")
    yield Figure("Butterflies home, a seat", f"{home:.2f}", "2 to 6", 2 <= home <= 6)
    for source, scored in (
        ("goals", total - sum(tally.points for tally in tallies)),
        ("homecoming", sum(tally.homecoming for tally in tallies)),
    ):
        yield Figure(f"Points from {source}", f"{scored / total:.1%}", "at least 25%", scored >= total / 4)


def by_goal(rules: Mariposas, games: Sequence[Game]) -> Iterator[Figure]:
    dealt, scored = Counter(), Counter()
    for event in (event for game in games for event in game.events):
        if isinstance(event, e.GoalRevealed):
            dealt[event.goal] += SEATS
        elif isinstance(event, e.GoalScored):
            scored[event.goal] += event.points
    for season in SEASONS:
        movement = [
            scored[goal.id] / dealt[goal.id]
            for goal in rules.content.pack.season(season).goals
            if dealt[goal.id]
        ]
        yield Figure(f"Mean points of the {season} goals", f"{min(movement):.1f} to {max(movement):.1f}")


def wins(games: Sequence[Game], homebody_games: Sequence[Game]) -> Iterator[Figure]:
    """A shared win counts in full for each winner."""
    shares = [fmean(seat in game.winners for game in games) for seat in range(SEATS)]
    yield Figure(
        "Wins by seat", ", ".join(f"{share:.1%}" for share in shares), "at most 35%", max(shares) <= 0.35
    )
    share = fmean(number % 2 in game.winners for number, game in enumerate(homebody_games))
    yield Figure(
        f"Wins of a seat that stays within {HOMEBODY_RANGE} of home",
        f"{share:.1%}",
        "under 15%",
        share < 0.15,
    )


@click.command()
@click.option("--games", default=500, type=click.IntRange(min=1), show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--pack", "file", type=click.File("rb"), help="A pack of your own.")
def main(games: int, seed: int, file: BinaryIO | None) -> None:
    """Play so many games of four seats, and as many of a homebody against one seat. Fail on a miss."""
    try:
        options = Mariposas.resolve_options(
            parse({"pack": read_json(file.read())} if file else {}, Options), SEATS
        )
    except Refusal as refusal:
        raise click.ClickException(refusal.detail) from None
    four, two = Mariposas(SEATS, options), Mariposas(2, options)
    table = [MariposasOpponent(four)] * SEATS
    played = [play(four, table, f"{seed} {number}") for number in range(games)]
    # One rival, not three, is the homebody's best chance. The two take turns to open.
    duel = [
        MariposasOpponent(two, PackAnalysis(two.content, max_range=HOMEBODY_RANGE)),
        MariposasOpponent(two),
    ]
    duels = [play(two, duel[::-1] if number % 2 else duel, f"{seed} {number}") for number in range(games)]

    figures = [*points(played), *by_goal(four, played), *coverage(four, played), *wins(played, duels)]
    for name, shown, target, met in figures:
        click.echo(f"{name:<46}{shown:<34}{target}{'' if met else '  MISSED'}")
    sys.exit(not all(figure.met for figure in figures))


if __name__ == "__main__":
    main()
