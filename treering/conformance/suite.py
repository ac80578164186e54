"""Running every check on a game, and finding a short game that shows a failure."""

import inspect
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from treering.conformance import log, opponents, play, secrets, seeds, words
from treering.conformance.cases import Case, cases_of, combinations_of
from treering.conformance.checks import Broken, Check
from treering.conformance.play import Moves
from treering.conformance.sample_game import MOST_MOVES, SampleGame
from treering.games.plugins import one_line
from treering.games.protocol import AnyRules

_QUICK_GAMES = 200
_QUICK_MOVES = 20_000
"""For each case, quick random games are played until there have been so many games, or so many moves."""
_SHRINK_SEEDS = 300
_SHRINK_SECONDS = 5


def can_be_played(game: SampleGame) -> None:
    """A running game has a move, every listed move is accepted, and the rules never raise."""
    # Any failure is met as the game is played, which comes before its checks.


# A game that cannot be repeated fails most checks, so the cause is looked for first.
CHECKS: tuple[Check, ...] = (
    *seeds.CHECKS,
    *log.CHECKS,
    *secrets.CHECKS,
    *play.CHECKS,
    *words.CHECKS,
)
OPPONENT_CHECKS: tuple[Check, ...] = opponents.CHECKS


class Failure(NamedTuple):
    error: Exception
    case: Case | None = None
    seed: int = 0
    moves: Sequence[tuple[int, object]] = ()
    """The game that shows it, as seats and their moves."""

    @property
    def seen(self) -> str:
        return str(self.error) if isinstance(self.error, Broken) else one_line(self.error)


class Outcome(NamedTuple):
    rule: str
    failure: Failure | None


def check_game(rules: type[AnyRules], games: int, more: Sequence[Check] = ()) -> Iterator[Outcome]:
    """Check one rule after another, on so many games of each case, and stop at the first that is broken."""
    trials = [(case, seed) for case in cases_of(rules) for seed in range(games)]
    played: dict[tuple[Case, int], SampleGame] = {}
    runs: list[tuple[object, Callable[[], Failure | None]]] = [
        (can_be_played, partial(_first_failure, can_be_played, trials, played)),
        *[(check, partial(_first_failure, check, trials, played)) for check in (*CHECKS, *more)],
        (play.random_play_ends, partial(_failure_to_end, rules)),
        *[(check, partial(_first_failure, check, trials[:1], played)) for check in OPPONENT_CHECKS],
        (seeds.same_in_another_process, partial(_failure_elsewhere, rules)),
    ]
    for check, run in runs:
        yield Outcome(inspect.getdoc(check) or "", failure := run())
        if failure:
            return


def _first_failure(
    check: Check, trials: list[tuple[Case, int]], played: dict[tuple[Case, int], SampleGame]
) -> Failure | None:
    for case, seed in trials:
        if (game := played.get((case, seed))) is None:
            game, failure = _played(case, seed, MOST_MOVES)
            if game is None or failure:
                return failure and _shortest(can_be_played, failure)
            played[case, seed] = game
        if failure := _checked(check, game):
            return _shortest(check, failure)
    return None


def _played(case: Case, seed: int, most_moves: int) -> tuple[SampleGame | None, Failure | None]:
    game = None
    try:
        game = SampleGame(case, seed)
        return game.play(most_moves), None
    except Exception as error:
        return None, Failure(error, case, seed, game.moves if game else [])


def _checked(check: Check, game: SampleGame) -> Failure | None:
    try:
        check(game)
    except Exception as error:
        return Failure(error, game.case, game.seed, game.moves)
    return None


def _shortest(check: Check, found: Failure) -> Failure:
    """Cut the failing game as short as it still fails, and try other seeds for a shorter one yet."""
    case, until = found.case, time.process_time() + _SHRINK_SECONDS
    assert case is not None

    def failure_within(seed: int, moves: int) -> Failure | None:
        # A seat's lack of a move is met only on the way to one more.
        game, failure = _played(case, seed, moves + (check is can_be_played))
        failure = _checked(check, game) if game else failure if check is can_be_played else None
        alike = failure and type(failure.error) is type(found.error) and len(failure.moves) <= moves
        return failure if alike else None

    best = found
    for seed in (found.seed, *range(_SHRINK_SEEDS)):
        if not best.moves or time.process_time() > until:
            break
        if shorter := failure_within(seed, len(best.moves) - 1):
            passing, best = -1, shorter
            while passing + 1 < len(best.moves):
                middle = (passing + len(best.moves)) // 2
                if shorter := failure_within(seed, middle):
                    best = shorter
                else:
                    passing = middle
    return best


def _failure_to_end(rules: type[AnyRules]) -> Failure | None:
    for case in combinations_of(rules):
        failures, total = [], 0
        for seed in range(_QUICK_GAMES):
            made: Moves = []
            try:
                play.random_play_ends(case, seed, made)
            except Exception as error:
                failures.append(Failure(error, case, seed, made))
            if (total := total + len(made)) > _QUICK_MOVES:
                break
        if failures:
            return min(failures, key=lambda failure: len(failure.moves))
    return None


def _failure_elsewhere(rules: type[AnyRules]) -> Failure | None:
    try:
        seeds.same_in_another_process([rules.kind])
    except Exception as error:
        return Failure(error)
    return None
