"""A pack's map as a graph: what grows where, how far apart spaces are, and which lie in an area."""

from collections.abc import Iterable

from treering.games.mariposas.grid import HOME, WATER, Space, read_map
from treering.games.mariposas.pack.format import Area, Pack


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
        return tuple(space for space in self.points if self.lies_in(space, area))

    def lies_in(self, space: Space, area: Area) -> bool:
        at, city = self.points, self.city_space
        return (
            (area.north_of is None or at[space].y < at[city[area.north_of]].y)
            and (area.south_of is None or at[space].y > at[city[area.south_of]].y)
            and (area.east_of is None or at[space].x > at[city[area.east_of]].x)
            and (area.west_of is None or at[space].x < at[city[area.west_of]].x)
            and (area.near is None or self.distances(city[area.near])[space] <= area.within)
            and (not area.regions or self.region.get(space) in area.regions)
            and (area.on is None or space in (self.city if area.on == "city" else self.milkweed))
        )
