"""The game's fixed nouns: the powers, the tracks, and all that is counted."""

from typing import Annotated, Literal, TypeGuard, get_args

from msgspec import Meta

Power = Literal["china", "europe", "majority_world", "united_states"]
Track = Literal[
    "weather_systems",
    "desertification",
    "amazon_dieback",
    "arctic_sea_ice",
    "permafrost",
    "ocean_acidification",
]
Phase = Literal["set_up", "global", "local", "emissions", "crisis", "growth"]
Ending = Literal["drawdown", "temperature", "communities", "time"]
Colour = Literal["green", "red", "mixed"]
Deck = Literal["local_projects", "global_projects", "crises"]

Emission = Literal["transport", "industry", "agriculture", "buildings", "fuel_extraction", "waste"]
Resilience = Literal["social", "ecological", "infrastructure"]
Kind = Literal[Emission, Resilience]
BoardCount = Literal[
    "demand", "dirty_energy", "clean_energy", Kind, "communities_in_crisis", "shelter", "extra_uses"
]
PlanetCount = Literal["trees", "oceans", "air_capture", "recent_emissions", "thermometer", "face_down_crises"]

POWERS: tuple[Power, ...] = get_args(Power)
TRACKS: tuple[Track, ...] = get_args(Track)
COLOURS: tuple[Colour, ...] = get_args(Colour)
DECKS: tuple[Deck, ...] = get_args(Deck)
EMISSIONS: tuple[Emission, ...] = get_args(Emission)
RESILIENCES: tuple[Resilience, ...] = get_args(Resilience)
BOARD_COUNTS: tuple[BoardCount, ...] = get_args(BoardCount)
PLANET_COUNTS: tuple[PlanetCount, ...] = get_args(PlanetCount)
RESET_EACH_ROUND: tuple[BoardCount, ...] = ("shelter", "extra_uses")

STACKS = 5
StackNumber = Annotated[int, Meta(ge=0, lt=STACKS, description="One of the seat's stacks, counted from 0")]
CardId = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=52,
        description="One card: its id in the pack, followed by `:2`, `:3`... for its further copies",
    ),
]
Cards = tuple[CardId, ...]

_ON_THE_PLANET = frozenset(PLANET_COUNTS)


def is_planetary(count: str) -> TypeGuard[PlanetCount]:
    return count in _ON_THE_PLANET
