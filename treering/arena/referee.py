"""Playing one game of a batch."""

import secrets
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from treering.arena.plan import Plan
from treering.arena.player import BuiltIn, Failure, Player
from treering.games.result import Result
from treering.offline.playthrough import Playthrough, now
from treering.table import commands
from treering.table.seats import TAKEOVER_LEVEL

MOST_EVENTS = 250_000
"""Bots can keep some games going for ever. This is where a server stops them by default."""


class Lapse(NamedTuple):
    """A time that a player gave no move."""

    summary: str
    more: str


class Showing(Struct):
    """How one entrant did in one game."""

    seat: int
    score: int = 0
    won: bool = False
    forfeited: bool = False
    decisions: int = 0
    seconds: float = 0.0
    lapses: list[Lapse] = []


class Outcome(Struct, frozen=True):
    number: int
    reason: str
    showings: list[Showing]
    """In the order of the entrants."""


class Referee:
    def __init__(self, plan: Plan, number: int, players: Sequence[Player]) -> None:
        self.plan, self.number, self.seating = plan, number, plan.seating(number)
        setup = replace(plan.setup, seats=tuple(plan.setup.seats[entrant] for entrant in self.seating))
        self.game = Playthrough.start(setup, plan.seed_for(number, "chance"))
        self.game.heading = replace(self.game.heading, id=f"arena-{secrets.token_hex(8)}")
        self.players = [players[entrant] for entrant in self.seating]
        self.stand_ins: dict[int, Player] = {}
        self.showings = [Showing(seat) for seat in range(len(players))]
        self.stopped = False
        """True if the table ended the game before its rules did."""

    def play(self) -> Outcome:
        for seat, player in enumerate(self.players):
            self._seat(player, seat)
        self._play_to_the_end()
        for player in self.players:
            player.leave()

        result = self._result()
        for showing, score in zip(self.showings, result.scores, strict=True):
            showing.score, showing.won = score, showing.seat in result.winners and not showing.forfeited
        by_entrant = sorted(self.showings, key=lambda showing: self.seating[showing.seat])
        return Outcome(self.number, result.reason, by_entrant)

    def _seat(self, player: Player, seat: int) -> None:
        player.sit(self.game, seat, self.plan.seed_for(self.number, f"seat {seat}"))

    def _play_to_the_end(self) -> None:
        rules, state = self.game.rules, self.game.state
        race, has_reactions = Random(self.plan.seed_for(self.number, "race")), rules.has_reactions()
        seat = -1
        while not self.stopped and (to_move := rules.to_move(state)):
            if len(self.game.events) >= MOST_EVENTS:
                self.game.append(commands.abort(self.game.table(), "too_many_events", now()))
                self.stopped = True
            elif not (has_reactions and self._react(race)):
                # Seats that act at once make one move each in turn, so that each sees the others at work.
                seat = next((other for other in to_move if other > seat), to_move[0])
                self._ask(seat, optional=False)

    def _react(self, race: Random) -> bool:
        """Offer the moves that are open out of turn, in a random order, until a seat makes one."""
        seats = list(self.game.rules.reacting(self.game.state))
        race.shuffle(seats)
        return any(self._ask(seat, optional=True) for seat in seats)

    def _ask(self, seat: int, optional: bool) -> bool:
        showing, player = self.showings[seat], self.stand_ins.get(seat, self.players[seat])
        started = player.clock()
        try:
            move = player.decide(optional)
        except Failure as failure:
            showing.lapses.append(Lapse(failure.summary, failure.more))
            if not optional:
                self._forfeit(seat)
            return False
        if not showing.forfeited:
            showing.decisions += 1
            showing.seconds += player.clock() - started
        if move is not None:
            self.game.play(seat, move, "takeover" if showing.forfeited else "player")
        elif not optional:
            raise RuntimeError(f"the built-in AI in seat {seat} gave no move in its turn")
        return move is not None

    def _forfeit(self, seat: int) -> None:
        """As in a rated game, the seat resigns: a stand-in's wins would flatter a broken bot."""
        self.showings[seat].forfeited = True
        self.game.append(commands.expire_clock(self.game.table(), seat, now()))
        self.stopped = self.game.table().ended
        self.stand_ins[seat] = BuiltIn(TAKEOVER_LEVEL, self.plan.think_ms, self.plan.iterations)
        self._seat(self.stand_ins[seat], seat)

    def _result(self) -> Result:
        rules, state = self.game.rules, self.game.state
        result = self.game.table().result if self.stand_ins else rules.result(state)
        return result or Result(rules.scores(state), (), (), "too_many_events")
