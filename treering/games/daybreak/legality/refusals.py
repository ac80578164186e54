"""Why a move is refused."""

from treering.games.daybreak.actions import kind_choices, obstacle, seat_choices
from treering.games.daybreak.influences import bonus_tags
from treering.games.daybreak.legality.choices import accepted, answers, replaceable
from treering.games.daybreak.moves import (
    AnyMove,
    Contribute,
    Done,
    Keep,
    Mitigate,
    Start,
    Support,
    Use,
)
from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.pack.effects import Request
from treering.games.daybreak.state import Player, State
from treering.games.daybreak.terms import CardId, Cards

_PROMPTS = {
    "pay": "first `discard` a card from your hand, to pay for the action",
    "give": "first `give` a card from your hand",
    "recover": "first `recover` a card from under the top of the stack that you used",
    "discard": "first `discard` a card from your hand, which the crisis takes",
    "lose": "first choose a resilience that you have, to `lose` it",
}


def refusal(content: Content, state: State, seat: int, move: AnyMove) -> str | None:
    player = state.players[seat]
    if player.question:
        return None if move in answers(player) else _PROMPTS[player.question.ask]
    if state.phase == "global" and not isinstance(move, Keep):
        return "first `keep` one of the global projects on offer"
    match move:
        case Keep():
            return _keep_refusal(content, state, move)
        case Use():
            return _use_refusal(content, state, seat, move)
        case Start() | Support():
            return _not_in_hand(player, move.card)
        case Contribute():
            if move.project not in state.global_projects:
                return f"{move.project!r} is not a global project in play"
            asks, under = content.global_projects[move.project].asks, state.global_projects[move.project]
            return _not_in_hand(player, move.card) or _not_accepted(
                content, move.card, move.project, asks, under
            )
        case Mitigate():
            if move.crisis not in state.crises:
                return f"{move.crisis!r} is not a face-up crisis"
            asks, under = content.crises[move.crisis].asks, state.crises[move.crisis]
            return _not_in_hand(player, move.card) or _not_accepted(
                content, move.card, move.crisis, asks, under
            )
        case Done():
            return None
        case _:
            return "nothing asks that of you now"


def _keep_refusal(content: Content, state: State, move: Keep) -> str | None:
    if not state.offer:
        return "a global project is only chosen in the global phase"
    if move.project not in state.offer:
        return f"choose one of the global projects on offer: {', '.join(state.offer)}"
    if move.replacing in replaceable(content, state):
        return None
    if len(state.global_projects) < content.pack.global_projects_in_play:
        return "there is room for another global project, so none is replaced"
    return f"there is no room: name one of {', '.join(state.global_projects)} in `replacing`"


def _use_refusal(content: Content, state: State, seat: int, move: Use) -> str | None:
    player = state.players[seat]
    stack = player.stacks[move.stack]
    card, tags = stack[0], content.tags_of(stack, bonus_tags(content, state, seat))
    name, action = content.local_projects[card].name.en, content.local_projects[card].action
    match obstacle(content, state, player, card, tags):
        case "tags":
            tag, needed = next((t, n) for t, n in action.needs.items() if tags.get(t, 0) < n)
            return f"{name} needs {needed} of the tag {tag!r} in its stack, which has {tags.get(tag, 0)}"
        case "limit":
            return f"{name} has reached its limit of {action.limit} a round"
        case "cost":
            return f"{name} costs {action.cost} from your hand, which holds {len(player.hand)}"
        case "alone":
            return f"{name} helps another seat, and there is none"
    if move.to not in seat_choices(content, seat, card):
        return f"{name} needs another seat in `to`" if card in content.needs_seat else f"{name} takes no `to`"
    if move.kind not in (kinds := kind_choices(content, player, card)):
        choice = ", ".join(kind for kind in kinds if kind)
        return f"{name} needs a `kind`: one of {choice}" if choice else f"{name} takes no `kind` now"
    return None


def _not_in_hand(player: Player, card: CardId) -> str | None:
    return None if card in player.hand else f"{card!r} is not in your hand"


def _not_accepted(content: Content, card: CardId, host: CardId, asks: Request, under: Cards) -> str | None:
    name = content.cards[host].name.en
    if not asks.places(content.seats):
        return f"{name} takes no cards"
    if len(under) >= asks.places(content.seats):
        return f"the last place under {name} has been taken"
    if not accepted(content, (card,), asks, under):
        return f"{name} asks for a card with the tag {' or '.join(map(repr, asks.tags))}"
    return None
