"""The numbers behind the heuristic. Values are in cuts: 1 is an emission removed for good."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Fitted by self-play on the built-in pack."""

    pace: float = 4.31
    """The cuts that a seat makes in a round."""
    reach: float = 0.67
    """The cuts that a card still in a hand makes this round."""
    leeway: float = 0.93
    """How much of the thermometer is left for emissions, beside what tipping points add."""
    patience: float = 0.45
    """What a use in a later round is worth, beside one now."""
    card: float = 0.85
    spare_card: float = 0.043
    """How much less a card is worth for each other one in the hand."""
    later_card: float = 1.02
    energy: float = 0.45
    later_energy: float = 0.51
    community: float = 0.15
    """For each round to come, through the cards that it costs."""
    collapse: float = 1.69
    """One more community, when the limit is in sight."""
    battering: float = 1.2
    caution: float = 0.7
    dread: float = 0.5
    shelter: float = 0.4
    last_card: float = 0.5
    last_energy: float = 0.2
    glut: float = 0.03
    sprint: float = 1.0
    harm: float = 0.25
    resilience: float = 0.88
    cube: float = 0.17
    promise: float = 0.3
    """The chance of finding each tag that an action lacks."""
    ripening: float = 0.13
    """The tags that a stack gains in a round."""
    rivalry: float = 0.56
    """How much of what other stacks could remove is taken to be gone."""
    hoard: float = 0.01
    """Tags that no action uses yet."""
    treaty: float = 0.94
    """How much of a global project's worth is counted on."""
    shared_tag: float = 0.19
    perk: float = 0.84
    """An extra use."""
