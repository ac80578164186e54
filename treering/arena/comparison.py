"""`--until-decided`: comparing the first two entrants of a batch as its games end."""

from statistics import fmean

from treering.arena.plan import Plan
from treering.arena.referee import GameReport
from treering.table.log import Json
from treering.tournaments.sequential import ERROR_RATE, SequentialTest, Verdict
from treering.tournaments.statistics import points_of


class Comparison:
    def __init__(self, plan: Plan) -> None:
        assert plan.margin is not None
        self._plan, self._margin = plan, plan.margin
        self._test = SequentialTest(plan.margin)
        self._early: dict[int, GameReport] = {}
        self.counted: list[GameReport] = []
        self.verdict: Verdict | None = None

    def add(self, report: GameReport) -> None:
        """Games count in the order in which they began. Otherwise quick wins would count before slow ones."""
        self._early[report.number] = report
        while not self.verdict and len(self.counted) in self._early:
            self.counted.append(self._early.pop(len(self.counted)))
            if len(self.counted) % self._plan.cycle == 0:
                self.verdict = self._test.add(self._score(self.counted[-self._plan.cycle :]))

    def as_json(self) -> Json:
        return {"verdict": self.verdict or "undecided", "margin": self._margin, "error_rate": ERROR_RATE}

    def as_text(self) -> str:
        first, second = self._plan.labels[:2]
        if first == second:
            first, second = f"the first {first}", f"the second {second}"
        if self.verdict is None:
            return f"Undecided after {len(self.counted)} games."
        found = {
            "first": f"{first} is stronger than {second}",
            "second": f"{second} is stronger than {first}",
            "within_margin": f"{first} and {second} are within {100 * self._margin:g} points of 50%",
        }
        return f"Decided: {found[self.verdict]}. At most {ERROR_RATE:.0%} of such tests decide wrongly."

    def _score(self, reports: list[GameReport]) -> float:
        """Return a half, plus half of the first entrant's lead over the second in points a game."""
        means = []
        for entrant in (0, 1):
            own = [report for report in reports if entrant in report.entrants]
            means.append(fmean(points_of(report.winners).get(entrant, 0) for report in own))
        return (1 + means[0] - means[1]) / 2
