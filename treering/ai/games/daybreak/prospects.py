"""A rough chance of winning, so that hints can say how much is at stake."""

from treering.ai.games.daybreak.lore import Lore
from treering.ai.games.daybreak.prices import shortfall
from treering.games.daybreak import climate
from treering.games.daybreak.state import State

_SLOPES = (-0.78, -0.51, 0.04, 0.41, -0.25)
"""A logistic fit of `signs` to how games of `medium` teams on the built-in pack ended."""


def signs(lore: Lore, state: State) -> tuple[float, ...]:
    box = lore.box
    full = box.pack.thermometer.bands * box.seating.cubes_in_band
    worst = max(p.board["communities_in_crisis"] + climate.unmet_demand(p) for p in state.players)
    return (
        1.0,
        shortfall(lore, state) / box.seats,
        (full - state.planet["thermometer"]) / box.seats,
        box.pack.rounds - state.round,
        worst - len(box.pack.draws),
    )


def odds_of_winning(lore: Lore, state: State) -> float:
    """As log-odds."""
    return sum(slope * sign for slope, sign in zip(_SLOPES, signs(lore, state), strict=True))
