"""The events that each move and card leads to, and the deal."""

from collections.abc import Iterator

from treering.games.chance import Chance
from treering.games.solstice.cards import CAUGHT_DRAWS, HAND_SIZE, PENALTY, SEASON, SYMBOL, worth
from treering.games.solstice.events import (
    AnyEvent,
    CardKept,
    CardPlayed,
    CardsDrawn,
    CardTurned,
    DealEnded,
    DealStarted,
    DirectionChanged,
    DrawReason,
    PenaltyStacked,
    PileRefilled,
    SeasonChosen,
    SeatCaught,
    SolsticeCalled,
    TurnMissed,
    TurnPassed,
    TurnStarted,
)
from treering.games.solstice.moves import AnyMove, Call, Catch, ChooseSeason, Draw, Keep, Play
from treering.games.solstice.options import Options
from treering.games.solstice.state import State


def decide(
    state: State, seat: int, move: AnyMove, chance: Chance, options: Options, first_seat: int
) -> Iterator[AnyEvent]:
    match move:
        case Play():
            return _play_card(state, seat, move, chance, options, first_seat)
        case Draw():
            return _draw_on_turn(state, seat, chance)
        case Keep():
            return iter([CardKept(seat), TurnStarted(state.after(seat))])
        case Call():
            return iter([SolsticeCalled(seat)])
        case Catch():
            return _catch(state, seat, move.target, chance)
        case ChooseSeason():
            return iter([SeasonChosen(seat, move.season)])


def deal(state: State, chance: Chance, options: Options, first_seat: int) -> Iterator[AnyEvent]:
    opener = (first_seat + state.deal) % len(state.players)
    yield DealStarted(state.deal + 1, opener)
    for seat in range(len(state.players)):
        yield from _draw(state, seat, HAND_SIZE, "deal", chance)

    # A turned storm would go back for another card, which comes to the same as never turning one.
    card = chance.pick([card for card in state.draw_pile if card != "storm"])
    yield CardTurned(card)
    match SYMBOL[card]:
        case "sleep" | "shower":
            yield from _draw(state, opener, PENALTY[card], "penalty", chance)
            yield from _miss_turn(state, opener)
        case "whirlwind":
            yield DirectionChanged(-1)
            yield TurnStarted(state.after(opener))
        case _:
            yield TurnStarted(opener)


def _play_card(
    state: State, seat: int, move: Play, chance: Chance, options: Options, first_seat: int
) -> Iterator[AnyEvent]:
    player, card = state.players[seat], move.card
    season = move.season or SEASON[card]
    assert season, "a wild card is refused unless it names a season"
    forgot = len(player.hand) == 2 and not player.called and not options.auto_call
    yield CardPlayed(seat, card, season, forgot)

    following = state.after(seat)
    total = state.pending_draw + PENALTY[card]
    if not player.hand:
        yield from _draw(state, following, total, "penalty", chance)
        yield from _score(state, seat, chance, options, first_seat)
    elif total and options.stacking:
        yield PenaltyStacked(following, total)
        yield TurnStarted(following)
    elif total or SYMBOL[card] == "sleep":
        yield from _draw(state, following, total, "penalty", chance)
        yield from _miss_turn(state, following)
    elif SYMBOL[card] == "whirlwind":
        yield DirectionChanged(-1 if state.direction == 1 else 1)
        yield TurnStarted(seat if len(state.players) == 2 else state.after(seat))
    else:
        yield TurnStarted(following)


def _score(state: State, seat: int, chance: Chance, options: Options, first_seat: int) -> Iterator[AnyEvent]:
    hand_points = tuple(worth(player.hand) for player in state.players)
    yield DealEnded(seat, sum(hand_points), hand_points)
    if state.players[seat].score < options.target:
        yield from deal(state, chance, options, first_seat)


def _draw_on_turn(state: State, seat: int, chance: Chance) -> Iterator[AnyEvent]:
    if state.pending_draw:
        yield from _draw(state, seat, state.pending_draw, "penalty", chance)
        yield from _miss_turn(state, seat)
    elif state.draw_pile or state.discards:
        yield from _draw(state, seat, 1, "turn", chance)
    else:
        yield TurnPassed(seat)
        yield TurnStarted(state.after(seat))


def _catch(state: State, seat: int, target: int, chance: Chance) -> Iterator[AnyEvent]:
    yield SeatCaught(seat, target)
    yield from _draw(state, target, CAUGHT_DRAWS, "caught", chance)


def _draw(state: State, seat: int, count: int, reason: DrawReason, chance: Chance) -> Iterator[AnyEvent]:
    """Draw `count` cards, refilling the pile if it runs out, or as many as there are."""
    while count and (state.draw_pile or state.discards):
        if not state.draw_pile:
            yield PileRefilled(seat, len(state.discards))
        cards = chance.draw(state.draw_pile, count)
        yield CardsDrawn(seat, len(cards), cards, reason)
        count -= len(cards)


def _miss_turn(state: State, seat: int) -> tuple[AnyEvent, ...]:
    return TurnMissed(seat), TurnStarted(state.after(seat))
