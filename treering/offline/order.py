"""The order of play where there is no clock: one seat is asked at a time."""

from random import Random
from typing import NamedTuple

from treering.offline.playthrough import Playthrough


class Ask(NamedTuple):
    seat: int
    optional: bool
    """True for a move out of turn, which the seat may let go by."""


class OrderOfPlay:
    """After each move, the seats that can move out of turn are asked in a random order, until one does.

    If none does, a seat in `to_move` is asked. Seats that act at once make one move each in turn, so that
    each sees the others at work.
    """

    def __init__(self, game: Playthrough, race: Random) -> None:
        self._game, self._race = game, race
        self._reacting: list[int] = []
        self._last_on_turn = -1

    def next(self, *, declined: bool = False) -> Ask | None:
        """Whom to ask, or None at the end. `declined` says that the last seat let an optional move go by."""
        rules, state = self._game.rules, self._game.state
        if not (to_move := rules.to_move(state)):
            return None
        if not declined and rules.has_reactions():
            self._reacting = list(rules.reacting(state))
            self._race.shuffle(self._reacting)
        if self._reacting:
            return Ask(self._reacting.pop(0), optional=True)
        self._last_on_turn = next((seat for seat in to_move if seat > self._last_on_turn), to_move[0])
        return Ask(self._last_on_turn, optional=False)
