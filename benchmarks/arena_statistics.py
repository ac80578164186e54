"""How often `--until-decided` errs, how soon a ladder finds its order, and what `--duplicate` saves.

    python -m benchmarks.arena_statistics [--tests 1000] [--ladders 10] [--deals 100]

The first two use simulated seats of known strength, and the third plays real games.
"""

import argparse
import math
import sys
from itertools import combinations
from random import Random
from statistics import correlation, median

from treering.arena.batch import play_batch
from treering.arena.plan import Entrant, Plan
from treering.games import KINDS
from treering.offline.playthrough import set_up
from treering.tournaments import ladder
from treering.tournaments.sequential import ERROR_RATE, SequentialTest

MARGIN = 0.05
LADDER_SIZE, ELO_APART, LONGEST_LADDER = 20, 50, 40_000


def run_test(score, rng, first_move=0.05):
    """Return the verdict on a seat that wins this share of its games, and how many games that took."""
    test, games, verdict = SequentialTest(MARGIN), 0, None
    while verdict is None:
        games += 2
        verdict = test.add(sum(rng.random() < score + edge for edge in (first_move, -first_move)) / 2)
    return verdict, games


def is_wrong(verdict, score):
    lead = round(score - 0.5, 9)
    return {"first": lead <= 0, "second": lead >= 0, "within_margin": abs(lead) >= MARGIN}[verdict]


def run_ladder(rng, games):
    """Yield after each 100 games the order of a ladder, whose entrant 0 is the strongest."""
    skills = dict.fromkeys(rng.sample(range(LADDER_SIZE), LADDER_SIZE), ladder.Skill())
    for played in range(1, games + 1):
        one, other = ladder.next_seating(skills, 2, rng)
        won = rng.random() < 1 / (1 + 10 ** ((one - other) * ELO_APART / 400))
        skills[one], skills[other] = ladder.after_game([skills[one], skills[other]], [2 - won, 1 + won])
        if played % 100 == 0:
            yield played, sorted(skills, key=lambda entrant: -skills[entrant].rating)


def pairs_in_order(order):
    return sum(one < other for one, other in combinations(order, 2)) / math.comb(len(order), 2)


def duplicate_saving(kind, levels, deals, options):
    """Return the share of games that `--duplicate` saves, and its 95% interval."""
    entrants = tuple(map(Entrant.named, levels))
    setup = set_up(kind, [entrant.seat(n, 5) for n, entrant in enumerate(entrants)], options)
    settings = {"seed": 1, "think_ms": 1, "iterations": None, "move_seconds": 5, "secret": ""}
    plan = Plan(setup=setup, entrants=entrants, games=2 * deals, duplicate=True, margin=MARGIN, **settings)
    # The games needed go with the variance of a deal's sum, which its halves' correlation scales.
    gains = [float(0 in report.winners) - float(1 in report.winners) for report in play_batch(plan, jobs=1)]
    halves = gains[::2], gains[1::2]
    if min(len(set(half)) for half in halves) == 1:
        return None
    saved, half_width = -correlation(*halves), 1.96 / math.sqrt(deals - 3)
    return saved, *(math.tanh(math.atanh(saved * 0.9999) + side * half_width) for side in (-1, 1))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tests", type=int, default=1000, help="for each true score")
    parser.add_argument("--ladders", type=int, default=10)
    parser.add_argument("--deals", type=int, default=100, help="for each game")
    flags, rng, missed = parser.parse_args(), Random(1), False

    for score in (0.5, 0.52, 0.55, 0.6, 0.7, 0.9) if flags.tests else ():
        runs = [run_test(score, rng) for _ in range(flags.tests)]
        wrong = sum(is_wrong(verdict, score) for verdict, _ in runs) / len(runs)
        missed |= wrong > ERROR_RATE
        games = median(games for _, games in runs)
        print(
            f"true score {score:.0%}: {wrong:.1%} wrong (at most {ERROR_RATE:.0%}), median {games:.0f} games"
        )

    reached = {0.95: [], 0.99: [], 1.0: []}
    for _ in range(flags.ladders):
        history = [(games, pairs_in_order(order)) for games, order in run_ladder(rng, LONGEST_LADDER)]
        for share, found in reached.items():
            found.append(next((games for games, right in history if right >= share), math.inf))
    for share, found in reached.items() if flags.ladders else ():
        missed |= math.isinf(median(found))
        print(
            f"a ladder of {LADDER_SIZE}, {ELO_APART} Elo apart: {share:.0%} of pairs in order after "
            f"{median(found):.0f} games (median), {max(found):.0f} at worst"
        )

    for kind, rules in KINDS.items() if flags.deals else ():
        if any(event.chance for event in rules.event_types):
            for options in [{}, rules.short_options] if rules.short_options else [{}]:
                saving = duplicate_saving(kind, ("medium", "easy"), flags.deals, dict(options))
                told = (
                    "{:.0%} of games ({:.0%} to {:.0%})".format(*saving) if saving else "too few wins to tell"
                )
                print(f"{kind} {options or ''}: medium against easy, --duplicate saves {told}", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
