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
from treering.games.daybreak.words import refusals as why


def refusal(content: Content, state: State, seat: int, move: AnyMove) -> str | None:
    player = state.players[seat]
    if player.question:
        return None if move in answers(player) else why.ANSWER_FIRST[player.question.ask]
    if state.phase == "global" and not isinstance(move, Keep):
        return why.KEEP_FIRST
    match move:
        case Keep():
            return _keep_refusal(content, state, move)
        case Use():
            return _use_refusal(content, state, seat, move)
        case Start() | Support():
            return _not_in_hand(content, player, move.card)
        case Contribute():
            if move.project not in state.global_projects:
                return why.not_in_play(content, move.project)
            asks, under = content.global_projects[move.project].asks, state.global_projects[move.project]
            return _not_in_hand(content, player, move.card) or _not_accepted(
                content, move.card, move.project, asks, under
            )
        case Mitigate():
            if move.crisis not in state.crises:
                return why.not_face_up(content, move.crisis)
            asks, under = content.crises[move.crisis].asks, state.crises[move.crisis]
            return _not_in_hand(content, player, move.card) or _not_accepted(
                content, move.card, move.crisis, asks, under
            )
        case Done():
            return None
        case _:
            return why.NOT_ASKED


def _keep_refusal(content: Content, state: State, move: Keep) -> str | None:
    if not state.offer:
        return why.NO_OFFER
    if move.project not in state.offer:
        return why.not_on_offer(content, state.offer)
    if move.replacing in replaceable(content, state):
        return None
    if len(state.global_projects) < content.pack.global_projects_in_play:
        return why.NOTHING_TO_REPLACE
    return why.must_replace(content, [*state.global_projects])


def _use_refusal(content: Content, state: State, seat: int, move: Use) -> str | None:
    player = state.players[seat]
    stack = player.stacks[move.stack]
    card, tags = stack[0], content.tags_of(stack, bonus_tags(content, state, seat))
    action = content.local_projects[card].action
    match obstacle(content, state, player, card, tags):
        case "tags":
            tag, needed = next((t, n) for t, n in action.needs.items() if tags.get(t, 0) < n)
            return why.too_few_tags(content, card, tag, needed, tags.get(tag, 0))
        case "limit":
            return why.at_its_limit(content, card, action.limit)
        case "cost":
            return why.too_costly(content, card, action.cost, len(player.hand))
        case "alone":
            return why.nobody_to_help(content, card)
    if move.to not in seat_choices(content, seat, card):
        return why.wrong_seat(content, card)
    if move.kind not in (kinds := kind_choices(content, player, card)):
        return why.wrong_kind(content, card, [kind for kind in kinds if kind])
    return None


def _not_in_hand(content: Content, player: Player, card: CardId) -> str | None:
    return None if card in player.hand else why.not_in_hand(content, card)


def _not_accepted(content: Content, card: CardId, host: CardId, asks: Request, under: Cards) -> str | None:
    if not asks.places(content.seats):
        return why.takes_no_cards(content, host)
    if len(under) >= asks.places(content.seats):
        return why.no_place_left(content, host)
    if not accepted(content, (card,), asks, under):
        return why.wrong_tag(content, host, asks.tags)
    return None
