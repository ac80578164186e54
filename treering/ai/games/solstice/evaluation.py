"""A seat's chance of winning the game: from the scores, and from a deal whose hands are all known."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from treering.ai.games.solstice.heuristic import KIND, Kind
from treering.games.solstice.cards import SEASON, WILD, worth
from treering.games.solstice.legality import fitting
from treering.games.solstice.state import State

POINTS_PER_SEAT = 30
"""What the winner of a deal scores on average, for each seat at the table."""


def deal_margin(seats: int) -> float:
    """What winning a usual deal, and not losing it, adds to a seat's lead over its average rival."""
    return POINTS_PER_SEAT * seats * seats / (seats - 1)


class Fit(NamedTuple):
    """A regression over deals of self-play. First, the log-odds that a hand goes out first."""

    log_size: float
    card: dict[Kind, float]
    season_held: float
    facing_card: float
    holds_wild: float
    fits_on_turn: float
    fits_off_turn: float
    # Then what each other hand will pay the winner: a constant, and more for each point that it holds.
    # The second of a pair is divided by the winner's cards, since a short hand leaves no time to shed.
    payment: tuple[float, float]
    payment_per_point: tuple[float, float]
    payment_per_storm: float


_TWO_SEATS = Fit(
    log_size=-0.48,
    card={"number": -0.33, "skip": 0.38, "shower": 0.83, "rainbow": 0.99, "storm": 2.89},
    season_held=-0.59,
    facing_card=-0.27,
    holds_wild=0.53,
    fits_on_turn=2.43,
    fits_off_turn=1.42,
    payment=(34, -19.5),
    payment_per_point=(0.13, 0.6),
    payment_per_storm=31,
)
_MORE_SEATS = Fit(
    log_size=-0.95,
    card={"number": 0.06, "skip": 0.19, "shower": 0.59, "rainbow": 1.4, "storm": 2.41},
    season_held=-0.26,
    facing_card=-0.27,
    holds_wild=0.48,
    fits_on_turn=2.05,
    fits_off_turn=1.05,
    payment=(27.5, -17),
    payment_per_point=(0.06, 0.64),
    payment_per_storm=14,
)


class Evaluator:
    """The chances of one seat, given the scores before this deal."""

    def __init__(self, seat: int, scores: Sequence[int], target: int) -> None:
        self.seat = seat
        self.needs = [target - score for score in scores]
        self.usual_win = POINTS_PER_SEAT * len(scores)
        self.fit = _TWO_SEATS if len(scores) == 2 else _MORE_SEATS
        self._known: dict[tuple[int, int], float] = {}

    def of(self, state: State) -> float:
        hands = [player.hand for player in state.players]
        points = [worth(hand) for hand in hands]
        if [] in hands:
            return self.after_deal(hands.index([]), sum(points))

        fit, rivals = self.fit, len(hands) - 1
        chance = all_odds = 0.0
        for winner, hand in enumerate(hands):
            haste = 1 / len(hand)
            each = fit.payment[0] + fit.payment[1] * haste + fit.payment_per_storm * hand.count("storm")
            per_point = fit.payment_per_point[0] + fit.payment_per_point[1] * haste
            gain = round(rivals * each + per_point * (sum(points) - points[winner]))
            # The gain is only a mean, and near the target a small win and a large one differ greatly.
            outcome = (self.after_deal(winner, gain // 2) + self.after_deal(winner, gain * 3 // 2)) / 2
            odds = math.exp(self._strength(state, winner))
            chance += odds * outcome
            all_odds += odds
        return chance / all_odds

    def after_deal(self, winner: int, points: int) -> float:
        if points >= self.needs[winner]:
            return float(winner == self.seat)
        if (winner, points) not in self._known:
            # The luck in a race grows with the square root of its length, counted in deals to be won.
            deals = [
                1 + (need - points * (s == winner)) / self.usual_win for s, need in enumerate(self.needs)
            ]
            odds = [math.exp(-2 * math.sqrt(left)) for left in deals]
            self._known[winner, points] = odds[self.seat] / sum(odds)
        return self._known[winner, points]

    def swing(self) -> float:
        """What a usual deal is worth: the chance if this seat wins it, less the chance if a rival does."""
        chances = [self.after_deal(seat, self.usual_win) for seat in range(len(self.needs))]
        return chances[self.seat] - min(chances)

    def _strength(self, state: State, seat: int) -> float:
        fit, hand, on_turn = self.fit, state.players[seat].hand, state.turn == seat
        cards = sum([fit.card[KIND[card]] for card in hand])
        cards += fit.season_held * len({SEASON[card] for card in hand} - {None})
        cards += fit.facing_card * state.pending_draw * on_turn
        ready = 0 if WILD.isdisjoint(hand) else fit.holds_wild
        if not fitting(state).intersection(hand) <= WILD:
            ready += fit.fits_on_turn if on_turn else fit.fits_off_turn
        size = len(hand)
        return fit.log_size * math.log(size) + cards / math.sqrt(size) + ready / size
