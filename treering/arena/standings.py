"""The standings of a batch: wins, win rates and faults for each entrant."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from treering.arena.plan import Plan
from treering.arena.referee import GameReport
from treering.table.log import Json
from treering.tournaments.statistics import duplicate_interval, wilson_interval


def standings(plan: Plan, reports: Sequence[GameReport]) -> Json:
    """Return what `--json` prints. Lists are in `--seat` order."""
    seats = [
        {"name": entrant.name, "label": plan.labels[number]} | _totals(plan, reports, number)
        for number, entrant in enumerate(plan.entrants)
    ]
    return {
        "kind": plan.setup.kind,
        "seed": plan.seed,
        "games": len(reports),
        "wins": [seat["wins"] for seat in seats],
        "shared": sum(len(report.winners) > 1 for report in reports),
        "reasons": dict(sorted(Counter(report.reason for report in reports).items())),
        "seats": seats,
    }


def _totals(plan: Plan, batch: Sequence[GameReport], entrant: int) -> Json:
    played = {game.number: game.entrants[entrant] for game in batch if entrant in game.entrants}
    reports, deals = played.values(), defaultdict(list)
    for number, report in played.items():
        deals[plan.deal(number)].append(report.won)
    wins, games = sum(report.won for report in reports), len(reports)
    interval = duplicate_interval([*deals.values()]) if len(deals) < games else wilson_interval(wins, games)
    failures = Counter(failure.summary for report in reports for failure in report.failures)
    return {
        "games": games,
        "wins": wins,
        "win_rate": round(wins / max(games, 1), 4),
        "interval": [round(bound, 4) for bound in interval],
        "mean_score": round(fmean([report.score for report in reports] or [0]), 2),
        "decisions": sum(report.decisions for report in reports),
        "forfeits": sum(report.forfeited for report in reports),
        "faults": dict(sorted(failures.items())),
    }


def as_text(plan: Plan, reports: Sequence[GameReport], cooperative: bool) -> str:
    """The standings as a table. It adds thinking times, which the JSON leaves out to stay repeatable."""
    totals = standings(plan, reports)
    width = max(len("seat"), *map(len, plan.labels))
    lines = [
        f"{totals['kind']}: {totals['games']} game{'s' * (totals['games'] != 1)}, seed {totals['seed']}",
        "",
        f"{'seat':<{width}}   wins  win rate   95% interval  mean score  ms a move",
    ]
    for number, seat in enumerate(totals["seats"]):
        seconds = sum(report.entrants[number].seconds for report in reports if number in report.entrants)
        interval = "{:.1%}-{:.1%}".format(*seat["interval"])
        lines.append(
            f"{seat['label']:<{width}} {seat['wins']:>6} {seat['win_rate']:>9.1%} {interval:>14}"
            f" {seat['mean_score']:>11.1f} {1000 * seconds / max(seat['decisions'], 1):>10.2f}"
        )
    lines += ["", "Endings: " + ", ".join(f"{reason} {n}" for reason, n in totals["reasons"].items())]
    if plan.apart:
        lines.append("Each played its own games, in all the seats.")
    elif cooperative:
        lines.append("The seats win or lose together.")
    elif totals["shared"]:
        lines.append(f"Shared wins, which count for each winner: {totals['shared']}")
    for seat in totals["seats"]:
        if seat["faults"]:
            lines.append(f"{seat['label']} forfeited {seat['forfeits']} of {seat['games']}:")
            lines += [f"  {count} × {summary}" for summary, count in seat["faults"].items()]
    return "\n".join(lines)
