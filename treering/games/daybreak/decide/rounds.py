"""The course of a round: each phase runs on into the next, until a seat has something to decide."""

from treering.games.daybreak import climate
from treering.games.daybreak import events as e
from treering.games.daybreak.decide.effects import (
    Context,
    Events,
    apply_all,
    apply_influence,
    deck,
    draw,
    refill,
    turn_crises,
)
from treering.games.daybreak.influences import cards_to_draw, growth
from treering.games.daybreak.options import ChallengeDraw
from treering.games.daybreak.terms import COLOURS, RESET_EACH_ROUND, TRACKS, CardId

_TRIGGERS = frozenset({e.BoardChanged, e.PlanetChanged, e.DemandUnmet, e.EmissionsSettled})


def with_triggers(context: Context, events: Events) -> Events:
    """Yield `events`, checking after each for defeat, and for the crises that a hotter planet brings."""
    for event in events:
        yield event
        if type(event) in _TRIGGERS:
            if reason := climate.defeat(context.content, context.state):
                yield e.FateSealed(reason)
                return
            yield from _deal_crises(context)


def _deal_crises(context: Context) -> Events:
    content, state, _ = context
    due = content.seating.crises[climate.full_bands(content, state.planet["thermometer"])]
    if due > state.crises_dealt:
        yield e.CrisesDealt(due - state.crises_dealt)


def set_challenges(context: Context) -> Events:
    content, _, chance = context
    wanted = content.options.challenges
    chosen: list[CardId] = []
    if isinstance(wanted, ChallengeDraw):
        for colour in COLOURS:
            if count := getattr(wanted, colour):
                drawn = chance.draw(
                    [c for c, card in content.challenges.items() if card.colour == colour], count
                )
                yield e.ChallengesDrawn(drawn)
                chosen += drawn
    else:
        chosen += wanted
    for challenge in chosen:
        seats = tuple(range(content.seats))
        if content.challenges[challenge].affects == "one" and content.seats > 1:
            seats = (chance.pick(seats),)
            yield e.LotDrawn(challenge, seats[0])
        yield e.ChallengeSet(challenge, seats)


def global_phase(context: Context, chooser: int) -> Events:
    content, state, chance = context
    yield e.RoundStarted(state.round + 1, chooser)
    yield from _deal_crises(context)
    yield from turn_crises(context, 1)
    while missing := content.pack.global_projects_offered - len(state.offer):
        yield from refill(context, "global_projects")
        yield e.GlobalProjectsOffered(chance.draw(deck(content, state, "global_projects"), missing))


def local_phase(context: Context) -> Events:
    content, state, _ = context
    yield e.PhaseBegan("local")
    for challenge, seats in state.challenges.items():
        influence = content.challenges[challenge].influence
        yield from apply_influence(
            context, challenge, seats, influence.once * (state.round == 1) + influence.each_round
        )
    for project in state.complete:
        yield from apply_influence(
            context, project, range(content.seats), content.global_projects[project].influence.each_round
        )
    for seat in range(content.seats):
        yield from draw(context, seat, cards_to_draw(content, state, seat))


def emissions_phase(context: Context) -> Events:
    content, state, _ = context
    yield e.PhaseBegan("emissions")
    for seat, player in enumerate(state.players):
        if unmet := climate.unmet_demand(player):
            yield e.DemandUnmet(seat, unmet)
    emitted, capacity = climate.emitted(state), climate.capacity(state)
    yield e.EmissionsSettled(emitted, capacity, max(emitted - capacity, -state.planet["thermometer"]))
    if emitted - capacity <= climate.drawdown_threshold(content):
        yield e.DrawdownReached()
    yield e.PhaseBegan("crisis")
    yield from crisis_phase(context)


def crisis_phase(context: Context) -> Events:
    """Run the crisis phase from wherever it stands. It pauses while a seat has a question."""
    content, state, _ = context
    while not any(player.question for player in state.players):
        if state.rolls < climate.full_bands(content, state.planet["thermometer"]):
            yield from _roll(context)
        elif state.crises:
            yield from _resolve(context, next(iter(state.crises)))
        elif state.planet["face_down_crises"]:
            yield from turn_crises(context, 1)
        else:
            yield from _growth_phase(context)
            return


def _roll(context: Context) -> Events:
    content, state, chance = context
    name = chance.pick(TRACKS)
    track = content.pack.tracks[name]
    position = min(state.tracks[name] + 1, track.tipping_points[-1])
    yield e.DieRolled(name, position)
    if position in track.tipping_points:
        yield e.TippingPointReached(name)
        for seat in range(content.seats if track.for_each_seat else 1):
            yield from apply_all(context, seat, track.effects)


def _resolve(context: Context, crisis: CardId) -> Events:
    content, state, chance = context
    struck = climate.at_risk(content, state, crisis)
    if content.crises[crisis].strikes and len(struck) > 1:
        struck = [chance.pick(struck)]
        yield e.LotDrawn(crisis, struck[0])
    severity = tuple(
        climate.severity(content, state, crisis, seat) if seat in struck else 0
        for seat in range(content.seats)
    )
    yield e.CrisisResolved(crisis, severity)
    for seat in struck:
        if severity[seat]:
            yield from apply_all(context, seat, content.crises[crisis].effects, severity[seat])


def _growth_phase(context: Context) -> Events:
    content, state, _ = context
    yield e.PhaseBegan("growth")
    if state.drawdown or state.round == content.pack.rounds:
        yield e.FateSealed("drawdown" if state.drawdown else "time")
        return
    for seat, player in enumerate(state.players):
        for count in RESET_EACH_ROUND:
            if player.board[count]:
                yield e.BoardChanged(seat, count, -player.board[count])
    yield e.DemandGrew(tuple(growth(content, state, seat) for seat in range(content.seats)))
    yield from global_phase(context, (state.chooser + 1) % content.seats)
