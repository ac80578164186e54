"""Which moves are allowed: why one is refused, and the list of those that are not."""

from treering.games.daybreak.actions import kinds_to_name, obstacle, seats_to_name, usable_stacks
from treering.games.daybreak.box import Box
from treering.games.daybreak.influences import bonus_tags
from treering.games.daybreak.moves import (
    Answer,
    AnyMove,
    Contribute,
    Discard,
    Done,
    Give,
    Keep,
    Lose,
    Mitigate,
    Recover,
    Start,
    Support,
    Use,
)
from treering.games.daybreak.names import CardId, Cards
from treering.games.daybreak.state import Player, State
from treering.games.daybreak.vocabulary import Request

_QUESTIONS = {
    "pay": "first `discard` a card from your hand, to pay for the action",
    "give": "first `give` a card from your hand",
    "recover": "first `recover` a card from under the top of the stack that you used",
    "discard": "first `discard` a card from your hand, which the crisis takes",
    "lose": "first choose a resilience that you have, to `lose` it",
}


def to_move(state: State) -> tuple[int, ...]:
    if state.ending:
        return ()
    if state.phase == "local":
        return tuple([seat for seat, player in enumerate(state.players) if not player.done])
    if state.offer:
        return (state.chooser,)
    return tuple([seat for seat, player in enumerate(state.players) if player.question])


def refusal(box: Box, state: State, seat: int, move: AnyMove) -> str | None:
    player = state.players[seat]
    if player.question:
        return None if move in answers(player) else _QUESTIONS[player.question.ask]
    if state.phase == "global" and not isinstance(move, Keep):
        return "first `keep` one of the global projects on offer"
    match move:
        case Keep():
            return _keep_refusal(box, state, move)
        case Use():
            return _use_refusal(box, state, seat, move)
        case Start() | Support():
            return _not_in_hand(player, move.card)
        case Contribute():
            if move.project not in state.global_projects:
                return f"{move.project!r} is not a global project in play"
            asks, under = box.global_projects[move.project].asks, state.global_projects[move.project]
            return _not_in_hand(player, move.card) or _unwanted(box, move.card, move.project, asks, under)
        case Mitigate():
            if move.crisis not in state.crises:
                return f"{move.crisis!r} is not a face-up crisis"
            asks, under = box.crises[move.crisis].asks, state.crises[move.crisis]
            return _not_in_hand(player, move.card) or _unwanted(box, move.card, move.crisis, asks, under)
        case Done():
            return None
        case _:
            return "nothing asks that of you now"


def _keep_refusal(box: Box, state: State, move: Keep) -> str | None:
    if not state.offer:
        return "a global project is only chosen in the global phase"
    if move.project not in state.offer:
        return f"choose one of the global projects on offer: {', '.join(state.offer)}"
    if move.replacing in _replaceable(box, state):
        return None
    if len(state.global_projects) < box.pack.global_projects_in_play:
        return "there is room for another global project, so none is replaced"
    return f"there is no room: name one of {', '.join(state.global_projects)} in `replacing`"


def _replaceable(box: Box, state: State) -> list[CardId | None]:
    return (
        [None] if len(state.global_projects) < box.pack.global_projects_in_play else [*state.global_projects]
    )


def _use_refusal(box: Box, state: State, seat: int, move: Use) -> str | None:
    player = state.players[seat]
    stack = player.stacks[move.stack]
    card, tags = stack[0], box.tags_of(stack, bonus_tags(box, state, seat))
    name, action = box.local_projects[card].name.en, box.local_projects[card].action
    match obstacle(box, state, player, card, tags):
        case "tags":
            tag, needed = next((t, n) for t, n in action.needs.items() if tags.get(t, 0) < n)
            return f"{name} needs {needed} of the tag {tag!r} in its stack, which has {tags.get(tag, 0)}"
        case "limit":
            return f"{name} has reached its limit of {action.limit} a round"
        case "cost":
            return f"{name} costs {action.cost} from your hand, which holds {len(player.hand)}"
        case "alone":
            return f"{name} helps another seat, and there is none"
    if move.to not in seats_to_name(box, seat, card):
        return f"{name} needs another seat in `to`" if card in box.helping else f"{name} takes no `to`"
    if move.kind not in (kinds := kinds_to_name(box, player, card)):
        choice = ", ".join(kind for kind in kinds if kind)
        return f"{name} needs a `kind`: one of {choice}" if choice else f"{name} takes no `kind` now"
    return None


def _not_in_hand(player: Player, card: CardId) -> str | None:
    return None if card in player.hand else f"{card!r} is not in your hand"


def _unwanted(box: Box, card: CardId, host: CardId, asks: Request, under: Cards) -> str | None:
    name = box.cards[host].name.en
    if not asks.places(box.seats):
        return f"{name} takes no cards"
    if len(under) >= asks.places(box.seats):
        return f"the last place under {name} has been taken"
    if not wanted(box, (card,), asks, under):
        return f"{name} asks for a card with the tag {' or '.join(map(repr, asks.tags))}"
    return None


def wanted(box: Box, hand: Cards, asks: Request, under: Cards) -> Cards:
    """The cards of a hand that can go under a global project or a crisis."""
    if len(under) >= asks.places(box.seats):
        return ()
    if not asks.tags:
        return hand
    asked, projects = set(asks.tags), box.local_projects
    return tuple([card for card in hand if not asked.isdisjoint(projects[card].tags)])


def answers(player: Player) -> list[Answer]:
    """The moves that answer a seat's question."""
    question = player.question
    if question is None:
        return []
    match question.ask:
        case "pay" | "discard":
            return [Discard(card) for card in player.hand]
        case "give":
            return [Give(card) for card in player.hand]
        case "recover":
            return [Recover(card) for card in player.stacks[question.stack][1:]]
        case "lose":
            return [Lose(kind) for kind in player.resilience_held()]


def legal_moves(box: Box, state: State, seat: int) -> list[AnyMove]:
    if seat not in to_move(state):
        return []
    player = state.players[seat]
    if player.question:
        return [*answers(player)]
    if state.offer:
        return [Keep(project, old) for project in state.offer for old in _replaceable(box, state)]

    moves: list[AnyMove] = [
        Use(stack, to, kind)
        for stack in usable_stacks(box, state, seat)
        for to in seats_to_name(box, seat, player.stacks[stack][0])
        for kind in kinds_to_name(box, player, player.stacks[stack][0])
    ]
    if hand := player.hand:
        for card in hand:
            moves += box.placements[card]
        for project, under in state.global_projects.items():
            asks = box.global_projects[project].asks
            moves += [Contribute(card, project) for card in wanted(box, hand, asks, under)]
        for crisis, under in state.crises.items():
            moves += [Mitigate(card, crisis) for card in wanted(box, hand, box.crises[crisis].asks, under)]
    moves.append(Done())
    return moves
