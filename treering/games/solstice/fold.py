"""How each event changes the state."""

from treering.games.solstice.cards import DECK, SEASON, in_order
from treering.games.solstice.events import (
    AnyEvent,
    CardKept,
    CardPlayed,
    CardsDrawn,
    CardTurned,
    DealEnded,
    DealStarted,
    DirectionChanged,
    PenaltyStacked,
    PileRefilled,
    SeasonChosen,
    SeatCaught,
    SolsticeCalled,
    TurnMissed,
    TurnPassed,
    TurnStarted,
)
from treering.games.solstice.state import Player, State


def fold(state: State, event: AnyEvent) -> None:
    # The commonest events come first, since every search runs through here.
    match event:
        case TurnStarted():
            state.turn = event.seat
        case CardPlayed():
            state.players[event.seat].hand.remove(event.card)
            if state.top:
                state.discards.append(state.top)
            state.top, state.season, state.drawn = event.card, event.season, None
            state.catchable = event.seat if event.can_be_caught else None
        case CardsDrawn():
            _take(state, event)
        case CardKept() | TurnMissed() | TurnPassed():
            state.drawn, state.pending_draw = None, 0
        case DirectionChanged():
            state.direction = event.direction
        case SolsticeCalled():
            state.players[event.seat].called = True
            _make_safe(state, event.seat)
        case SeatCaught():
            _make_safe(state, event.target)
        case PenaltyStacked():
            state.pending_draw = event.total
        case DealEnded():
            state.players[event.seat].score += event.points
            state.turn, state.pending_draw = None, 0
        case DealStarted():
            state.players = [Player([], player.score) for player in state.players]
            state.draw_pile, state.discards = list(DECK), []
            state.deal, state.direction, state.top, state.season = event.deal, 1, None, None
        case CardTurned():
            state.draw_pile.remove(event.card)
            state.top, state.season = event.card, SEASON[event.card]
        case SeasonChosen():
            state.season = event.season
        case PileRefilled():
            state.draw_pile, state.discards = in_order(state.discards), []


def _take(state: State, event: CardsDrawn) -> None:
    if not event.cards:
        raise ValueError("a draw can only be folded with its cards")
    for card in event.cards:
        state.draw_pile.remove(card)
    player = state.players[event.seat]
    player.hand = in_order([*player.hand, *event.cards])
    player.called = False
    _make_safe(state, event.seat)
    if event.reason == "turn":
        state.drawn = event.cards[0]


def _make_safe(state: State, seat: int) -> None:
    if state.catchable == seat:
        state.catchable = None
