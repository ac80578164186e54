from treering.sdk import Chance, Move, SimpleRules, Struct


class Drop(Move, frozen=True):
    column: int  # From 1, on the left.


class Grid(Struct):
    columns: list[list[int]]  # The seat that owns each disc, from the bottom up.
    turn: int
    winner: int | None = None


class ConnectFour(SimpleRules[Grid, Drop]):
    """Take turns to drop a disc into a column. Four in a line win: across, up or diagonally."""

    kind = "connect_four"
    seat_counts = range(2, 3)
    board_folder = "connect_four_board"

    def initial(self) -> Grid:
        return Grid([[] for _ in range(7)], self.first_seat)

    def to_move(self, state: Grid) -> tuple[int, ...]:
        return (state.turn,) if state.winner is None and sum(map(len, state.columns)) < 42 else ()

    def legal_moves(self, state: Grid, seat: int) -> list[Drop]:
        return [Drop(number) for number, discs in enumerate(state.columns, 1) if len(discs) < 6]

    def apply(self, state: Grid, seat: int, move: Drop, chance: Chance) -> None:
        def run(x: int, y: int, dx: int, dy: int) -> int:
            """How many of the mover's discs lie in a line beyond this place."""
            x, y = x + dx, y + dy
            own = 0 <= x < 7 and 0 <= y < len(state.columns[x]) and state.columns[x][y] == seat
            return 1 + run(x, y, dx, dy) if own else 0

        x, y = move.column - 1, len(state.columns[move.column - 1])
        state.columns[x].append(seat)
        state.turn = 1 - seat
        if any(run(x, y, dx, dy) + run(x, y, -dx, -dy) >= 3 for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))):
            state.winner = seat

    def scores(self, state: Grid) -> tuple[int, ...]:
        return (int(state.winner == 0), int(state.winner == 1))
