"""Which seats are to move, and every move open to each."""

from treering.games.daybreak.actions import kind_choices, seat_choices, usable_stacks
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
    Use,
)
from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.pack.effects import Request
from treering.games.daybreak.state import Player, State
from treering.games.daybreak.terms import CardId, Cards


def to_move(state: State) -> tuple[int, ...]:
    if state.ending:
        return ()
    if state.phase == "local":
        return tuple([seat for seat, player in enumerate(state.players) if not player.done])
    if state.offer:
        return (state.chooser,)
    return tuple([seat for seat, player in enumerate(state.players) if player.question])


def replaceable(content: Content, state: State) -> list[CardId | None]:
    return (
        [None]
        if len(state.global_projects) < content.pack.global_projects_in_play
        else [*state.global_projects]
    )


def accepted(content: Content, hand: Cards, asks: Request, under: Cards) -> Cards:
    """The cards of a hand that can go under a global project or a crisis."""
    if len(under) >= asks.places(content.seats):
        return ()
    if not asks.tags:
        return hand
    asked, projects = set(asks.tags), content.local_projects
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


def legal_moves(content: Content, state: State, seat: int) -> list[AnyMove]:
    if seat not in to_move(state):
        return []
    player = state.players[seat]
    if player.question:
        return [*answers(player)]
    if state.offer:
        return [Keep(project, old) for project in state.offer for old in replaceable(content, state)]

    moves: list[AnyMove] = [
        Use(stack, to, kind)
        for stack in usable_stacks(content, state, seat)
        for to in seat_choices(content, seat, player.stacks[stack][0])
        for kind in kind_choices(content, player, player.stacks[stack][0])
    ]
    if hand := player.hand:
        for card in hand:
            moves += content.placements[card]
        for project, under in state.global_projects.items():
            asks = content.global_projects[project].asks
            moves += [Contribute(card, project) for card in accepted(content, hand, asks, under)]
        for crisis, under in state.crises.items():
            moves += [
                Mitigate(card, crisis) for card in accepted(content, hand, content.crises[crisis].asks, under)
            ]
    moves.append(Done())
    return moves
