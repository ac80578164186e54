"""What one viewer sees of a game, and dealing a whole state that fits such a view."""

from collections import Counter
from functools import lru_cache
from random import Random
from typing import Annotated

from msgspec import Meta

from treering.games.records import SeatNumber, Value
from treering.games.solstice.cards import COPIES, Card, Season, in_order
from treering.games.solstice.events import Count, Direction, Points
from treering.games.solstice.state import Player, State
from treering.games.viewer import Viewer


class PlayerView(Value, frozen=True):
    """A seat's score and hand."""

    score: Points
    cards: Annotated[Count, Meta(description="How many cards it holds")]
    hand: Annotated[tuple[Card, ...] | None, Meta(description="Null unless the viewer may see it")]
    called: Annotated[bool, Meta(description="Whether it has made a call that still stands")]
    can_be_caught: bool


class View(Value, frozen=True):
    """A game of Solstice."""

    deal: Annotated[int, Meta(ge=0, description="From 1; 0 until the game starts")]
    turn: SeatNumber | None
    top: Annotated[Card | None, Meta(description="The top card of the discards; null until one is turned")]
    season: Annotated[Season | None, Meta(description="Null until a turned rainbow has been given one")]
    direction: Direction
    pending_draw: Annotated[Count, Meta(description="With stacking, the total that the seat on turn faces")]
    has_drawn: Annotated[bool, Meta(description="Whether the seat on turn has drawn, and must play or keep")]
    drawn: Annotated[Card | None, Meta(description="That card, if the viewer may see it")]
    draw_pile: Count
    discard_pile: Annotated[Count, Meta(description="How many discards there are, the top card included")]
    discards: Annotated[dict[Card, Count], Meta(description="The copies of each card under the top one")]
    players: tuple[PlayerView, ...]


def view_of(state: State, viewer: Viewer) -> View:
    players = tuple(
        PlayerView(
            score=player.score,
            cards=len(player.hand),
            hand=tuple(player.hand) if viewer.sees(seat) else None,
            called=player.called,
            can_be_caught=state.catchable == seat,
        )
        for seat, player in enumerate(state.players)
    )
    return View(
        deal=state.deal,
        turn=state.turn,
        top=state.top,
        season=state.season,
        direction=state.direction,
        pending_draw=state.pending_draw,
        has_drawn=state.drawn is not None,
        drawn=state.drawn if viewer.sees(state.turn) else None,
        draw_pile=len(state.draw_pile),
        discard_pile=len(state.discards) + (state.top is not None),
        discards=dict(_counted(tuple(state.discards))),
        players=players,
    )


@lru_cache(maxsize=256)
def _counted(cards: tuple[Card, ...]) -> Counter[Card]:
    """Each viewer of a position is shown the same discards."""
    return Counter(in_order(cards))


def unseen(view: View) -> list[Card]:
    """The cards that are in the draw pile or in a hand that the view does not show."""
    seen = Counter(view.discards)
    seen.update([view.top] if view.top else [])
    for player in view.players:
        seen.update(player.hand or ())
    return [card for card, copies in COPIES.items() for _ in range(copies - seen.get(card, 0))]


def sample(view: View, rng: Random) -> State:
    pool = unseen(view)
    rng.shuffle(pool)
    players = [
        Player(in_order(seen.hand or [pool.pop() for _ in range(seen.cards)]), seen.score, seen.called)
        for seen in view.players
    ]
    drawn = view.drawn
    if view.has_drawn and drawn is None and view.turn is not None:
        drawn = rng.choice(players[view.turn].hand)
    return State(
        players=players,
        draw_pile=in_order(pool),
        discards=list(Counter(view.discards).elements()),
        deal=view.deal,
        turn=view.turn,
        top=view.top,
        season=view.season,
        direction=view.direction,
        pending_draw=view.pending_draw,
        drawn=drawn,
        catchable=next((seat for seat, seen in enumerate(view.players) if seen.can_be_caught), None),
    )
