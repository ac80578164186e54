"""The feed's cursor: a position in each shard, as text that is short enough for a URL."""

import base64
import zlib

import msgspec

from service.storage.feed_records import Position, Positions
from service.storage.redis.feed import SHARDS

_PREFIX = "f1."
_CHECKSUM_BYTES = 4
_LONGEST = 2000
_LARGEST = 2**63 - 1


def encode(positions: Positions) -> str:
    """Times are given by how long before the newest they are, which takes fewer bytes."""
    newest = max(position.time for position in positions)
    packed = msgspec.msgpack.encode([newest, *(n for time, seq in positions for n in (newest - time, seq))])
    return _PREFIX + base64.urlsafe_b64encode(packed + _checksum(packed)).decode().rstrip("=")


def decode(cursor: str) -> Positions | None:
    """Return a cursor's positions, or None if it is not a whole cursor of the feed."""
    if not cursor.startswith(_PREFIX) or len(cursor) > _LONGEST:
        return None
    try:
        data = base64.urlsafe_b64decode(cursor.removeprefix(_PREFIX) + "==")
        packed, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
        newest, *numbers = msgspec.msgpack.decode(packed, type=list[int])
    except ValueError:
        return None
    if checksum != _checksum(packed) or len(numbers) != 2 * SHARDS:
        return None
    positions = tuple(
        Position(newest - age, seq) for age, seq in zip(numbers[::2], numbers[1::2], strict=True)
    )
    return (
        positions if all(0 <= number <= _LARGEST for position in positions for number in position) else None
    )


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)
