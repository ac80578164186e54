"""The 108 cards: what each is worth, and what it goes on."""

from collections.abc import Iterable
from typing import Literal, get_args

Season = Literal["spring", "summer", "autumn", "winter"]
Card = Literal[
    "spring-0", "spring-1", "spring-2", "spring-3", "spring-4", "spring-5", "spring-6", "spring-7",
    "spring-8", "spring-9", "spring-sleep", "spring-whirlwind", "spring-shower",
    "summer-0", "summer-1", "summer-2", "summer-3", "summer-4", "summer-5", "summer-6", "summer-7",
    "summer-8", "summer-9", "summer-sleep", "summer-whirlwind", "summer-shower",
    "autumn-0", "autumn-1", "autumn-2", "autumn-3", "autumn-4", "autumn-5", "autumn-6", "autumn-7",
    "autumn-8", "autumn-9", "autumn-sleep", "autumn-whirlwind", "autumn-shower",
    "winter-0", "winter-1", "winter-2", "winter-3", "winter-4", "winter-5", "winter-6", "winter-7",
    "winter-8", "winter-9", "winter-sleep", "winter-whirlwind", "winter-shower",
    "rainbow", "storm",
]  # fmt: skip

SEASONS: tuple[Season, ...] = get_args(Season)
CARDS: tuple[Card, ...] = get_args(Card)
WILD: frozenset[Card] = frozenset(("rainbow", "storm"))

HAND_SIZE = 7
CAUGHT_DRAWS = 2

SEASON: dict[Card, Season | None] = {
    card: next((season for season in SEASONS if card.startswith(season)), None) for card in CARDS
}
SYMBOL: dict[Card, str] = {card: card.rpartition("-")[2] for card in CARDS}
"""A card's digit, or `sleep`, `whirlwind`, `shower`, `rainbow` or `storm`."""

POINTS: dict[Card, int] = {
    card: 50 if card in WILD else int(symbol) if symbol.isdigit() else 20 for card, symbol in SYMBOL.items()
}
PENALTY: dict[Card, int] = {card: {"shower": 2, "storm": 4}.get(SYMBOL[card], 0) for card in CARDS}
"""How many cards the next seat draws."""

COPIES: dict[Card, int] = {card: 4 if card in WILD else 1 if SYMBOL[card] == "0" else 2 for card in CARDS}
DECK: tuple[Card, ...] = tuple(card for card in CARDS for _ in range(COPIES[card]))

GOES_ON: dict[Card, dict[Season, frozenset[Card]]] = {
    top: {
        season: WILD | {card for card in CARDS if SEASON[card] == season or SYMBOL[card] == SYMBOL[top]}
        for season in SEASONS
    }
    for top in CARDS
}
"""`GOES_ON[top][season]`: the cards that match the season or the top card's symbol, and the wild ones."""

STACKS_ON: dict[Card, frozenset[Card]] = {
    top: frozenset(card for card in CARDS if PENALTY[card] >= PENALTY[top] > 0) for top in CARDS
}
"""With stacking, what answers a card: a shower or a storm for a shower, and a storm for a storm."""

_PLACE_IN_DECK = {card: place for place, card in enumerate(CARDS)}


def in_order(cards: Iterable[Card]) -> list[Card]:
    """Sort by season and then symbol, so that a hand or a pile does not show the order of its draws."""
    return sorted(cards, key=_PLACE_IN_DECK.__getitem__)


def worth(cards: Iterable[Card]) -> int:
    return sum(map(POINTS.__getitem__, cards))
