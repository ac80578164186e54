"""How each event changes the state."""

from msgspec.structs import replace

from treering.games.daybreak import events as happened
from treering.games.daybreak.events import AnyEvent
from treering.games.daybreak.names import CardId, Cards
from treering.games.daybreak.state import Player, State


def fold(state: State, event: AnyEvent) -> None:
    # The commonest events come first, since a search folds millions.
    match event:
        case happened.BoardChanged():
            state.players[event.seat].board[event.what] += event.by
        case happened.ActionUsed():
            state.uses[event.card] = state.uses.get(event.card, 0) + 1
        case happened.CardDiscarded():
            _answer(_play(state, event.seat, event.card))
            state.discards["local_projects"] += (event.card,)
        case happened.SeatAsked():
            state.players[event.seat].question = event.question
        case happened.ProjectStarted():
            stacks = _play(state, event.seat, event.card).stacks
            stacks[event.stack] = (event.card, *stacks[event.stack])
        case happened.ProjectSupported():
            _play(state, event.seat, event.card).stacks[event.stack] += (event.card,)
        case happened.PlanetChanged():
            state.planet[event.what] += event.by
        case happened.CardsDrawn():
            state.players[event.seat].hand += event.cards
        case happened.SeatFinished():
            state.players[event.seat].done = True
        case happened.SeatRecalled():
            state.players[event.seat].done = False
        case happened.CardContributed():
            _play(state, event.seat, event.card)
            state.global_projects[event.project] += (event.card,)
        case happened.CrisisMitigated():
            _play(state, event.seat, event.card)
            state.crises[event.crisis] += (event.card,)
        case happened.CardGiven():
            _answer(_play(state, event.seat, event.card))
            state.players[event.to].hand += (event.card,)
        case happened.CardRecovered():
            player = state.players[event.seat]
            player.stacks[event.stack] = _without(player.stacks[event.stack], event.card)
            player.hand += (event.card,)
            _answer(player)
        case happened.ResilienceLost():
            state.players[event.seat].board[event.resilience] -= 1
            _answer(state.players[event.seat])
        case _:
            _fold_round(state, event)


def _fold_round(state: State, event: AnyEvent) -> None:
    match event:
        case happened.PhaseBegan():
            state.phase = event.phase
            for player in state.players:
                player.done = False
        case happened.CrisisTurned():
            state.planet["face_down_crises"] -= 1
            state.crises[event.crisis] = ()
        case happened.CrisisResolved():
            state.discards["local_projects"] += state.crises.pop(event.crisis)
            state.discards["crises"] += (event.crisis,)
        case happened.DieRolled():
            state.tracks[event.track] = event.position
            state.rolls += 1
        case happened.RoundStarted():
            state.round, state.phase, state.chooser = event.round, "global", event.chooser
            state.uses, state.crises_dealt, state.rolls = {}, 0, 0
        case happened.CrisesDealt():
            state.planet["face_down_crises"] += event.count
            state.crises_dealt += event.count
        case happened.GlobalProjectsOffered():
            state.offer += event.projects
        case happened.GlobalProjectKept():
            state.discards["global_projects"] += _without(state.offer, event.project)
            state.offer = ()
            if event.replaced is not None:
                state.discards["local_projects"] += state.global_projects.pop(event.replaced)
                state.discards["global_projects"] += (event.replaced,)
                state.complete = tuple(card for card in state.complete if card != event.replaced)
            state.global_projects[event.project] = ()
        case happened.GlobalProjectCompleted():
            complete = {*state.complete, event.project}
            state.complete = tuple(card for card in state.global_projects if card in complete)
        case happened.DemandUnmet():
            state.players[event.seat].board["communities_in_crisis"] += event.communities
        case happened.EmissionsSettled():
            state.planet["recent_emissions"] = 0
            state.planet["thermometer"] += event.thermometer
        case happened.DemandGrew():
            for player, growth in zip(state.players, event.growth, strict=True):
                player.board["demand"] += growth
        case happened.DeckRefilled():
            state.discards[event.deck] = ()
        case happened.ChallengeSet():
            state.challenges[event.challenge] = event.seats
        case happened.DrawdownReached():
            state.drawdown = True
        case happened.FateSealed():
            state.ending = event.reason


def _without(cards: Cards, card: CardId) -> Cards:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def _play(state: State, seat: int, card: CardId) -> Player:
    player = state.players[seat]
    player.hand = _without(player.hand, card)
    return player


def _answer(player: Player) -> None:
    if question := player.question:
        player.question = replace(question, left=question.left - 1) if question.left > 1 else None
