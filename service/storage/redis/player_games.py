"""The lists of each player's unfinished games.

A list and a game may live on different nodes, so an entry is added before the append that it stands for, and
removed after the one that outdates it. A crash can leave one too many, and never one too few.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from redis import Redis

from service.clock import now
from service.storage.player_records import GameList, Listed
from service.storage.redis import keys
from service.storage.redis.connection import Script
from service.storage.redis.errors import raises_storage_errors

APPEND_MS = 30_000
"""How long an entry may be ahead of its append."""

Outcome = Literal["added", "no_player", "full", "full_from_challenger"]

_ADD, _COMPARE_AND_SET = Script("list_player_game"), Script("compare_and_set")


@raises_storage_errors
class PlayerGames:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def add(
        self,
        player_id: str,
        name: GameList,
        game_id: str,
        challenger: str = "",
        most: int = 0,
        most_from_challenger: int = 0,
    ) -> Outcome:
        """Put a game in a list, unless that breaks a limit. A limit of 0 is none."""
        touched = [keys.of_player(player_id).record, _key(player_id, name)]
        answer = _ADD(self._redis, touched, game_id, now(), challenger, most, most_from_challenger)
        outcome: Outcome = answer.decode()
        return outcome

    def put(self, player_id: str, name: GameList, game_id: str, challenger: str) -> None:
        """Put a game in a list whether or not the player is stored yet, as a restore does."""
        self._redis.hsetnx(_key(player_id, name), game_id, f"{now()}:{challenger}")

    def remove(self, player_id: str, name: GameList, game_id: str) -> None:
        self._redis.hdel(_key(player_id, name), game_id)

    def remove_if_old(self, player_id: str, name: GameList, entry: Listed) -> bool:
        """Remove an entry that its game does not bear out, unless its append may still come."""
        key, stored = _key(player_id, name), f"{entry.added_at}:{entry.challenger}"
        is_old = entry.added_at + APPEND_MS < now()
        return is_old and bool(_COMPARE_AND_SET(self._redis, [key, key], entry.game_id, stored, ""))

    def entries(self, player_id: str, name: GameList) -> list[Listed]:
        """Return a list as it is stored, oldest first."""
        stored: Any = self._redis.hgetall(_key(player_id, name))
        entries = []
        for game_id, value in stored.items():
            added_at, _, challenger = value.decode().partition(":")
            entries.append(Listed(game_id.decode(), int(added_at), challenger))
        return sorted(entries, key=lambda entry: (entry.added_at, entry.game_id))

    def unfinished(self, player_id: str, name: GameList) -> list[Listed]:
        """Return the entries whose games are waiting or running, and clear out those that are over."""
        entries, found = self.entries(player_id, name), []
        for entry, status in zip(entries, self._statuses([one.game_id for one in entries]), strict=True):
            if status in (b"waiting", b"running"):
                found.append(entry)
            elif status:
                self.remove(player_id, name, entry.game_id)
            else:
                self.remove_if_old(player_id, name, entry)
        return found

    def has_game(self, game_id: str) -> bool:
        return self._statuses([game_id]) != [None]

    def wake(self, player_id: str, game_ids: Iterable[str]) -> None:
        """Have a player's long polls, and all who follow these games, check again whose tokens work."""
        self._redis.publish(keys.player_channel(player_id), 0)
        for game_id in game_ids:
            self._redis.publish(keys.game_channel(game_id), 0)

    def _statuses(self, game_ids: Sequence[str]) -> list[bytes | None]:
        with self._redis.pipeline(transaction=False) as batch:
            for game_id in game_ids:
                batch.hget(keys.of_game(game_id).head, "status")
            return list(batch.execute())


def _key(player_id: str, name: GameList) -> str:
    key: str = getattr(keys.of_player(player_id), name)
    return key
