"""The rules as a library, in the same plain JSON data as the API."""

import random
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from treering.ai.budget import Budget
from treering.ai.levels import choose
from treering.arguments import boolean, integer, number, seat_number
from treering.games import KINDS
from treering.games.records import plain
from treering.games.refusals import Fault, InvalidRequest
from treering.games.viewer import Viewer
from treering.games.voice import Voice
from treering.offline.decisions import Decision, decisions_in
from treering.offline.hints import hints_for
from treering.offline.loading import Source, load
from treering.offline.playthrough import OFFLINE_ID, Playthrough
from treering.offline.starting import sample, setup_for
from treering.table import commands
from treering.table.export import export
from treering.table.log import Entry
from treering.table.refusals import GameNotRunning, InvalidLog
from treering.table.seats import LEVELS, Level
from treering.wire import Event, Json, Move, Result, Turn


def kinds() -> list[str]:
    """The games that can be played here: the built-in ones, and any plugins.

    >>> "photosynthesis" in kinds()
    True
    """
    return list(KINDS)


class Game:
    """A game in memory, with no server. What it refuses raises `Refusal` and changes nothing.

    `seats` is how many play, and `options` are those of the API. With a `seed`, the same moves draw the
    same cards, here as on a server. Without one, the seed comes from the `random` module.

    >>> game = Game("photosynthesis", seats=2, options={"revolutions": 4})
    >>> while game.to_move:
    ...     game.play(game.legal_moves()[0])
    >>> game.result["reason"]
    'last_round'
    """

    def __init__(
        self,
        kind: str,
        seats: int = 2,
        options: Mapping[str, Any] | None = None,
        *,
        seed: int | None = None,
        first_seat: int = 0,
    ) -> None:
        setup = setup_for(kind, seats, options)
        first_seat = seat_number(first_seat, len(setup.seats), "/first_seat")
        setup = replace(setup, first_seat=first_seat, seeded=seed is not None)
        self._wrap(Playthrough.start(setup, _seed_bytes(seed)))

    @classmethod
    def sample(cls, turn: Turn, *, seed: int | None = None) -> "Game":
        """A game that fits a bot's turn, with all that its seat cannot see dealt at random.

        Each sample is a new guess, with its own seed. It uses the seat's view alone, and draws
        no conclusions from earlier events.

        >>> turn = Game("solstice").turn(0)
        >>> guess = Game.sample(turn)
        >>> guess.view(0) == turn["game"]["state"]
        True
        """
        return cls._around(sample(turn, seed))

    @classmethod
    def load(cls, export: Source, at: int | None = None, *, seed: int | None = None) -> "Game":
        """The game in a whole export, ready to play on: a path, bytes, or a line of a bulk export.

        `at` keeps that many events, rounded down to a whole command. An export holds no luck to come, so
        that is drawn from `seed`.

        >>> game = Game("photosynthesis")
        >>> game.play({"type": "place", "cell": [3, 0]})
        >>> Game.load(game.export()).to_move, Game.load(game.export(), at=3).to_move
        ([1], [0])
        """
        return cls._around(load(export, at, _seed_bytes(seed)))

    @classmethod
    def _around(cls, playthrough: Playthrough) -> "Game":
        game = cls.__new__(cls)
        game._wrap(playthrough)
        return game

    def _wrap(self, playthrough: Playthrough) -> None:
        self._game, self._rules = playthrough, playthrough.rules
        self._shown: dict[int, list[Event]] = {}

    @property
    def id(self) -> str | None:
        """The id that a loaded game had where it was played, if its export names one."""
        return None if self._game.metadata.id == OFFLINE_ID else self._game.metadata.id

    @property
    def kind(self) -> str:
        return self._rules.kind

    @property
    def seats(self) -> int:
        """How many play. Seats are numbered from 0."""
        return self._rules.seats

    @property
    def to_move(self) -> list[int]:
        """The seats that the game waits for: several if they act at once, and none at the end."""
        return [] if self._game.stopped else list(self._rules.to_move(self._game.state))

    @property
    def scores(self) -> list[int]:
        """Each seat's points if the game stopped now."""
        return list(self._rules.scores(self._game.state))

    @property
    def result(self) -> Result | None:
        """`scores`, `ranks`, `winners` and `reason`, or None while the game goes on or if it was aborted."""
        result: Result | None = plain(self._game.result())
        return result

    def legal_moves(self, seat: int | None = None) -> list[Move]:
        """Every move open to `seat`, by default the first in `to_move`. Out of turn they are optional.

        >>> Game("photosynthesis").legal_moves()[0]["type"]
        'place'
        """
        moves: list[Move] = plain(self._rules.moves_open_to(self._game.state, self._seat(seat)))
        return [] if self._game.stopped else moves

    def play(self, move: Move, seat: int | None = None) -> None:
        """Make a move for `seat`, by default the first in `to_move`.

        >>> Game("photosynthesis").play({"type": "end_turn"}, seat=1)
        Traceback (most recent call last):
        treering.games.refusals.NotYourTurn: it is not your turn; the game is waiting for seat 0
        """
        record = self._game.read_move(move)
        to_move = self._require_running()
        seat = to_move[0] if seat is None else self._seat(seat)
        self._game.play(seat, record, "takeover" if self._game.has_resigned(seat) else "player")

    def copy(self, *, seed: int | None = None) -> "Game":
        """An independent copy. It draws the same cards as this game would, unless it is given a `seed`.

        >>> game = Game("photosynthesis")
        >>> other = game.copy()
        >>> other.play(other.legal_moves()[0])
        >>> game.to_move, other.to_move
        ([0], [1])
        """
        copied = self._around(self._game.copy())
        if seed is not None:
            copied._game.seed = _seed_bytes(seed)
        return copied

    def view(self, seat: int | None = None, *, reveal: bool = False) -> Json:
        """The `state` of the document as `seat` sees it, or else a spectator. `reveal` shows everything.

        >>> game = Game("solstice")
        >>> [player["hand"] is not None for player in game.view(1)["players"]]
        [False, True]
        """
        viewer = Viewer(None if seat is None else self._seat(seat), reveal)
        view: Json = plain(self._rules.view(self._game.state, viewer))
        return view

    def turn(self, seat: int | None = None) -> Turn:
        """What a bot's function is given in `seat`, by default the first in `to_move`.

        >>> def choose(turn):
        ...     return turn["game"]["you"]["legal_moves"][0]
        >>> game = Game("photosynthesis")
        >>> game.play(choose(game.turn()))
        >>> [event["type"] for event in game.turn()["events"][-2:]]
        ['tree_placed', 'turn_started']
        """
        seat = self._seat(seat)
        shown = self._shown.setdefault(seat, [])
        turn: Turn = plain(self._game.turn(seat, len(shown)))
        shown += turn["events"]
        turn["events"] = shown[:]
        return turn

    def ai_move(
        self,
        level: Level = "medium",
        seat: int | None = None,
        *,
        think_ms: float = 1000,
        iterations: int | None = None,
    ) -> Move | None:
        """The move that a built-in AI would make from the view of `seat`, or None if it would make none.

        Only `hard` uses `think_ms`, or `iterations` in its place.

        >>> game = Game("photosynthesis")
        >>> game.ai_move("hard", iterations=20) in game.legal_moves()
        True
        """
        if not isinstance(level, str) or level not in LEVELS:
            raise InvalidRequest(Fault("/level", f"choose one of {', '.join(LEVELS)}"))
        budget = _budget(think_ms, iterations if level == "hard" else None)
        observation = self._game.observation(self._seat(seat))
        if self._game.stopped or not observation.legal_moves:
            return None
        rng = random.Random(random.getrandbits(64))
        move: Move | None = plain(choose(level, self._rules, observation, rng, budget))
        return move

    def hints(
        self, seat: int | None = None, *, think_ms: float = 1000, iterations: int | None = None
    ) -> Json:
        """The seat's legal `moves` as `hard` ranks them from its view, best first, as the route gives them.

        >>> game = Game("photosynthesis")
        >>> len(game.hints(iterations=20)["moves"]) == len(game.legal_moves())
        True
        """
        budget, seat = _budget(think_ms, iterations), self._seat(seat)
        self._require_running()
        return hints_for(self._game, seat, budget)

    def export(self) -> bytes:
        """The whole game as JSON Lines, secrets included, for `Game.load`, an import or `treering replay`."""
        return b"".join(export(self._game.table(), self._whole_log(), game=self.id))

    def decisions(self, *, undone: bool = True, stand_ins: bool = True) -> Iterator[Decision]:
        """Each move so far, as a pair: the turn that its seat was given, and the move.

        `undone=False` leaves out the moves that were taken back. `stand_ins=False` leaves out those that a
        built-in AI made for a seat that had resigned or run out of time.

        >>> game = Game("photosynthesis")
        >>> game.play({"type": "place", "cell": [3, 0]})
        >>> [(turn["game"]["you"]["seat"], move) for turn, move in game.decisions()]
        [(0, {'type': 'place', 'cell': [3, 0]})]
        """
        undone, stand_ins = boolean(undone, "undone"), boolean(stand_ins, "stand_ins")
        return decisions_in(self._game.metadata, self._game.table(), self._whole_log(), undone, stand_ins)

    def __getstate__(self) -> Playthrough:
        return self._game

    def __setstate__(self, playthrough: Playthrough) -> None:
        self._wrap(playthrough)

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __repr__(self) -> str:
        return f"<Game {self.kind}, to_move={self.to_move}, scores={self.scores}>"

    def __str__(self) -> str:
        """The table drawn as text, as a spectator sees it."""
        return self._rules.tell_view(self._rules.view(self._game.state, Viewer()), Voice())

    def _require_running(self) -> tuple[int, ...]:
        if self._game.stopped or not (to_move := self._rules.to_move(self._game.state)):
            raise GameNotRunning(f"the game has ended: it is {'finished' if self.result else 'aborted'}")
        return to_move

    def _whole_log(self) -> list[Entry]:
        log = list(self._game.log())
        if not log or log[0].seq != 1:
            raise InvalidLog("a game from `Game.sample` starts in the middle, so it has no whole log")
        return log

    def _seat(self, seat: int | None) -> int:
        if seat is None:
            return next(iter(self._rules.to_move(self._game.state)), 0)
        return seat_number(seat, self._rules.seats, "/seat")


def game_around(playthrough: Playthrough) -> Game:
    return Game._around(playthrough)


def _budget(think_ms: float, iterations: int | None) -> Budget:
    seconds = number(think_ms, "think_ms") / 1000
    return Budget(seconds) if iterations is None else Budget(iterations=integer(iterations, "iterations"))


def _seed_bytes(seed: int | None) -> bytes:
    return random.randbytes(16) if seed is None else commands.seed_bytes(integer(seed, "seed"))
