"""The year: setting up, passing the turn, and what happens between seasons."""

from collections.abc import Iterator

from treering.games.chance import Chance
from treering.games.mariposas import events as e
from treering.games.mariposas import scoring
from treering.games.mariposas.box import Box
from treering.games.mariposas.grid import Space
from treering.games.mariposas.pack import SEASONS, Season
from treering.games.mariposas.state import Butterfly, Player, State


def empty_table(box: Box, seats: int, first_seat: int) -> State:
    first, *later = box.pack.generations
    player = Player(
        flowers=dict.fromkeys(box.flowers, 0),
        butterflies=tuple(Butterfly(number, 1, box.board.home) for number in range(first.markers)),
        supply=(0, *(plan.markers - plan.on_goal for plan in later)),
        on_goals=(0, *(plan.on_goal for plan in later)),
    )
    tokens = tuple(sorted(box.pack.waystations))
    return State([player.copy() for _ in range(seats)], first_seat, box.deck, tokens, {}, {})


def set_up(box: Box, state: State, chance: Chance) -> Iterator[e.AnyEvent]:
    if box.pack.life_cycles:
        yield e.AbilitiesDealt(chance.draw(tuple(box.abilities), len(box.pack.life_cycles)))
    yield reveal_goal(box, "spring", chance)
    yield from _start_season(box, state, "spring", chance)


def reveal_goal(box: Box, season: Season, chance: Chance) -> e.GoalRevealed:
    return e.GoalRevealed(season, chance.pick([goal.id for goal in box.pack.season(season).goals]))


def draw(state: State, seat: int, count: int, chance: Chance) -> Iterator[e.AnyEvent]:
    """Draw as many of `count` cards as there are, refilling the deck if it runs out."""
    while count > 0 and (state.deck or state.discards):
        if not state.deck:
            yield e.DeckRefilled()
        cards = chance.draw(state.deck, count)
        yield e.CardsDrawn(seat, len(cards), cards)
        count -= len(cards)


def end_turn(box: Box, state: State, seat: int, chance: Chance) -> Iterator[e.AnyEvent]:
    yield e.TurnEnded(seat)
    yield from draw(state, seat, box.pack.hand - len(state.players[seat].hand), chance)
    following = (seat + 1) % len(state.players)
    if following != state.opener:
        yield e.TurnStarted(following, state.round)
    elif state.round < box.pack.season(state.season).turns:
        yield e.TurnStarted(following, state.round + 1)
    else:
        yield from _end_season(box, state, chance)


def _end_season(box: Box, state: State, chance: Chance) -> Iterator[e.AnyEvent]:
    for seat in state.from_opener():
        yield from scoring.score_season(box, state, seat)
    if state.season == "autumn":
        yield e.SeasonEnded(state.season, state.opener)
        yield e.MigrationEnded(tuple(scoring.tally(box, player) for player in state.players))
        return
    if _next_season(state) not in state.goals:
        yield reveal_goal(box, _next_season(state), chance)
    yield e.SeasonEnded(state.season, min(state.from_opener(), key=lambda seat: state.players[seat].score))
    leaving = leaving_generation(state.season)
    yield e.GenerationLeft(leaving, tuple(_hatch_sites(player, leaving) for player in state.players))
    yield from hatch_and_go_on(box, state, chance)


def leaving_generation(season: Season) -> int:
    """The generation that leaves after spring or summer."""
    return SEASONS.index(season) + 1


def _hatch_sites(player: Player, leaving: int) -> tuple[Space, ...]:
    if not player.markers(leaving + 1):
        return ()
    return tuple(dict.fromkeys(b.space for b in player.butterflies if b.generation == leaving))


def hatch_and_go_on(box: Box, state: State, chance: Chance) -> Iterator[e.AnyEvent]:
    """Hatch the free butterflies, stopping at a seat that has a choice. Then start the next season."""
    for seat in state.from_opener():
        sites = state.players[seat].hatch_sites
        if len(sites) > 1:
            yield e.HatchOffered(seat)
            return
        if sites:
            yield free_butterfly(box, state, seat, sites[0])
    yield from _start_season(box, state, _next_season(state), chance)


def free_butterfly(box: Box, state: State, seat: int, space: Space) -> e.FreeButterflyHatched:
    number = next_butterfly(box, state.players[seat])
    return e.FreeButterflyHatched(seat, number, leaving_generation(state.season) + 1, space)


def next_butterfly(box: Box, player: Player) -> int:
    """The id of a seat's next butterfly: the number of markers that it has used."""
    return sum(plan.markers for plan in box.pack.generations) - sum(player.supply) - sum(player.on_goals)


def _next_season(state: State) -> Season:
    return SEASONS[SEASONS.index(state.season) + 1]


def _start_season(box: Box, state: State, season: Season, chance: Chance) -> Iterator[e.AnyEvent]:
    yield e.SeasonStarted(season)
    for seat in state.from_opener():
        # After the opening deal, a hand is short only if the deck ran out last season.
        yield from draw(state, seat, box.pack.hand - len(state.players[seat].hand), chance)
        yield from scoring.score_at_once(box, state, seat)
    yield e.TurnStarted(state.opener, 1)
