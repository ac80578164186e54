"""A rough chance of winning, so that hints can say how much is at stake."""

from treering.ai.games.daybreak.analysis import PackAnalysis
from treering.ai.games.daybreak.prices import shortfall
from treering.games.daybreak import climate
from treering.games.daybreak.state import State

_COEFFICIENTS = (-0.78, -0.51, 0.04, 0.41, -0.25)
"""A logistic fit of `features` to how games of `medium` teams on the built-in pack ended."""


def features(analysis: PackAnalysis, state: State) -> tuple[float, ...]:
    content = analysis.content
    full = content.pack.thermometer.bands * content.seating.cubes_in_band
    worst = max(p.board["communities_in_crisis"] + climate.unmet_demand(p) for p in state.players)
    return (
        1.0,
        shortfall(analysis, state) / content.seats,
        (full - state.planet["thermometer"]) / content.seats,
        content.pack.rounds - state.round,
        worst - len(content.pack.draws),
    )


def log_odds_of_winning(analysis: PackAnalysis, state: State) -> float:
    """The log-odds that the team wins from this position."""
    return sum(
        coefficient * feature
        for coefficient, feature in zip(_COEFFICIENTS, features(analysis, state), strict=True)
    )
