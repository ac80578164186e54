"""The state of a game: where every card is, the scores, and whose turn it is."""

from msgspec import Struct
from msgspec.structs import replace

from treering.games.solstice.cards import DECK, Card, Season
from treering.games.solstice.events import (
    Direction,
)


class Player(Struct):
    hand: list[Card]
    score: int = 0
    called: bool = False


class State(Struct):
    players: list[Player]
    draw_pile: list[Card]
    """A pool, not a stack: its order decides nothing."""
    discards: list[Card]
    """The cards under `top`."""
    deal: int = 0
    turn: int | None = None
    top: Card | None = None
    season: Season | None = None
    direction: Direction = 1
    pending_draw: int = 0
    drawn: Card | None = None
    """The card that the seat on turn has drawn, and must now play or keep."""
    catchable: int | None = None
    """The seat that can be caught. There is never a second, since the next card played saves the first."""

    def after(self, seat: int) -> int:
        return (seat + self.direction) % len(self.players)

    def copy(self) -> "State":
        players = [Player(player.hand[:], player.score, player.called) for player in self.players]
        return replace(self, players=players, draw_pile=self.draw_pile[:], discards=self.discards[:])


def initial_state(seats: int) -> State:
    return State([Player([]) for _ in range(seats)], list(DECK), [])
