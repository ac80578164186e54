"""Writing analyses, and counting those that are in progress."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace
from redis import Redis

from service.clock import now
from service.storage.analysis_records import FIELD, PAGE_MOVES, Analysis, analysis_job, page_field
from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors
from service.storage.redis.outbox import Outbox
from treering.analysis.moves import JudgedMove

_SAVE, _TAKE = Script("save_analysis"), Script("take_slot")
_TO_START_MS = 1000
"""How long a slot is kept for a game that has no job yet."""
_IDLE_SECONDS = 24 * 60 * 60


@raises_storage_errors
class AnalysisStore:
    """Each write needs the analysis to be as it was read, so a worker that lost its lease undoes nothing."""

    def __init__(self, redis: Redis, bring_back: Callable[[str], bool]) -> None:
        self._redis, self._bring_back = redis, bring_back

    def start(self, game_id: str, head: Mapping[bytes, bytes], think_ms: int) -> None:
        """Store an empty analysis in place of whatever `head` holds."""
        if self._bring_back(game_id):
            self._save(game_id, head.get(FIELD.encode(), b""), Analysis(think_ms=think_ms), 0, [])

    def in_progress(self, game_id: str) -> tuple[Analysis, list[JudgedMove]] | None:
        """Return an analysis that is pending, and its last page. Raises `ValueError` if it is damaged."""
        head = keys.of_game(game_id).head
        stored: Any = self._redis.hget(head, FIELD)
        analysis = msgspec.json.decode(stored, type=Analysis) if stored else None
        if analysis is None or analysis.status != "pending":
            return None
        page: Any = self._redis.hget(head, page_field(analysis.pages - 1))
        return analysis, msgspec.json.decode(page or b"", type=list[JudgedMove])

    def advance(
        self,
        game_id: str,
        before: Analysis,
        after: Analysis,
        last_page: Sequence[JudgedMove],
        more: Sequence[JudgedMove],
    ) -> None:
        if len(last_page) >= PAGE_MOVES:
            after, last_page = replace(after, pages=after.pages + 1), []
        self._save(game_id, msgspec.json.encode(before), after, after.pages - 1, [*last_page, *more])

    def _save(
        self, game_id: str, expected: bytes, analysis: Analysis, number: int, page: Sequence[JudgedMove]
    ) -> None:
        fields = (FIELD, msgspec.json.encode(analysis), page_field(number), msgspec.json.encode(page))
        _SAVE(self._redis, [keys.of_game(game_id).head], expected, *fields)


@raises_storage_errors
class AnalysisSlots:
    """A game holds its slot for as long as it has its job. Nothing gives one back, so no crash loses one."""

    def __init__(self, redis: Redis, outbox: Outbox) -> None:
        self._redis, self._outbox = redis, outbox

    def take(self, game_id: str, most: int, caller: str | None = None) -> bool:
        """Take one of a caller's slots, or one of the server's."""
        key = keys.analyses(caller)
        if self._redis.zcard(key) >= most:
            holders: Any = self._redis.zrangebyscore(key, 0, now() - _TO_START_MS)
            if done := [one for one in holders if not self._outbox.has_any([analysis_job(one.decode())])]:
                self._redis.zrem(key, *done)
        taken = bool(_TAKE(self._redis, [key], game_id, most, now()))
        self._redis.expire(key, _IDLE_SECONDS)
        return taken
