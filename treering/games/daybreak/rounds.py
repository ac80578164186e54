"""The course of a round: each phase runs on into the next, until a seat has something to decide."""

from treering.games.daybreak import climate
from treering.games.daybreak import events as happened
from treering.games.daybreak.effects import Events, Play, befall, deck, draw, exert, refill, turn_crises
from treering.games.daybreak.influences import cards_to_draw, growth
from treering.games.daybreak.names import COLOURS, LASTING_A_ROUND, TRACKS, CardId
from treering.games.daybreak.options import ChallengeDraw

_PERILS = frozenset(
    {happened.BoardChanged, happened.PlanetChanged, happened.DemandUnmet, happened.EmissionsSettled}
)


def watched(play: Play, events: Events) -> Events:
    """Pass `events` on, with the two rules that hold at every moment: defeat, and a new band's crises."""
    for event in events:
        yield event
        if type(event) in _PERILS:
            if reason := climate.defeat(play.box, play.state):
                yield happened.FateSealed(reason)
                return
            yield from _deal_crises(play)


def _deal_crises(play: Play) -> Events:
    box, state, _ = play
    due = box.seating.crises[climate.full_bands(box, state.planet["thermometer"])]
    if due > state.crises_dealt:
        yield happened.CrisesDealt(due - state.crises_dealt)


def set_challenges(play: Play) -> Events:
    box, _, chance = play
    wanted = box.options.challenges
    chosen: list[CardId] = []
    if isinstance(wanted, ChallengeDraw):
        for colour in COLOURS:
            if count := getattr(wanted, colour):
                drawn = chance.draw([c for c, card in box.challenges.items() if card.colour == colour], count)
                yield happened.ChallengesDrawn(drawn)
                chosen += drawn
    else:
        chosen += wanted
    for challenge in chosen:
        seats = tuple(range(box.seats))
        if box.challenges[challenge].affects == "one" and box.seats > 1:
            seats = (chance.pick(seats),)
            yield happened.LotDrawn(challenge, seats[0])
        yield happened.ChallengeSet(challenge, seats)


def global_phase(play: Play, chooser: int) -> Events:
    box, state, chance = play
    yield happened.RoundStarted(state.round + 1, chooser)
    yield from _deal_crises(play)
    yield from turn_crises(play, 1)
    while missing := box.pack.global_projects_offered - len(state.offer):
        yield from refill(play, "global_projects")
        yield happened.GlobalProjectsOffered(chance.draw(deck(box, state, "global_projects"), missing))


def local_phase(play: Play) -> Events:
    box, state, _ = play
    yield happened.PhaseBegan("local")
    for challenge, seats in state.challenges.items():
        influence = box.challenges[challenge].influence
        yield from exert(play, challenge, seats, influence.once * (state.round == 1) + influence.each_round)
    for project in state.complete:
        yield from exert(play, project, range(box.seats), box.global_projects[project].influence.each_round)
    for seat in range(box.seats):
        yield from draw(play, seat, cards_to_draw(box, state, seat))


def emissions_phase(play: Play) -> Events:
    box, state, _ = play
    yield happened.PhaseBegan("emissions")
    for seat, player in enumerate(state.players):
        if unmet := climate.unmet_demand(player):
            yield happened.DemandUnmet(seat, unmet)
    emitted, capacity = climate.emitted(state), climate.capacity(state)
    yield happened.EmissionsSettled(emitted, capacity, max(emitted - capacity, -state.planet["thermometer"]))
    if emitted - capacity <= climate.drawdown_at(box):
        yield happened.DrawdownReached()
    yield happened.PhaseBegan("crisis")
    yield from crisis_phase(play)


def crisis_phase(play: Play) -> Events:
    """Run the crisis phase from wherever it stands. It pauses while a seat has a question."""
    box, state, _ = play
    while not any(player.question for player in state.players):
        if state.rolls < climate.full_bands(box, state.planet["thermometer"]):
            yield from _roll(play)
        elif state.crises:
            yield from _resolve(play, next(iter(state.crises)))
        elif state.planet["face_down_crises"]:
            yield from turn_crises(play, 1)
        else:
            yield from _growth_phase(play)
            return


def _roll(play: Play) -> Events:
    box, state, chance = play
    name = chance.pick(TRACKS)
    track = box.pack.tracks[name]
    position = min(state.tracks[name] + 1, track.tipping_points[-1])
    yield happened.DieRolled(name, position)
    if position in track.tipping_points:
        yield happened.TippingPointReached(name)
        for seat in range(box.seats if track.for_each_seat else 1):
            yield from befall(play, seat, track.effects)


def _resolve(play: Play, crisis: CardId) -> Events:
    box, state, chance = play
    struck = climate.exposed(box, state, crisis)
    if box.crises[crisis].strikes and len(struck) > 1:
        struck = [chance.pick(struck)]
        yield happened.LotDrawn(crisis, struck[0])
    severity = tuple(
        climate.severity(box, state, crisis, seat) if seat in struck else 0 for seat in range(box.seats)
    )
    yield happened.CrisisResolved(crisis, severity)
    for seat in struck:
        if severity[seat]:
            yield from befall(play, seat, box.crises[crisis].effects, severity[seat])


def _growth_phase(play: Play) -> Events:
    box, state, _ = play
    yield happened.PhaseBegan("growth")
    if state.drawdown or state.round == box.pack.rounds:
        yield happened.FateSealed("drawdown" if state.drawdown else "time")
        return
    for seat, player in enumerate(state.players):
        for count in LASTING_A_ROUND:
            if player.board[count]:
                yield happened.BoardChanged(seat, count, -player.board[count])
    yield happened.DemandGrew(tuple(growth(box, state, seat) for seat in range(box.seats)))
    yield from global_phase(play, (state.chooser + 1) % box.seats)
