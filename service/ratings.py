"""Ratings of bots and AI levels: a read model of the stream of results, by OpenSkill's Plackett-Luce."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any, cast

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace
from openskill.models import PlackettLuce
from redis import Redis

from service.results import RatedResult
from service.store import keys
from service.store.connection import Script
from treering.games import KINDS
from treering.table.log import Json

RESULTS = "treering:{ratings}:results"
"""Every rated result, in the order in which it was rated. Unlike the two below, it cannot be rebuilt."""
RATED_GAMES = "treering:{ratings}:games"

_MODEL = PlackettLuce()
_RATE, _REPLACE = Script("rate"), Script("replace_ratings")


def ratings_key(kind: str) -> str:
    return f"treering:{{ratings}}:kind:{kind}"


class Rating(Struct, frozen=True):
    name: str = ""
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    wins: int = 0

    @property
    def ordinal(self) -> float:
        """What the player is very likely worth at least, so that a lucky newcomer does not lead."""
        return self.mu - 3 * self.sigma


def rerated(before: Mapping[str, Rating], result: RatedResult) -> dict[str, Rating]:
    """The ratings of a game's players after its result."""
    old = [before.get(player, Rating()) for player in result.players]
    teams = _MODEL.rate([[_MODEL.rating(one.mu, one.sigma)] for one in old], ranks=list(result.ranks))
    return {
        player: Rating(name, new.mu, new.sigma, one.games + 1, one.wins + (rank == 1))
        for player, name, rank, one, (new,) in zip(
            result.players, result.names, result.ranks, old, teams, strict=True
        )
    }


class Ratings:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def rate(self, game: str, name_of: Callable[[str], str]) -> None:
        """Move a game's result from its shard to the stream of results, and rate it."""
        waiting = keys.unrated(keys.shard_of(game))
        stored: Any = self._redis.hget(waiting, game)
        if stored is None:
            return
        result = _result(stored)
        self.add(replace(result, names=tuple(map(name_of, result.players))))
        self._redis.hdel(waiting, game)

    def add(self, result: RatedResult) -> None:
        while not self._try_to_rate(result):
            pass

    def results(self) -> Iterator[RatedResult]:
        read = 0
        while page := cast(Any, self._redis.xrange(RESULTS, read + 1, count=1000)):
            read += len(page)
            yield from (_result(fields[b"result"]) for _, fields in page)

    def waiting(self) -> Iterator[RatedResult]:
        for shard in range(keys.SHARDS):
            yield from map(_result, cast(Any, self._redis.hvals(keys.unrated(shard))))

    def put_waiting(self, result: RatedResult) -> None:
        self._redis.hset(keys.unrated(keys.shard_of(result.game)), result.game, msgspec.json.encode(result))

    def rebuild(self) -> None:
        """Rate every result again, in order. If more come in meanwhile, they are taken in too."""
        by_kind: dict[str, dict[str, Rating]] = {kind: {} for kind in KINDS}
        rated = 0
        while True:
            for batch in _batches(islice(self.results(), rated, None)):
                for result in batch:
                    ratings = by_kind.setdefault(result.kind, {})
                    ratings |= rerated(ratings, result)
                self._redis.sadd(RATED_GAMES, *(result.game for result in batch))
                rated += len(batch)
            touched = [RESULTS, *map(ratings_key, by_kind)]
            tables = [
                {p: msgspec.json.encode(r).decode() for p, r in one.items()} for one in by_kind.values()
            ]
            if _REPLACE(self._redis, touched, rated, msgspec.json.encode(tables)):
                return

    def leaderboard(self, kind: str) -> list[Json]:
        stored: Any = self._redis.hgetall(ratings_key(kind))
        ratings = {player.decode(): _rating(rating) for player, rating in stored.items()}
        best_first = sorted(ratings, key=lambda player: (-ratings[player].ordinal, player))
        return [
            dict(zip(("type", "id"), player.split(":"), strict=True))
            | {"rank": rank, "rating": ratings[player].ordinal, **asdict(ratings[player])}
            for rank, player in enumerate(best_first, 1)
        ]

    def _try_to_rate(self, result: RatedResult) -> bool:
        key = ratings_key(result.kind)
        length: Any = self._redis.xlen(RESULTS)
        stored: Any = self._redis.hmget(key, result.players)
        before = {player: _rating(one) for player, one in zip(result.players, stored, strict=True) if one}
        after = [part for p, one in rerated(before, result).items() for part in (p, msgspec.json.encode(one))]
        touched = [RESULTS, RATED_GAMES, key]
        return bool(_RATE(self._redis, touched, length, result.game, msgspec.json.encode(result), *after))


def _rating(stored: bytes) -> Rating:
    return msgspec.json.decode(stored, type=Rating)


def _result(stored: bytes) -> RatedResult:
    return msgspec.json.decode(stored, type=RatedResult)


def _batches(results: Iterator[RatedResult]) -> Iterator[list[RatedResult]]:
    while batch := list(islice(results, 1000)):
        yield batch
