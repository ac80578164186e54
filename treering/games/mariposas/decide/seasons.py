"""Setting up, passing the turn, and what happens between seasons."""

from collections.abc import Iterator

from treering.games.chance import Chance
from treering.games.mariposas import events as e
from treering.games.mariposas import scoring
from treering.games.mariposas.grid import Space
from treering.games.mariposas.pack.content import Content
from treering.games.mariposas.pack.format import SEASONS, Season
from treering.games.mariposas.state import Player, State


def set_up(content: Content, state: State, chance: Chance) -> Iterator[e.AnyEvent]:
    if content.pack.life_cycles:
        yield e.AbilitiesDealt(chance.draw(tuple(content.abilities), len(content.pack.life_cycles)))
    yield reveal_goal(content, "spring", chance)
    yield from _start_season(content, state, "spring", chance)


def reveal_goal(content: Content, season: Season, chance: Chance) -> e.GoalRevealed:
    return e.GoalRevealed(season, chance.pick([goal.id for goal in content.pack.season(season).goals]))


def draw(state: State, seat: int, count: int, chance: Chance) -> Iterator[e.AnyEvent]:
    """Draw as many of `count` cards as there are, refilling the deck if it runs out."""
    while count > 0 and (state.deck or state.discards):
        if not state.deck:
            yield e.DeckRefilled()
        cards = chance.draw(state.deck, count)
        yield e.CardsDrawn(seat, len(cards), cards)
        count -= len(cards)


def end_turn(content: Content, state: State, seat: int, chance: Chance) -> Iterator[e.AnyEvent]:
    yield e.TurnEnded(seat)
    yield from draw(state, seat, content.pack.hand - len(state.players[seat].hand), chance)
    following = (seat + 1) % len(state.players)
    if following != state.opener:
        yield e.TurnStarted(following, state.round)
    elif state.round < content.pack.season(state.season).turns:
        yield e.TurnStarted(following, state.round + 1)
    else:
        yield from _end_season(content, state, chance)


def _end_season(content: Content, state: State, chance: Chance) -> Iterator[e.AnyEvent]:
    for seat in state.from_opener():
        yield from scoring.score_season(content, state, seat)
    if state.season == "autumn":
        yield e.SeasonEnded(state.season, state.opener)
        yield e.MigrationEnded(tuple(scoring.tally(content, player) for player in state.players))
        return
    if _next_season(state) not in state.goals:
        yield reveal_goal(content, _next_season(state), chance)
    yield e.SeasonEnded(state.season, min(state.from_opener(), key=lambda seat: state.players[seat].score))
    leaving = leaving_generation(state.season)
    yield e.GenerationLeft(leaving, tuple(_hatch_sites(player, leaving) for player in state.players))
    yield from hatch_free_butterflies(content, state, chance)


def leaving_generation(season: Season) -> int:
    """The generation that leaves after spring or summer."""
    return SEASONS.index(season) + 1


def _hatch_sites(player: Player, leaving: int) -> tuple[Space, ...]:
    if not player.markers(leaving + 1):
        return ()
    return tuple(dict.fromkeys(b.space for b in player.butterflies if b.generation == leaving))


def hatch_free_butterflies(content: Content, state: State, chance: Chance) -> Iterator[e.AnyEvent]:
    """Hatch the free butterflies, stopping at a seat that has a choice. Then start the next season."""
    for seat in state.from_opener():
        sites = state.players[seat].hatch_sites
        if len(sites) > 1:
            yield e.HatchOffered(seat)
            return
        if sites:
            yield free_butterfly(content, state, seat, sites[0])
    yield from _start_season(content, state, _next_season(state), chance)


def free_butterfly(content: Content, state: State, seat: int, space: Space) -> e.FreeButterflyHatched:
    number = next_butterfly(content, state.players[seat])
    return e.FreeButterflyHatched(seat, number, leaving_generation(state.season) + 1, space)


def next_butterfly(content: Content, player: Player) -> int:
    """The id of a seat's next butterfly: the number of markers that it has used."""
    return sum(plan.markers for plan in content.pack.generations) - sum(player.supply) - sum(player.on_goals)


def _next_season(state: State) -> Season:
    return SEASONS[SEASONS.index(state.season) + 1]


def _start_season(content: Content, state: State, season: Season, chance: Chance) -> Iterator[e.AnyEvent]:
    yield e.SeasonStarted(season)
    for seat in state.from_opener():
        # After the opening deal, a hand is short only if the deck ran out last season.
        yield from draw(state, seat, content.pack.hand - len(state.players[seat].hand), chance)
        yield from scoring.score_immediate(content, state, seat)
    yield e.TurnStarted(state.opener, 1)
