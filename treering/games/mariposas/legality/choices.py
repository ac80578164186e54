"""Which decision a turn has come to, and every move that answers it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from treering.games.mariposas.grid import Space
from treering.games.mariposas.moves import (
    AnyMove,
    Boost,
    Breed,
    ChooseButterfly,
    DeclineBreeding,
    EndTurn,
    Fly,
    Forage,
    Hatch,
    Play,
    Swap,
    TakeFlower,
)
from treering.games.mariposas.pack.content import Content
from treering.games.mariposas.pack.format import (
    LAST_GENERATION,
    BoostCard,
    CopyCard,
    FlightsCard,
    ForageCard,
    GenerationPlan,
    RepeatCard,
)
from treering.games.mariposas.state import Butterfly, Player, State, Turn, Visit

Step = Literal["card", "flight", "flower", "forage", "breed", "hatch"]

MAX_FLIGHTS_LISTED = 400


def step_of(content: Content, turn: Turn, player: Player) -> Step | None:
    """What the seat decides next, or None if its turn has nothing left."""
    if turn.card is None:
        return "hatch" if player.hatch_sites else "card"
    if turn.flowers_owed:
        return "flower"
    if turn.landed is not None and (parent := player.butterfly(turn.landed)):
        if turn.foraging and forage_spaces(content, turn, parent):
            return "forage"
        if parent.space in content.board.milkweed and can_breed(content, player, parent):
            return "breed"
    if turn.flights and any(can_fly(content, butterfly) for butterfly in player.butterflies):
        return "flight"
    return None


def legal_moves(content: Content, state: State, seat: int) -> list[AnyMove]:
    turn, player = state.turn, state.players[seat]
    if turn is None or turn.seat != seat:
        return []
    match step_of(content, turn, player):
        case "flight":
            return [
                *_flights_or_butterflies(content, turn, player),
                *boosts(content, turn, player),
                EndTurn(),
            ]
        case "card":
            return [*plays(content, state, seat), *swaps(state, turn, player)]
        case "breed":
            plan = content.pack.generations[landed(turn, player).generation - 1]
            return [*_payments(tuple(player.flowers.items()), plan), DeclineBreeding()]
        case "forage":
            return [Forage(space) for space in forage_spaces(content, turn, landed(turn, player))]
        case "flower":
            return [TakeFlower(flower) for flower in content.flowers]
        case "hatch":
            return [Hatch(space) for space in player.hatch_sites]
        case None:
            return []


def landed(turn: Turn, player: Player) -> Butterfly:
    """The butterfly that has just landed, in the steps that follow a flight."""
    return next(butterfly for butterfly in player.butterflies if butterfly.id == turn.landed)


def plays(content: Content, state: State, seat: int) -> Iterator[Play]:
    player = state.players[seat]
    for card in dict.fromkeys(player.hand):
        yield from [Play(card, model) for model in cards_to_act_as(content, state, seat, card)] or [
            Play(card)
        ]
    yield from (Play(card) for card in player.bonus_cards if isinstance(content.bonuses[card], FlightsCard))


def cards_to_act_as(content: Content, state: State, seat: int, card: str) -> list[str]:
    """The cards that this one can act as."""
    match content.actions.get(card):
        case RepeatCard():
            played = set(state.players[seat].played)
        case CopyCard():
            played = {c for other, player in enumerate(state.players) if other != seat for c in player.played}
        case _:
            return []
    return [model for model in sorted(played) if isinstance(content.actions[model], FlightsCard | ForageCard)]


def swaps(state: State, turn: Turn, player: Player) -> list[Swap]:
    if turn.swapped:
        return []
    pairs = [card for card in dict.fromkeys(player.hand) if player.hand.count(card) > 1]
    return [Swap(card, count) for card in pairs for count in (1, 2) if count <= drawable(state)]


def drawable(state: State) -> int:
    return len(state.deck) + len(state.discards)


def boosts(content: Content, turn: Turn, player: Player) -> list[Boost]:
    return [
        Boost(card, flight)
        for card in player.bonus_cards
        if isinstance(content.bonuses[card], BoostCard) and card not in turn.new_bonus_cards
        for flight in dict.fromkeys(turn.flights)
    ]


def can_fly(content: Content, butterfly: Butterfly) -> bool:
    return butterfly.generation < LAST_GENERATION or butterfly.space != content.board.home


def flights(content: Content, turn: Turn, player: Player) -> list[Fly]:
    found: list[Fly] = []
    for b in player.butterflies:
        if can_fly(content, b) and turn.chosen in (None, b.id):
            found += content.flights(b.id, b.space, turn.flights[-1], b.generation == LAST_GENERATION)
    return found


def _flights_or_butterflies(
    content: Content, turn: Turn, player: Player
) -> list[Fly] | list[ChooseButterfly]:
    found = flights(content, turn, player)
    if len(found) <= MAX_FLIGHTS_LISTED:
        return found
    return [ChooseButterfly(number) for number in dict.fromkeys(flight.butterfly for flight in found)]


def forage_spaces(content: Content, turn: Turn, butterfly: Butterfly) -> list[Space]:
    return [
        space
        for space in content.board.neighbours[butterfly.space]
        if space in content.board.flower and Visit(butterfly.id, space) not in turn.visits
    ]


def is_fertile(player: Player, parent: Butterfly) -> bool:
    if parent.generation == LAST_GENERATION:
        return not parent.doubled
    return player.markers(parent.generation + 1) > 0


def can_breed(content: Content, player: Player, parent: Butterfly) -> bool:
    """Whether `parent` could breed if it landed beside milkweed."""
    plan, held = content.pack.generations[parent.generation - 1], player.flowers.values()
    return (max(held) >= plan.alike or sum(held) >= plan.any) and is_fertile(player, parent)


@lru_cache(maxsize=1024)
def _payments(held: tuple[tuple[str, int], ...], plan: GenerationPlan) -> tuple[Breed, ...]:
    alike = [(flower,) * plan.alike for flower, count in held if count >= plan.alike]
    return tuple(dict.fromkeys(map(Breed, [*alike, *_selections(held, plan.any)])))


def _selections(held: tuple[tuple[str, int], ...], size: int) -> Iterator[tuple[str, ...]]:
    if size == 0:
        yield ()
    elif held:
        flower, count = held[0]
        for taken in range(min(count, size), -1, -1):
            yield from ((flower,) * taken + rest for rest in _selections(held[1:], size - taken))
