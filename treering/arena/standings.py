"""Adding up the games of a batch."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist, fmean

from treering.arena.plan import Plan
from treering.arena.referee import Outcome, Showing
from treering.table.log import Json

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval for a win rate. Unlike the usual one it stays honest near 0 and 1."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def standings(plan: Plan, outcomes: Sequence[Outcome]) -> Json:
    """What `--json` prints. Lists are in the order of the entrants."""
    seats = [
        {"name": entrant.name} | _standing([outcome.showings[number] for outcome in outcomes])
        for number, entrant in enumerate(plan.entrants)
    ]
    return {
        "kind": plan.setup.kind,
        "seed": plan.seed,
        "games": len(outcomes),
        "wins": [seat["wins"] for seat in seats],
        "shared": sum(sum(showing.won for showing in outcome.showings) > 1 for outcome in outcomes),
        "reasons": dict(sorted(Counter(outcome.reason for outcome in outcomes).items())),
        "seats": seats,
    }


def _standing(showings: Sequence[Showing]) -> Json:
    wins, games = sum(showing.won for showing in showings), len(showings)
    lapses = Counter(lapse.summary for showing in showings for lapse in showing.lapses)
    return {
        "wins": wins,
        "win_rate": round(wins / games, 4),
        "interval": [round(bound, 4) for bound in wilson_interval(wins, games)],
        "mean_score": round(fmean(showing.score for showing in showings), 2),
        "decisions": sum(showing.decisions for showing in showings),
        "forfeits": sum(showing.forfeited for showing in showings),
        "faults": dict(sorted(lapses.items())),
    }


def as_text(plan: Plan, outcomes: Sequence[Outcome], cooperative: bool) -> str:
    """The standings as a table. It adds thinking times, which the JSON leaves out to stay repeatable."""
    totals = standings(plan, outcomes)
    width = max(len("seat"), *(len(entrant.name) for entrant in plan.entrants))
    lines = [
        f"{totals['kind']}: {totals['games']} game{'s' * (totals['games'] != 1)}, seed {totals['seed']}",
        "",
        f"{'seat':<{width}}   wins  win rate   95% interval  mean score  ms a move",
    ]
    for number, seat in enumerate(totals["seats"]):
        seconds = sum(outcome.showings[number].seconds for outcome in outcomes)
        interval = "{:.1%}-{:.1%}".format(*seat["interval"])
        lines.append(
            f"{seat['name']:<{width}} {seat['wins']:>6} {seat['win_rate']:>9.1%} {interval:>14}"
            f" {seat['mean_score']:>11.1f} {1000 * seconds / max(seat['decisions'], 1):>10.2f}"
        )
    lines += ["", "Endings: " + ", ".join(f"{reason} {n}" for reason, n in totals["reasons"].items())]
    if cooperative:
        lines.append("The seats win or lose together.")
    elif totals["shared"]:
        lines.append(f"Shared wins, which count for each winner: {totals['shared']}")
    for seat in totals["seats"]:
        if seat["faults"]:
            lines.append(f"{seat['name']} forfeited {seat['forfeits']} of {totals['games']}:")
            lines += [f"  {count} × {summary}" for summary, count in seat["faults"].items()]
    return "\n".join(lines)
