"""Asking for a game's analysis, and reading it. `workers/analysis.py` works it out."""

from dataclasses import dataclass
from typing import NamedTuple

from service.clock import now
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.refusals import NotFound, RateLimited
from service.settings import Settings
from service.storage.analysis_records import Analysis, analysis_in, analysis_job, moves_in
from service.storage.dump import Fields
from service.storage.redis.analyses import AnalysisSlots, AnalysisStore
from service.storage.redis.notifier import Notifier
from service.storage.redis.outbox import LEASE_MS, Outbox
from treering.analysis.moves import JudgedMove, require_analysable
from treering.analysis.report import add_labels, report
from treering.games.refusals import Reason
from treering.games.voice import Language
from treering.table.log import Json

_RETRY_SECONDS = 5


class _Found(NamedTuple):
    analysis: Analysis
    moves: list[JudgedMove]


@dataclass(kw_only=True)
class Analyses:
    games: Games
    analysis_store: AnalysisStore
    analysis_slots: AnalysisSlots
    outbox: Outbox
    notifier: Notifier
    settings: Settings

    def ask(self, game: LoadedGame, caller: str) -> None:
        """Start an analysis, unless the game has one that is ready or in progress."""
        head, job = self.games.logs.head(game.id), analysis_job(game.id)
        found = _found_in(head)
        status = found and found.analysis.status
        if status == "ready" or (status == "pending" and self.outbox.has_any([job])):
            return
        require_analysable(game.table, self.settings.max_analysis_events)
        self._take_slots(game.id, caller)
        # The job comes first, so that a crash leaves no analysis without one, and the game stays in Redis.
        self.outbox.add(job, now() + LEASE_MS)
        self.analysis_store.start(game.id, head, self.settings.analysis_ms)
        self.outbox.add(job, now())

    def read(self, game: LoadedGame, seconds: float, language: Language | None) -> Json:
        """Return the analysis once it is no longer pending, or when the time is up."""

        def find() -> _Found:
            if found := _found_in(self.games.logs.head(game.id)):
                return found
            raise NotFound(
                Reason(
                    "this game has no analysis; POST here to ask for one once it has ended",
                    fr="l’analyse de cette partie n’a pas été demandée",
                )
            )

        with self.notifier.listen_to_game(game.id) as listener:
            analysis, moves = listener.poll(find, lambda found: found.analysis.status != "pending", seconds)
        progress = (analysis.version - 1) / max(game.table.version - 1, 1)
        shown = report(game.table, moves, analysis.status, 1 if analysis.status == "ready" else progress)
        if language:
            add_labels(shown, game.table, self.games.entries(game), language)
        return shown

    def _take_slots(self, game_id: str, caller: str) -> None:
        own, overall = self.settings.analyses_per_caller, self.settings.max_analyses
        if not self.analysis_slots.take(game_id, own, caller):
            reason = Reason(
                f"you may have {own} analyses in progress; ask again once one is ready",
                fr=f"vous avez déjà {own} analyses en cours ; redemandez quand l’une sera prête",
            )
            raise RateLimited(reason, _RETRY_SECONDS)
        if not self.analysis_slots.take(game_id, overall):
            reason = Reason(
                f"this server has its limit of {overall} analyses in progress; ask again later",
                fr="le serveur a trop d’analyses en cours ; redemandez plus tard",
            )
            raise RateLimited(reason, _RETRY_SECONDS)


def _found_in(head: Fields) -> _Found | None:
    if (analysis := analysis_in(head)) is None:
        return None
    moves = moves_in(head, analysis) if analysis.status == "ready" else []
    return None if moves is None else _Found(analysis, moves)
