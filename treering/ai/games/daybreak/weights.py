"""The numbers behind the heuristic. Values are in cuts: 1 is an emission removed for good."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Fitted by self-play."""

    # How long the game will last
    cuts_per_round: float = 4.96
    """The cuts that a seat makes in a round."""
    cuts_per_card: float = 0.7
    """The cuts that a card still in a hand makes this round."""
    thermometer_share: float = 0.96
    """How much of the thermometer emissions may be allowed to fill."""
    discount: float = 0.47
    """What a use in a later round is worth, beside one now."""
    endgame_rounds: float = 1.22
    """With fewer rounds to go than this, the prices slide towards those of a last round."""

    # Cards
    card: float = 0.82
    spare_card: float = 0.05
    """How much less a card is worth for each other one in the hand."""
    later_card: float = 1.17
    last_card: float = 0.46
    """The share of its price that a card keeps in a last round."""
    extra_use: float = 0.62

    # Energy and heat
    energy: float = 0.43
    later_energy: float = 0.46
    last_energy: float = 0.14
    """The share of its price that spare energy keeps in a last round."""
    surplus_discount: float = 0.026
    """How much cheaper later energy gets with each spare unit."""
    cube: float = 0.21
    drawdown: float = 1.44
    """The bonus for reaching drawdown."""
    beyond_drawdown: float = 0.14
    """A cut beyond drawdown."""

    # Communities and crises
    community: float = 0.18
    """For each round to come, through the cards that it costs."""
    near_defeat: float = 1.47
    """One more community, when the limit is near."""
    safety_margin: float = 0.73
    """The communities to keep between a seat and that limit."""
    crisis_pessimism: float = 1.55
    """How much worse than average the crises are taken to be."""
    later_crises: float = 0.43
    """How much the crises of later rounds count."""
    harm: float = 0.31
    """The least that a point of severity costs."""
    resilience: float = 0.43
    shelter: float = 0.47

    # Stacks
    missing_tag_chance: float = 0.28
    """The chance of finding each tag that an action lacks."""
    tags_per_round: float = 0.097
    """The tags that a stack gains in a round."""
    overlap: float = 0.59
    """How much of what other stacks could remove is taken to be gone."""
    unused_tag: float = 0.009
    """Tags that no action uses yet."""

    # Global projects
    unfinished_project: float = 0.89
    """How much of an unfinished one's worth is counted on."""
    shared_tag: float = 0.19
    """A tag that one gives to every stack."""
