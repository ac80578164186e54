"""The games that have a stream open in this process, whose cached projections are therefore kept current."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from service.games.access import Caller
from service.games.loaded import LoadedGame


class FollowedGames:
    """Remembers what each seat's caller may do in such a game, so that their next command needs no read."""

    def __init__(self) -> None:
        self._streams: Counter[str] = Counter()
        self._seen: dict[str, dict[Caller, LoadedGame]] = {}

    @contextmanager
    def following(self, game_id: str) -> Iterator[None]:
        self._streams[game_id] += 1
        try:
            yield
        finally:
            self._streams[game_id] -= 1
            if not self._streams[game_id]:
                del self._streams[game_id]
                self.forget_callers(game_id)

    def note(self, game: LoadedGame) -> None:
        # An idempotency record belongs to one request, and must not reach the caller's next.
        if game.id in self._streams and game.permissions.seats and game.record.idempotency_record is None:
            self._seen.setdefault(game.id, {})[game.caller] = game

    def last_seen_by(self, caller: Caller, game_id: str) -> LoadedGame | None:
        return self._seen.get(game_id, {}).get(caller)

    def forget_callers(self, game_id: str) -> None:
        self._seen.pop(game_id, None)
