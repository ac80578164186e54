"""A game in memory. Moves go straight to the rules, and the log is written only if somebody reads it."""

import time
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from treering.ai.observation import RECENT_EVENTS, AnyObservation, Observation
from treering.arguments import encode_json, for_parsing
from treering.games.protocol import AnyRules
from treering.games.records import Event, Move, parse, plain
from treering.games.refusals import InvalidRequest
from treering.games.result import Result
from treering.games.viewer import Viewer, seen_by
from treering.table import commands
from treering.table.document import GameMetadata, document
from treering.table.events import GameCreated
from treering.table.log import By, Entry, Json, move_shape, to_json
from treering.table.seats import Seat, SeatState
from treering.table.setup import rules_named, settled_options
from treering.table.table import Table

OFFLINE_ID = "offline"


class _Step(NamedTuple):
    """A move that is not yet in the log, with the seed that replays it."""

    seat: int
    move: Move
    by: By
    seed: bytes


def now() -> int:
    return time.time_ns() // 1_000_000


def set_up(kind: str, seats: Sequence[Seat], options: object, **settings: Any) -> GameCreated:
    """Check the options and return the first event of a game, or raise `InvalidRequest`."""
    settled = settled_options(rules_named(kind), len(seats), options)
    return GameCreated(kind, plain(settled), tuple(seats), **settings)


class Playthrough:
    """The state and the log behind `Game` and the arena. A seed draws the same cards as on a server."""

    def __init__(self, table: Table, seed: bytes, entries: Sequence[Entry] = ()) -> None:
        self.rules = table.rules
        self.state = self.rules.copy(table.state)
        self.seed = seed
        self.metadata = GameMetadata(OFFLINE_ID, table.time)
        self.events: list[Event] = [e.event for e in entries if type(e.event) in self.rules.event_types]
        self._commands_with_chance = table.commands_with_chance
        self._table = table
        self._entries = list(entries)
        self._unwritten: list[_Step] = []
        self._seen: dict[int, list[Event]] = {}

    @classmethod
    def start(cls, setup: GameCreated, seed: bytes) -> "Playthrough":
        opening = commands.create(setup, commands.chance_after(0, seed), now())
        return cls(opening.table, seed, opening.entries)

    @classmethod
    def sample(cls, setup: GameCreated, version: int, view: Json, seat: int, rng: Random) -> "Playthrough":
        """A game that looks like `view` to `seat`. Its log begins after `version`."""
        blank = Table.blank(setup)
        state = blank.rules.sample(msgspec.convert(view, blank.rules.view_type), seat, rng)
        to_move, moment = blank.rules.to_move(state), now()
        seats = [
            SeatState(player, version if number in to_move else None, moment, moment)
            for number, player in enumerate(setup.seats)
        ]
        table = replace(blank, state=state, seats=seats, status="running", begun=True, to_move=to_move)
        return cls(replace(table, version=version, commit=version, time=moment), rng.randbytes(16))

    def copy(self) -> "Playthrough":
        copied = Playthrough.__new__(Playthrough)
        vars(copied).update(vars(self))
        copied.state = self.rules.copy(self.state)
        copied.events, copied._entries, copied._unwritten = (
            self.events[:],
            self._entries[:],
            self._unwritten[:],
        )
        copied._seen = {}
        return copied

    def __getstate__(self) -> dict[str, Any]:
        # Rules hold caches, which cannot be pickled, and they follow from the set-up.
        return vars(self) | {"rules": None, "_table": replace(self._table, rules=None), "_seen": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.rules = self._table.rules = Table.blank(self._table.setup).rules

    @property
    def stopped(self) -> bool:
        """Whether the log has ended, as it can by a resignation or an abort while the rules would go on."""
        return self._table.ended

    def has_resigned(self, seat: int) -> bool:
        return self._table.seats[seat].resigned

    def result(self) -> Result | None:
        """How the game ended. Only the table knows of resignations, which change the ranks."""
        result = self.rules.result(self.state)
        if self.stopped or (result and any(seat_state.resigned for seat_state in self._table.seats)):
            return self.table().result
        return result

    def read_move(self, data: object) -> Move:
        """A move from JSON data, or raise `InvalidRequest`."""
        try:
            return _move_decoder(type(self.rules)).decode(encode_json(data))
        except (msgspec.MsgspecError, TypeError, ValueError, RecursionError):
            data = for_parsing(data)
        try:
            move: Move = parse(data, move_shape(type(self.rules)))
        except InvalidRequest as refusal:
            raise refusal.under("/move") from None
        return move

    def play(self, seat: int, move: Move, by: By = "player") -> None:
        """Make a move, or raise `NotYourTurn` or `IllegalMove` and change nothing."""
        self.rules.check(self.state, seat, move)
        chance = commands.chance_after(self._commands_with_chance, self.seed)
        events = self.rules.play(self.state, seat, move, chance)
        self._commands_with_chance += any(event.chance for event in events)
        self.events += events
        self._unwritten.append(_Step(seat, move, by, self.seed))

    def observation(self, seat: int) -> AnyObservation:
        """Return what a built-in AI in this seat may know."""
        viewer, rules, state = Viewer(seat), self.rules, self.state
        seen = self._seen.setdefault(seat, [])
        seen += [seen_by(viewer, event) for event in self.events[len(seen) :]]
        optional = seat not in rules.to_move(state)
        return Observation(
            seat, rules.view(state, viewer), rules.moves_open_to(state, seat), seen[-RECENT_EVENTS:], optional
        )

    def table(self) -> Table:
        """Bring the log up to date, and return the table as a server would have it."""
        for seat, move, by, seed in self._unwritten:
            chance = commands.next_chance(self._table, seed)
            self.append(commands.play(self._table, seat, move, chance, now(), by=by))
        self._unwritten.clear()
        return self._table

    def append(self, commit: commands.Commit) -> None:
        """Add to the log what a command gave for `table()`."""
        self._entries += commit.entries
        self._table = commit.table

    def log(self) -> Sequence[Entry]:
        self.table()
        return self._entries

    def turn(self, seat: int, skip: int) -> Json:
        """Return the turn of `seat` without its first `skip` events. It holds records, not plain data."""
        return turn_at(self.metadata, self.table(), seat, self._entries[skip:])


def turn_at(metadata: GameMetadata, table: Table, seat: int, entries: Sequence[Entry]) -> Json:
    viewer = Viewer(seat)
    game, seat_state = document(metadata, table, viewer), table.seats[seat]
    if seat_state.resigned:  # With no server to play the seat, whoever stands in needs its moves.
        decision = str(seat_state.decision) if seat in table.to_move else None
        game["you"] |= {"decision": decision, "legal_moves": table.legal_moves(seat)}
    events = [to_json(entry, viewer) for entry in entries]
    return {"game": game, "events": events, "deadline": game["seats"][seat]["deadline"]}


@cache
def _move_decoder(rules: type[AnyRules]) -> msgspec.json.Decoder[Move]:
    # A kept decoder is several times quicker than `parse`, which is left to word the refusals.
    return msgspec.json.Decoder(move_shape(rules))
