"""The results of rated games, and the ratings that are worked out from them.

An append leaves a result in its game's shard. A job then moves it to the one stream of all results.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, cast

import msgspec
from redis import Redis

from service.storage.player_records import is_player
from service.storage.records import RatedResult, Rating
from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors

Rerate = Callable[[Mapping[str, Rating], RatedResult], Mapping[str, Rating]]

_RATE, _REPLACE = Script("rate"), Script("replace_ratings")
_RESULT, _RATING = msgspec.json.Decoder(RatedResult), msgspec.json.Decoder(Rating)


@raises_storage_errors
class RatingStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def unrated_result(self, game_id: str) -> RatedResult | None:
        stored: Any = self._redis.hget(keys.unrated(keys.shard_of(game_id)), game_id)
        return _RESULT.decode(stored) if stored else None

    def unrated_results(self) -> Iterator[RatedResult]:
        for shard in range(keys.SHARDS):
            yield from map(_RESULT.decode, cast(Any, self._redis.hvals(keys.unrated(shard))))

    def put_unrated(self, result: RatedResult) -> None:
        self._redis.hset(keys.unrated(keys.shard_of(result.game)), result.game, msgspec.json.encode(result))

    def remove_unrated(self, game_id: str) -> None:
        self._redis.hdel(keys.unrated(keys.shard_of(game_id)), game_id)

    def results(self, skip: int = 0) -> Iterator[RatedResult]:
        """Yield the rated results in the order in which they were rated."""
        while page := cast(Any, self._redis.xrange(keys.RESULTS, skip + 1, count=1000)):
            skip += len(page)
            yield from (_RESULT.decode(fields[b"result"]) for _, fields in page)

    def ratings(self, kind: str) -> dict[str, Rating]:
        stored: Any = self._redis.hgetall(keys.ratings(kind))
        return {competitor.decode(): _RATING.decode(rating) for competitor, rating in stored.items()}

    def players_ratings(self, kind: str) -> dict[str, Rating]:
        found = self._redis.hscan_iter(keys.ratings(kind, of_players=True), count=1000)
        return {competitor.decode(): _RATING.decode(rating) for competitor, rating in found}

    def ratings_of(self, kind: str, competitors: Sequence[str]) -> dict[str, Rating]:
        """Return the ratings of those competitors who have one."""
        found: dict[str, Rating] = {}
        for of_players in set(map(is_player, competitors)):
            these = [who for who in competitors if is_player(who) == of_players]
            stored: Any = self._redis.hmget(keys.ratings(kind, of_players), these)
            found |= {who: _RATING.decode(one) for who, one in zip(these, stored, strict=True) if one}
        return found

    def add_result(self, result: RatedResult, rerate: Rerate) -> None:
        """Store a result with the ratings that `rerate` gives after it, unless its game has counted."""
        key = keys.ratings(result.kind, of_players=any(map(is_player, result.players)))
        encoded = msgspec.json.encode(result)
        while True:
            length: Any = self._redis.xlen(keys.RESULTS)
            after = rerate(self.ratings_of(result.kind, result.players), result)
            pairs = [part for who, one in after.items() for part in (who, msgspec.json.encode(one))]
            if _RATE(
                self._redis, [keys.RESULTS, keys.RATED_GAMES, key], length, result.game, encoded, *pairs
            ):
                return

    def mark_counted(self, game_ids: Iterable[str]) -> None:
        self._redis.sadd(keys.RATED_GAMES, *game_ids)

    def replace_ratings(self, by_kind: Mapping[str, Mapping[str, Rating]], results: int) -> bool:
        """Replace all ratings by those that follow from the first `results`. False if there are more."""
        tables = {
            keys.ratings(kind, of_players): {
                who: msgspec.json.encode(one).decode()
                for who, one in ratings.items()
                if is_player(who) == of_players
            }
            for kind, ratings in by_kind.items()
            for of_players in (False, True)
        }
        encoded = msgspec.json.encode(list(tables.values()))
        return bool(_REPLACE(self._redis, [keys.RESULTS, *tables], results, encoded))
