"""The interpreter of the vocabulary: what each effect does, and the drawing and asking that it needs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from treering.games.chance import Chance
from treering.games.daybreak.box import Box
from treering.games.daybreak.events import (
    AnyEvent,
    BoardChanged,
    CardDiscarded,
    CardGiven,
    CardRecovered,
    CardsDrawn,
    CrisisTurned,
    DeckRefilled,
    InfluenceFelt,
    PlanetChanged,
    Question,
    SeatAsked,
)
from treering.games.daybreak.names import BoardCount, CardId, Deck, Kind, is_planetary
from treering.games.daybreak.state import State
from treering.games.daybreak.vocabulary import (
    AddCount,
    AnyEffect,
    Counting,
    DiscardCards,
    DrawCards,
    ReplaceCount,
    RevealCrises,
    is_loss,
)

Events = Iterator[AnyEvent]

MOST_FACE_DOWN = 24
"""Effects add no face-down crisis beyond this, so that no pack can make a crisis phase drag on."""


class Play(NamedTuple):
    """What deciding works with. `state` shows each event's effect as soon as it has been yielded."""

    box: Box
    state: State
    chance: Chance


def deck(box: Box, state: State, name: Deck) -> list[CardId]:
    out = set(state.out_of(name))
    return [card for card in box.decks[name] if card not in out]


def refill(play: Play, name: Deck) -> Events:
    """Refill a deck from its discards, if it is empty."""
    box, state, _ = play
    if state.discards[name] and len(state.out_of(name)) == len(box.decks[name]):
        yield DeckRefilled(name)


def draw(play: Play, seat: int, count: int) -> Events:
    while count:
        yield from refill(play, "local_projects")
        if not (pool := deck(play.box, play.state, "local_projects")):
            return
        cards = play.chance.draw(pool, count)
        yield CardsDrawn(seat, cards)
        count -= len(cards)


def turn_crises(play: Play, count: int) -> Events:
    for _ in range(min(count, play.state.planet["face_down_crises"])):
        yield from refill(play, "crises")
        if not (pool := deck(play.box, play.state, "crises")):
            return
        yield CrisisTurned(play.chance.pick(pool))


def apply(play: Play, seat: int, effect: AnyEffect, amount: int, kind: Kind | None = None) -> Events:
    """An effect that asks nothing, for one seat."""
    if isinstance(effect, Counting):
        yield from _count(play, seat, effect, amount, kind)
    elif isinstance(effect, DrawCards):
        yield from draw(play, seat, amount)
    elif isinstance(effect, RevealCrises):
        yield from turn_crises(play, amount)


def _count(play: Play, seat: int, effect: Counting, amount: int, kind: Kind | None) -> Events:
    what = kind if effect.what.startswith("any_") else effect.what
    if what is None:
        return
    if is_planetary(what):
        now = play.state.planet[what]
        if what == "face_down_crises" and isinstance(effect, AddCount):
            amount = min(amount, max(0, MOST_FACE_DOWN - now))
        if by := amount if isinstance(effect, AddCount) else -min(amount, now):
            yield PlanetChanged(what, by)
        return
    count = cast(BoardCount, what)
    if by := amount if isinstance(effect, AddCount) else -min(amount, play.state.players[seat].board[count]):
        yield BoardChanged(seat, count, by)
        if isinstance(effect, ReplaceCount):
            yield BoardChanged(seat, effect.substitute, -by)


def befall(play: Play, seat: int, effects: Sequence[AnyEffect], times: int = 1) -> Events:
    """The effects of anything but an action: a crisis, a tipping point or an influence."""
    for effect in effects:
        amount = effect.amount * times
        if isinstance(effect, DiscardCards):
            yield from ask_for_cards(play.state, seat, Question("discard", amount))
        elif is_loss(effect):
            yield from _ask_for_resilience(play.state, seat, amount)
        else:
            yield from apply(play, seat, effect, amount)


def exert(play: Play, card: CardId, seats: Sequence[int], effects: Sequence[AnyEffect]) -> Events:
    if effects:
        yield InfluenceFelt(card)
        for seat in seats:
            yield from befall(play, seat, effects)


def ask_for_cards(state: State, seat: int, question: Question) -> Events:
    """Ask the seat, unless all the cards that it could name must go."""
    player = state.players[seat]
    cards = player.stacks[question.stack][1:] if question.ask == "recover" else player.hand
    if question.left < len(cards):
        yield SeatAsked(seat, question)
    else:
        for card in cards:
            yield hand_over(seat, question, card)


def hand_over(seat: int, question: Question, card: CardId) -> AnyEvent:
    if question.ask == "recover":
        return CardRecovered(seat, question.stack, card)
    if question.ask == "give" and question.to is not None:
        return CardGiven(seat, card, question.to)
    return CardDiscarded(seat, card)


def _ask_for_resilience(state: State, seat: int, amount: int) -> Events:
    board, kinds = state.players[seat].board, state.players[seat].resilience_held()
    if len(kinds) > 1 and amount < sum(board[kind] for kind in kinds):
        yield SeatAsked(seat, Question("lose", amount))
    else:
        for kind in kinds:
            yield BoardChanged(seat, kind, -min(amount, board[kind]))
