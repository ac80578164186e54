"""What follows from each move of a seat."""

from treering.games.daybreak import events as e
from treering.games.daybreak.actions import at_limit, strength, usable_effects
from treering.games.daybreak.decide import rounds
from treering.games.daybreak.decide.effects import (
    Context,
    Events,
    apply,
    apply_influence,
    ask_for_cards,
    hand_over,
)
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
from treering.games.daybreak.pack.effects import GiveCards, RecoverCards


def decide(context: Context, seat: int, move: AnyMove) -> Events:
    state = context.state
    match move:
        case Start():
            yield e.ProjectStarted(seat, move.stack, move.card)
        case Support():
            yield e.ProjectSupported(seat, move.stack, move.card)
        case Use():
            yield from _with_recalls(context, _use(context, seat, move))
        case Contribute():
            yield from _with_recalls(context, _contribute(context, seat, move))
        case Mitigate():
            yield e.CrisisMitigated(seat, move.card, move.crisis)
        case Done():
            yield e.SeatFinished(seat)
            if all(player.done for player in state.players):
                yield from rounds.emissions_phase(context)
        case Keep():
            yield e.GlobalProjectKept(seat, move.project, move.replacing)
            yield from rounds.local_phase(context)
        case _:
            yield from _with_recalls(context, _answer(context, seat, move))
            if state.phase == "crisis":
                yield from rounds.crisis_phase(context)


def _with_recalls(context: Context, events: Events) -> Events:
    """Yield `events`, then reopen the turn of each finished seat that gained a card or a usable action."""
    content, state, _ = context
    finished = [
        (seat, len(player.hand), usable_effects(content, state, seat))
        for seat, player in enumerate(state.players)
        if player.done
    ]
    yield from events
    for seat, cards, effects in finished:
        if len(state.players[seat].hand) > cards or usable_effects(content, state, seat) - effects:
            yield e.SeatRecalled(seat)


def _use(context: Context, seat: int, move: Use) -> Events:
    content, state, _ = context
    player = state.players[seat]
    card = player.stacks[move.stack][0]
    beyond_limit = at_limit(content, state, card)
    yield e.ActionUsed(seat, move.stack, card, move.to, move.kind)
    if beyond_limit:
        yield e.BoardChanged(seat, "extra_uses", -1)
    if cost := content.local_projects[card].action.cost:
        yield from ask_for_cards(state, seat, Question("pay", cost, move.stack, move.to, move.kind))
    if not player.question:
        yield from _act(context, seat, move)


def _act(context: Context, seat: int, use: Use) -> Events:
    """The effects of an action that has been paid for."""
    content, state, _ = context
    stack = state.players[seat].stacks[use.stack]
    tags = content.tags_of(stack, bonus_tags(content, state, seat))
    question = None
    for effect in content.local_projects[stack[0]].action.effects:
        if not (amount := strength(effect, tags)):
            continue
        if isinstance(effect, GiveCards):
            question = Question("give", amount, use.stack, use.to)
        elif isinstance(effect, RecoverCards):
            question = Question("recover", amount, use.stack)
        elif effect.who == "all":
            for each in range(content.seats):
                yield from apply(context, each, effect, amount)
        else:
            target = use.to if effect.who == "other" and use.to is not None else seat
            yield from apply(context, target, effect, amount, use.kind)
    if question:
        yield from ask_for_cards(state, seat, question)


def _answer(context: Context, seat: int, move: Answer) -> Events:
    player = context.state.players[seat]
    question = player.question
    if isinstance(move, Lose):
        yield e.ResilienceLost(seat, move.resilience)
        while player.question and len(kinds := player.resilience_held()) == 1:
            yield e.ResilienceLost(seat, kinds[0])
    elif question:
        yield hand_over(seat, question, move.card)
        if question.ask == "pay" and question.left == 1:
            yield from _act(context, seat, Use(question.stack, question.to, question.kind))


def _contribute(context: Context, seat: int, move: Contribute) -> Events:
    content, state, _ = context
    yield e.CardContributed(seat, move.card, move.project)
    project = content.global_projects[move.project]
    if len(state.global_projects[move.project]) == project.asks.places(content.seats):
        yield e.GlobalProjectCompleted(move.project)
        yield from apply_influence(
            context, move.project, range(content.seats), project.influence.once + project.influence.each_round
        )
