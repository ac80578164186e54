"""Record the log that pins a new game: `python -m tests.conformance.record KIND`."""

from pathlib import Path
from random import Random
from typing import get_args

import click

from tests.conformance.games import EXAMPLES, GAMES
from tests.table.sitting import Sitting
from treering.ai.budget import Budget
from treering.ai.levels import choose
from treering.ai.observation import RECENT_EVENTS, observe
from treering.games import KINDS
from treering.games.records import plain, type_of
from treering.table.seats import Level, Seat

RECORDED = Path(__file__).parent / "recorded"


def played(kind: str, seats: int, level: Level, seed: int) -> Sitting:
    """A whole game between built-in AIs, with a quarter of the moves at random for variety."""
    rules, rng = GAMES[kind], Random(seed)
    options = dict(rules.short_options)
    if rules.packs:
        options["pack"] = plain(rules.packs[rules.options_type().pack]())
    sitting = Sitting(kind, [Seat("ai", level=level)] * seats, options, seed, seeded=True)
    while not (table := sitting.table).ended:
        seat = rng.choice([*table.to_move, *table.rules.reacting(table.state)])
        observation = observe(table, seat, sitting.entries[-RECENT_EVENTS:])
        if move := choose(
            rng.choice([level] * 3 + ["random"]), table.rules, observation, rng, Budget(iterations=50)
        ):
            sitting.play(seat, move)
    return sitting


@click.command()
@click.argument("kind", type=click.Choice(list(GAMES)))
@click.option("--seats", type=int, default=3, show_default=True)
@click.option("--level", type=click.Choice(get_args(Level)), default="medium", show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
def record(kind: str, seats: int, level: Level, seed: int) -> None:
    """Play a game of KIND and save it in tests/conformance/recorded/, to be committed and never changed."""
    path = RECORDED / f"{kind}-{seats}-{seed}.jsonl"
    if path.exists():
        raise click.ClickException(f"{path} exists, and a recording is for ever; add one with another --seed")
    for rules in EXAMPLES:
        KINDS.register(rules)
    sitting = played(kind, seats, level, seed)
    path.write_bytes(sitting.export())
    missing = set(GAMES[kind].event_types) - {type(entry.event) for entry in sitting.entries}
    click.echo(f"{path}: {len(sitting.entries)} events")
    click.echo(f"Types of event that it lacks: {', '.join(sorted(map(type_of, missing))) or 'none'}")


if __name__ == "__main__":
    record()
