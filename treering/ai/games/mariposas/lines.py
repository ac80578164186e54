"""Simulating lines of play: a seat's own moves, made on a copy of the state with typical luck."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple, TypeVar

from treering.ai.games.mariposas.evaluation import Evaluator
from treering.ai.games.mariposas.shortlist import promising_flights
from treering.games.chance import Chance
from treering.games.mariposas.decide import turns
from treering.games.mariposas.decide.seasons import free_butterfly
from treering.games.mariposas.events import SeasonStarted, TurnEnded, TurnStarted
from treering.games.mariposas.fold import fold
from treering.games.mariposas.legality import choices
from treering.games.mariposas.moves import AnyMove, Breed, DeclineBreeding, EndTurn, Forage, Hatch, TakeFlower
from treering.games.mariposas.pack.format import SEASONS
from treering.games.mariposas.state import State, Turn

T = TypeVar("T")


class Line(NamedTuple):
    value: float
    first: AnyMove
    state: State
    """Where it leads. Its `turn` is None once the turn is over: no card is drawn, and nobody else moves."""
    midway: State | None = None
    """Where its first turn ended, once it has gone on into the next."""


class _TypicalChance(Chance):
    """Gives a middling outcome every time. With random ones, a search would favour the lucky lines."""

    def __init__(self, evaluator: Evaluator, state: State) -> None:
        content, player = evaluator.analysis.content, state.players[evaluator.seat]
        by_stock = sorted(player.flowers, key=player.flowers.__getitem__)
        held = player.life_cycle_cards
        cycles = sorted(
            content.pack.life_cycles, key=lambda cycle: sum(card.id in held for card in cycle.cards)
        )
        self._likeliest = [
            by_stock[len(by_stock) // 2],
            *(card.id for cycle in cycles for card in cycle.cards),
        ]

    def index(self, pool: Sequence[object]) -> int:
        return next((pool.index(outcome) for outcome in self._likeliest if outcome in pool), 0)


class Simulator:
    """Plays out lines for one decision. Once it is `exhausted`, it follows only one way at each choice."""

    def __init__(self, evaluator: Evaluator, now: State) -> None:
        self.evaluations = 0
        self.exhausted: Callable[[], bool] = lambda: False
        self.evaluator, self.content, self.seat = evaluator, evaluator.analysis.content, evaluator.seat
        self._chance = _TypicalChance(evaluator, now)

    def branches(self, state: State, breadth: int, first: AnyMove | None = None) -> list[Line]:
        """The promising ways to go on as far as the next flight decision, or the end of the turn."""
        turn = state.turn
        match turn and choices.step_of(self.content, turn, state.players[self.seat]):
            case "flight" if turn:
                options = promising_flights(self.evaluator, state, turn, breadth, self.exhausted) or [
                    (EndTurn(),)
                ]
            case "card":
                return [
                    line
                    for play in self.while_able(choices.plays(self.content, state, self.seat))
                    for played in self.follow(state, [play], first)
                    for line in (self.branches(played.state, breadth, played.first) or [played])
                ]
            case "breed" if turn:
                options = [(payment,) for payment in self._payments(state, turn)]
                options.append((DeclineBreeding(),))
            case _:
                options = [(move,) for move in choices.legal_moves(self.content, state, self.seat)]
        return [line for moves in self.while_able(options) for line in self.follow(state, moves, first)]

    def while_able(self, options: Iterable[T]) -> Iterator[T]:
        """The first of `options`, and then more until the simulator is exhausted."""
        for option in options:
            yield option
            if self.exhausted():
                return

    def follow(self, state: State, moves: Sequence[AnyMove], first: AnyMove | None = None) -> Iterator[Line]:
        """Make the moves and take the best flowers on offer. If the seat can then breed, the line forks."""
        state, first = state.copy(), first or moves[0]
        for move in moves:
            self._make(state, move)
        player = state.players[self.seat]
        while state.turn and (step := choices.step_of(self.content, state.turn, player)) not in (
            "flight",
            "card",
        ):
            if step == "breed":
                yield from self.follow(state, self._payments(state, state.turn)[:1], first)
                self._make(state, DeclineBreeding())
            elif step == "forage":
                spaces = choices.forage_spaces(self.content, state.turn, choices.landed(state.turn, player))
                self._make(
                    state, Forage(max(spaces, key=lambda s: self._need(state, self.content.board.flower[s])))
                )
            else:
                self._make(
                    state, TakeFlower(max(player.flowers, key=lambda flower: self._need(state, flower)))
                )
        self.evaluations += 1
        yield Line(self.evaluator.value(state), first, state)

    def next_turn(self, line: Line, drawn: str | None = None) -> Line | None:
        """The start of the seat's next turn, if it is in this season and a card for it is known.

        `drawn` is the card that the seat gets if its hand has room, which it has not after a bonus card.
        """
        hand = line.state.players[self.seat].hand
        if drawn and len(hand) < self.content.pack.hand:
            hand = tuple(sorted([*hand, drawn]))
        if line.state.round == self.evaluator.analysis.turns[line.state.season] or not hand:
            return None
        state = line.state.copy()
        state.players[self.seat].hand = hand
        fold(state, TurnStarted(self.seat, state.round + 1))
        return line._replace(state=state, midway=line.state)

    def _make(self, state: State, move: AnyMove) -> None:
        if isinstance(move, Hatch):
            fold(state, free_butterfly(self.content, state, self.seat, move.space))
            fold(state, SeasonStarted(SEASONS[SEASONS.index(state.season) + 1]))
            fold(state, TurnStarted(self.seat, 1))
        elif state.turn:
            for event in turns.decide(self.content, state, state.turn, move, self._chance):
                fold(state, event)
                if type(event) is TurnEnded:
                    break

    def _need(self, state: State, flower: str) -> tuple[int, int]:
        held = state.players[self.seat].flowers[flower]
        return held % self.content.pack.generations[-1].alike, held

    def _payments(self, state: State, turn: Turn) -> list[Breed]:
        """The sensible ways to pay, best first: a set alike, or the smallest piles."""
        player = state.players[self.seat]
        plan = self.content.pack.generations[choices.landed(turn, player).generation - 1]
        piles = sorted(player.flowers.items(), key=itemgetter(1))
        payments = [Breed((flower,) * plan.alike) for flower, held in piles if held >= plan.alike]
        mixed = [flower for flower, held in piles for _ in range(held)][: plan.any]
        return [*payments, Breed(tuple(mixed))] if len(mixed) == plan.any else payments
