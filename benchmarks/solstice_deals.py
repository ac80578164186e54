"""Solstice against a level that never forgets to call: by default, single deals against `random`.

python -m benchmarks.solstice_deals [--level L] [--against L] [--target N] [--deals N] [--seed N]
"""

import sys

import click

from treering.ai.games.solstice.opponent import SolsticeOpponent, any_card, with_reactions
from treering.arena.plan import Entrant, Plan
from treering.arena.player import AiPlayer
from treering.arena.referee import Referee
from treering.games.records import Move
from treering.games.solstice.rules import Solstice
from treering.offline.playthrough import set_up
from treering.table.seats import BOT_MOVE_SECONDS, LEVELS, Level
from treering.tournaments.pairing import rotated
from treering.tournaments.statistics import wilson_interval

TARGET = 0.66


class AlwaysCalling(AiPlayer):
    """The `random` or `medium` level, but it never forgets to call."""

    def decide(self, optional: bool) -> Move | None:
        rules, observation = self.game.rules, self.game.observation(self.seat)
        if self.level == "medium" and isinstance(rules, Solstice):
            return SolsticeOpponent(rules, medium_forgets=0).medium(observation, self.rng)
        return with_reactions(observation, self.rng, any_card)


@click.command(context_settings={"show_default": True})
@click.option("--level", type=click.Choice(LEVELS), default="hard")
@click.option("--against", type=click.Choice(["random", "medium"]), default="random")
@click.option("--target", type=click.IntRange(min=1), default=1, help="With 1, a game is one deal.")
@click.option("--deals", type=click.IntRange(min=1), default=400)
@click.option("--seed", default=2026)
@click.option("--think-ms", type=click.IntRange(min=1), default=50, help="CPU time for a decision.")
def main(level: Level, against: Level, target: int, deals: int, seed: int, think_ms: int) -> None:
    """Play games with the seats rotated, and fail if `hard` misses its target."""
    entrants = (Entrant.named(level), Entrant.named(against))
    seats = [entrant.seat(number, BOT_MOVE_SECONDS) for number, entrant in enumerate(entrants)]
    plan = Plan(
        setup=set_up("solstice", seats, {"target": target}),
        entrants=entrants,
        games=deals,
        seed=seed,
        think_ms=think_ms,
        iterations=None,
        move_seconds=BOT_MOVE_SECONDS,
        secret="",
    )
    players = [AiPlayer(level, think_ms, None), AlwaysCalling(against, think_ms, None)]
    games = (Referee(plan, number, rotated(players, number)).play() for number in range(deals))
    wins = sum(game.entrants[0].won for game in games)
    low, high = wilson_interval(wins, deals)
    click.echo(f"{level} wins {wins} of {deals}: {wins / deals:.1%} (95%: {low:.1%}-{high:.1%})")
    if (level, against) == ("hard", "random") and wins / deals < TARGET:
        sys.exit(f"MISSED: the target is {TARGET:.0%}")


if __name__ == "__main__":
    main()
