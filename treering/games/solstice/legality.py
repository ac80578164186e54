"""Which moves are allowed: why one is refused, and the list of those that are not."""

from functools import partial
from typing import Any

from treering.games.refusals import Reason, seat_names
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
from treering.games.solstice.words import card_name, season_name

_SEASON_IS_SET = Reason(
    "the season is only chosen when a deal opens on a rainbow",
    fr="on ne choisit la saison que si la manche s’ouvre sur un Arc-en-ciel",
)
_NOTHING_TO_KEEP = Reason(
    "you have drawn no card to keep: play a card or draw",
    fr="vous n’avez pas pioché de carte à garder : jouez ou piochez",
)
_ALREADY_CALLED = Reason(
    "you have already called, and the call stands until your hand grows",
    fr="vous avez déjà crié, et cela vaut tant que vous ne piochez pas",
)
_NO_CALL_NOW = Reason(
    "you may call only on your turn with exactly two cards, or while you can be caught",
    fr="on ne crie qu’à son tour avec exactement deux cartes, ou tant qu’on peut être attrapé",
)


def fitting(state: State) -> frozenset[Card]:
    """The cards that could go on the discards now, whoever holds them."""
    if state.top is None or state.season is None:
        return frozenset()
    return STACKS_ON[state.top] if state.pending_draw else GOES_ON[state.top][state.season]


def refusal(state: State, seat: int, move: AnyMove, options: Options) -> str | None:
    if isinstance(move, Call | Catch) and options.auto_call:
        return Reason(
            "in this game every seat counts as having called, so nobody calls or catches",
            fr="dans cette partie, chacun est réputé avoir crié : on ne crie pas et on n’attrape personne",
        )
    match move:
        case Call():
            return _call_refusal(state, seat)
        case Catch():
            return _catch_refusal(state, seat, move.target)
        case ChooseSeason():
            return _SEASON_IS_SET if state.season else None
        case _ if state.season is None:
            return Reason(
                "the deal opened on a rainbow: choose the season first",
                fr="la manche s’ouvre sur un Arc-en-ciel : choisissez d’abord la saison",
            )
        case Play():
            return _play_refusal(state, seat, move)
        case Draw():
            return _draw_refusal(state, seat)
        case Keep():
            return None if state.drawn else _NOTHING_TO_KEEP


def _play_refusal(state: State, seat: int, move: Play) -> str | None:
    card = move.card
    if card not in state.players[seat].hand:
        return Reason(
            f"you do not hold {card}",
            en="you do not hold {card}",
            fr="vous n’avez pas la carte {card}",
            card=partial(card_name, card),
        )
    if card in WILD and move.season is None:
        return Reason(
            f"a {card} names the season: add `season`, one of {', '.join(SEASONS)}",
            en="name a season to play {card}",
            fr="choisissez une saison pour jouer {card}",
            card=partial(card_name, card),
        )
    if card not in WILD and move.season is not None:
        return Reason(
            f"only a rainbow or a storm names the season: play {card} without `season`",
            en="{card} does not let you name the season",
            fr="la carte {card} ne permet pas de choisir la saison",
            card=partial(card_name, card),
        )
    if state.drawn and card != state.drawn:
        return Reason(
            f"after drawing you may play only the card that you drew, {state.drawn}, or keep it",
            en="after drawing you may only play or keep the card that you drew, {card}",
            fr="après avoir pioché, vous ne pouvez que jouer ou garder la carte piochée, {card}",
            card=partial(card_name, state.drawn),
        )
    return None if card in fitting(state) else _mismatch(state, card)


def _mismatch(state: State, card: Card) -> str:
    if state.pending_draw:
        answers = "a storm" if state.top == "storm" else "a shower or a storm"
        french = "une Tempête" if state.top == "storm" else "une Averse ou une Tempête"
        return Reason(
            f"you face a total of {state.pending_draw} cards: answer with {answers}, or draw them",
            fr=f"vous devez piocher {state.pending_draw} cartes, ou surenchérir avec {french}",
        )
    assert state.season, "no card is played before the season is chosen"
    names: dict[str, Any] = {"card": partial(card_name, card), "season": partial(season_name, state.season)}
    if state.top is None or state.top in WILD:
        return Reason(
            f"{card} does not match the season that was named, {state.season}",
            en="{card} does not match the season that was named, {season}",
            fr="la carte {card} n’est pas de la saison choisie, {season}",
            **names,
        )
    return Reason(
        f"{card} matches neither the season, {state.season}, nor the top card's {SYMBOL[state.top]}",
        en="{card} matches neither the season, {season}, nor the top card, {top}",
        fr="la carte {card} ne suit ni la saison, {season}, ni la carte du dessus, {top}",
        top=partial(card_name, state.top),
        **names,
    )


def _draw_refusal(state: State, seat: int) -> str | None:
    if state.drawn:
        return Reason(
            "you have already drawn this turn: play that card if it fits, or keep it",
            fr="vous avez déjà pioché : jouez cette carte si elle convient, ou gardez-la",
        )
    if not (state.draw_pile or state.discards or fitting(state).isdisjoint(state.players[seat].hand)):
        return Reason(
            "there is nothing left to draw, and you hold a card that fits: you must play",
            fr="il n’y a plus rien à piocher, et une de vos cartes convient : vous devez jouer",
        )
    return None


def _call_refusal(state: State, seat: int) -> str | None:
    player = state.players[seat]
    if player.called:
        return _ALREADY_CALLED
    if state.catchable == seat or (state.turn == seat and len(player.hand) == 2):
        return None
    return _NO_CALL_NOW


def _catch_refusal(state: State, seat: int, target: int) -> str | None:
    if target == seat:
        return Reason("you cannot catch yourself", fr="vous ne pouvez pas vous attraper vous-même")
    if target >= len(state.players):
        return Reason(
            f"there is no seat {target} in this game",
            en="there is no such seat",
            fr="cette place n’existe pas",
        )
    if state.catchable == target:
        return None
    player, who = state.players[target], seat_names(target)
    if len(player.hand) != 1:
        return Reason(
            f"seat {target} is safe: it holds {len(player.hand)} cards",
            en="{who} holds {cards} cards, and cannot be caught",
            fr="{who} a {cards} cartes, et ne risque rien",
            who=who,
            cards=len(player.hand),
        )
    if player.called:
        return Reason(
            f"seat {target} is safe: it has called",
            en="{who} has called, and cannot be caught",
            fr="{who} a crié, et ne risque rien",
            who=who,
        )
    return Reason(
        f"seat {target} is safe: the moment has passed",
        en="it is too late to catch {who}",
        fr="il est trop tard pour attraper {who}",
        who=who,
    )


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
