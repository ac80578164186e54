"""The feed: a stream of changes for each shard, which the scripts that change a game add to.

They add only to a stream that exists, so every role agrees on whether there is a feed. A stream's first
entry is never shown: it is a marker, or the newest entry that has expired. So a reader has missed nothing if
the entry at its position is still there, however long ago that was.
"""

import heapq
import logging
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from redis import Redis

from service.clock import now
from service.storage.feed_records import EntriesMissing, FeedEntry, Position, Positions, StoredChange
from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors

logger = logging.getLogger(__name__)

SHARDS = keys.SHARDS

_STREAMS = [keys.feed(shard) for shard in range(SHARDS)]
_MARKER: Any = {"change": ""}
_LATER_PAGES = 100
_ADD_DELETION = Script("add_deletion")
_CHANGE = msgspec.json.Decoder(StoredChange)


@raises_storage_errors
class FeedStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def open(self) -> None:
        """Switch the feed on if it is off, and record that a role wants it."""
        with self._redis.pipeline(transaction=False) as batch:
            for stream, first in zip(_STREAMS, self._firsts(), strict=True):
                if first is None:
                    batch.xadd(stream, _MARKER)
            batch.set(keys.FEED_WANTED_AT, now())
            batch.execute()

    def wanted_at(self) -> int | None:
        """Return when a role last wanted the feed, or None if it is off."""
        stored: Any = self._redis.get(keys.FEED_WANTED_AT)
        return None if stored is None else int(stored)

    def close(self) -> None:
        """Switch the feed off, and free its memory."""
        for shard, stream in enumerate(_STREAMS):
            self._redis.unlink(stream, keys.feed_deletions(shard))
        self._redis.unlink(keys.FEED_WANTED_AT)

    def reset(self) -> None:
        """Drop every change and expire every cursor, because the logs no longer follow from them."""
        for shard, stream in enumerate(_STREAMS):
            if marker := self._redis.xadd(stream, _MARKER, nomkstream=True):
                self._redis.xtrim(stream, minid=marker, approximate=False)
                self._redis.unlink(keys.feed_deletions(shard))

    def trim(self, before: int) -> None:
        """Drop the changes up to this time."""
        kept = self._lasts([str(before)] * SHARDS)
        with self._redis.pipeline(transaction=False) as batch:
            for shard, position in enumerate(kept):
                if position:
                    batch.xtrim(_STREAMS[shard], minid=_id(position), approximate=False)
                    batch.zremrangebyscore(keys.feed_deletions(shard), 0, before)
            batch.execute()

    def add_deletion(self, change: StoredChange) -> None:
        """Add a game's deletion, unless it has been added. The game need not be in Redis."""
        shard = keys.shard_of(change.game_id)
        touched = [keys.feed(shard), keys.feed_deletions(shard)]
        _ADD_DELETION(
            self._redis, touched, change.game_id, msgspec.json.encode(change), now(), keys.FEED_CHANNEL
        )

    def positions_at(self, time: int | None) -> Positions | None:
        """Return the positions that the changes after a time follow, or after now. None if it is off."""
        return self._at_or_first(["+" if time is None else str(time)] * SHARDS)

    def nearest(self, positions: Positions) -> Positions | None:
        """Return the positions that all that is left after these ones follows. None if the feed is off."""
        return self._at_or_first([_id(position) for position in positions])

    def oldest_after(self, positions: Positions) -> int | None:
        """Return the time of the first change after these positions."""
        with self._redis.pipeline(transaction=False) as batch:
            for stream, position in zip(_STREAMS, positions, strict=True):
                batch.xrange(stream, f"({_id(position)}", count=2)
            found = [
                entry_id for page in batch.execute() for entry_id, fields in page if fields.get(b"change")
            ]
        return min((_position(entry_id).time for entry_id in found), default=None)

    def entries(self, after: Positions, expected: int, upto: Positions | None = None) -> Iterator[FeedEntry]:
        """Yield the entries of all shards by time, or raise `EntriesMissing`. About `expected` are wanted."""
        ends, count = [_id(end) for end in upto] if upto else ["+"] * SHARDS, 3 + 2 * expected // SHARDS
        with self._redis.pipeline(transaction=False) as batch:
            for stream, position, end in zip(_STREAMS, after, ends, strict=True):
                batch.xrange(stream, _id(position), end, count)
            pages = batch.execute()
        yield from heapq.merge(
            *(
                self._of_shard(shard, after[shard], ends[shard], pages[shard], count)
                for shard in range(SHARDS)
            )
        )

    def _of_shard(
        self, shard: int, position: Position, end: str, page: Any, count: int
    ) -> Iterator[FeedEntry]:
        """Each page starts with the entry at `position`, which shows that nothing is missing."""
        while True:
            if not page or _position(page[0][0]) != position:
                raise EntriesMissing
            for entry_id, fields in page[1:]:
                position = _position(entry_id)
                yield FeedEntry(position, shard, _decode(fields.get(b"change"), shard, position))
            if len(page) < count:
                return
            count = _LATER_PAGES
            page = self._redis.xrange(_STREAMS[shard], _id(position), end, count)

    def _at_or_first(self, ends: Sequence[str]) -> Positions | None:
        found = self._lasts(ends)
        if None in found:
            found = [last or first for last, first in zip(found, self._firsts(), strict=True)]
        return None if None in found else tuple(filter(None, found))

    def _lasts(self, ends: Sequence[str]) -> list[Position | None]:
        with self._redis.pipeline(transaction=False) as batch:
            for stream, end in zip(_STREAMS, ends, strict=True):
                batch.xrevrange(stream, end, count=1)
            return [_position(page[0][0]) if page else None for page in batch.execute()]

    def _firsts(self) -> list[Position | None]:
        with self._redis.pipeline(transaction=False) as batch:
            for stream in _STREAMS:
                batch.xrange(stream, count=1)
            return [_position(page[0][0]) if page else None for page in batch.execute()]


def _id(position: Position) -> str:
    return f"{position.time}-{position.sequence}"


def _position(entry_id: bytes) -> Position:
    time, _, sequence = entry_id.partition(b"-")
    return Position(int(time), int(sequence))


def _decode(stored: bytes | None, shard: int, position: Position) -> StoredChange | None:
    try:
        return _CHANGE.decode(stored) if stored else None
    except ValueError:
        logger.error("entry %s of %s is damaged, and is passed over", _id(position), _STREAMS[shard])
        return None
