"""Why a move is refused."""

from collections import Counter

from treering.games.mariposas.grid import Space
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

_MOVES_BY_STEP: dict[Step, tuple[type[AnyMove], ...]] = {
    "card": (Play, Swap),
    "flight": (Fly, Boost, ChooseButterfly, EndTurn),
    "flower": (TakeFlower,),
    "forage": (Forage,),
    "breed": (Breed, DeclineBreeding),
    "hatch": (Hatch,),
}
_PROMPTS: dict[Step, str] = {
    "card": "play a card",
    "flight": "fly a butterfly or end your turn",
    "flower": "take a flower of your choice",
    "forage": "forage on a neighbouring space",
    "breed": "breed or decline to",
    "hatch": "choose where your free butterfly hatches",
}


def refusal(content: Content, state: State, seat: int, move: AnyMove) -> str | None:
    turn, player = state.turn, state.players[seat]
    if turn is None or turn.seat != seat or (step := choices.step_of(content, turn, player)) is None:
        return "it is not your turn"
    if isinstance(move, Breed) and step == "flight":
        return _no_breeding(content, turn, player)
    if not isinstance(move, _MOVES_BY_STEP[step]):
        return f"that move does not fit here: you are to {_PROMPTS[step]}"
    match move:
        case Swap():
            return _swap_refusal(state, turn, player, move)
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
            return _not_among(
                move.space, spaces, "forage on a neighbouring flower space not yet used this turn"
            )
        case Breed():
            return _payment_refusal(content, turn, player, move.flowers)
        case Hatch():
            return _not_among(
                move.space, [*player.hatch_sites], "hatch where one of your leaving butterflies stood"
            )
    return None


def _swap_refusal(state: State, turn: Turn, player: Player, move: Swap) -> str | None:
    if turn.swapped:
        return "you have already swapped this turn"
    if player.hand.count(move.card) < 2:
        return f"a swap needs two identical action cards; you do not hold two of {move.card}"
    if move.count > choices.drawable(state):
        return f"only as many cards are swapped as can be replaced, which is {choices.drawable(state)}"
    return None


def _play_refusal(content: Content, state: State, seat: int, move: Play) -> str | None:
    player = state.players[seat]
    if move.card not in player.hand + player.bonus_cards:
        return f"you do not hold {move.card}"
    if isinstance(content.bonuses.get(move.card), BoostCard):
        return f"{move.card} has no flights of its own: play a card, then boost one of its flights"
    models = choices.cards_to_act_as(content, state, seat, move.card)
    if models and move.acts_as not in models:
        return f"{move.card} must be played `as` one of {', '.join(models)}"
    if not models and move.acts_as is not None:
        return f"{move.card} cannot act as another card now; leave out `as`"
    return None


def _boost_refusal(content: Content, turn: Turn, player: Player, move: Boost) -> str | None:
    if move.card not in player.bonus_cards:
        return f"you hold no bonus card {move.card}"
    if not isinstance(content.bonuses[move.card], BoostCard):
        return f"{move.card} lengthens no flight: it is played in place of an action card"
    if move.card in turn.new_bonus_cards:
        return "a bonus card cannot be used on the turn in which it was gained"
    if move.flight not in turn.flights:
        return f"you have no flight of {move.flight} left, only {', '.join(map(str, turn.flights))}"
    return None


def _cannot_fly(content: Content, player: Player, number: int) -> str | None:
    butterfly = player.butterfly(number)
    if butterfly is None:
        return f"you have no butterfly {number} on the map"
    return None if choices.can_fly(content, butterfly) else "a butterfly that has come home stays there"


def _too_many_to_list(content: Content, turn: Turn, player: Player) -> bool:
    return len(choices.flights(content, turn, player)) > choices.MAX_FLIGHTS_LISTED


def _choice_refusal(content: Content, turn: Turn, player: Player) -> str | None:
    if turn.chosen is not None:
        return f"you have already chosen butterfly {turn.chosen}"
    return (
        None if _too_many_to_list(content, turn, player) else "there is no need to choose a butterfly: fly it"
    )


def _flight_refusal(content: Content, turn: Turn, player: Player, move: Fly) -> str | None:
    butterfly = next(butterfly for butterfly in player.butterflies if butterfly.id == move.butterfly)
    distance = content.board.distances(butterfly.space).get(move.to)
    if turn.chosen not in (None, butterfly.id):
        return f"you chose butterfly {turn.chosen} for this flight"
    if distance is None:
        return f"{move.to} is not a space on the map"
    if distance == 0:
        return f"that butterfly is already on {move.to}; a flight ends at least 1 space away"
    if distance > turn.flights[-1]:
        return f"{move.to} is {distance} spaces away; your longest flight is {turn.flights[-1]}"
    if move.to == content.board.home and butterfly.generation < LAST_GENERATION:
        return f"only generation {LAST_GENERATION} may return home"
    return "choose the butterfly first" if _too_many_to_list(content, turn, player) else None


def _no_breeding(content: Content, turn: Turn, player: Player) -> str:
    if turn.landed is None:
        return "a butterfly breeds just after it lands, once a landing"
    parent = choices.landed(turn, player)
    if parent.space not in content.board.milkweed:
        return f"there is no milkweed beside {parent.space}"
    if parent.doubled:
        return "that butterfly is already doubled"
    if not choices.is_fertile(player, parent):
        return f"you have no marker of generation {parent.generation + 1} left"
    return f"{_price(content, parent.generation)}; you have too few"


def _payment_refusal(content: Content, turn: Turn, player: Player, flowers: tuple[str, ...]) -> str | None:
    paid = Counter(flowers)
    for flower, count in paid.items():
        if reason := _unknown_flower(content, flower):
            return reason
        if count > player.flowers[flower]:
            return f"that pays {count} {flower}; you have {player.flowers[flower]}"
    generation = choices.landed(turn, player).generation
    plan = content.pack.generations[generation - 1]
    if len(flowers) == plan.any or (len(flowers) == plan.alike and len(paid) == 1):
        return None
    payment = " and ".join(f"{count} {flower}" for flower, count in paid.items())
    return f"{_price(content, generation)}; that pays {payment}"


def _price(content: Content, generation: int) -> str:
    plan = content.pack.generations[generation - 1]
    return f"a generation {generation} breeds for {plan.alike} flowers alike or any {plan.any}"


def _unknown_flower(content: Content, flower: str) -> str | None:
    return (
        None
        if flower in content.flowers
        else f"{flower} is not one of the flowers: {', '.join(content.flowers)}"
    )


def _not_among(space: Space, spaces: list[Space], rule: str) -> str | None:
    return None if space in spaces else f"you must {rule}: {', '.join(spaces)}"
