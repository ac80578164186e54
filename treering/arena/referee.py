"""Playing one game of a batch."""

import secrets
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from treering.arena.plan import Plan
from treering.arena.player import AiPlayer, Player, PlayerFailed
from treering.games.result import Result
from treering.offline.order import OrderOfPlay
from treering.offline.playthrough import Playthrough, now
from treering.table import commands
from treering.table.seats import TAKEOVER_LEVEL

MAX_EVENTS = 250_000
"""Bots can keep some games going for ever, so a game is aborted at this length, as on a server."""


class Failure(NamedTuple):
    """A decision for which a player gave no legal move, and why."""

    summary: str
    details: str


class EntrantReport(Struct):
    """How one entrant did in one game."""

    seat: int
    score: int = 0
    won: bool = False
    forfeited: bool = False
    decisions: int = 0
    seconds: float = 0.0
    failures: list[Failure] = []

    def add_seat(self, other: "EntrantReport") -> None:
        """Take in another seat that the entrant played, in a co-operative game."""
        self.won &= other.won
        self.forfeited |= other.forfeited
        self.decisions += other.decisions
        self.seconds += other.seconds
        self.failures += other.failures


class GameReport(Struct, frozen=True):
    number: int
    reason: str
    entrants: dict[int, EntrantReport]
    """Those that played, by their place in `--seat` order."""

    @property
    def winners(self) -> list[int]:
        return [entrant for entrant, report in self.entrants.items() if report.won]


class Referee:
    def __init__(self, plan: Plan, number: int, players: Sequence[Player]) -> None:
        """`players` are in the order of the seats."""
        self.plan, self.number, self.seating = plan, number, plan.seating(number)
        setup = replace(plan.setup, seats=tuple(plan.setup.seats[entrant] for entrant in self.seating))
        self.game = Playthrough.start(setup, plan.seed_for(number, "chance"))
        self.game.metadata = replace(self.game.metadata, id=f"arena-{secrets.token_hex(8)}")
        self.players = players
        self.stand_ins: dict[int, Player] = {}
        self.reports = [EntrantReport(seat) for seat in range(len(players))]
        self.stopped = False
        """True if a forfeit or an abort ended the game early."""

    def play(self) -> GameReport:
        for seat, player in enumerate(self.players):
            self._start(player, seat)
        self._play_to_the_end()
        for player in self.players:
            player.end_game()

        result = self._result()
        for report, score in zip(self.reports, result.scores, strict=True):
            report.score, report.won = score, report.seat in result.winners and not report.forfeited
        by_entrant: dict[int, EntrantReport] = {}
        for entrant, report in zip(self.seating, self.reports, strict=True):
            if by_entrant.setdefault(entrant, report) is not report:
                by_entrant[entrant].add_seat(report)
        return GameReport(self.number, result.reason, by_entrant)

    def _start(self, player: Player, seat: int) -> None:
        player.start_game(self.game, seat, self.plan.seed_for(self.number, f"seat {seat}"))

    def _play_to_the_end(self) -> None:
        order, declined = OrderOfPlay(self.game, Random(self.plan.seed_for(self.number, "race"))), False
        while not self.stopped and (ask := order.next(declined=declined)):
            if len(self.game.events) >= MAX_EVENTS:
                self.game.append(commands.abort(self.game.table(), "too_many_events", now()))
                self.stopped = True
            else:
                declined = not self._ask(ask.seat, ask.optional) and ask.optional

    def _ask(self, seat: int, optional: bool) -> bool:
        """Ask a seat for a move and play it. Return whether it moved."""
        report, player = self.reports[seat], self.stand_ins.get(seat, self.players[seat])
        started = player.clock()
        try:
            move = player.decide(optional)
        except PlayerFailed as failure:
            report.failures.append(Failure(failure.summary, failure.details))
            if not optional:
                self._forfeit(seat)
            return False
        if not report.forfeited:
            report.decisions += 1
            report.seconds += player.clock() - started
        if move is not None:
            self.game.play(seat, move, "takeover" if report.forfeited else "player")
        elif not optional:
            raise RuntimeError(f"the built-in AI in seat {seat} gave no move in its turn")
        return move is not None

    def _forfeit(self, seat: int) -> None:
        """Resign the seat, as a rated game does. If the game goes on, an AI plays the seat but cannot win."""
        self.reports[seat].forfeited = True
        self.game.append(commands.expire_clock(self.game.table(), seat, now()))
        self.stopped = self.game.table().ended
        self.stand_ins[seat] = AiPlayer(TAKEOVER_LEVEL, self.plan.think_ms, self.plan.iterations)
        self._start(self.stand_ins[seat], seat)

    def _result(self) -> Result:
        rules, state = self.game.rules, self.game.state
        result = self.game.table().result if self.stand_ins else rules.result(state)
        return result or Result(rules.scores(state), (), (), "too_many_events")
