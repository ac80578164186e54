"""The events that each effect of a card leads to, with the draws and questions that it needs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from treering.games.chance import Chance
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
from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.pack.effects import (
    AddCount,
    AnyEffect,
    CountEffect,
    DiscardCards,
    DrawCards,
    ReplaceCount,
    RevealCrises,
    is_loss,
)
from treering.games.daybreak.state import State
from treering.games.daybreak.terms import BoardCount, CardId, Deck, Kind, is_planetary

Events = Iterator[AnyEvent]

MAX_FACE_DOWN = 24
"""Effects add no face-down crisis beyond this, so that no pack can make a crisis phase drag on."""


class Context(NamedTuple):
    """The arguments of every step in deciding. `state` changes as soon as an event is yielded."""

    content: Content
    state: State
    chance: Chance


def deck(content: Content, state: State, name: Deck) -> list[CardId]:
    out = set(state.out_of(name))
    return [card for card in content.decks[name] if card not in out]


def refill(context: Context, name: Deck) -> Events:
    """Refill a deck from its discards, if it is empty."""
    content, state, _ = context
    if state.discards[name] and len(state.out_of(name)) == len(content.decks[name]):
        yield DeckRefilled(name)


def draw(context: Context, seat: int, count: int) -> Events:
    while count:
        yield from refill(context, "local_projects")
        if not (pool := deck(context.content, context.state, "local_projects")):
            return
        cards = context.chance.draw(pool, count)
        yield CardsDrawn(seat, cards)
        count -= len(cards)


def turn_crises(context: Context, count: int) -> Events:
    for _ in range(min(count, context.state.planet["face_down_crises"])):
        yield from refill(context, "crises")
        if not (pool := deck(context.content, context.state, "crises")):
            return
        yield CrisisTurned(context.chance.pick(pool))


def apply(context: Context, seat: int, effect: AnyEffect, amount: int, kind: Kind | None = None) -> Events:
    """Apply to one seat an effect that needs no choice from it."""
    if isinstance(effect, CountEffect):
        yield from _count(context, seat, effect, amount, kind)
    elif isinstance(effect, DrawCards):
        yield from draw(context, seat, amount)
    elif isinstance(effect, RevealCrises):
        yield from turn_crises(context, amount)


def _count(context: Context, seat: int, effect: CountEffect, amount: int, kind: Kind | None) -> Events:
    what = kind if effect.what.startswith("any_") else effect.what
    if what is None:
        return
    if is_planetary(what):
        now = context.state.planet[what]
        if what == "face_down_crises" and isinstance(effect, AddCount):
            amount = min(amount, max(0, MAX_FACE_DOWN - now))
        if by := amount if isinstance(effect, AddCount) else -min(amount, now):
            yield PlanetChanged(what, by)
        return
    count = cast(BoardCount, what)
    if (
        by := amount
        if isinstance(effect, AddCount)
        else -min(amount, context.state.players[seat].board[count])
    ):
        yield BoardChanged(seat, count, by)
        if isinstance(effect, ReplaceCount):
            yield BoardChanged(seat, effect.substitute, -by)


def apply_all(context: Context, seat: int, effects: Sequence[AnyEffect], times: int = 1) -> Events:
    """Apply the effects of a crisis, a tipping point or an influence to one seat."""
    for effect in effects:
        amount = effect.amount * times
        if isinstance(effect, DiscardCards):
            yield from ask_for_cards(context.state, seat, Question("discard", amount))
        elif is_loss(effect):
            yield from _ask_for_resilience(context.state, seat, amount)
        else:
            yield from apply(context, seat, effect, amount)


def apply_influence(
    context: Context, card: CardId, seats: Sequence[int], effects: Sequence[AnyEffect]
) -> Events:
    if effects:
        yield InfluenceFelt(card)
        for seat in seats:
            yield from apply_all(context, seat, effects)


def ask_for_cards(state: State, seat: int, question: Question) -> Events:
    """Ask the seat to choose cards or, if it has no more than are wanted, take them all."""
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
