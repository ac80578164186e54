"""What a seat can do."""

from typing import Annotated

from msgspec import Meta

from treering.games.records import Move, SeatNumber
from treering.games.solstice.cards import Card, Season


class Play(Move, frozen=True):
    """Play a card that matches the season or the top card's number or symbol, or a rainbow or storm."""

    ends_turn = True

    card: Card
    season: Annotated[
        Season | None, Meta(description="The season that a rainbow or storm names. No other card takes one")
    ] = None


class Draw(Move, frozen=True):
    """Draw one card, once a turn. Facing a stacked total, take it all and miss the turn."""


class Keep(Move, frozen=True):
    """Keep the card just drawn, which ends the turn."""

    ends_turn = True


class ChooseSeason(Move, frozen=True):
    """Name the season when the deal opens on a rainbow. The turn then goes on."""

    season: Season


class Call(Move, frozen=True):
    """Call "Solstice!": on your turn with exactly two cards, or at any time while you can be caught."""

    out_of_turn = True
    restarts_clock = False


class Catch(Move, frozen=True):
    """Catch a seat that played down to one card without calling. It draws 2."""

    out_of_turn = True
    restarts_clock = False

    target: SeatNumber


AnyMove = Play | Draw | Keep | ChooseSeason | Call | Catch
