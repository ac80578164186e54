"""`SimpleRules`: a game without secrets, in five methods."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from operator import or_
from random import Random
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import Meta

from treering.games.chance import Chance
from treering.games.defaults import move_in_words
from treering.games.protocol import MoveT, Rules, StateT
from treering.games.records import Move, NoOptions, PublicEvent, SeatNumber, plain
from treering.games.refusals import RulesChanged
from treering.games.viewer import Viewer
from treering.games.voice import Voice

_Picks = Annotated[tuple[Any, ...], Meta(description="What chance gave, in order")]
_Indices = Annotated[tuple[int, ...], Meta(description="The place of each pick among what was on offer")]


class GamePrepared(PublicEvent, frozen=True):
    """The table was laid, before the first move."""

    chance = ("indices",)

    picks: _Picks
    indices: _Indices


class SimpleRules(Rules[Any, StateT, MoveT, Any, StateT]):
    """The rules of a game without secrets: `class Nim(SimpleRules[Heap, Take])`.

    Write `initial`, `to_move`, `legal_moves`, `apply` and `scores`. Everyone sees the whole state. The log
    holds each move with what chance gave, and a replay applies them again.
    """

    options_type = NoOptions

    MoveMade: ClassVar[Any]
    MoveMadeWithChance: ClassVar[Any]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        moves = getattr(cls, "move_types", ())
        if not moves or not all(isinstance(move, type) and issubclass(move, Move) for move in moves):
            return
        # They are two types, since only a move that used no chance can be taken back.
        fields: list[Any] = [("seat", SeatNumber), ("move", reduce(or_, moves))]
        cls.MoveMade = _event(cls, "MoveMade", "A seat made a move.", fields, ())
        about = "A seat made a move whose outcome chance decided."
        fields += [("picks", _Picks), ("indices", _Indices)]
        cls.MoveMadeWithChance = _event(cls, "MoveMadeWithChance", about, fields, ("indices",))
        cls.event_types = (GamePrepared, cls.MoveMade, cls.MoveMadeWithChance)

    @abstractmethod
    def apply(self, state: StateT, seat: int, move: MoveT, chance: Chance) -> None:
        """Make a legal move, in place. All luck must come from `chance`."""

    def prepare(self, state: StateT, chance: Chance) -> None:
        """Lay out by chance, in place, what `initial` could not. Most games need nothing here."""

    # The rest of `Rules`, in terms of those

    def start(self, state: StateT, chance: Chance) -> list[Any]:
        if type(self).prepare is SimpleRules.prepare:
            return []
        self.prepare(state, recorder := _Recorder(chance))
        return [GamePrepared(recorder.picks, recorder.indices)]

    def play(self, state: StateT, seat: int, move: MoveT, chance: Chance) -> list[Any]:
        self.apply(state, seat, move, recorder := _Recorder(chance))
        if recorder.indices:
            return [self.MoveMadeWithChance(seat, move, recorder.picks, recorder.indices)]
        return [self.MoveMade(seat, move)]

    def begin(self, state: StateT, chance: Chance) -> Iterator[Any]:
        yield from self.start(self.copy(state), chance)

    def decide(self, state: StateT, seat: int, move: MoveT, chance: Chance) -> Iterator[Any]:
        yield from self.play(self.copy(state), seat, move, chance)

    def fold(self, state: StateT, event: Any) -> None:
        step: Callable[[Chance], None] = partial(self.prepare, state)
        if not isinstance(event, GamePrepared):
            step = partial(self.apply, state, event.seat, event.move)
        recorded = _Replayer(self.kind, getattr(event, "picks", ()), getattr(event, "indices", ()))
        step(recorded)
        if recorded.left:
            raise RulesChanged.of(self.kind, "they use less chance than the log records")

    def view(self, state: StateT, viewer: Viewer) -> StateT:
        return self.copy(state)

    def sample(self, view: StateT, seat: int, rng: Random) -> StateT:
        return self.copy(view)

    def tell_event(self, event: Any, voice: Voice) -> str:
        picks = [str(pick) for pick in getattr(event, "picks", ()) if isinstance(pick, int | float | str)]
        drawn = voice.say(f" Chance gives {voice.join(picks)}.", f" Le hasard donne {voice.join(picks)}.")
        if isinstance(event, GamePrepared):
            return voice.say("The table is laid.", "La table est prête.") + drawn * bool(picks)
        who = voice.name(event.seat)
        return f"{voice.say(f'{who}:', f'{who} :')} {move_in_words(event.move)}.{drawn * bool(picks)}"


def _event(owner: type, name: str, doc: str, fields: list[Any], chance: tuple[str, ...]) -> Any:
    """An event class that pickle can find, as an attribute of `owner`."""
    namespace = {"__doc__": doc, "__qualname__": f"{owner.__qualname__}.{name}", "chance": chance}
    return msgspec.defstruct(
        name, fields, bases=(PublicEvent,), module=owner.__module__, namespace=namespace, frozen=True
    )


def _as_json(pick: object) -> Any:
    if type(pick) in (int, str):
        return pick
    try:
        return plain(msgspec.to_builtins(pick, order="deterministic"))
    except TypeError:  # A function, say. Its index is still recorded.
        return None


class _Recorder(Chance):
    """Notes all that another `Chance` gives."""

    picks: tuple[Any, ...] = ()
    indices: tuple[int, ...] = ()

    def __init__(self, chance: Chance) -> None:
        self._chance = chance

    def index(self, pool: Sequence[object]) -> int:
        index = self._chance.index(range(len(pool)))
        self.picks += (_as_json(pool[index]),)
        self.indices += (index,)
        return index


class _Replayer(Chance):
    """Gives again what a `_Recorder` noted, and notices if it is no longer on offer."""

    def __init__(self, kind: str, picks: Sequence[Any], indices: Sequence[int]) -> None:
        self._kind = kind
        self.left = list(zip(picks, indices, strict=True))[::-1]

    def index(self, pool: Sequence[object]) -> int:
        if not self.left:
            raise RulesChanged.of(self._kind, "they use more chance than the log records")
        pick, index = self.left.pop()
        if not 0 <= index < len(pool) or _as_json(pool[index]) != pick:
            raise RulesChanged.of(self._kind, "they no longer offer what chance gave")
        return index
