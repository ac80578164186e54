"""The state of a game. It names the pack's parts by id, and keeps face-down piles as sorted pools."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from treering.games.mariposas.events import Tally
from treering.games.mariposas.grid import Space
from treering.games.mariposas.moves import ButterflyId
from treering.games.mariposas.pack.content import Content
from treering.games.mariposas.pack.format import Generation, Season
from treering.games.records import Value


class Butterfly(Value, frozen=True):
    """A butterfly on the map."""

    id: ButterflyId
    generation: Generation
    space: Space
    doubled: Annotated[bool, Meta(description="A generation 4 that has bred, and counts as two")] = False


class Hatching(Value, frozen=True):
    """A birth or a doubling that was paid for."""

    generation: Generation
    space: Space


class Visit(Value, frozen=True):
    """A space from which a butterfly can take nothing more this turn."""

    butterfly: ButterflyId
    space: Space


class Player(Struct):
    flowers: dict[str, int]
    butterflies: tuple[Butterfly, ...]
    supply: tuple[int, ...]
    """Markers by generation, from 1, as is `on_goals`."""
    on_goals: tuple[int, ...]
    score: int = 0
    hand: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()
    """The cards in its hand that everyone saw in a swap."""
    played: tuple[str, ...] = ()
    bonus_cards: tuple[str, ...] = ()
    bonus_played: tuple[str, ...] = ()
    life_cycle_cards: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    hatchings: tuple[Hatching, ...] = ()
    lines_scored: tuple[int, ...] = ()
    hatch_sites: tuple[Space, ...] = ()
    tally: Tally | None = None

    def butterfly(self, number: int) -> Butterfly | None:
        for butterfly in self.butterflies:
            if butterfly.id == number:
                return butterfly
        return None

    def markers(self, generation: int) -> int:
        """How many of this generation can still hatch."""
        return self.supply[generation - 1] + self.on_goals[generation - 1]

    def copy(self) -> "Player":
        return replace(self, flowers=self.flowers.copy())


class Turn(Struct):
    seat: int
    swapped: bool = False
    card: str | None = None
    flights: tuple[int, ...] = ()
    """The lengths of those left, shortest first."""
    forages: bool = False
    """Whether the next flight is a foraging one."""
    chosen: int | None = None
    landed: int | None = None
    """The butterfly that made the last flight, until it has bred or declined to."""
    foraging: bool = False
    flowers_owed: int = 0
    visits: tuple[Visit, ...] = ()
    new_bonus_cards: tuple[str, ...] = ()


class State(Struct):
    players: list[Player]
    opener: int
    deck: tuple[str, ...]
    face_down: tuple[str, ...]
    """The waystation tokens that no city has shown yet."""
    waystations: dict[str, str]
    goals: dict[Season, str]
    season: Season = "spring"
    round: int = 0
    turn: Turn | None = None
    discards: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()

    @property
    def finished(self) -> bool:
        return self.players[0].tally is not None

    def from_opener(self) -> list[int]:
        return [(self.opener + step) % len(self.players) for step in range(len(self.players))]

    def copy(self) -> "State":
        return replace(
            self,
            players=[player.copy() for player in self.players],
            waystations=self.waystations.copy(),
            goals=self.goals.copy(),
            turn=self.turn and replace(self.turn),
        )


WAITS_ON: dict[int, Season] = {2: "summer", 3: "autumn"}
"""The goal on which a generation's markers wait."""


def initial_state(content: Content, seats: int, first_seat: int) -> State:
    first, *later = content.pack.generations
    player = Player(
        flowers=dict.fromkeys(content.flowers, 0),
        butterflies=tuple(Butterfly(number, 1, content.board.home) for number in range(first.markers)),
        supply=(0, *(plan.markers - plan.on_goal for plan in later)),
        on_goals=(0, *(plan.on_goal for plan in later)),
    )
    tokens = tuple(sorted(content.pack.waystations))
    return State([player.copy() for _ in range(seats)], first_seat, content.deck, tokens, {}, {})


def in_supply(content: Content, state: State, card: str) -> int:
    if card in content.stages:
        return content.cycle_of[card].copies - sum(
            card in player.life_cycle_cards for player in state.players
        )
    out = sum((player.bonus_cards + player.bonus_played).count(card) for player in state.players)
    return content.bonuses[card].copies - out
