"""What the encodings share: a view becomes a vector of named fields, and each move has a number."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from treering import wire
from treering.arguments import for_parsing, integer, json_data, seat_number
from treering.games.protocol import AnyRules, ViewT
from treering.games.records import Move, parse, plain
from treering.games.refusals import Fault, IllegalMove, InvalidRequest
from treering.table.log import move_shape

RulesT = TypeVar("RulesT", bound=AnyRules)
KeyT = TypeVar("KeyT", bound=Hashable)

Observation = dict[str, NDArray[Any]]
"""`observation`, a vector of float32, and `action_mask`, a vector of int8."""

Record = NDArray[np.void]
"""An observation as a structured array: `record["light"]` is that field, in its own shape."""

MAX_ACTIONS = 1_000_000


class Field(NamedTuple):
    """A named part of the observation. A value outside its bounds is clipped."""

    name: str
    shape: tuple[int, ...] = ()
    high: float = 1
    low: float = 0


def numbered(keys: Iterable[KeyT]) -> dict[KeyT, int]:
    """The position of each distinct key."""
    return {key: position for position, key in enumerate(dict.fromkeys(keys))}


class Encoding(ABC, Generic[RulesT, ViewT]):
    """The observations and actions of a game, for one number of seats and one set of options.

    Seats are counted from the observer, in observations and in actions, so one policy can play any seat.
    """

    version: ClassVar[int]
    """It rises with any change to what a number means, since that would spoil a trained policy."""
    _layout_options: ClassVar[tuple[str, ...]] = ()
    """The options that decide what the numbers mean. A turn may differ from the encoding in any other."""

    def __init__(self, rules: RulesT) -> None:
        self._rules = rules
        self.seats = rules.seats
        self.name = f"{rules.kind}_v{self.version}"
        self.fields = (*self._fields(), Field("first_seat", (self.seats,)))
        self._record = np.dtype([(field.name, np.float32, field.shape) for field in self.fields])
        sizes = [int(np.prod(field.shape)) for field in self.fields]
        self.low = np.repeat([field.low for field in self.fields], sizes).astype(np.float32)
        self.high = np.repeat([field.high for field in self.fields], sizes).astype(np.float32)

        self._moves = [self._number_moves(seat) for seat in range(self.seats)]
        self._actions = [numbered(moves) for moves in self._moves]
        self.actions = len(self._moves[0])

    @abstractmethod
    def _fields(self) -> Iterable[Field]:
        """The parts of an observation, in order."""

    @abstractmethod
    def _write(self, view: ViewT, seat: int, record: Record) -> None:
        """Fill in an observation that starts as zeros."""

    @abstractmethod
    def _all_moves(self, seat: int) -> Iterator[Move]:
        """Each move that `seat` could ever make, once, in the order of the actions."""

    def observe(self, turn: wire.Turn) -> Observation:
        """What an environment would show for a bot's turn, so that a trained policy can play as a bot."""
        try:
            game = json_data(turn["game"], "game")
            seat = seat_number(game["you"]["seat"], self.seats, "/game/you/seat")
            self._require_same_game(game)
            view = msgspec.convert(game["state"], self._rules.view_type)
            shape = move_shape(type(self._rules))
            moves: list[Move | None] = [msgspec.convert(move, shape) for move in game["you"]["legal_moves"]]
            if moves and seat not in game["to_move"]:
                moves.append(None)
            return self.encode(view, seat, game["first_seat"], moves)
        except (LookupError, TypeError, msgspec.ValidationError):
            detail = 'a turn is {"game": document}, where the document is read with a seat\'s token'
            raise InvalidRequest(Fault("", detail)) from None

    def move(self, action: int, seat: int = 0) -> wire.Move | None:
        """The move that an action stands for in `seat`, or None for letting a move out of turn go by."""
        move: wire.Move | None = plain(self.decode(action, seat_number(seat, self.seats, "/seat")))
        return move

    def action(self, move: wire.Move | None, seat: int = 0) -> int:
        """The action that stands for a move of `seat`."""
        record = None if move is None else parse(for_parsing(move), move_shape(type(self._rules)))
        action = self._actions[seat_number(seat, self.seats, "/seat")].get(record)
        if action is None:
            raise IllegalMove(f"no position of this game allows {plain(record)}, so it has no action")
        return action

    def unpack(self, observation: NDArray[Any]) -> dict[str, NDArray[np.float32]]:
        """The fields of a vector, or of a batch of vectors, by name and each in its own shape."""
        vectors = np.ascontiguousarray(observation, np.float32)
        if vectors.shape[-1] != self.low.size:
            detail = f"an observation of {self.name} has {self.low.size} numbers, not {vectors.shape[-1]}"
            raise InvalidRequest(Fault("/observation", detail))
        records = vectors.view(self._record).reshape(vectors.shape[:-1])
        return {field.name: records[field.name] for field in self.fields}

    # What the environment uses. These take and give the records of the rules.

    def encode(self, view: Any, seat: int, first_seat: int, moves: Iterable[Move | None]) -> Observation:
        vector = np.zeros(self.low.size, np.float32)
        record = vector.view(self._record).reshape(())
        self._write(view, seat, record)
        self._mark_seat(record["first_seat"], first_seat, seat)
        np.maximum(np.minimum(vector, self.high, out=vector), self.low, out=vector)
        mask, actions = np.zeros(self.actions, np.int8), self._actions[seat]
        for move in moves:
            mask[actions[move]] = 1
        return {"observation": vector, "action_mask": mask}

    def decode(self, action: object, seat: int) -> Move | None:
        if not 0 <= (number := integer(action, "action")) < self.actions:
            detail = f"there is no action {number}; the actions are 0 to {self.actions - 1}"
            raise InvalidRequest(Fault("/action", detail))
        return self._moves[seat][number]

    # What each game's encoding uses

    def _others(self, seat: int) -> list[int]:
        """The other seats, starting with the next."""
        return [(seat + step) % self.seats for step in range(1, self.seats)]

    def _mark_seat(self, field: NDArray[Any], marked: int | None, observer: int) -> None:
        if marked is not None:
            field[(marked - observer) % self.seats] = 1

    def _number_moves(self, seat: int) -> Sequence[Move | None]:
        moves = list(islice(self._all_moves(seat), MAX_ACTIONS + 1))
        if len(moves) > MAX_ACTIONS:
            detail = f"this pack has more than {MAX_ACTIONS:,} possible moves, which is too many to number"
            raise InvalidRequest(Fault("/options/pack", detail))
        return [*moves, None] if self._rules.has_reactions() else moves

    def _require_same_game(self, game: wire.Json) -> None:
        rules = self._rules
        if (game["kind"], len(game["seats"])) != (rules.kind, self.seats):
            theirs = f"{game['kind']} with {len(game['seats'])}"
            detail = f"this encoding is for {rules.kind} with {self.seats} seats, not {theirs}"
            raise InvalidRequest(Fault("/game", detail))
        options = msgspec.convert(game["options"], rules.options_type)
        for name in self._layout_options:
            if getattr(options, name) != getattr(rules.options, name):
                detail = "it differs from what this encoding was made for; give `encoding` the game's options"
                raise InvalidRequest(Fault(f"/game/options/{name}", detail))


def starting_at(seat: int, by_seat: Sequence[KeyT]) -> Sequence[KeyT]:
    """The same items with that of `seat` first."""
    return [*by_seat[seat:], *by_seat[:seat]]


def count_into(field: NDArray[Any], positions: dict[Any, int], keys: Iterable[object]) -> None:
    """Add 1 at the position of each key. None is passed over."""
    for key in keys:
        if key is not None:
            field[positions[key]] += 1


AnyEncoding = Encoding[Any, Any]
