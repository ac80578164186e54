"""Reading the feed, a page at a time."""

import time
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from service.clock import now
from service.feed import cursors
from service.feed.rendering import Renderer
from service.games.commands import Games
from service.pacing import Pacer
from service.refusals import CursorExpired, NotConfigured, Unavailable
from service.settings import Settings
from service.storage.feed_records import EntriesMissing, FeedEntry, FeedFilter, Positions
from service.storage.redis.feed import FeedStore
from service.storage.redis.notifier import Notifier
from treering.games.refusals import Fault, InvalidRequest

PAGE_BYTES = 1 << 20
"""A page ends once it is this long. A game's first event may hold a whole content pack."""

_BATCH = 256
_SCAN_SECONDS = 1.0
"""How long one read looks for changes that pass its filter."""
_REST_SECONDS = 0.05
"""Between two reads of a wait, so that a narrow filter on a busy server does not read at every command."""


class Page(NamedTuple):
    changes: list[msgspec.Raw]
    next: Positions
    more: bool


def filter_of(asked: Mapping[str, Any]) -> FeedFilter:
    """Return the filter in a checked query or body."""
    tags, types = (asked.get(name) or () for name in ("tag", "type"))
    return FeedFilter(
        asked["kind"], *((one,) if isinstance(one, str) else tuple(one) for one in (tags, types))
    )


class Feed:
    def __init__(self, store: FeedStore, games: Games, notifier: Notifier, settings: Settings) -> None:
        self._store, self._games, self._notifier, self._settings = store, games, notifier, settings

    def start(self, after: str | None, where: str = "after") -> Positions:
        """Return where a reader starts: after its cursor, at `now`, or else at the oldest change kept."""
        if not self._settings.feed_ms:
            raise NotConfigured("the feed is off; set TREERING_FEED_HOURS (--feed-hours) above 0")
        if after not in (None, "now"):
            if positions := cursors.decode(str(after)):
                return positions
            raise InvalidRequest(Fault(where, "use the `next` of an earlier page of the feed, or `now`"))
        at = None if after else max(now() - self._settings.feed_ms, 0)
        if (positions := self._store.positions_at(at)) is None:
            self._store.open()
            positions = self._store.positions_at(at)
        if positions is None:
            raise Unavailable("another role has just switched the feed off; give all the same --feed-hours")
        return positions

    def page(self, after: Positions, wanted: FeedFilter, limit: int, wait: float = 0) -> Page:
        """Return the next changes. While there is none, wait up to `wait` seconds."""
        if wait <= 0:
            return self.read(after, wanted, limit)
        until, page = time.monotonic() + wait, Page([], after, more=False)
        with self._notifier.listen_to_feed() as listener:
            while True:
                page = self.read(page.next, wanted, limit)
                if page.changes or listener.closed or time.monotonic() >= until:
                    return page
                if not page.more:
                    time.sleep(min(_REST_SECONDS, max(until - time.monotonic(), 0)))
                    listener.wait(max(until - time.monotonic(), 0))

    def read(self, after: Positions, wanted: FeedFilter, limit: int, upto: Positions | None = None) -> Page:
        """Return the next changes, at once. With `upto`, it is the page that ended there before."""
        batch_size = min(limit + 1, _BATCH) if wanted == FeedFilter() else _BATCH
        try:
            return self._scan(
                self._store.entries(after, batch_size, upto), after, wanted, limit, batch_size, upto is None
            )
        except EntriesMissing:
            raise CursorExpired from None

    def _scan(
        self,
        entries: Iterator[FeedEntry],
        after: Positions,
        wanted: FeedFilter,
        limit: int,
        batch_size: int,
        timed: bool,
    ) -> Page:
        changes: list[msgspec.Raw] = []
        positions, size, pause, give_up = list(after), 0, Pacer(), None
        while batch := list(islice(entries, batch_size)):
            renderer = Renderer(self._games, wanted, batch)
            for entry in batch:
                out_of_time = timed and give_up is not None and time.monotonic() > give_up
                if len(changes) == limit or size >= PAGE_BYTES or out_of_time:
                    return Page(changes, tuple(positions), more=True)
                give_up = give_up or time.monotonic() + _SCAN_SECONDS
                if change := renderer.render(entry):
                    changes.append(msgspec.Raw(msgspec.json.encode(change)))
                    size += len(changes[-1])
                positions[entry.shard] = entry.position
                pause()
        return Page(changes, tuple(positions), more=False)
