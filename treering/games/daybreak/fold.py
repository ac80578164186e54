"""How each event changes the state."""

from msgspec.structs import replace

from treering.games.daybreak import events as e
from treering.games.daybreak.events import AnyEvent
from treering.games.daybreak.state import Player, State
from treering.games.daybreak.terms import CardId, Cards


def fold(state: State, event: AnyEvent) -> None:
    # The commonest events come first, since a search folds millions.
    match event:
        case e.BoardChanged():
            state.players[event.seat].board[event.what] += event.by
        case e.ActionUsed():
            state.uses[event.card] = state.uses.get(event.card, 0) + 1
        case e.CardDiscarded():
            _count_answer(_take_from_hand(state, event.seat, event.card))
            state.discards["local_projects"] += (event.card,)
        case e.SeatAsked():
            state.players[event.seat].question = event.question
        case e.ProjectStarted():
            stacks = _take_from_hand(state, event.seat, event.card).stacks
            stacks[event.stack] = (event.card, *stacks[event.stack])
        case e.ProjectSupported():
            _take_from_hand(state, event.seat, event.card).stacks[event.stack] += (event.card,)
        case e.PlanetChanged():
            state.planet[event.what] += event.by
        case e.CardsDrawn():
            state.players[event.seat].hand += event.cards
        case e.SeatFinished():
            state.players[event.seat].done = True
        case e.SeatRecalled():
            state.players[event.seat].done = False
        case e.CardContributed():
            _take_from_hand(state, event.seat, event.card)
            state.global_projects[event.project] += (event.card,)
        case e.CrisisMitigated():
            _take_from_hand(state, event.seat, event.card)
            state.crises[event.crisis] += (event.card,)
        case e.CardGiven():
            _count_answer(_take_from_hand(state, event.seat, event.card))
            state.players[event.to].hand += (event.card,)
        case e.CardRecovered():
            player = state.players[event.seat]
            player.stacks[event.stack] = _without(player.stacks[event.stack], event.card)
            player.hand += (event.card,)
            _count_answer(player)
        case e.ResilienceLost():
            state.players[event.seat].board[event.resilience] -= 1
            _count_answer(state.players[event.seat])
        case _:
            _fold_round(state, event)


def _fold_round(state: State, event: AnyEvent) -> None:
    match event:
        case e.PhaseBegan():
            state.phase = event.phase
            for player in state.players:
                player.done = False
        case e.CrisisTurned():
            state.planet["face_down_crises"] -= 1
            state.crises[event.crisis] = ()
        case e.CrisisResolved():
            state.discards["local_projects"] += state.crises.pop(event.crisis)
            state.discards["crises"] += (event.crisis,)
        case e.DieRolled():
            state.tracks[event.track] = event.position
            state.rolls += 1
        case e.RoundStarted():
            state.round, state.phase, state.chooser = event.round, "global", event.chooser
            state.uses, state.crises_dealt, state.rolls = {}, 0, 0
        case e.CrisesDealt():
            state.planet["face_down_crises"] += event.count
            state.crises_dealt += event.count
        case e.GlobalProjectsOffered():
            state.offer += event.projects
        case e.GlobalProjectKept():
            state.discards["global_projects"] += _without(state.offer, event.project)
            state.offer = ()
            if event.replaced is not None:
                state.discards["local_projects"] += state.global_projects.pop(event.replaced)
                state.discards["global_projects"] += (event.replaced,)
                state.complete = tuple(card for card in state.complete if card != event.replaced)
            state.global_projects[event.project] = ()
        case e.GlobalProjectCompleted():
            complete = {*state.complete, event.project}
            state.complete = tuple(card for card in state.global_projects if card in complete)
        case e.DemandUnmet():
            state.players[event.seat].board["communities_in_crisis"] += event.communities
        case e.EmissionsSettled():
            state.planet["recent_emissions"] = 0
            state.planet["thermometer"] += event.thermometer
        case e.DemandGrew():
            for player, growth in zip(state.players, event.growth, strict=True):
                player.board["demand"] += growth
        case e.DeckRefilled():
            state.discards[event.deck] = ()
        case e.ChallengeSet():
            state.challenges[event.challenge] = event.seats
        case e.DrawdownReached():
            state.drawdown = True
        case e.FateSealed():
            state.ending = event.reason


def _without(cards: Cards, card: CardId) -> Cards:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def _take_from_hand(state: State, seat: int, card: CardId) -> Player:
    player = state.players[seat]
    player.hand = _without(player.hand, card)
    return player


def _count_answer(player: Player) -> None:
    if question := player.question:
        player.question = replace(question, left=question.left - 1) if question.left > 1 else None
