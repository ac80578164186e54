"""A pack's map as a graph: what grows where, how far apart spaces are, and which lie in an area."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from itertools import islice

from treering.games.mariposas.grid import HOME, WATER, Space, read_map
from treering.games.mariposas.pack.format import Area, Pack

_SIDES = {"north_of": (0, -1), "south_of": (0, 1), "east_of": (1, 0), "west_of": (-1, 0)}


class Board:
    def __init__(self, pack: Pack) -> None:
        hexes = read_map(pack.map)
        ground = {drawn.point.space: drawn.ground for drawn in hexes if drawn.ground != WATER}
        space_at = {drawn.point: drawn.point.space for drawn in hexes if drawn.ground != WATER}
        regions = {region.letter: region.id for region in pack.regions}
        flowers = {flower.letter: flower.id for flower in pack.flowers}
        planted = {point for drawn in hexes for point in drawn.milkweed_points()}

        self.points = {space: point for point, space in space_at.items()}
        self.home = next(space for space in ground if ground[space] == HOME)
        self.region = {space: regions[word[0]] for space, word in ground.items() if word[0] in regions}
        self.flower = {space: flowers[word[1]] for space, word in ground.items() if word[1] in flowers}
        self.city = {city.space: city.id for city in pack.cities}
        self.city_space = {city.id: city.space for city in pack.cities}
        self.milkweed = frozenset(space_at[point] for point in planted if point in space_at) - {self.home}
        self.neighbours = {
            space: tuple(space_at[near] for near in point.around() if near in space_at)
            for space, point in self.points.items()
        }
        self._distances: dict[Space, dict[Space, int]] = {}
        self._land = frozenset(self.points)
        self._by_region = {
            name: {space for space, region in self.region.items() if region == name}
            for name in regions.values()
        }
        self._side_of = cache(self._find_side_of)

    def distances(self, start: Space) -> dict[Space, int]:
        """How far each space is from `start` by the shortest path over land, nearest first."""
        if start not in self._distances:
            self._distances[start] = self.distances_from([start])
        return self._distances[start]

    def distances_from(self, starts: Iterable[Space]) -> dict[Space, int]:
        found = dict.fromkeys(starts, 0)
        frontier = list(found)
        for space in frontier:
            for near in self.neighbours[space]:
                if near not in found:
                    found[near] = found[space] + 1
                    frontier.append(near)
        return found

    def spaces_in(self, area: Area) -> tuple[Space, ...]:
        """The spaces that meet every condition of `area`, in reading order."""
        return tuple(filter(self.area(area).__contains__, self.points))

    def area(self, area: Area) -> frozenset[Space]:
        """The same spaces as a set. A pack can have hundreds of areas, which share their conditions."""
        spaces = self._land
        for side in _SIDES:
            if city := getattr(area, side):
                spaces &= self._side_of(side, city)
        if area.near:
            distances = self.distances(self.city_space[area.near])
            near = bisect_right(list(distances.values()), area.within)
            spaces = spaces.intersection(islice(distances, near))
        if area.regions:
            spaces = spaces.difference(
                *(inside for name, inside in self._by_region.items() if name not in area.regions), [self.home]
            )
        if area.on:
            spaces = spaces.intersection(self.city if area.on == "city" else self.milkweed)
        return spaces

    def _find_side_of(self, side: str, city: str) -> frozenset[Space]:
        x, y = self.points[self.city_space[city]]
        east, south = _SIDES[side]
        return frozenset(
            [space for space, at in self.points.items() if (at.x - x) * east + (at.y - y) * south > 0]
        )
