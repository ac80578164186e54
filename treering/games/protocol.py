"""What a game must provide. Everything else in Treering is written against this one class."""

import inspect
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from random import Random
from types import UnionType
from typing import Any, ClassVar, Generic, TypeVar, Union, get_args, get_origin

from msgspec import Struct

from treering.games.chance import Chance
from treering.games.defaults import deep_copy, digest, event_in_words, move_in_words, view_in_words
from treering.games.records import Event, Move, Value
from treering.games.refusals import IllegalMove, NotYourTurn, Reason, seat_names
from treering.games.result import Result, ranked
from treering.games.viewer import ALL_SEEING, Viewer
from treering.games.voice import Voice

OptionsT = TypeVar("OptionsT", bound=Struct)
StateT = TypeVar("StateT", bound=Struct)
MoveT = TypeVar("MoveT", bound=Move)
EventT = TypeVar("EventT", bound=Event)
ViewT = TypeVar("ViewT", bound=Struct)

_TYPE_ATTRIBUTES = ("options_type", "state_type", "move_types", "event_types", "view_type")
"""Where each parameter of `Rules` is kept."""


class Rules(ABC, Generic[OptionsT, StateT, MoveT, EventT, ViewT]):
    """The rules of a game for one set of seats and options: `Rules[Options, State, Move, Event, View]`.

    An instance holds what never changes, and is shared between games. A state holds what does change;
    it must survive a trip through JSON, which is how snapshots are made.
    """

    kind: ClassVar[str]
    title: ClassVar[str]
    """By default, the kind with capitals."""
    seat_counts: ClassVar[range]
    reasons: ClassVar[tuple[str, ...]] = ("game_over",)
    """Every `reason` that `result` can give."""
    cooperative: ClassVar[bool] = False
    ai_names: ClassVar[tuple[str, ...]] = ()
    """Names for computer seats that were given none, one a seat."""
    packs: ClassVar[Mapping[str, Callable[[], Value]]] = {}
    """The built-in content packs by id, each loaded when it is called."""
    short_options: ClassVar[Mapping[str, object]] = {}
    """Options, as JSON, that cut a long game short. The conformance suite plays with them."""
    opponent_type: ClassVar[type | str | None] = None
    """A subclass of `Opponent` in place of the generic one, or its name as `module:Class`."""
    board_folder: ClassVar[str | None] = None
    """A folder beside the class's file, with a board for the web page."""
    checksums: ClassVar[bool] = True
    """Whether logs hold a `checksum` of each position, so that a replay notices when the rules were edited.
    Switch it off only if no edit will ever change what a stored event means."""

    options_type: ClassVar[type[Struct]]
    state_type: ClassVar[type[Struct]]
    view_type: ClassVar[type[Struct]]
    move_types: ClassVar[tuple[type[Move], ...]]
    event_types: ClassVar[tuple[type[Event], ...]]
    _type_arguments: ClassVar[tuple[Any, ...]] = (OptionsT, StateT, MoveT, EventT, ViewT)  # type: ignore[misc]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        """Read the game's types from the parameters of its base class, unless it sets them itself."""
        super().__init_subclass__(**kwargs)
        if isinstance(kind := vars(cls).get("kind"), str) and "title" not in vars(cls):
            cls.title = kind.replace("_", " ").title()
        for base in vars(cls).get("__orig_bases__", ()):
            origin: Any = get_origin(base)
            if not (isinstance(origin, type) and issubclass(origin, Rules)):
                continue
            given = dict(zip(vars(origin)["__parameters__"], get_args(base), strict=True))
            cls._type_arguments = tuple(given.get(each, each) for each in origin._type_arguments)
            for name, argument in zip(_TYPE_ATTRIBUTES, cls._type_arguments, strict=True):
                if name not in vars(cls) and argument is not Any and not isinstance(argument, TypeVar):
                    members = (
                        get_args(argument) if get_origin(argument) in (Union, UnionType) else (argument,)
                    )
                    setattr(cls, name, members if name.endswith("types") else argument)

    def __init__(self, seats: int, options: OptionsT, first_seat: int = 0) -> None:
        self.seats = seats
        self.options = options
        self.first_seat = first_seat

    # Setting up

    @classmethod
    def resolve_options(cls, options: OptionsT, seats: int) -> OptionsT:
        """Fill in defaults that depend on the seats, or raise `InvalidRequest` pointing into the options."""
        return options

    @abstractmethod
    def initial(self) -> StateT:
        """The table before anything is dealt. It has a view, for games that wait for a seat."""

    def begin(self, state: StateT, chance: Chance) -> Iterator[EventT]:
        """The events that lead from `initial` to the first decision. It runs as `decide` does."""
        yield from ()

    # Playing

    @abstractmethod
    def to_move(self, state: StateT) -> tuple[int, ...]:
        """The seats that the game waits for, in order: several if they act at once, none at the end."""

    @abstractmethod
    def legal_moves(self, state: StateT, seat: int) -> list[MoveT]:
        """Every move open to `seat`, in a stable order.

        It is only asked about a seat in `to_move`, unless some type of move may be made out of turn.
        """

    def refusal(self, state: StateT, seat: int, move: MoveT) -> str | None:
        """Why the move is not allowed, from what `seat` can see, or None if it is.

        It is only asked about a seat in `to_move`, or about a move that may be made out of turn.
        Return a `Reason`, and a player can be told it in their own language.
        """
        if move in self.legal_moves(state, seat):
            return None
        return Reason("that is not one of your legal moves", fr="ce coup ne vous est pas permis")

    @abstractmethod
    def decide(self, state: StateT, seat: int, move: MoveT, chance: Chance) -> Iterator[EventT]:
        """Yield what follows from a legal move, without touching `state`.

        The caller folds each event into `state` before asking for the next, so the code after a `yield`
        sees that event's effect.
        """

    @abstractmethod
    def fold(self, state: StateT, event: EventT) -> None:
        """Apply a fact, in place. It checks and decides nothing, so old logs survive a rules fix."""

    def copy(self, state: StateT) -> StateT:
        """A state that shares nothing changeable with this one."""
        return deep_copy(state)

    @abstractmethod
    def scores(self, state: StateT) -> tuple[int, ...]:
        """Each seat's points if the game stopped now. Anyone may read them, from `initial` on."""

    def result(self, state: StateT) -> Result | None:
        """How the game ended, or None while it goes on.

        By default it ends when nobody is to move, and the highest score wins. A co-operative game is won if
        the scores add up to more than 0.
        """
        if self.to_move(state):
            return None
        scores = tuple(int(operator.index(score)) for score in self.scores(state))
        if self.cooperative:
            winners = tuple(range(self.seats)) if sum(scores) > 0 else ()
            return Result(scores, (1,) * self.seats, winners, self.reasons[0])
        return ranked(scores, self.reasons[0])

    def audit(self, state: StateT) -> str | None:
        """The invariant that `state` breaks, such as a lost card, or None. Asked only between moves."""
        return None

    # Seeing

    @abstractmethod
    def view(self, state: StateT, viewer: Viewer) -> ViewT:
        """All that `viewer` knows, sharing nothing changeable with `state`. It works between any events."""

    @abstractmethod
    def sample(self, view: ViewT, seat: int, rng: Random) -> StateT:
        """A whole state that looks like `view` to `seat`, with the unseen parts dealt at random."""

    # Putting into words

    @classmethod
    def tell_rules(cls, voice: Voice) -> str:
        """The rules in a few short paragraphs: by default, the class's docstring."""
        docs = [base.__doc__ for base in cls.__mro__ if base.__doc__ and "kind" in vars(base)]
        paragraphs = inspect.cleandoc(docs[0] if docs else cls.title).split("\n\n")
        return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)

    def tell_event(self, event: EventT, voice: Voice) -> str:
        """A sentence for an event, whose secret fields may be None."""
        return event_in_words(event, voice)

    def tell_move(self, view: ViewT, seat: int, move: MoveT, voice: Voice) -> str:
        """A label for a legal move, as on a button. No two moves in one list read the same."""
        return move_in_words(move)

    def tell_view(self, view: ViewT, voice: Voice) -> str:
        """The table, drawn as text."""
        return view_in_words(view)

    # The same for every game

    @classmethod
    @cache
    def has_secrets(cls) -> bool:
        return any(event_type.secret for event_type in cls.event_types)

    @classmethod
    @cache
    def has_reactions(cls) -> bool:
        return any(move_type.out_of_turn for move_type in cls.move_types)

    def moves_open_to(self, state: StateT, seat: int) -> list[MoveT]:
        """The legal moves of any seat, whether or not the game waits for it."""
        return self.legal_moves(state, seat) if self.has_reactions() or seat in self.to_move(state) else []

    def checksum(self, state: StateT) -> str:
        """A hash of all that can be seen of a position between two moves, secrets included."""
        return digest((self.view(state, ALL_SEEING), self.to_move(state), self.scores(state)))

    def check(self, state: StateT, seat: int, move: MoveT) -> None:
        """Raise `NotYourTurn` or `IllegalMove` unless `seat` may make this move now."""
        waiting_for = self.to_move(state)
        if seat not in waiting_for and not move.out_of_turn:
            others = " and ".join(f"seat {other}" for other in waiting_for) or "nobody"
            raise NotYourTurn(
                Reason(
                    f"it is not your turn; the game is waiting for {others}",
                    en="it is not your turn; the game is waiting for {who}",
                    fr="ce n’est pas votre tour ; la partie attend {who}",
                    who=seat_names(*waiting_for),
                )
            )
        if reason := self.refusal(state, seat, move):
            raise IllegalMove(reason)

    def start(self, state: StateT, chance: Chance) -> list[EventT]:
        """Take an `initial` state to the first decision, in place, and return the events."""
        return self._follow(state, self.begin(state, chance))

    def play(self, state: StateT, seat: int, move: MoveT, chance: Chance) -> list[EventT]:
        """Make a move that is known to be legal, in place, and return its events."""
        return self._follow(state, self.decide(state, seat, move, chance))

    def reacting(self, state: StateT) -> Sequence[int]:
        """The seats that have optional moves out of turn."""
        if not self.has_reactions():
            return ()
        waiting_for = self.to_move(state)
        return [s for s in range(self.seats) if s not in waiting_for and self.legal_moves(state, s)]

    def _follow(self, state: StateT, decided: Iterator[EventT]) -> list[EventT]:
        events = []
        for event in decided:
            self.fold(state, event)
            events.append(event)
        return events


AnyRules = Rules[Any, Any, Any, Any, Any]
