"""Scoring a move with no search. `medium` plays by it, and so do the playouts of `hard`.

It reads the mover's hand and public facts only, so a state whose other hands were guessed will do.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from treering.games.solstice.cards import (
    CARDS,
    GOES_ON,
    PENALTY,
    POINTS,
    SEASON,
    SEASONS,
    SYMBOL,
    WILD,
    Card,
    Season,
)
from treering.games.solstice.legality import turn_moves
from treering.games.solstice.moves import AnyMove, ChooseSeason, Play
from treering.games.solstice.state import State

Kind = Literal["number", "skip", "shower", "rainbow", "storm"]
Lacking = Sequence[Season | None]
"""By seat, the season on which it last had to draw."""

_KINDS: dict[str, Kind] = {
    "sleep": "skip",
    "whirlwind": "skip",
    "shower": "shower",
    "rainbow": "rainbow",
    "storm": "storm",
}
KIND: dict[Card, Kind] = {card: _KINDS.get(SYMBOL[card], "number") for card in CARDS}

_ACTIONS = {s: frozenset(c for c in CARDS if SEASON[c] == s and KIND[c] != "number") for s in SEASONS}
_SAME_SYMBOL = {
    card: frozenset(c for c in CARDS if SYMBOL[c] == SYMBOL[card] and c != card) for card in CARDS
}
"""The cards with the same symbol in the other seasons."""


class Weights(NamedTuple):
    """Merits, fitted by self-play. A pair is a constant and its rise as a rival nears its last card."""

    play: dict[Kind, tuple[float, float]]
    draw: tuple[float, float]
    shed_point: tuple[float, float]
    """For each point that can no longer be scored against the mover."""
    shed_number: float
    """More for each point of a number, which has no other use."""
    season_share: float
    """Times the share of the remaining hand that is of the season."""
    action_left: float
    """For leaving an action card of the season: rivals will follow it, and it wants to be played now."""
    season_lacked: float
    same_number_left: float
    """For playing one of two equal numbers, which between them could have changed the season."""
    spare_wild: float
    take_total: float
    break_chain: float = 0
    """For playing a card that, with another of its symbol, could be part of the run that ends the deal."""
    dead_end: float = 0
    """For taking another turn with nothing to play in it."""
    hit_leader: float = 0
    """For making the next seat draw or wait, by how near it is to its last card."""
    turn_away: float = 0
    """For a whirlwind, by how much nearer to its last card the next seat is than the previous one."""


_TWO_SEATS = Weights(
    play={
        "number": (0, 0),
        "skip": (1.8, 7.5),
        "shower": (1.1, 8.5),
        "rainbow": (-10.6, 0),
        "storm": (-19.2, 2.5),
    },
    draw=(-9.3, -11.1),
    shed_point=(-0.13, 0.64),
    shed_number=0.31,
    season_share=6.7,
    action_left=-3.9,
    season_lacked=7.4,
    same_number_left=-3.7,
    spare_wild=5.1,
    take_total=-5.5,
    break_chain=-10.1,
    dead_end=-3.9,
)
_MORE_SEATS = Weights(
    play={
        "number": (0, 0),
        "skip": (0.7, -1.4),
        "shower": (-2.7, -7.3),
        "rainbow": (-16.5, 0),
        "storm": (-22.3, -5.9),
    },
    draw=(-8.7, -7.8),
    shed_point=(-0.12, 0.38),
    shed_number=0,
    season_share=12,
    action_left=-0.9,
    season_lacked=7.3,
    same_number_left=-0.4,
    spare_wild=6.1,
    take_total=-5.1,
    hit_leader=16.6,
    turn_away=14.2,
)

_GOING_OUT = 50.0
_LONGEST_RUN = 6
_EMPTY_SEASON = -15.0
"""For naming a season of which the mover holds nothing."""


class Heuristic:
    def __init__(self, seats: int, stacking: bool, points_matter: bool) -> None:
        self.weights = _TWO_SEATS if seats == 2 else _MORE_SEATS
        self.points_matter = points_matter
        self.plays_again = frozenset(
            card
            for card in CARDS
            if seats == 2 and (KIND[card] == "skip" or (PENALTY[card] and not stacking))
        )

    def best(self, state: State, seat: int, lacking: Lacking) -> AnyMove:
        moves = turn_moves(state, seat)
        first = moves[0]
        if len(moves) == 1 or (len(moves) == 2 and type(first) is Play and KIND[first.card] == "number"):
            return first
        merits = self.merits(state, seat, moves, lacking)
        return moves[merits.index(max(merits))]

    def merits(self, state: State, seat: int, moves: Sequence[AnyMove], lacking: Lacking) -> list[float]:
        """A merit for each of the moves of the seat on turn, calling and catching aside."""
        weights, hand = self.weights, state.players[seat].hand
        seasons = list(map(SEASON.__getitem__, hand))
        sizes = [len(player.hand) for player in state.players]
        del sizes[seat]
        threat = 1 / min(sizes)
        lacked = lacking[state.after(seat)]

        merits = []
        card, for_card, rest = None, 0.0, hand
        for move in moves:
            if type(move) is Play:
                if move.card != card:
                    card, rest = move.card, hand[:]
                    rest.remove(card)
                    for_card = self._card_merit(state, seat, card, rest, threat)
                season = move.season or SEASON[card]
                assert season
                held = seasons.count(season) - (not move.season)
                merit = for_card + weights.season_share * held / (len(rest) or 1)
                if not _ACTIONS[season].isdisjoint(rest):
                    merit += weights.action_left
                if season == lacked and not PENALTY[card]:
                    merit += weights.season_lacked
                if move.season and not held and any(seasons):
                    merit += _EMPTY_SEASON
                if card in self.plays_again:
                    merit += self._next_turn_merit(card, season, rest)
            elif type(move) is ChooseSeason:
                merit = weights.season_share * seasons.count(move.season) / len(hand)
            else:
                merit = weights.draw[0] + weights.draw[1] * threat
                merit += weights.take_total if state.pending_draw else 0
            merits.append(merit)
        return merits

    def _card_merit(self, state: State, seat: int, card: Card, rest: list[Card], threat: float) -> float:
        if not rest:
            return _GOING_OUT
        weights, kind = self.weights, KIND[card]
        merit = weights.play[kind][0] + weights.play[kind][1] * threat
        if self.points_matter:
            per_point = weights.shed_point[0] + weights.shed_point[1] * threat
            merit += POINTS[card] * (per_point + weights.shed_number * (kind == "number"))
        if kind == "number":
            return merit if _SAME_SYMBOL[card].isdisjoint(rest) else merit + weights.same_number_left
        if card in WILD and not WILD.isdisjoint(rest):
            merit += weights.spare_wild
        if weights.hit_leader and kind != "rainbow":
            ahead = 1 / len(state.players[state.after(seat)].hand)
            behind = 1 / len(state.players[(seat - state.direction) % len(state.players)].hand)
            reverses = SYMBOL[card] == "whirlwind"
            merit += weights.turn_away * (ahead - behind) if reverses else weights.hit_leader * ahead
        return merit

    def _next_turn_merit(self, card: Card, season: Season, rest: list[Card]) -> float:
        if GOES_ON[card][season].isdisjoint(rest):
            return self.weights.dead_end
        if self._runs_out(card, season, rest):
            return _GOING_OUT
        return 0 if _SAME_SYMBOL[card].isdisjoint(rest) else self.weights.break_chain

    def _runs_out(self, top: Card, season: Season, hand: list[Card]) -> bool:
        """Whether the whole hand can be played on `top` before the rival has another turn."""
        if len(hand) == 1:
            return hand[0] in GOES_ON[top][season]
        if len(hand) > _LONGEST_RUN or sum(card not in self.plays_again for card in hand) > 1:
            return False
        for card in self.plays_again & GOES_ON[top][season] & set(hand):
            rest = hand[:]
            rest.remove(card)
            own = SEASON[card]
            if any(self._runs_out(card, named, rest) for named in ([own] if own else SEASONS)):
                return True
        return False
