from treering.sdk import Chance, Move, SimpleRules, Struct


class Take(Move, frozen=True):
    """Take one to three stones."""

    stones: int


class Heap(Struct):
    stones: int = 21
    turn: int = 0


class Nim(SimpleRules[Heap, Take]):
    """Whoever takes the last stone wins."""

    kind = "nim"
    seat_counts = range(2, 3)

    def initial(self) -> Heap:
        return Heap(turn=self.first_seat)

    def to_move(self, state: Heap) -> tuple[int, ...]:
        return (state.turn,) if state.stones else ()

    def legal_moves(self, state: Heap, seat: int) -> list[Take]:
        return [Take(n) for n in (1, 2, 3) if n <= state.stones]

    def apply(self, state: Heap, seat: int, move: Take, chance: Chance) -> None:
        state.stones -= move.stones
        state.turn = 1 - seat

    def scores(self, state: Heap) -> tuple[int, ...]:
        return tuple(int(not state.stones and state.turn != seat) for seat in range(self.seats))
