"""The names of keys and channels.

All that one script touches shares a hash tag, out of a fixed number of shards, so that the same layout
works on one Redis and on a cluster. Changing the shard count or a name would strand stored games.
"""

import zlib
from itertools import count
from typing import Literal, NamedTuple

from redis import Redis

from service.tokens import new_id

SHARDS = 64

OWED_CHANNEL = "treering:owed"


def shard_of(name: str) -> int:
    return zlib.crc32(name.encode()) % SHARDS


def new_id_beside(name: str) -> str:
    """A random id in the same shard as `name`."""
    shard = shard_of(name)
    while shard_of(candidate := new_id()) != shard:
        pass
    return candidate


def name_beside(name: str, stem: str) -> str:
    """A name that starts with `stem` and is in the same shard as `name`: always the same one."""
    shard = shard_of(name)
    return next(candidate for n in count() if shard_of(candidate := f"{stem}.{n}") == shard)


def in_shard(shard: int, name: str) -> str:
    return f"treering:{{{shard}}}:{name}"


def owed(shard: int) -> str:
    """A sorted set of work, by the time at which to send it out."""
    return in_shard(shard, "owed")


def sent(shard: int) -> str:
    """A sorted set of the work that is under lease, by the time at which it fell due."""
    return in_shard(shard, "sent")


def unrated(shard: int) -> str:
    """A hash of the results that wait to be rated. A result outlives its game."""
    return in_shard(shard, "unrated")


def receipt(slot: str) -> str:
    """The receipt of a request that made a game or a bot, which then lives in the same shard."""
    return in_shard(shard_of(slot), f"receipt:{slot}")


def ids_of(redis: Redis, noun: Literal["game", "bot"]) -> list[str]:
    """The id of every game, or of every bot. It scans all keys, so it is for upkeep alone."""
    found = redis.scan_iter(f"treering:{{*}}:{noun}:{'[a-z2-7]' * 20}", count=1000)
    return sorted({key.decode().rpartition(":")[2] for key in found})


def game_channel(game: str) -> str:
    return f"treering:game:{game}"


class GameKeys(NamedTuple):
    """Every key of one game."""

    head: str
    """A hash: the metadata, the status, the seed, the rematch and the hashes of tokens."""
    log: str
    snapshots: str
    receipts: str
    feeds: str
    hints: str


def of_game(game: str) -> GameKeys:
    head = in_shard(shard_of(game), f"game:{game}")
    return GameKeys(
        head, f"{head}:log", f"{head}:snapshots", f"{head}:receipts", f"{head}:feeds", f"{head}:hints"
    )
