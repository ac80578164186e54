"""The heuristic player: what each move would gain the team, looking no further than the move itself."""

from functools import cached_property

from treering.ai.games.daybreak.lore import Lore, step_of
from treering.ai.games.daybreak.prices import Prices, horizon_of, shortfall
from treering.ai.games.daybreak.stacks import Stacks
from treering.games.daybreak import climate, legality
from treering.games.daybreak.actions import at_limit, kinds_to_name, obstacle, seats_to_name
from treering.games.daybreak.moves import (
    AnyMove,
    Contribute,
    Done,
    Keep,
    Lose,
    Mitigate,
    Recover,
    Start,
    Support,
    Use,
)
from treering.games.daybreak.names import CardId
from treering.games.daybreak.state import State

Gains = dict[AnyMove, float]

_TUCKS = (Support, Contribute, Mitigate)
_PLAYS = (Start, *_TUCKS)

_FIRST = 5.0
"""Added for a move that loses nothing by being made now, and may change what is best afterwards."""


class Counsel:
    """One seat's reading of one position."""

    def __init__(self, lore: Lore, state: State, seat: int, horizon: float | None = None) -> None:
        self.lore, self.box, self.state, self.seat = lore, lore.box, state, seat
        self.player = state.players[seat]
        self.horizon = horizon_of(lore, state, shortfall(lore, state)) if horizon is None else horizon
        self.prices = Prices(lore, state, seat, self.horizon)
        self._others = {seat: self.prices}

    @cached_property
    def stacks(self) -> Stacks:
        return Stacks(self.lore, self.state, self.seat, self.prices)

    def prices_of(self, seat: int) -> Prices:
        if seat not in self._others:
            self._others[seat] = Prices(self.lore, self.state, seat, self.horizon)
        return self._others[seat]

    def best(self) -> AnyMove:
        gains = self.gains()
        return max(gains, key=gains.__getitem__)

    def gains(self) -> Gains:
        """The legal moves that are worth a thought, each with its gain."""
        if self.player.question:
            return self._answers()
        if self.state.offer:
            moves = legality.legal_moves(self.box, self.state, self.seat)
            return {move: self._keeping(move) for move in moves if isinstance(move, Keep)}
        gains: Gains = {Done(): (self.prices.future - 1) * self.prices.card * 0.95}
        plays = self._plays(len(self.player.hand) - 1)
        promising = [(play, gain) for play, gain in plays.items() if gain > 0]
        gains |= plays
        for use, gain in self._uses().items():
            gains[use] = gain
            if gain > 0:
                self._put_in_order(gains, use, promising)
        return gains

    def is_free(self, move: AnyMove) -> bool:
        """Whether it is a use that spends nothing, and that waiting would hardly improve."""
        if not isinstance(move, Use):
            return False
        top = self.stacks.tops[move.stack]
        engine = self.lore.engines[top]
        return not (engine.cost or (engine.fuel and engine.fed_by) or at_limit(self.box, self.state, top))

    def _put_in_order(self, gains: Gains, use: Use, plays: list[tuple[AnyMove, float]]) -> None:
        """Feed an action before using it, and use it before covering it."""
        engine = self.lore.engines[self.stacks.tops[use.stack]]
        if self.is_free(use):
            gains[use] += _FIRST
        if len(self.player.hand) <= engine.cost:
            return
        covers = {play.card: gain for play, gain in plays if type(play) is Start and play.stack == use.stack}
        if covers:
            gains[use] = max(gains[use], max(covers.values()) + 0.01)
        for play, gain in plays:
            if type(play) is Support and play.stack == use.stack and gain > covers.get(play.card, 0):
                gains[play] = max(gains[play], gains[use] + 0.01 * gain)

    def _uses(self) -> dict[Use, float]:
        box, state, player, prices = self.box, self.state, self.player, self.prices
        gains = {}
        for number, (card, tags) in enumerate(zip(self.stacks.tops, self.stacks.tags, strict=True)):
            if obstacle(box, state, player, card, tags):
                continue
            engine = self.lore.engines[card]
            cost = engine.cost * prices.card
            if len(player.stacks[number]) == 1 and any(s.down == "covered_cards" for s in engine.steps):
                cost += prices.card
            if at_limit(box, state, card):
                cost += 0.01
            for to in seats_to_name(box, self.seat, card):
                for kind in kinds_to_name(box, player, card):
                    gain = prices.of_steps(engine.steps, tags, kind) - cost
                    if to is not None:
                        own = [step for step in engine.steps if step.who != "other"]
                        theirs = [step._replace(who="self") for step in engine.steps if step.who == "other"]
                        gain = (
                            prices.of_steps(own, tags, kind)
                            + self.prices_of(to).of_steps(theirs, tags)
                            - cost
                        )
                    gains[Use(number, to, kind)] = gain
        return gains

    def _plays(self, hand: int) -> Gains:
        """The gains of playing each card, if that leaves so many in the hand to pay with."""
        gains: Gains = {}
        if not self.player.hand:
            return gains
        price = self.prices.card
        gains |= self.stacks.placements(self.player.hand, hand)
        box, state = self.box, self.state
        for project, under in state.global_projects.items():
            if cards := legality.wanted(box, self.player.hand, box.global_projects[project].asks, under):
                gain = self.contribution(project) - price
                gains |= {Contribute(card, project): gain for card in cards}
        for crisis, under in state.crises.items():
            if cards := legality.wanted(box, self.player.hand, box.crises[crisis].asks, under):
                gain = self.threat(crisis, box.crises[crisis].relief) - self.threat(crisis) - price
                gains |= {Mitigate(card, crisis): gain for card in cards}
        self._spare_good_cards(gains)
        return gains

    def _spare_good_cards(self, gains: Gains) -> None:
        """Where several cards would do, lean towards the one that has least else to offer."""
        merits = self._merits(gains)
        for move in gains:
            if isinstance(move, _TUCKS):
                gains[move] -= 0.05 * merits[move.card]

    def _merits(self, plays: Gains) -> dict[CardId, float]:
        floor = -self.prices.card
        merits = dict.fromkeys(self.player.hand, floor)
        for move, gain in plays.items():
            if gain > floor and isinstance(move, _PLAYS) and gain > merits[move.card]:
                merits[move.card] = gain
        return merits

    def _answers(self) -> Gains:
        answers = legality.answers(self.player)
        if isinstance(answers[0], Lose):
            return {lose: -self.prices.now[lose.resilience] for lose in answers if isinstance(lose, Lose)}
        if isinstance(answers[0], Recover) and self.player.question:
            fed_by = self.lore.engines[self.stacks.tops[self.player.question.stack]].fed_by
            return {
                move: -len(fed_by.intersection(self.lore.tags[move.card]))
                for move in answers
                if isinstance(move, Recover)
            }
        merits = self._merits(self._plays(max(len(self.player.hand) - 2, 0)))
        return {move: -merits[move.card] for move in answers if not isinstance(move, Lose)}

    def threat(self, crisis: CardId, relief: int = 0) -> float:
        """What a face-up crisis is worth to the team, below zero, if it were that much milder."""
        exposed = climate.exposed(self.box, self.state, crisis)
        total = 0.0
        for seat in exposed:
            if (severity := climate.severity(self.box, self.state, crisis, seat) - relief) > 0:
                total += self.prices_of(seat).of_steps(self.lore.harms[crisis], {}, times=severity, late=True)
        return total / len(exposed) if self.box.crises[crisis].strikes else total

    def benefit(self, project: CardId, once: bool = True) -> float:
        """What a global project would bring the whole team, were it complete."""
        influence, prices, weights = (
            self.box.global_projects[project].influence,
            self.prices,
            self.lore.weights,
        )
        rounds = weights.patience * self.horizon
        each = influence.draw * prices.later["cards"] * rounds
        each += influence.growth * prices.later["demand"] * self.horizon
        for effects, times in ((influence.once, once), (influence.each_round, once + rounds)):
            for down, up, amount, *_ in map(step_of, effects):
                worth = prices.later.get(up or "", 0) - prices.later.get(down or "", 0)
                each += worth * min(amount * times, 1 + prices.stock[down] if down else amount * times)
        fed = sum(
            tag in self.lore.engines[stack[0]].fed_by
            for tag in influence.tags
            for player in self.state.players
            for stack in player.stacks
        )
        tags = (fed + 0.3 * len(influence.tags) * self.box.seats * prices.future) * (0.7 + rounds)
        return each * self.box.seats + 2 * weights.shared_tag * tags

    def contribution(self, project: CardId) -> float:
        """The worth of one more card under a global project."""
        box, under = self.box, self.state.global_projects[project]
        asks = box.global_projects[project].asks
        left = asks.places(box.seats) - len(under)
        held = sum(len(legality.wanted(box, p.hand, asks, under)) for p in self.state.players if not p.done)
        likely = 1.0 if held >= left else 0.6 * self.prices.future
        share = likely * self.benefit(project) / left
        return share if left == 1 else share * self.lore.weights.treaty

    def _prospect(self, project: CardId) -> float:
        """What a global project is worth, less the cards that it still asks for."""
        if project in self.state.complete:
            return self.benefit(project, once=False)
        places = self.box.global_projects[project].asks.places(self.box.seats)
        left = places - len(self.state.global_projects.get(project, ()))
        gain = self.benefit(project) - left * self.prices.card
        return 0.7 * gain if gain > 0 else 0.01 * gain

    def _keeping(self, move: Keep) -> float:
        return self._prospect(move.project) - (self._prospect(move.replacing) if move.replacing else 0)

    def position(self) -> float:
        """The worth of the whole position, if this seat played no more this round."""
        box, state, prices = self.box, self.state, self.prices
        value = self.stacks.total() + sum(
            prices.now[count] * number for count, number in state.planet.items()
        )
        value += prices.finish(prices.excess)
        for seat, player in enumerate(state.players):
            value += self.prices_of(seat).of_board()
            if seat == self.seat:
                value += prices.future * prices.card * len(player.hand)
            else:
                value += (
                    prices.card * len(player.hand) + prices.now["extra_uses"] * player.board["extra_uses"]
                )
        for project, under in state.global_projects.items():
            if project in state.complete:
                value += self.benefit(project, once=False)
            else:
                share = len(under) / box.global_projects[project].asks.places(box.seats)
                value += (
                    share * self.lore.weights.treaty * self.benefit(project) * (0.5 + 0.5 * prices.future)
                )
        return value + sum(map(self.threat, state.crises))
