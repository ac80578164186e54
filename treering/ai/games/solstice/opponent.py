"""The AI levels of Solstice, and its hints."""

from collections.abc import Callable
from functools import partial
from itertools import islice, permutations
from random import Random

from treering.ai.budget import Budget
from treering.ai.games.solstice.beliefs import lacking
from treering.ai.games.solstice.heuristic import Heuristic
from treering.ai.games.solstice.search import Merits, Search, SolsticeObservation
from treering.ai.opponent import Estimate, Opponent
from treering.games.solstice.cards import SEASON, SEASONS, WILD
from treering.games.solstice.events import AnyEvent
from treering.games.solstice.legality import CALL
from treering.games.solstice.moves import AnyMove, Call, Catch, ChooseSeason, Play
from treering.games.solstice.rules import Solstice
from treering.games.solstice.state import State
from treering.games.solstice.view import View, sample

RANDOM_FORGETS = 0.3
EASY_FORGETS = 0.2
MEDIUM_FORGETS = 0.125
"""The share of its calls that each level forgets, so that a person has someone to catch."""

_CANDIDATES = 4
"""How many of the heuristic's best moves `hard` weighs."""
_MISSED_REACTION = 50
"""The merit that is lost with a call or a catch that is not made."""
_FEW_POINTS = 10
"""A rival that needs no more than this wins with almost any deal, so shedding points is no use."""


class SolsticeOpponent(Opponent[State, AnyMove, AnyEvent, View]):
    unit = "points"
    judge_type = "treering.analysis.judges.solstice:SolsticeJudge"
    rules: Solstice

    def __init__(self, rules: Solstice, medium_forgets: float = MEDIUM_FORGETS) -> None:
        super().__init__(rules)
        self.medium_forgets = medium_forgets

    def random(self, observation: SolsticeObservation, rng: Random) -> AnyMove | None:
        return with_reactions(observation, rng, any_card, RANDOM_FORGETS)

    def easy(self, observation: SolsticeObservation, rng: Random) -> AnyMove | None:
        return with_reactions(observation, rng, _any_plain_card, EASY_FORGETS)

    def medium(self, observation: SolsticeObservation, rng: Random) -> AnyMove | None:
        return with_reactions(observation, rng, self._by_heuristic, self.medium_forgets)

    def hard(self, observation: SolsticeObservation, rng: Random, budget: Budget) -> AnyMove | None:
        return with_reactions(observation, rng, partial(self._by_search, budget=budget))

    def rank(self, observation: SolsticeObservation, rng: Random, budget: Budget) -> list[Estimate[AnyMove]]:
        turn = {} if observation.optional else self._merits(observation, rng)
        reactions = [move for move in observation.legal_moves if move not in turn]
        lines: Merits = {(reaction,): 0 for reaction in reactions if not turn}
        for move, merit in turn.items():
            due = [
                reaction for reaction in reactions if isinstance(reaction, Catch) or isinstance(move, Play)
            ]
            lines[move,] = merit - _MISSED_REACTION * len(due)
            for order in permutations(reactions):
                lines.setdefault((*order, move), merit)
        return Search(self.rules, self._heuristic(observation), observation, lines, rng).rank(budget)

    def _by_heuristic(self, observation: SolsticeObservation, rng: Random) -> AnyMove:
        return next(iter(self._merits(observation, rng)))

    def _by_search(self, observation: SolsticeObservation, rng: Random, budget: Budget) -> AnyMove:
        merits = self._merits(observation, rng)
        if len(merits) == 1:
            return next(iter(merits))
        lines: Merits = {(move,): merit for move, merit in islice(merits.items(), _CANDIDATES)}
        return Search(self.rules, self._heuristic(observation), observation, lines, rng).choose(budget)

    def _heuristic(self, observation: SolsticeObservation) -> Heuristic:
        options = self.rules.options
        scores = [
            player.score for seat, player in enumerate(observation.view.players) if seat != observation.seat
        ]
        return Heuristic(self.rules.seats, options.stacking, options.target - min(scores) > _FEW_POINTS)

    def _merits(self, observation: SolsticeObservation, rng: Random) -> dict[AnyMove, float]:
        """The moves of the turn, best first by the heuristic."""
        moves, lacked = _turn_moves(observation), lacking(observation.events, self.rules.seats)
        merits = self._heuristic(observation).merits(
            sample(observation.view, rng), observation.seat, moves, lacked
        )
        return dict(sorted(zip(moves, merits, strict=True), key=lambda pair: -pair[1]))


def any_card(observation: SolsticeObservation, rng: Random) -> AnyMove:
    """A playable card at random, naming any season. It draws or keeps only when it cannot play."""
    moves = _turn_moves(observation)
    if cards := list(dict.fromkeys(move.card for move in moves if isinstance(move, Play))):
        card = rng.choice(cards)
        return Play(card, rng.choice(SEASONS) if card in WILD else None)
    return rng.choice(moves)


def _any_plain_card(observation: SolsticeObservation, rng: Random) -> AnyMove:
    """As `any_card`, but a wild card is the last resort, and names the season that is held most."""
    if plain := [move for move in observation.legal_moves if isinstance(move, Play) and not move.season]:
        return rng.choice(plain)
    held = [SEASON[card] for card in observation.view.players[observation.seat].hand or ()]
    longest = max(SEASONS, key=held.count)
    match move := any_card(observation, rng):
        case Play():
            return Play(move.card, longest)
        case ChooseSeason():
            return ChooseSeason(longest)
    return move


def with_reactions(
    observation: SolsticeObservation,
    rng: Random,
    choose: Callable[[SolsticeObservation, Random], AnyMove],
    forgets: float = 0,
) -> AnyMove | None:
    """Catch before anything else, and call before playing down to one card."""
    for move in observation.legal_moves:
        if isinstance(move, Catch):
            return move
    if observation.optional:
        # A level that made up for its lapse at once would leave nothing to catch.
        return CALL if CALL in observation.legal_moves and not forgets else None
    move = choose(observation, rng)
    return (
        CALL
        if CALL in observation.legal_moves and isinstance(move, Play) and rng.random() >= forgets
        else move
    )


def _turn_moves(observation: SolsticeObservation) -> list[AnyMove]:
    return [move for move in observation.legal_moves if not isinstance(move, Call | Catch)]
