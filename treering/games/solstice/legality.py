"""Which moves are allowed: why one is refused, and the list of those that are not."""

from treering.games.solstice.cards import (
    CARDS,
    GOES_ON,
    SEASONS,
    STACKS_ON,
    SYMBOL,
    WILD,
    Card,
)
from treering.games.solstice.moves import AnyMove, Call, Catch, ChooseSeason, Draw, Keep, Play
from treering.games.solstice.options import Options
from treering.games.solstice.state import State


def fitting(state: State) -> frozenset[Card]:
    """The cards that could go on the discards now, whoever holds them."""
    if state.top is None or state.season is None:
        return frozenset()
    return STACKS_ON[state.top] if state.pending_draw else GOES_ON[state.top][state.season]


def refusal(state: State, seat: int, move: AnyMove, options: Options) -> str | None:
    if isinstance(move, Call | Catch) and options.auto_call:
        return "in this game every seat counts as having called, so nobody calls or catches"
    match move:
        case Call():
            return _call_refusal(state, seat)
        case Catch():
            return _catch_refusal(state, seat, move.target)
        case ChooseSeason():
            return "the season is only chosen when a deal opens on a rainbow" if state.season else None
        case _ if state.season is None:
            return "the deal opened on a rainbow: choose the season first"
        case Play():
            return _play_refusal(state, seat, move)
        case Draw():
            return _draw_refusal(state, seat)
        case Keep():
            return None if state.drawn else "you have drawn no card to keep: play a card or draw"


def _play_refusal(state: State, seat: int, move: Play) -> str | None:
    card = move.card
    if card not in state.players[seat].hand:
        return f"you do not hold {card}"
    if card in WILD and move.season is None:
        return f"a {card} names the season: add `season`, one of {', '.join(SEASONS)}"
    if card not in WILD and move.season is not None:
        return f"only a rainbow or a storm names the season: play {card} without `season`"
    if state.drawn and card != state.drawn:
        return f"after drawing you may play only the card that you drew, {state.drawn}, or keep it"
    return None if card in fitting(state) else _mismatch(state, card)


def _mismatch(state: State, card: Card) -> str:
    if state.pending_draw:
        answers = "a storm" if state.top == "storm" else "a shower or a storm"
        return f"you face a total of {state.pending_draw} cards: answer with {answers}, or draw them"
    if state.top is None or state.top in WILD:
        return f"{card} does not match the season that was named, {state.season}"
    return f"{card} matches neither the season, {state.season}, nor the top card's {SYMBOL[state.top]}"


def _draw_refusal(state: State, seat: int) -> str | None:
    if state.drawn:
        return "you have already drawn this turn: play that card if it fits, or keep it"
    if not (state.draw_pile or state.discards or fitting(state).isdisjoint(state.players[seat].hand)):
        return "there is nothing left to draw, and you hold a card that fits: you must play"
    return None


def _call_refusal(state: State, seat: int) -> str | None:
    player = state.players[seat]
    if player.called:
        return "you have already called, and the call stands until your hand grows"
    if state.catchable == seat or (state.turn == seat and len(player.hand) == 2):
        return None
    return "you may call only on your turn with exactly two cards, or while you can be caught"


def _catch_refusal(state: State, seat: int, target: int) -> str | None:
    if target == seat:
        return "you cannot catch yourself"
    if target >= len(state.players):
        return f"there is no seat {target} in this game"
    if state.catchable == target:
        return None
    player = state.players[target]
    if len(player.hand) != 1:
        return f"seat {target} is safe: it holds {len(player.hand)} cards"
    return f"seat {target} is safe: {'it has called' if player.called else 'the moment has passed'}"


# Listing moves is the inner loop of every search, so it hands out moves that were built once.
# The conformance suite holds it to `refusal`.
PLAYS: dict[Card, tuple[Play, ...]] = {
    card: tuple(Play(card, season) for season in SEASONS) if card in WILD else (Play(card),) for card in CARDS
}
DRAW, KEEP, CALL = Draw(), Keep(), Call()


def legal_moves(state: State, seat: int, options: Options) -> list[AnyMove]:
    moves = turn_moves(state, seat) if state.turn == seat else []
    if state.catchable is not None and state.catchable != seat:
        moves.append(Catch(state.catchable))
    if len(state.players[seat].hand) <= 2 and not options.auto_call and not _call_refusal(state, seat):
        moves.append(CALL)
    return moves


def turn_moves(state: State, seat: int) -> list[AnyMove]:
    """The moves of the seat on turn, without calling and catching."""
    if state.season is None:
        return [ChooseSeason(season) for season in SEASONS]
    fits = fitting(state)
    if state.drawn:
        return [*PLAYS[state.drawn], KEEP] if state.drawn in fits else [KEEP]
    moves: list[AnyMove] = []
    previous = None
    for card in state.players[seat].hand:
        if card in fits and card != previous:  # A hand is in order, so twins are neighbours.
            moves += PLAYS[card]
            previous = card
    if state.draw_pile or state.discards or not moves:
        moves.append(DRAW)
    return moves
