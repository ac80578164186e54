"""Two games that differ only in what one viewer may not see.

A twin is made from the log, by dealing other cards in secret and making the same moves. It owes nothing
to the game's own `view` and `sample`, which are among the things that it checks.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from treering.conformance.checks import require
from treering.conformance.sample_game import SampleGame, Step
from treering.games.chance import Chance
from treering.games.refusals import IllegalMove
from treering.games.viewer import Viewer
from treering.table.log import Entry
from treering.table.verifying import NotInThePool, run_again

FOLLOWED = 8


class OtherSecrets(Chance):
    """The luck of a command again where the viewer saw it. Unseen, a `share` of it comes out otherwise."""

    def __init__(self, entries: Sequence[Entry], viewer: Viewer, share: float, rng: Random) -> None:
        self.share, self.rng = share, rng
        self.values: list[tuple[Any, bool]] = []
        for entry in entries:
            for field in entry.event.chance:
                hidden = field in entry.event.secret and not viewer.sees(entry.seat)
                self.values.append((getattr(entry.event, field), hidden))

    def index(self, pool: Sequence[object]) -> int:
        if not self.values:
            raise NotInThePool("the twin needs more luck than the game had")
        value, hidden = self.values.pop(0)
        if value not in pool and (value is None or isinstance(value, tuple)):
            self.values[:0] = [(item, hidden) for item in value or ()]
            return self.index(pool)
        if value in pool and not (hidden and self.rng.random() < self.share):
            return pool.index(value)
        if not hidden:
            raise NotInThePool("the twin has dealt that card in secret")
        needed = [
            item for later, _ in self.values for item in (later if isinstance(later, tuple) else [later])
        ]
        spare = [place for place, item in enumerate(pool) if item != value and item not in needed]
        return self.rng.choice(spare or range(len(pool)))


class Twins(NamedTuple):
    viewer: Viewer
    one: Step
    other: Step

    @property
    def until_revealed(self) -> int | None:
        """How many events come before one that declares that it shows a secret, if one does."""
        revealing = [
            i for step in (self.one, self.other) for i, e in enumerate(step.entries) if e.event.reveals
        ]
        return min(revealing, default=None)


def twins_of(game: SampleGame) -> Iterator[Twins]:
    """Commands of the game beside the same commands in a twin, for each viewer, until the two part ways."""
    rng = Random(0)
    for viewer in game.viewers:
        secret = [
            number
            for number, step in enumerate(game.steps)
            if any(
                set(e.event.chance) & set(e.event.secret) and not viewer.sees(e.seat) for e in step.entries
            )
        ]
        for start in {*secret[:1], *rng.sample(secret, min(len(secret), 3))}:
            for share in (1.0, 0.2):
                yield from _followed(game.steps[start : start + FOLLOWED], viewer, share, rng)


def between_moves(game: SampleGame) -> list[Twins]:
    """Twins that wait for their next move with no secret shown, and that truly differ."""
    return [
        twins
        for twins in twins_of(game)
        if twins.until_revealed is None and twins.one.after.state != twins.other.after.state
    ]


def _followed(steps: list[Step], viewer: Viewer, share: float, rng: Random) -> Iterator[Twins]:
    table = steps[0].before
    for step in steps:
        try:
            entries = run_again(table, step.entries, OtherSecrets(step.entries, viewer, share, rng))
        except NotInThePool:
            return
        except IllegalMove:
            mover = step.entries[0]
            require(not viewer.sees(mover.seat), f"whether {mover.move} is legal depends on others' secrets")
            return
        twins = Twins(viewer, step, Step(table, entries, table := table.after(entries)))
        yield twins
        if twins.until_revealed is not None:
            return
