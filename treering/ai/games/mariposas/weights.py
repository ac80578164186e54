"""The weights of the evaluation. They were fitted to the mean score in self-play."""

from msgspec import Struct


class Weights(Struct, frozen=True):
    # Flowers
    flower_in_spring: float = 0.41
    """Points for a flower in hand, beyond what it does for the goals and the homecoming."""
    flower_in_summer: float = 0.41
    flower_in_autumn: float = 0.03
    odd_flower: float = 0.82
    """What the first flower of a kind counts for. Those of a full set alike count for 1 each."""
    flowers_per_landing: float = 0.68
    """The flowers that a landing to come is expected to bring."""

    # Goals
    nearly: float = 0.66
    """The chance given to a butterfly just outside an area, with steps to spare."""
    goal_reach: float = 0.66
    """The share of the season's steps left at which an area is out of reach."""
    unborn: float = 0.47
    """What a butterfly that can be paid for this season counts for."""
    summer_ahead: float = 0.86
    """The weight in spring of the summer's goal."""
    autumn_ahead: float = 0.64
    reach_ahead: float = 0.49
    spare_butterfly: float = 0.69
    """Points for a butterfly that lives into the next season, for the choice of landings that it gives."""

    # Homecoming
    homeward: float = 1.0
    """The share of the steps left in autumn that can be spent towards home."""
    early_homeward: float = 0.15
    """The same for the steps before autumn."""
    on_the_way: float = 0.89
    """What a butterfly counts for until it is home. Below 1, it keeps the seat from putting things off."""
    unhatched: float = 0.83
    """The same for one that is still to be hatched, or doubled."""
    breeding_detour: float = 0.97
    step_spread: float = 0.87
    """How uncertain the steps left are, as a share of them."""
    flower_spread: float = 0.61
    early_homecoming: float = 0.88
    """The weight of the homecoming before autumn."""
    step_home: float = 0.06
    """Points for each step nearer home in autumn."""

    # Cards
    step: float = 0.25
    """Points for a step on a card in hand."""
    landing: float = 0.71
    bonus_step: float = 0.4
    discovery: float = 1.17
    """Points for turning a waystation, beyond a plain life cycle card and a middling flower."""
    set_progress: float = 0.37
    """By how much each missing card shrinks the worth of an ability."""


WEIGHTS = Weights()
