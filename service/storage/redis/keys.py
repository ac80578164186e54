"""The names of keys and channels.

All that one script touches shares a hash tag, out of a fixed number of shards, so that the same layout
works on one Redis and on a cluster. Changing the shard count or a name would strand stored games.
"""

import secrets
import zlib
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Literal, NamedTuple

from service.tokens import new_id

if TYPE_CHECKING:  # The launcher reads names from here, and starts sooner without redis-py.
    from redis import Redis

SHARDS = 64

OUTBOX_CHANNEL = "treering:owed"
HEARTBEATS = "treering:{pulse}"
COUNTERS = "treering:{tallies}"
LOBBY_ENTRIES = "treering:{lobby}:cards"
DATABASE = "treering:{archive}:database"
"""A hash: which SQL database holds the archive, and how far it has committed."""
LOCAL_DATABASE_FIELD = "local_url"
ARCHIVER = "treering:{archive}:archiver"
RESULTS = "treering:{ratings}:results"
"""A stream of every rated result, in the order in which it was rated. It cannot be rebuilt."""
RATED_GAMES = "treering:{ratings}:games"
FEED_CHANNEL = "treering:changes"
FEED_WANTED_AT = "treering:{changes}:wanted"
FEED_SUBSCRIPTIONS = "treering:{changes}:subscriptions"
RUNNING_TOURNAMENTS = "treering:{tournaments}:running"
BOTS_INDEXED = "treering:{bots}:indexed"
BOTS_ANSWERED = "treering:{bots}:answered"
"""A hash of when each bot last answered."""
PLAYERS = "treering:{players}:all"
"""A sorted set of every player, by age."""
EXTERNAL_IDS = "treering:{players}:external"
"""A hash of players' ids, by the hash of their `external_id`."""


def shard_of(name: str) -> int:
    return zlib.crc32(name.encode()) % SHARDS


def new_id_in_shard_of(name: str) -> str:
    shard = shard_of(name)
    while shard_of(candidate := new_id()) != shard:
        pass
    return candidate


def name_in_shard_of(name: str, stem: str) -> str:
    """Return a name that starts with `stem` and is in the same shard as `name`: always the same one."""
    shard = shard_of(name)
    return next(candidate for n in count() if shard_of(candidate := f"{stem}.{n}") == shard)


def in_shard(shard: int, name: str) -> str:
    return f"treering:{{{shard}}}:{name}"


def outbox(shard: int) -> str:
    """A sorted set of jobs, by the time at which to dispatch each."""
    return in_shard(shard, "owed")


def leased(shard: int) -> str:
    """A sorted set of the jobs that are under lease, by the time at which each fell due."""
    return in_shard(shard, "sent")


def lease_holder(shard: int, job: str) -> str:
    return in_shard(shard, f"held:{job}")


def unrated(shard: int) -> str:
    """A hash of the results that wait to be rated. A result outlives its game."""
    return in_shard(shard, "unrated")


def feed(shard: int) -> str:
    """A stream of the changes to the shard's games. It exists only while the feed is on."""
    return in_shard(shard, "changes")


def feed_deletions(shard: int) -> str:
    """A sorted set of the games whose deletion is in the feed, by time, so that a retry adds no second."""
    return in_shard(shard, "changes:deleted")


def feed_idempotency_record(idempotency_id: str) -> str:
    return f"treering:{{changes}}:receipt:{idempotency_id}"


def index_queue(shard: int) -> str:
    """A sorted set of the changes that the index of games lacks, by their time."""
    return in_shard(shard, "to_index")


def archive_queue(shard: int) -> str:
    """A sorted set of the games that are to move to the archive, by the time at which they ended."""
    return in_shard(shard, "to_archive")


def tombstones(shard: int) -> str:
    """A set of the deleted games that may still have rows in the database."""
    return in_shard(shard, "deleted")


def ticket(game_id: str) -> str:
    """Held while a game moves between Redis and the archive."""
    return in_shard(shard_of(game_id), f"ticket:{game_id}")


def staged(key: str) -> str:
    """A new name in the same shard, under which to build a large value for `key`."""
    return f"{key}:staged:{secrets.token_hex(8)}"


def creation_record(idempotency_id: str) -> str:
    """An idempotency record that no game holds: for creating something, or changing a bot or a tournament.

    To write it in one script with its subject, pair their ids by `new_id_in_shard_of` or `name_in_shard_of`.
    """
    return in_shard(shard_of(idempotency_id), f"receipt:{idempotency_id}")


def scores(game_id: str) -> str:
    """A long game's score history. It expires, so it is not among the keys that a game owns."""
    return in_shard(shard_of(game_id), f"scores:{game_id}")


def throttle(caller: str) -> str:
    return in_shard(shard_of(caller), f"throttle:{caller}")


def analyses(caller: str | None = None) -> str:
    """A sorted set of the games whose analysis is in progress: all, or those that one caller asked for."""
    return "treering:{analyses}:" + (f"for:{caller}" if caller else "all")


def lobby_index(kind: str | None, status: str | None) -> str:
    """A sorted set of the public games that pass one combination of filters."""
    return f"treering:{{lobby}}:{kind or 'any'}:{status or 'any'}"


def bot_index(kind: str | None, public_only: bool) -> str:
    """A sorted set of the bots that pass one combination of filters."""
    return f"treering:{{bots}}:{'public' if public_only else 'all'}:{kind or 'any'}"


def tournament_index(kind: str | None, public_only: bool) -> str:
    """A sorted set of the tournaments that pass one combination of filters."""
    return f"treering:{{tournaments}}:{'public' if public_only else 'all'}:{kind or 'any'}"


def ratings(kind: str, of_players: bool = False) -> str:
    """A hash. Players have one of their own, so that their number does not slow the bots' leaderboard."""
    return f"treering:{{ratings}}:{'players' if of_players else 'kind'}:{kind}"


def ids_of(redis: "Redis", noun: Literal["game", "bot", "player", "tournament"]) -> list[str]:
    """Return the id of every game, bot, player or tournament. It scans all keys, so it is for upkeep."""
    return sorted(set(scan_ids(redis, noun)))


def scan_ids(redis: "Redis", noun: str) -> Iterator[str]:
    """Yield ids as the scan finds them. One may come twice."""
    found = redis.scan_iter(f"treering:{{*}}:{noun}:{'[a-z2-7]' * 20}", count=1000)
    return (key.decode().rpartition(":")[2] for key in found)


def game_channel(game_id: str) -> str:
    return f"treering:game:{game_id}"


def bot_channel(bot_id: str) -> str:
    return f"treering:bot:{bot_id}"


def player_channel(player_id: str) -> str:
    return f"treering:player:{player_id}"


def tournament_channel(tournament_id: str) -> str:
    return f"treering:tournament:{tournament_id}"


class TournamentKeys(NamedTuple):
    """Every key of one tournament."""

    head: str
    """A hash: the settings, the status, the version and the latest snapshot."""
    log: str


def of_tournament(tournament_id: str) -> TournamentKeys:
    head = in_shard(shard_of(tournament_id), f"tournament:{tournament_id}")
    return TournamentKeys(head, f"{head}:log")


class GameKeys(NamedTuple):
    """Every key of one game. The order matters: `read.lua` takes the first four, `append.lua` five."""

    head: str
    """A hash: the metadata (as `heading`), the status, the seed, the rematch and the hashes of tokens."""
    log: str
    snapshots: str
    idempotency_records: str
    subscriptions: str
    hints: str
    extensions: str


@lru_cache(maxsize=1024)
def of_game(game_id: str) -> GameKeys:
    head = in_shard(shard_of(game_id), f"game:{game_id}")
    return GameKeys(
        head,
        f"{head}:log",
        f"{head}:snapshots",
        f"{head}:receipts",
        f"{head}:feeds",
        f"{head}:hints",
        f"{head}:extensions",
    )


class BotKeys(NamedTuple):
    """Every key of one bot."""

    record: str
    inbox: str
    deliveries: str
    games: str
    """A sorted set of its running games."""


def of_bot(bot_id: str) -> BotKeys:
    record = in_shard(shard_of(bot_id), f"bot:{bot_id}")
    return BotKeys(record, f"{record}:inbox", f"{record}:deliveries", f"{record}:games")


class PlayerKeys(NamedTuple):
    """Every key of one player. The last three are hashes of their unfinished games."""

    record: str
    deleted: str
    """Where the record moves when they are deleted. It is then emptied, and expires."""
    seated: str
    challenged: str
    created: str


def of_player(player_id: str) -> PlayerKeys:
    record = in_shard(shard_of(player_id), f"player:{player_id}")
    return PlayerKeys(record, *(f"{record}:{name}" for name in PlayerKeys._fields[1:]))


def player_request(player_id: str, idempotency_id: str) -> str:
    """The outcome of a request that gave the player a token."""
    return f"{of_player(player_id).record}:receipt:{idempotency_id}"
