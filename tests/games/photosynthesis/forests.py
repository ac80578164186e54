"""Positions drawn as text. A piece is its owner's letter and its height, and round 1's sun is on the left."""

from treering.games.chance import Chance
from treering.games.photosynthesis.board import CELLS, HEX, RADIUS
from treering.games.photosynthesis.light import light_earned
from treering.games.photosynthesis.moves import EndTurn
from treering.games.photosynthesis.options import Options
from treering.games.photosynthesis.rules import Photosynthesis
from treering.games.refusals import IllegalMove
from treering.games.viewer import SPECTATOR

LETTERS = "abcd"
CELLS_BY_ROW = sorted(CELLS, key=lambda cell: cell[::-1])
MIDDLE_ROW = [(q, 0) for q in range(-RADIUS, RADIUS + 1)]


class Forest:
    """A game under way. A drawing of one line is the middle row from `[-3, 0]`; of seven, the whole board."""

    def __init__(self, drawing="", *, light=20, round=1, turn=0, seats=2, first_seat=0, **options):
        self.rules = Photosynthesis(seats, Options(**options), first_seat)
        self.state = self.rules.initial()
        self.state.round, self.state.turn = round, turn
        self.a, self.b = self.state.players[:2]
        self.state.players[turn].light = light
        marks = drawing.split()
        for cell, mark in zip(CELLS_BY_ROW if len(marks) == len(CELLS) else MIDDLE_ROW, marks, strict=False):
            if mark != ".":
                self.state.players[LETTERS.index(mark[0])].pieces |= HEX[cell]
                self.state.by_height[int(mark[1])] |= HEX[cell]

    @classmethod
    def new(cls, seats=2, first_seat=0, **options):
        return cls(light=0, round=0, turn=first_seat, seats=seats, first_seat=first_seat, **options)

    @property
    def view(self):
        return self.rules.view(self.state, SPECTATOR)

    @property
    def moves(self):
        return self.rules.legal_moves(self.state, self.state.turn)

    @property
    def result(self):
        return self.rules.result(self.state)

    def play(self, *moves):
        """Make legal moves for whoever is to play, and give their events."""
        events = []
        for move in moves:
            assert self.refusal(move) is None
            events += self.rules.play(self.state, self.state.turn, move, Chance(0))
        return events

    def end_turns(self, count):
        return self.play(*[EndTurn()] * count)

    def refusal(self, move):
        """Why a move is refused, if it is. The list of legal moves has to agree."""
        reason = None
        try:
            self.rules.check(self.state, self.state.turn, move)
        except IllegalMove as refusal:
            reason = refusal.detail
        assert (move in self.moves) == (reason is None)
        return reason

    def row(self):
        drawn = {s.cell: f"{LETTERS[s.owner]}{self.state.height_at(s.cell)}" for s in self.view.board}
        return " ".join(drawn.get(cell, ".") for cell in MIDDLE_ROW).rstrip(" .")

    def light(self, direction=(1, 0)):
        earned = light_earned(self.state.by_height, [p.pieces for p in self.state.players], direction)
        return dict(zip(LETTERS, earned, strict=False))
