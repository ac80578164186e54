"""What follows from each move of a seat."""

from treering.games.daybreak import events as happened
from treering.games.daybreak import rounds
from treering.games.daybreak.actions import at_limit, effects_at_hand, strength
from treering.games.daybreak.effects import Events, Play, apply, ask_for_cards, exert, hand_over
from treering.games.daybreak.events import Question
from treering.games.daybreak.influences import bonus_tags
from treering.games.daybreak.moves import (
    Answer,
    AnyMove,
    Contribute,
    Done,
    Keep,
    Lose,
    Mitigate,
    Start,
    Support,
    Use,
)
from treering.games.daybreak.vocabulary import GiveCards, RecoverCards


def follow(play: Play, seat: int, move: AnyMove) -> Events:
    state = play.state
    match move:
        case Start():
            yield happened.ProjectStarted(seat, move.stack, move.card)
        case Support():
            yield happened.ProjectSupported(seat, move.stack, move.card)
        case Use():
            yield from _recalling(play, _use(play, seat, move))
        case Contribute():
            yield from _recalling(play, _contribute(play, seat, move))
        case Mitigate():
            yield happened.CrisisMitigated(seat, move.card, move.crisis)
        case Done():
            yield happened.SeatFinished(seat)
            if all(player.done for player in state.players):
                yield from rounds.emissions_phase(play)
        case Keep():
            yield happened.GlobalProjectKept(seat, move.project, move.replacing)
            yield from rounds.local_phase(play)
        case _:
            yield from _recalling(play, _answer(play, seat, move))
            if state.phase == "crisis":
                yield from rounds.crisis_phase(play)


def _recalling(play: Play, events: Events) -> Events:
    """Let `events` happen, then ask again each finished seat that they gave a card or a new use."""
    box, state, _ = play
    finished = [
        (seat, len(player.hand), effects_at_hand(box, state, seat))
        for seat, player in enumerate(state.players)
        if player.done
    ]
    yield from events
    for seat, cards, effects in finished:
        if len(state.players[seat].hand) > cards or effects_at_hand(box, state, seat) - effects:
            yield happened.SeatRecalled(seat)


def _use(play: Play, seat: int, move: Use) -> Events:
    box, state, _ = play
    player = state.players[seat]
    card = player.stacks[move.stack][0]
    beyond_limit = at_limit(box, state, card)
    yield happened.ActionUsed(seat, move.stack, card, move.to, move.kind)
    if beyond_limit:
        yield happened.BoardChanged(seat, "extra_uses", -1)
    if cost := box.local_projects[card].action.cost:
        yield from ask_for_cards(state, seat, Question("pay", cost, move.stack, move.to, move.kind))
    if not player.question:
        yield from _act(play, seat, move)


def _act(play: Play, seat: int, use: Use) -> Events:
    """The effects of an action that has been paid for."""
    box, state, _ = play
    stack = state.players[seat].stacks[use.stack]
    tags = box.tags_of(stack, bonus_tags(box, state, seat))
    question = None
    for effect in box.local_projects[stack[0]].action.effects:
        if not (amount := strength(effect, tags)):
            continue
        if isinstance(effect, GiveCards):
            question = Question("give", amount, use.stack, use.to)
        elif isinstance(effect, RecoverCards):
            question = Question("recover", amount, use.stack)
        elif effect.who == "all":
            for each in range(box.seats):
                yield from apply(play, each, effect, amount)
        else:
            target = use.to if effect.who == "other" and use.to is not None else seat
            yield from apply(play, target, effect, amount, use.kind)
    if question:
        yield from ask_for_cards(state, seat, question)


def _answer(play: Play, seat: int, move: Answer) -> Events:
    player = play.state.players[seat]
    question = player.question
    if isinstance(move, Lose):
        yield happened.ResilienceLost(seat, move.resilience)
        while player.question and len(kinds := player.resilience_held()) == 1:
            yield happened.ResilienceLost(seat, kinds[0])
    elif question:
        yield hand_over(seat, question, move.card)
        if question.ask == "pay" and question.left == 1:
            yield from _act(play, seat, Use(question.stack, question.to, question.kind))


def _contribute(play: Play, seat: int, move: Contribute) -> Events:
    box, state, _ = play
    yield happened.CardContributed(seat, move.card, move.project)
    project = box.global_projects[move.project]
    if len(state.global_projects[move.project]) == project.asks.places(box.seats):
        yield happened.GlobalProjectCompleted(move.project)
        yield from exert(
            play, move.project, range(box.seats), project.influence.once + project.influence.each_round
        )
