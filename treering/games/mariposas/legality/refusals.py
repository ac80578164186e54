"""Why a move is refused."""

from collections import Counter

from treering.games.mariposas.legality import choices
from treering.games.mariposas.legality.choices import Step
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
from treering.games.mariposas.pack.format import LAST_GENERATION, BoostCard
from treering.games.mariposas.state import Player, State, Turn
from treering.games.mariposas.words import refusals as why

_MOVES_BY_STEP: dict[Step, tuple[type[AnyMove], ...]] = {
    "card": (Play, Swap),
    "flight": (Fly, Boost, ChooseButterfly, EndTurn),
    "flower": (TakeFlower,),
    "forage": (Forage,),
    "breed": (Breed, DeclineBreeding),
    "hatch": (Hatch,),
}


def refusal(content: Content, state: State, seat: int, move: AnyMove) -> str | None:
    turn, player = state.turn, state.players[seat]
    if turn is None or turn.seat != seat or (step := choices.step_of(content, turn, player)) is None:
        return why.NOT_YOUR_TURN
    if isinstance(move, Breed) and step == "flight":
        return _no_breeding(content, turn, player)
    if not isinstance(move, _MOVES_BY_STEP[step]):
        return why.wrong_step(step)
    match move:
        case Swap():
            return _swap_refusal(content, state, turn, player, move)
        case Play():
            return _play_refusal(content, state, seat, move)
        case Boost():
            return _boost_refusal(content, turn, player, move)
        case ChooseButterfly():
            return _cannot_fly(content, player, move.butterfly) or _choice_refusal(content, turn, player)
        case Fly():
            return _cannot_fly(content, player, move.butterfly) or _flight_refusal(
                content, turn, player, move
            )
        case TakeFlower():
            return _unknown_flower(content, move.flower)
        case Forage():
            spaces = choices.forage_spaces(content, turn, choices.landed(turn, player))
            return None if move.space in spaces else why.cannot_forage_there(spaces)
        case Breed():
            return _payment_refusal(content, turn, player, move.flowers)
        case Hatch():
            return None if move.space in player.hatch_sites else why.cannot_hatch_there(player.hatch_sites)
    return None


def _swap_refusal(content: Content, state: State, turn: Turn, player: Player, move: Swap) -> str | None:
    if turn.swapped:
        return why.ALREADY_SWAPPED
    if player.hand.count(move.card) < 2:
        return why.no_pair(content, move.card)
    if move.count > choices.drawable(state):
        return why.too_few_to_draw(choices.drawable(state))
    return None


def _play_refusal(content: Content, state: State, seat: int, move: Play) -> str | None:
    player = state.players[seat]
    if move.card not in player.hand + player.bonus_cards:
        return why.not_held(content, move.card)
    if isinstance(content.bonuses.get(move.card), BoostCard):
        return why.only_boosts(content, move.card)
    models = choices.cards_to_act_as(content, state, seat, move.card)
    if models and move.acts_as not in models:
        return why.must_act_as(content, move.card, models)
    if not models and move.acts_as is not None:
        return why.cannot_act_as(content, move.card)
    return None


def _boost_refusal(content: Content, turn: Turn, player: Player, move: Boost) -> str | None:
    if move.card not in player.bonus_cards:
        return why.bonus_not_held(content, move.card)
    if not isinstance(content.bonuses[move.card], BoostCard):
        return why.not_a_boost(content, move.card)
    if move.card in turn.new_bonus_cards:
        return why.BONUS_TOO_NEW
    if move.flight not in turn.flights:
        return why.no_such_flight(move.flight, turn.flights)
    return None


def _cannot_fly(content: Content, player: Player, number: int) -> str | None:
    butterfly = player.butterfly(number)
    if butterfly is None:
        return why.no_such_butterfly(number)
    return None if choices.can_fly(content, butterfly) else why.STAYS_HOME


def _too_many_to_list(content: Content, turn: Turn, player: Player) -> bool:
    return len(choices.flights(content, turn, player)) > choices.MAX_FLIGHTS_LISTED


def _choice_refusal(content: Content, turn: Turn, player: Player) -> str | None:
    if turn.chosen is not None:
        return why.already_chosen(turn.chosen)
    return None if _too_many_to_list(content, turn, player) else why.NO_NEED_TO_CHOOSE


def _flight_refusal(content: Content, turn: Turn, player: Player, move: Fly) -> str | None:
    butterfly = next(butterfly for butterfly in player.butterflies if butterfly.id == move.butterfly)
    distance = content.board.distances(butterfly.space).get(move.to)
    if turn.chosen is not None and turn.chosen != butterfly.id:
        return why.another_chosen(turn.chosen)
    if distance is None:
        return why.off_the_map(move.to)
    if distance == 0:
        return why.already_there(content, move.to)
    if distance > turn.flights[-1]:
        return why.too_far(content, move.to, distance, turn.flights[-1])
    if move.to == content.board.home and butterfly.generation < LAST_GENERATION:
        return why.TOO_YOUNG_FOR_HOME
    return why.CHOOSE_FIRST if _too_many_to_list(content, turn, player) else None


def _no_breeding(content: Content, turn: Turn, player: Player) -> str:
    if turn.landed is None:
        return why.NOT_JUST_LANDED
    parent = choices.landed(turn, player)
    if parent.space not in content.board.milkweed:
        return why.no_milkweed(content, parent.space)
    if parent.doubled:
        return why.ALREADY_DOUBLED
    if not choices.is_fertile(player, parent):
        return why.no_marker(parent.generation + 1)
    return why.too_few_flowers(content, parent.generation)


def _payment_refusal(content: Content, turn: Turn, player: Player, flowers: tuple[str, ...]) -> str | None:
    paid = Counter(flowers)
    for flower, count in paid.items():
        if reason := _unknown_flower(content, flower):
            return reason
        if count > player.flowers[flower]:
            return why.flowers_not_held(content, flower, count, player.flowers[flower])
    generation = choices.landed(turn, player).generation
    plan = content.pack.generations[generation - 1]
    if len(flowers) == plan.any or (len(flowers) == plan.alike and len(paid) == 1):
        return None
    return why.wrong_payment(content, generation, flowers)


def _unknown_flower(content: Content, flower: str) -> str | None:
    return None if flower in content.flowers else why.no_such_flower(content, flower)
