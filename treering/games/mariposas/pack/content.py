"""A pack indexed for play: its board, and its parts by id."""

from functools import lru_cache

from treering.games.mariposas.board import Board
from treering.games.mariposas.grid import Space
from treering.games.mariposas.moves import Fly
from treering.games.mariposas.pack.format import SEASONS, Pack


class Content:
    """The part of a game that never changes, derived from its pack. Games on one pack share it."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.board = Board(pack)
        self.flowers = {flower.id: flower for flower in pack.flowers}
        self.regions = {region.id: region for region in pack.regions}
        self.cities = {city.id: city for city in pack.cities}
        self.actions = {card.id: card for card in pack.action_cards}
        self.bonuses = {card.id: card for card in pack.bonus_cards}
        self.stages = {card.id: card for cycle in pack.life_cycles for card in cycle.cards}
        self.cycle_of = {card.id: cycle for cycle in pack.life_cycles for card in cycle.cards}
        self.abilities = {ability.id: ability for ability in pack.abilities}
        self.goals = {goal.id: goal for season in SEASONS for goal in pack.season(season).goals}
        self.deck = tuple(sorted(card.id for card in pack.action_cards for _ in range(card.copies)))

        self.area = lru_cache(maxsize=None)(self.board.area)
        # Listing flights is the inner loop of random play, so the moves are built once.
        self.flights = lru_cache(maxsize=4096)(self._flights)

    def _flights(self, butterfly: int, start: Space, reach: int, may_go_home: bool) -> tuple[Fly, ...]:
        return tuple(
            _fly(butterfly, space)
            for space, distance in self.board.distances(start).items()
            if 0 < distance <= reach and (may_go_home or space != self.board.home)
        )


_fly = lru_cache(maxsize=1 << 14)(Fly)


@lru_cache(maxsize=32)
def content_of(pack: Pack) -> Content:
    return Content(pack)
