"""Photosynthesis in numbers. `docs/encodings.md` describes each field."""

from collections.abc import Iterator

from treering.games.photosynthesis.board import CELLS, DIRECTIONS, OUTER_RING, REACH, cells
from treering.games.photosynthesis.moves import AnyMove, Buy, Collect, EndTurn, Grow, Place, Plant
from treering.games.photosynthesis.pieces import HEIGHT, LARGE, MAX_LIGHT, PIECES, TOKENS
from treering.games.photosynthesis.rules import Photosynthesis
from treering.games.photosynthesis.view import View
from treering.pettingzoo.encodings import Encoding, Field, Record, count_into, numbered, starting_at

_CELL, _DIRECTION = numbered(CELLS), numbered(DIRECTIONS)


class PhotosynthesisEncoding(Encoding[Photosynthesis, View]):
    version = 0

    def _fields(self) -> list[Field]:
        seats, pieces, hexes = self.seats, len(PIECES), len(CELLS)
        return [
            Field("board", (seats, pieces, hexes)),
            Field("shaded", (hexes,)),
            Field("used", (hexes,)),
            Field("light", (seats,), MAX_LIGHT),
            Field("score", (seats,), sum(map(sum, TOKENS.values()))),
            Field("available", (seats, pieces), 8),
            Field("store", (seats, pieces), 4),
            Field("piles", (len(TOKENS),), max(map(len, TOKENS.values()))),
            Field("shadow_direction", (len(DIRECTIONS),)),
            Field("round", (), 24),
            Field("rounds_left", (), 24),
            Field("turn", (seats,)),
        ]

    def _write(self, view: View, seat: int, record: Record) -> None:
        board, shaded = record["board"], record["shaded"]
        for standing in view.board:
            cell = _CELL[standing.cell]
            board[(standing.owner - seat) % self.seats, HEIGHT[standing.piece], cell] = 1
            shaded[cell] = standing.shaded
        count_into(record["used"], _CELL, view.used_this_turn)
        players = starting_at(seat, view.players)
        record["light"] = [player.light for player in players]
        record["score"] = [player.score for player in players]
        record["available"] = [[player.available[piece] for piece in PIECES] for player in players]
        record["store"] = [[len(player.store[piece]) for piece in PIECES] for player in players]
        for pile in view.piles:
            record["piles"][pile.leaves - 1] = len(pile.tokens)
        record["shadow_direction"][_DIRECTION[view.shadow_direction]] = 1
        record["round"], record["rounds_left"] = view.round, view.rounds - view.round
        self._mark_seat(record["turn"], view.turn, seat)

    def _all_moves(self, seat: int) -> Iterator[AnyMove]:
        yield from map(Place, cells(OUTER_RING))
        yield from map(Buy, PIECES)
        yield from (Plant(tree, cell) for tree in CELLS for cell in cells(REACH[LARGE][tree]))
        yield from map(Grow, CELLS)
        yield from map(Collect, CELLS)
        yield EndTurn()
