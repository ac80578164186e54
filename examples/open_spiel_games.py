"""OpenSpiel's games of perfect information, served by Treering. It needs `pip install open_spiel`.

    treering serve --rules examples/open_spiel_games.py:GAMES       # tic-tac-toe, Hex, chess and Go
    treering serve --rules examples/open_spiel_games.py:backgammon  # any other, by OpenSpiel's name

The state is the list of actions so far, from which OpenSpiel's own state is rebuilt.
"""

from functools import cache
from itertools import accumulate
from threading import Lock
from types import new_class

import pyspiel
from cachetools import LRUCache

from treering.sdk import Chance, Move, SimpleRules, Struct

PARAMETERS = {"go": {"board_size": 9}}
ODDS = range(36_000)
"""OpenSpiel weighs its chance outcomes, so each gets its share of this many equal ones."""

_positions: LRUCache = LRUCache(4096)
_lock = Lock()


class Act(Move, frozen=True):
    """One of OpenSpiel's actions, by its number and its name."""

    action: int
    name: str

    def __str__(self) -> str:
        return self.name


class Position(Struct):
    history: list[int]
    board: str

    def __str__(self) -> str:
        return self.board


class OpenSpiel(SimpleRules[Position, Act]):
    game: pyspiel.Game

    def rebuilt(self, history: list[int]) -> pyspiel.State:
        """OpenSpiel's state after these actions. It is shared, so it must not be changed."""
        key = tuple(history)
        with _lock:
            if (found := _positions.get((self.kind, key))) is None:
                if key and (parent := _positions.get((self.kind, key[:-1]))) is not None:
                    found = parent.child(key[-1])
                else:
                    found = self.game.new_initial_state()
                    for action in key:
                        found.apply_action(action)
                _positions[self.kind, key] = found
        return found

    def initial(self) -> Position:
        return Position([], str(self.rebuilt([])))

    def prepare(self, state: Position, chance: Chance) -> None:
        """Resolve chance nodes until a player is to move."""
        while (position := self.rebuilt(state.history)).is_chance_node():
            actions, odds = zip(*position.chance_outcomes(), strict=True)
            drawn = (chance.pick(ODDS) + 0.5) / len(ODDS)
            state.history.append(actions[sum(bound < drawn for bound in accumulate(odds[:-1]))])
        state.board = str(position)

    def to_move(self, state: Position) -> tuple[int, ...]:
        player = self.rebuilt(state.history).current_player()
        return ((player + self.first_seat) % self.seats,) if player >= 0 else ()

    def legal_moves(self, state: Position, seat: int) -> list[Act]:
        position = self.rebuilt(state.history)
        return [Act(action, position.action_to_string(action)) for action in position.legal_actions()]

    def apply(self, state: Position, seat: int, move: Act, chance: Chance) -> None:
        state.history.append(move.action)
        self.prepare(state, chance)

    def scores(self, state: Position) -> tuple[int, ...]:
        returns = self.rebuilt(state.history).returns()
        return tuple(round(returns[(seat - self.first_seat) % self.seats]) for seat in range(self.seats))


@cache
def rules_of(name: str) -> type[OpenSpiel]:
    game = pyspiel.load_game(name, PARAMETERS.get(name, {}))
    about, seats = game.get_type(), game.num_players()
    in_turns = about.dynamics == about.Dynamics.SEQUENTIAL
    if not in_turns or about.information != about.Information.PERFECT_INFORMATION:
        raise ValueError(f"{name} is not played in turns with perfect information")
    members = {"kind": name, "title": about.long_name, "seat_counts": range(seats, seats + 1), "game": game}
    members |= {"__doc__": f"{about.long_name}, by the rules of OpenSpiel.", "__module__": __name__}
    return new_class(name, (OpenSpiel,), exec_body=lambda namespace: namespace.update(members))


def __getattr__(name: str) -> type[OpenSpiel]:
    if name not in pyspiel.registered_names():
        raise AttributeError(name)
    return rules_of(name)


GAMES = [rules_of(name) for name in ("tic_tac_toe", "hex", "chess", "go")]
