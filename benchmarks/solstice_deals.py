"""Single deals of Solstice against a bot that plays a random playable card and always calls.

python -m benchmarks.solstice_deals [--level L] [--deals N] [--seed N] [--think-ms N]
"""

import sys

import click

from treering.ai.games.solstice.opponent import any_card, with_reactions
from treering.arena.plan import Entrant, Plan
from treering.arena.player import AiPlayer
from treering.arena.referee import Referee
from treering.arena.standings import wilson_interval
from treering.games.records import Move
from treering.offline.playthrough import set_up
from treering.table.seats import BOT_MOVE_SECONDS, LEVELS, Level

TARGET = 0.66


class AlwaysCalling(AiPlayer):
    """The `random` level, but it never forgets to call."""

    def decide(self, optional: bool) -> Move | None:
        return with_reactions(self.game.observation(self.seat), self.rng, any_card)


@click.command(context_settings={"show_default": True})
@click.option("--level", type=click.Choice(LEVELS), default="hard")
@click.option("--deals", type=click.IntRange(min=1), default=400)
@click.option("--seed", default=2026)
@click.option("--think-ms", type=click.IntRange(min=1), default=50, help="CPU time for a decision.")
def main(level: Level, deals: int, seed: int, think_ms: int) -> None:
    """Play games to 1 point with the seats rotated, and fail if `hard` misses its target."""
    entrants = (Entrant.named(level), Entrant.named("random"))
    seats = [entrant.seat(number, BOT_MOVE_SECONDS) for number, entrant in enumerate(entrants)]
    plan = Plan(
        setup=set_up("solstice", seats, {"target": 1}),
        entrants=entrants,
        games=deals,
        seed=seed,
        think_ms=think_ms,
        iterations=None,
        move_seconds=BOT_MOVE_SECONDS,
        secret="",
    )
    players = [AiPlayer(level, think_ms, None), AlwaysCalling("random", think_ms, None)]
    wins = sum(Referee(plan, number, players).play().entrants[0].won for number in range(deals))
    low, high = wilson_interval(wins, deals)
    click.echo(f"{level} wins {wins} of {deals} deals: {wins / deals:.1%} (95%: {low:.1%}-{high:.1%})")
    if level == "hard" and wins / deals < TARGET:
        sys.exit(f"MISSED: the target is {TARGET:.0%}")


if __name__ == "__main__":
    main()
