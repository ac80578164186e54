"""The heuristic player: what each move would gain the team, looking no further than the move itself."""

from functools import cached_property
from itertools import islice

from treering.ai.games.daybreak.analysis import PackAnalysis, trade_of
from treering.ai.games.daybreak.prices import Prices, horizon_of, shortfall
from treering.ai.games.daybreak.stacks import Stacks
from treering.games.daybreak import climate
from treering.games.daybreak.actions import at_limit, kind_choices, obstacle, seat_choices
from treering.games.daybreak.legality import choices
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
from treering.games.daybreak.state import State
from treering.games.daybreak.terms import CardId

Gains = dict[AnyMove, float]

_PLAYS_UNDER = (Support, Contribute, Mitigate)
_PLAYS = (Start, *_PLAYS_UNDER)

_FREE_MOVE_BONUS = 5.0
"""Added for a move that loses nothing by being made now, and may change what is best afterwards."""

# The built-in pack comes near none of these. Another may allow a hand of 400 cards, or uses by the thousand.
MAX_EFFORT = 100
"""A seat uses no more actions in a round once they have taken about this many moves."""
_CARDS_WEIGHED = 24
_CRISES_WEIGHED = 16


class Heuristic:
    """Scores the moves of one seat in one position."""

    def __init__(self, analysis: PackAnalysis, state: State, seat: int, horizon: float | None = None) -> None:
        self.analysis, self.content, self.state, self.seat = analysis, analysis.content, state, seat
        self.player = state.players[seat]
        self.horizon = horizon_of(analysis, state, shortfall(analysis, state)) if horizon is None else horizon
        self.prices = Prices(analysis, state, seat, self.horizon)
        self._others = {seat: self.prices}

    @cached_property
    def stacks(self) -> Stacks:
        return Stacks(self.analysis, self.state, self.seat, self.prices)

    def prices_of(self, seat: int) -> Prices:
        if seat not in self._others:
            self._others[seat] = Prices(self.analysis, self.state, seat, self.horizon)
        return self._others[seat]

    def best(self) -> AnyMove:
        gains = self.gains()
        return max(gains, key=gains.__getitem__)

    def gains(self) -> Gains:
        """The legal moves that could be the best, each with its gain."""
        if self.player.question:
            return self._answers()
        if self.state.offer:
            moves = choices.legal_moves(self.content, self.state, self.seat)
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
        action = self.analysis.actions[top]
        return not (
            action.cost or (action.resource and action.key_tags) or at_limit(self.content, self.state, top)
        )

    def _put_in_order(self, gains: Gains, use: Use, plays: list[tuple[AnyMove, float]]) -> None:
        """Adjust `gains` so that a stack is supported before it is used, and used before it is covered."""
        action = self.analysis.actions[self.stacks.tops[use.stack]]
        if self.is_free(use):
            gains[use] += _FREE_MOVE_BONUS
        if len(self.player.hand) <= action.cost:
            return
        covers = {play.card: gain for play, gain in plays if type(play) is Start and play.stack == use.stack}
        if covers:
            gains[use] = max(gains[use], max(covers.values()) + 0.01)
        for play, gain in plays:
            if type(play) is Support and play.stack == use.stack and gain > covers.get(play.card, 0):
                gains[play] = max(gains[play], gains[use] + 0.01 * gain)

    def _uses(self) -> dict[Use, float]:
        content, state, player, prices = self.content, self.state, self.player, self.prices
        gains: dict[Use, float] = {}
        if self._effort() >= MAX_EFFORT:
            return gains
        for number, (card, tags) in enumerate(zip(self.stacks.tops, self.stacks.tags, strict=True)):
            if obstacle(content, state, player, card, tags):
                continue
            action = self.analysis.actions[card]
            cost = action.cost * prices.card
            if len(player.stacks[number]) == 1 and any(s.down == "covered_cards" for s in action.trades):
                cost += prices.card
            if at_limit(content, state, card):
                cost += 0.01
            for to in seat_choices(content, self.seat, card):
                for kind in kind_choices(content, player, card):
                    gain = prices.of_trades(action.trades, tags, kind) - cost
                    if to is not None:
                        own = [trade for trade in action.trades if trade.who != "other"]
                        theirs = [
                            trade._replace(who="self") for trade in action.trades if trade.who == "other"
                        ]
                        gain = (
                            prices.of_trades(own, tags, kind)
                            + self.prices_of(to).of_trades(theirs, tags)
                            - cost
                        )
                    gains[Use(number, to, kind)] = gain
        return gains

    def _effort(self) -> int:
        """Roughly the moves that its actions have taken this round. The state counts uses by card alone."""
        uses, actions = self.state.uses, self.analysis.actions
        efforts = {card: times * actions[card].effort for card, times in uses.items()}
        if (total := sum(efforts.values())) < MAX_EFFORT:
            return total
        others = [player for player in self.state.players if player is not self.player]
        return total - sum(
            efforts.get(card, 0) for other in others for stack in other.stacks for card in stack
        )

    def _plays(self, hand: int) -> Gains:
        """The gains of playing each card, if that leaves so many in the hand to pay with."""
        gains: Gains = {}
        if not self.player.hand:
            return gains
        price, weighed = self.prices.card, self.player.hand[:_CARDS_WEIGHED]
        gains |= self.stacks.placements(weighed, hand)
        content, state = self.content, self.state
        for project, under in state.global_projects.items():
            if cards := choices.accepted(content, weighed, content.global_projects[project].asks, under):
                gain = self.contribution(project) - price
                gains |= {Contribute(card, project): gain for card in cards}
        for crisis, under in islice(state.crises.items(), _CRISES_WEIGHED):
            if cards := choices.accepted(content, weighed, content.crises[crisis].asks, under):
                gain = self.threat(crisis, content.crises[crisis].relief) - self.threat(crisis) - price
                gains |= {Mitigate(card, crisis): gain for card in cards}
        self._spare_good_cards(gains)
        return gains

    def _spare_good_cards(self, gains: Gains) -> None:
        """Where several cards would do, prefer the one that has the least use elsewhere."""
        best_uses = self._best_uses(gains)
        for move in gains:
            if isinstance(move, _PLAYS_UNDER):
                gains[move] -= 0.05 * best_uses[move.card]

    def _best_uses(self, plays: Gains) -> dict[CardId, float]:
        floor = -self.prices.card
        best_uses = dict.fromkeys(self.player.hand, floor)
        for move, gain in plays.items():
            if gain > floor and isinstance(move, _PLAYS) and gain > best_uses[move.card]:
                best_uses[move.card] = gain
        return best_uses

    def _answers(self) -> Gains:
        answers = choices.answers(self.player)
        if isinstance(answers[0], Lose):
            return {lose: -self.prices.now[lose.resilience] for lose in answers if isinstance(lose, Lose)}
        if isinstance(answers[0], Recover) and self.player.question:
            key_tags = self.analysis.actions[self.stacks.tops[self.player.question.stack]].key_tags
            return {
                move: -len(key_tags.intersection(self.analysis.tags[move.card]))
                for move in answers
                if isinstance(move, Recover)
            }
        best_uses = self._best_uses(self._plays(max(len(self.player.hand) - 2, 0)))
        return {move: -best_uses[move.card] for move in answers if not isinstance(move, Lose)}

    def threat(self, crisis: CardId, relief: int = 0) -> float:
        """What a face-up crisis costs the team, as a negative worth, with `relief` less severity."""
        at_risk = climate.at_risk(self.content, self.state, crisis)
        total = 0.0
        for seat in at_risk:
            if (severity := climate.severity(self.content, self.state, crisis, seat) - relief) > 0:
                total += self.prices_of(seat).of_trades(
                    self.analysis.harms[crisis], {}, times=severity, late=True
                )
        return total / len(at_risk) if self.content.crises[crisis].strikes else total

    def benefit(self, project: CardId, once: bool = True) -> float:
        """What a global project would bring the whole team, were it complete."""
        influence, prices, weights = (
            self.content.global_projects[project].influence,
            self.prices,
            self.analysis.weights,
        )
        rounds = weights.discount * self.horizon
        each = influence.draw * prices.later["cards"] * rounds
        each += influence.growth * prices.later["demand"] * self.horizon
        for effects, times in ((influence.once, once), (influence.each_round, once + rounds)):
            for down, up, amount, *_ in map(trade_of, effects):
                worth = prices.later.get(up or "", 0) - prices.later.get(down or "", 0)
                each += worth * min(amount * times, 1 + prices.stock[down] if down else amount * times)
        helped = sum(
            tag in self.analysis.actions[stack[0]].key_tags
            for tag in influence.tags
            for player in self.state.players
            for stack in player.stacks
        )
        tags = (helped + 0.3 * len(influence.tags) * self.content.seats * prices.future) * (0.7 + rounds)
        return each * self.content.seats + 2 * weights.shared_tag * tags

    def contribution(self, project: CardId) -> float:
        """The worth of one more card under a global project."""
        content, under = self.content, self.state.global_projects[project]
        asks = content.global_projects[project].asks
        left = asks.places(content.seats) - len(under)
        held = sum(
            len(choices.accepted(content, p.hand, asks, under)) for p in self.state.players if not p.done
        )
        likely = 1.0 if held >= left else 0.6 * self.prices.future
        share = likely * self.benefit(project) / left
        return share if left == 1 else share * self.analysis.weights.unfinished_project

    def _net_benefit(self, project: CardId) -> float:
        """What a global project is worth, less the cards that it still asks for."""
        if project in self.state.complete:
            return self.benefit(project, once=False)
        places = self.content.global_projects[project].asks.places(self.content.seats)
        left = places - len(self.state.global_projects.get(project, ()))
        gain = self.benefit(project) - left * self.prices.card
        return 0.7 * gain if gain > 0 else 0.01 * gain

    def _keeping(self, move: Keep) -> float:
        return self._net_benefit(move.project) - (self._net_benefit(move.replacing) if move.replacing else 0)

    def position(self) -> float:
        """The worth of the whole position, if this seat played no more this round."""
        content, state, prices = self.content, self.state, self.prices
        value = self.stacks.total() + sum(
            prices.now[count] * number for count, number in state.planet.items()
        )
        value += prices.of_drawdown(prices.excess)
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
                share = len(under) / content.global_projects[project].asks.places(content.seats)
                value += (
                    share
                    * self.analysis.weights.unfinished_project
                    * self.benefit(project)
                    * (0.5 + 0.5 * prices.future)
                )
        return value + sum(map(self.threat, islice(state.crises, _CRISES_WEIGHED)))
