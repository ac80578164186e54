"""What each move of a turn leads to."""

from collections.abc import Iterator

from treering.games.chance import Chance
from treering.games.mariposas import events as e
from treering.games.mariposas import scoring
from treering.games.mariposas.decide import seasons
from treering.games.mariposas.legality import choices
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
    ANY_FLOWER,
    LAST_GENERATION,
    BoostCard,
    FlightsCard,
    ForageCard,
)
from treering.games.mariposas.state import WAITS_ON, State, Turn, Visit, in_supply


def decide(content: Content, state: State, turn: Turn, move: AnyMove, chance: Chance) -> Iterator[e.AnyEvent]:
    seat, player = turn.seat, state.players[turn.seat]
    hatching = None
    match move:
        case Fly():
            yield from _fly(content, state, turn, move, chance)
        case Play():
            yield card_played(content, seat, move)
        case Breed():
            yield from _breed(content, state, turn, move.flowers, chance)
            hatching = player.hatchings[-1]
        case DeclineBreeding():
            yield e.BreedingDeclined(seat)
        case Forage():
            forager = choices.landed(turn, player)
            yield e.FlowerForaged(seat, forager.id, move.space, content.board.flower[move.space])
        case TakeFlower():
            yield e.FlowerTaken(seat, move.flower, "choice")
        case Boost():
            card = content.bonuses[move.card]
            yield e.FlightBoosted(
                seat, card.id, move.flight, card.spaces if isinstance(card, BoostCard) else 0
            )
        case ChooseButterfly():
            yield e.ButterflyChosen(seat, move.butterfly)
        case Swap():
            yield e.PairShown(seat, move.card, move.count)
            yield from seasons.draw(state, seat, move.count, chance)
            yield e.CardsDiscarded(seat, (move.card,) * move.count)
        case EndTurn():
            yield from seasons.end_turn(content, state, seat, chance)
            return
        case Hatch():
            yield seasons.free_butterfly(content, state, seat, move.space)
            yield from seasons.hatch_free_butterflies(content, state, chance)
            return
    yield from scoring.score_immediate(content, state, seat, hatching)
    if choices.step_of(content, turn, player) is None:
        yield from seasons.end_turn(content, state, seat, chance)


def card_played(content: Content, seat: int, move: Play) -> e.CardPlayed:
    bonus = move.card in content.bonuses
    card = content.bonuses[move.card] if bonus else content.actions[move.acts_as or move.card]
    flights = (
        card.flights
        if isinstance(card, FlightsCard)
        else ()
        if isinstance(card, BoostCard)
        else (card.flight,)
    )
    return e.CardPlayed(seat, move.card, bonus, move.acts_as, flights, isinstance(card, ForageCard))


def _fly(content: Content, state: State, turn: Turn, move: Fly, chance: Chance) -> Iterator[e.AnyEvent]:
    board, seat = content.board, turn.seat
    butterfly = next(b for b in state.players[seat].butterflies if b.id == move.butterfly)
    distance = board.distances(butterfly.space)[move.to]
    flight = next(length for length in turn.flights if length >= distance)
    takes = Visit(butterfly.id, move.to) not in turn.visits
    flower = board.flower.get(move.to) if takes else None
    yield e.ButterflyFlew(seat, butterfly.id, butterfly.generation, butterfly.space, move.to, flight, flower)
    if takes and move.to in board.city:
        yield from _visit(content, state, seat, board.city[move.to], chance)


def _visit(content: Content, state: State, seat: int, city: str, chance: Chance) -> Iterator[e.AnyEvent]:
    first_visitor = city not in state.waystations
    if first_visitor:
        yield e.WaystationTurned(seat, city, chance.pick(state.face_down))
    token = state.waystations[city]
    if token == ANY_FLOWER:
        yield e.FlowersOffered(seat, 1)
    elif can_gain(content, state, seat, token):
        yield e.CardGained(seat, token, bonus=token in content.bonuses)
        if token in content.stages:
            yield from _complete_life_cycle(content, state, seat, token)
    if first_visitor:
        face = chance.pick(content.pack.die)
        yield e.DieRolled(seat, face)
        yield e.FlowersOffered(seat, 1) if face == ANY_FLOWER else e.FlowerTaken(seat, face, "die")


def can_gain(content: Content, state: State, seat: int, card: str) -> bool:
    """Whether the seat lacks this life cycle or bonus card, and the supply has one."""
    player = state.players[seat]
    return card not in player.life_cycle_cards + player.bonus_cards and in_supply(content, state, card) > 0


def _complete_life_cycle(content: Content, state: State, seat: int, gained: str) -> Iterator[e.AnyEvent]:
    cycle = content.cycle_of[gained]
    if all(card.id in state.players[seat].life_cycle_cards for card in cycle.cards):
        ability = content.abilities[state.abilities[content.pack.life_cycles.index(cycle)]]
        yield e.AbilityGained(seat, cycle.id, ability.id, ability.flights)
        if ability.flowers:
            yield e.FlowersOffered(seat, ability.flowers)


def _breed(
    content: Content, state: State, turn: Turn, paid: tuple[str, ...], chance: Chance
) -> Iterator[e.AnyEvent]:
    seat, player = turn.seat, state.players[turn.seat]
    parent = choices.landed(turn, player)
    if parent.generation == LAST_GENERATION:
        yield e.ButterflyDoubled(seat, parent.id, parent.space, paid)
        return
    generation, number = parent.generation + 1, seasons.next_butterfly(content, player)
    off_goal = player.on_goals[generation - 1] > 0
    yield e.ButterflyHatched(seat, number, generation, parent.space, paid, "goal" if off_goal else "supply")
    if off_goal and not any(other.on_goals[generation - 1] for other in state.players):
        yield seasons.reveal_goal(content, WAITS_ON[generation], chance)
