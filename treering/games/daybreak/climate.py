"""The sums that players would otherwise do by hand: emissions, temperature, and the threat of a crisis."""

from operator import itemgetter

from treering.games.daybreak.box import Box
from treering.games.daybreak.names import EMISSIONS, RESILIENCES, CardId, Ending
from treering.games.daybreak.state import Player, State
from treering.games.daybreak.vocabulary import Criterion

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


def drawdown_at(box: Box) -> int:
    """The highest net emissions that count as drawdown."""
    return 0 if box.options.drawdown == "net_zero" else -1


def full_bands(box: Box, cubes: int) -> int:
    return min(max(cubes, 0) // box.seating.cubes_in_band, box.pack.thermometer.bands)


def temperature(box: Box, cubes: int) -> float:
    scale = box.pack.thermometer
    return round(scale.start + scale.step * full_bands(box, cubes), 2)


def defeat(box: Box, state: State) -> Ending | None:
    if full_bands(box, state.planet["thermometer"]) == box.pack.thermometer.bands:
        return "temperature"
    for player in state.players:
        if player.board["communities_in_crisis"] >= len(box.pack.draws):
            return "communities"
    return None


def exposed(box: Box, state: State, crisis: CardId) -> list[int]:
    """The seats that a crisis strikes or, if it has a criterion, those that meet it equally."""
    criterion = box.crises[crisis].strikes
    if criterion is None:
        return list(range(box.seats))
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


def severity(box: Box, state: State, crisis: CardId, seat: int) -> int:
    """What is left of a face-up crisis for a seat, after resilience, shelter and the cards under it."""
    card, board = box.crises[crisis], state.players[seat].board
    softening = board["shelter"] + card.relief * len(state.crises[crisis])
    for kind in card.softened_by:
        softening += board[kind]
    return max(0, card.severity - softening)
