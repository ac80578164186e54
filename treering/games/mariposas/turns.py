"""What each move of a turn leads to."""

from collections.abc import Iterator

from treering.games.chance import Chance
from treering.games.mariposas import choices, scoring, seasons
from treering.games.mariposas import events as e
from treering.games.mariposas.box import Box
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
from treering.games.mariposas.pack import ANY_FLOWER, LAST_GENERATION, BoostCard, FlightsCard, ForageCard
from treering.games.mariposas.state import WAITS_ON, State, Turn, Visit


def decide(box: Box, state: State, turn: Turn, move: AnyMove, chance: Chance) -> Iterator[e.AnyEvent]:
    seat, player = turn.seat, state.players[turn.seat]
    hatching = None
    match move:
        case Fly():
            yield from _fly(box, state, turn, move, chance)
        case Play():
            yield card_played(box, seat, move)
        case Breed():
            yield from _breed(box, state, turn, move.flowers, chance)
            hatching = player.hatchings[-1]
        case DeclineBreeding():
            yield e.BreedingDeclined(seat)
        case Forage():
            forager = choices.landed(turn, player)
            yield e.FlowerForaged(seat, forager.id, move.space, box.board.flower[move.space])
        case TakeFlower():
            yield e.FlowerTaken(seat, move.flower, "choice")
        case Boost():
            card = box.bonuses[move.card]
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
            yield from seasons.end_turn(box, state, seat, chance)
            return
        case Hatch():
            yield seasons.free_butterfly(box, state, seat, move.space)
            yield from seasons.hatch_and_go_on(box, state, chance)
            return
    yield from scoring.score_at_once(box, state, seat, hatching)
    if choices.step_of(box, turn, player) is None:
        yield from seasons.end_turn(box, state, seat, chance)


def card_played(box: Box, seat: int, move: Play) -> e.CardPlayed:
    bonus = move.card in box.bonuses
    card = box.bonuses[move.card] if bonus else box.actions[move.acts_as or move.card]
    flights = (
        card.flights
        if isinstance(card, FlightsCard)
        else ()
        if isinstance(card, BoostCard)
        else (card.flight,)
    )
    return e.CardPlayed(seat, move.card, bonus, move.acts_as, flights, isinstance(card, ForageCard))


def _fly(box: Box, state: State, turn: Turn, move: Fly, chance: Chance) -> Iterator[e.AnyEvent]:
    board, seat = box.board, turn.seat
    butterfly = next(b for b in state.players[seat].butterflies if b.id == move.butterfly)
    distance = board.distances(butterfly.space)[move.to]
    flight = next(length for length in turn.flights if length >= distance)
    takes = Visit(butterfly.id, move.to) not in turn.visits
    flower = board.flower.get(move.to) if takes else None
    yield e.ButterflyFlew(seat, butterfly.id, butterfly.generation, butterfly.space, move.to, flight, flower)
    if takes and move.to in board.city:
        yield from _visit(box, state, seat, board.city[move.to], chance)


def _visit(box: Box, state: State, seat: int, city: str, chance: Chance) -> Iterator[e.AnyEvent]:
    first_visitor = city not in state.waystations
    if first_visitor:
        yield e.WaystationTurned(seat, city, chance.pick(state.face_down))
    token = state.waystations[city]
    if token == ANY_FLOWER:
        yield e.FlowersOffered(seat, 1)
    elif can_gain(box, state, seat, token):
        yield e.CardGained(seat, token, bonus=token in box.bonuses)
        if token in box.stages:
            yield from _complete_life_cycle(box, state, seat, token)
    if first_visitor:
        face = chance.pick(box.pack.die)
        yield e.DieRolled(seat, face)
        yield e.FlowersOffered(seat, 1) if face == ANY_FLOWER else e.FlowerTaken(seat, face, "die")


def can_gain(box: Box, state: State, seat: int, card: str) -> bool:
    """Whether the seat lacks this life cycle or bonus card, and the supply has one."""
    player = state.players[seat]
    return card not in player.life_cycle_cards + player.bonus_cards and in_supply(box, state, card) > 0


def in_supply(box: Box, state: State, card: str) -> int:
    if card in box.stages:
        return box.cycle_of[card].copies - sum(card in player.life_cycle_cards for player in state.players)
    out = sum((player.bonus_cards + player.bonus_played).count(card) for player in state.players)
    return box.bonuses[card].copies - out


def _complete_life_cycle(box: Box, state: State, seat: int, gained: str) -> Iterator[e.AnyEvent]:
    cycle = box.cycle_of[gained]
    if all(card.id in state.players[seat].life_cycle_cards for card in cycle.cards):
        ability = box.abilities[state.abilities[box.pack.life_cycles.index(cycle)]]
        yield e.AbilityGained(seat, cycle.id, ability.id, ability.flights)
        if ability.flowers:
            yield e.FlowersOffered(seat, ability.flowers)


def _breed(box: Box, state: State, turn: Turn, paid: tuple[str, ...], chance: Chance) -> Iterator[e.AnyEvent]:
    seat, player = turn.seat, state.players[turn.seat]
    parent = choices.landed(turn, player)
    if parent.generation == LAST_GENERATION:
        yield e.ButterflyDoubled(seat, parent.id, parent.space, paid)
        return
    generation, number = parent.generation + 1, seasons.next_butterfly(box, player)
    off_goal = player.on_goals[generation - 1] > 0
    yield e.ButterflyHatched(seat, number, generation, parent.space, paid, "goal" if off_goal else "supply")
    if off_goal and not any(other.on_goals[generation - 1] for other in state.players):
        yield seasons.reveal_goal(box, WAITS_ON[generation], chance)
