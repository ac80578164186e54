"""A game played at a table in memory: its log, its latest table, and a clock that the test moves."""

from itertools import count
from random import Random

import msgspec
import pytest

from treering.games.records import parse, plain
from treering.games.viewer import ALL_SEEING, Viewer
from treering.table import commands
from treering.table.document import GameMetadata, document
from treering.table.events import GameCreated
from treering.table.export import export
from treering.table.held_clocks import hold_clock, release_clock
from treering.table.importing import import_log
from treering.table.log import move_shape
from treering.table.refusals import InvalidLog
from treering.table.seats import Seat, TimeBank
from treering.table.setup import rules_named, settled_options
from treering.table.table import Table

NOON = 1_780_315_200_000
HUMAN = Seat("human", host_issued=True)
OPEN = Seat("open")


def shown(table, viewer, language=None):
    """The document as a client would receive it."""
    return plain(document(GameMetadata("game", NOON), table, viewer, language))


class Sitting:
    def __init__(self, kind="photosynthesis", seats=2, options=None, seed=0, **setup):
        seats = (HUMAN,) * seats if isinstance(seats, int) else tuple(seats)
        settled = settled_options(rules_named(kind), len(seats), options or {})
        created = GameCreated(kind, plain(settled), seats, **setup)
        self.table, self.entries, self.now, self.seed = Table.blank(created), [], NOON, b"%d" % seed
        self.append(commands.create(created, self.chance, self.now))

    @property
    def chance(self):
        return commands.next_chance(self.table, self.seed)

    def append(self, commit):
        """Every command of every test also shows that deciding and folding lead to the same table."""
        entries, folded = commit.entries, self.table.after(commit.entries)
        assert commit.table == folded
        self.table = commit.table
        self.entries += entries
        self.now += 1
        return entries

    def do(self, command, *arguments, **named):
        """Run a command that needs no chance, such as `commands.resign`."""
        return self.append(command(self.table, *arguments, now=self.now, **named))

    def seat(self, command, *arguments):
        """Run a command that changes the seats, and so may start the game."""
        return self.append(command(self.table, *arguments, self.chance, self.now))

    def play(self, seat=None, move=None, **named):
        """Make a move, given as a record or as JSON. By default it is the first of the first seat to move."""
        seat = self.table.to_move[0] if seat is None else seat
        if isinstance(move, dict):
            move = parse(move, move_shape(type(self.table.rules)))
        move = move or self.table.legal_moves(seat)[0]
        return self.append(commands.play(self.table, seat, move, self.chance, self.now, **named))

    def play_at_random(self, moves=None, seed=0):
        """Make so many moves, or play to the end."""
        rng = Random(seed)
        for _ in count() if moves is None else range(moves):
            if self.table.ended:
                break
            seat = rng.choice(self.table.to_move)
            by = "takeover" if self.table.seats[seat].resigned else "player"
            self.play(seat, rng.choice(self.table.legal_moves(seat)), by=by)
        return self

    def shown(self, seat=None, language=None):
        return shown(self.table, Viewer(seat), language)

    def export(self, viewer=ALL_SEEING):
        return b"".join(export(self.table, self.entries, viewer))

    def lines(self):
        """The export as JSON data, the header first, so that event N is at index N."""
        return [msgspec.json.decode(line) for line in self.export().splitlines()]


def saved(lines):
    return b"".join(msgspec.json.encode(line) + b"\n" for line in lines)


def refusal(data):
    """Why an import turns this file down."""
    with pytest.raises(InvalidLog) as caught:
        import_log(data)
    return caught.value.detail


def eventful():
    """A game in which all of the table's events happen, but for the last."""
    game = Sitting(seats=[HUMAN, OPEN, HUMAN])
    game.do(commands.vacate_seat, 2, "left")
    game.seat(commands.fill_seat, 2, HUMAN)
    game.seat(commands.fill_seat, 1, Seat("human", "Rowan"))
    game.seat(commands.assign_seats, (Seat("human", move_seconds=5), HUMAN, HUMAN))
    game.do(hold_clock, 0)
    game.do(release_clock, 0)
    game.seat(commands.assign_seats, (HUMAN, HUMAN, HUMAN))
    game.play()
    game.do(commands.undo, 0)
    timed = Seat("human", host_issued=True, move_seconds=5, time_bank=TimeBank(60, 1))
    game.seat(commands.assign_seats, (timed, HUMAN, HUMAN))
    game.do(commands.pause)
    game.do(commands.resume)
    game.do(commands.refund_time, 0, 1500, "outage")
    game.do(commands.replace_token, 0)
    game.do(commands.restart_clock, 0, "overtaken")
    game.do(commands.expire_clock, 0)
    game.play(by="timeout")
    game.do(commands.resign, 1)
    game.play(by="takeover")
    return game


def long_log(events):
    """A running game of Solstice with at least so many events."""
    game, rng = Sitting("solstice", 4, {"target": 10_000}), Random(0)
    while game.table.version < events:
        game.play(move=rng.choice(game.table.legal_moves(game.table.to_move[0])))
    return game.export()
