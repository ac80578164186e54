"""The standings of a batch: wins, win rates and faults for each entrant."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist, fmean

from treering.arena.plan import Plan
from treering.arena.referee import EntrantReport, GameReport
from treering.table.log import Json

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate. Unlike the normal approximation, it holds near 0 and 1."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def standings(plan: Plan, reports: Sequence[GameReport]) -> Json:
    """Return what `--json` prints. Lists are in `--seat` order."""
    seats = [
        {"name": entrant.name} | _totals([report.entrants[number] for report in reports])
        for number, entrant in enumerate(plan.entrants)
    ]
    return {
        "kind": plan.setup.kind,
        "seed": plan.seed,
        "games": len(reports),
        "wins": [seat["wins"] for seat in seats],
        "shared": sum(sum(entrant.won for entrant in report.entrants) > 1 for report in reports),
        "reasons": dict(sorted(Counter(report.reason for report in reports).items())),
        "seats": seats,
    }


def _totals(reports: Sequence[EntrantReport]) -> Json:
    wins, games = sum(report.won for report in reports), len(reports)
    failures = Counter(failure.summary for report in reports for failure in report.failures)
    return {
        "wins": wins,
        "win_rate": round(wins / games, 4),
        "interval": [round(bound, 4) for bound in wilson_interval(wins, games)],
        "mean_score": round(fmean(report.score for report in reports), 2),
        "decisions": sum(report.decisions for report in reports),
        "forfeits": sum(report.forfeited for report in reports),
        "faults": dict(sorted(failures.items())),
    }


def as_text(plan: Plan, reports: Sequence[GameReport], cooperative: bool) -> str:
    """The standings as a table. It adds thinking times, which the JSON leaves out to stay repeatable."""
    totals = standings(plan, reports)
    width = max(len("seat"), *(len(entrant.name) for entrant in plan.entrants))
    lines = [
        f"{totals['kind']}: {totals['games']} game{'s' * (totals['games'] != 1)}, seed {totals['seed']}",
        "",
        f"{'seat':<{width}}   wins  win rate   95% interval  mean score  ms a move",
    ]
    for number, seat in enumerate(totals["seats"]):
        seconds = sum(report.entrants[number].seconds for report in reports)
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
