"""Emissions, temperature and the severity of a crisis, computed from the state."""

from operator import itemgetter

from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.pack.effects import Criterion
from treering.games.daybreak.state import Player, State
from treering.games.daybreak.terms import EMISSIONS, RESILIENCES, CardId, Ending

_SOURCES = itemgetter("dirty_energy", *EMISSIONS)


def emissions(player: Player) -> int:
    return sum(_SOURCES(player.board))


def unmet_demand(player: Player) -> int:
    board = player.board
    return max(0, board["demand"] - board["dirty_energy"] - board["clean_energy"])


def emitted(state: State) -> int:
    return state.planet["recent_emissions"] + sum(map(emissions, state.players))


def capacity(state: State) -> int:
    return state.planet["trees"] + state.planet["oceans"] + state.planet["air_capture"]


def net_emissions(state: State) -> int:
    return emitted(state) - capacity(state)


def drawdown_threshold(content: Content) -> int:
    """The highest net emissions that count as drawdown."""
    return 0 if content.options.drawdown == "net_zero" else -1


def full_bands(content: Content, cubes: int) -> int:
    return min(max(cubes, 0) // content.seating.cubes_in_band, content.pack.thermometer.bands)


def temperature(content: Content, cubes: int) -> float:
    scale = content.pack.thermometer
    return round(scale.start + scale.step * full_bands(content, cubes), 2)


def defeat(content: Content, state: State) -> Ending | None:
    if full_bands(content, state.planet["thermometer"]) == content.pack.thermometer.bands:
        return "temperature"
    for player in state.players:
        if player.board["communities_in_crisis"] >= len(content.pack.draws):
            return "communities"
    return None


def at_risk(content: Content, state: State, crisis: CardId) -> list[int]:
    """The seats that a crisis strikes or, if it has a criterion, those that meet it equally."""
    criterion = content.crises[crisis].strikes
    if criterion is None:
        return list(range(content.seats))
    measures = [_measure(state, player, criterion) for player in state.players]
    extreme = max(measures) if criterion.has == "most" else min(measures)
    return [seat for seat, measure in enumerate(measures) if measure == extreme]


def _measure(state: State, player: Player, criterion: Criterion) -> int:
    match criterion.of:
        case "emissions":
            return emissions(player)
        case "resilience":
            return sum(player.board[kind] for kind in RESILIENCES)
        case "cards":
            return len(player.hand)
        case "communities_in_crisis" if state.phase in ("global", "local"):
            # In a forecast, the emissions phase is still to come.
            return player.board["communities_in_crisis"] + unmet_demand(player)
        case count:
            return player.board[count]


def severity(content: Content, state: State, crisis: CardId, seat: int) -> int:
    """What is left of a face-up crisis for a seat, after resilience, shelter and the cards under it."""
    card, board = content.crises[crisis], state.players[seat].board
    softening = board["shelter"] + card.relief * len(state.crises[crisis])
    for kind in card.softened_by:
        softening += board[kind]
    return max(0, card.severity - softening)
