"""The rules as a library, in the same plain JSON data as the API."""

import operator
import random
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from treering.ai.budget import Budget
from treering.ai.levels import choose
from treering.arguments import for_parsing, integer, json_data, number, refuse
from treering.games import KINDS
from treering.games.records import plain
from treering.games.refusals import Fault, InvalidRequest
from treering.games.viewer import Viewer
from treering.games.voice import Voice
from treering.offline.playthrough import Playthrough, set_up
from treering.table import commands
from treering.table.events import GameCreated
from treering.table.refusals import GameNotRunning
from treering.table.seats import LEVELS, Level, Seat
from treering.table.setup import rules_named
from treering.wire import Event, Json, Move, Result, Turn

_ANYONE = Seat("human")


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
        if not isinstance(kind, str):
            refuse("kind", "a string", kind)
        if isinstance(seats, list | tuple):
            raise InvalidRequest(Fault("/seats", "give the number of seats"))
        # Any count beyond the largest table is refused alike, so there is no need to build it.
        players = [_ANYONE] * max(min(integer(seats, "seats"), 100), 0)
        setup = set_up(str(kind), players, for_parsing(options) or {}, seeded=seed is not None)
        setup = replace(setup, first_seat=_check_seat(first_seat, len(players), "/first_seat"))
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
        try:
            shown = turn["game"]
            seats = (_ANYONE,) * len(shown["seats"])
            seat = _check_seat(shown["you"]["seat"], len(seats), "/game/you/seat")
            first_seat = _check_seat(shown["first_seat"], len(seats), "/game/first_seat")
            options = json_data(shown["options"], "game/options")
            setup = GameCreated(str(shown["kind"]), options, seats, first_seat)
            view, version = shown["state"], integer(shown["version"], "game/version")
            waiting = str(shown["status"]) == "running" and len(shown["to_move"]) > 0
        except (LookupError, TypeError):
            detail = 'a turn is {"game": document}, where the document is read with a seat\'s token'
            raise InvalidRequest(Fault("", detail)) from None
        if not waiting:
            raise GameNotRunning("only a game that is waiting for a move can be sampled")
        rules_named(setup.kind)
        if not isinstance(seed, float | str | bytes | bytearray):
            seed = random.getrandbits(64) if seed is None else integer(seed, "seed")
        rng = random.Random(seed)
        game = cls.__new__(cls)
        try:
            game._wrap(Playthrough.sample(setup, version, view, seat, rng))
        except msgspec.ValidationError as error:
            detail = f"this release of Treering cannot read the game ({error}); install the server's release"
            raise InvalidRequest(Fault("/game", detail)) from None
        return game

    def _wrap(self, playthrough: Playthrough) -> None:
        self._game, self._rules = playthrough, playthrough.rules
        self._shown: dict[int, list[Event]] = {}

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
        return list(self._rules.to_move(self._game.state))

    @property
    def scores(self) -> list[int]:
        """Each seat's points if the game stopped now."""
        return list(self._rules.scores(self._game.state))

    @property
    def result(self) -> Result | None:
        """`scores`, `ranks`, `winners` and `reason`, or None while the game goes on."""
        result: Result | None = plain(self._rules.result(self._game.state))
        return result

    def legal_moves(self, seat: int | None = None) -> list[Move]:
        """Every move open to `seat`, by default the first in `to_move`. Out of turn they are optional.

        >>> Game("photosynthesis").legal_moves()[0]["type"]
        'place'
        """
        moves: list[Move] = plain(self._rules.moves_open_to(self._game.state, self._seat(seat)))
        return moves

    def play(self, move: Move, seat: int | None = None) -> None:
        """Make a move for `seat`, by default the first in `to_move`.

        >>> Game("photosynthesis").play({"type": "end_turn"}, seat=1)
        Traceback (most recent call last):
        treering.games.refusals.NotYourTurn: it is not your turn; the game is waiting for seat 0
        """
        record = self._game.read_move(move)
        if not (to_move := self._rules.to_move(self._game.state)):
            raise GameNotRunning("the game has ended: it is finished")
        self._game.play(to_move[0] if seat is None else self._seat(seat), record)

    def copy(self, *, seed: int | None = None) -> "Game":
        """An independent copy. It draws the same cards as this game would, unless it is given a `seed`.

        >>> game = Game("photosynthesis")
        >>> other = game.copy()
        >>> other.play(other.legal_moves()[0])
        >>> game.to_move, other.to_move
        ([0], [1])
        """
        copied = type(self).__new__(type(self))
        copied._wrap(self._game.copy())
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
        budget = Budget(number(think_ms, "think_ms") / 1000)
        if iterations is not None and level == "hard":
            budget = Budget(iterations=integer(iterations, "iterations"))
        observation = self._game.observation(self._seat(seat))
        if not observation.legal_moves:
            return None
        rng = random.Random(random.getrandbits(64))
        move: Move | None = plain(choose(level, self._rules, observation, rng, budget))
        return move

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

    def _seat(self, seat: int | None) -> int:
        if seat is None:
            return next(iter(self._rules.to_move(self._game.state)), 0)
        return _check_seat(seat, self._rules.seats, "/seat")


def _check_seat(seat: int, seats: int, where: str) -> int:
    with suppress(TypeError):
        if 0 <= (index := operator.index(seat)) < seats:
            return int(index)
    raise InvalidRequest(Fault(where, f"there is no seat {seat!r}; the seats are 0 to {seats - 1}"))


def _seed_bytes(seed: int | None) -> bytes:
    return random.randbytes(16) if seed is None else commands.seed_bytes(integer(seed, "seed"))
