"""The lobby: a read model of public games, newest first, on a shelf for each filter."""

import re
from typing import Any, NamedTuple, get_args

import msgspec
from redis import Redis

from service.store.connection import Script
from treering.games import KINDS
from treering.games.refusals import Fault, InvalidRequest
from treering.table.document import GameMetadata, seats_of
from treering.table.table import Status, Table
from treering.table.times import rfc3339

_PREFIX = "treering:{lobby}:"

_CARDS = _PREFIX + "cards"
_CURSOR = re.compile(r"[0-9TZ]{19}[a-z2-7]{20}")
_SHELVE = Script("lobby")


class Page(NamedTuple):
    games: list[Any]
    next: str | None
    more: bool


class Lobby:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def put(self, metadata: GameMetadata, table: Table) -> None:
        card = {
            "id": metadata.id,
            "kind": table.setup.kind,
            "status": table.status,
            "created_at": rfc3339(metadata.created_at),
            "rated": table.rated and not metadata.is_copy,
            "move_seconds": table.setup.move_seconds,
            # Deadlines change with every move, which the lobby does not follow.
            "seats": [seat | {"deadline": None} for seat in seats_of(table)],
        }
        self._shelve(card, table.version, listed=True)

    def remove(self, game: str) -> None:
        stored: Any = self._redis.hget(_CARDS, game)
        if stored:
            self._shelve(_card(stored), 0, listed=False)

    def clear(self) -> None:
        shelves = [_shelf(kind, status) for kind in (None, *KINDS) for status in (None, *get_args(Status))]
        self._redis.unlink(_CARDS, *shelves)

    def page(self, kind: str | None, status: str | None, cursor: str | None, limit: int) -> Page:
        """A cursor names a place and not an offset, so new games shift nobody's pages."""
        if cursor and not _CURSOR.fullmatch(cursor):
            raise InvalidRequest(Fault("cursor", "use the `next` of the page before"))
        start = f"({cursor}" if cursor else "+"
        found: Any = self._redis.zrevrangebylex(_shelf(kind, status), start, "-", 0, limit + 1)
        places = [place.decode() for place in found[:limit]]
        cards: Any = self._redis.hmget(_CARDS, [place[-20:] for place in places]) if places else []
        return Page(
            [_card(card) for card in cards if card], places[-1] if places else cursor, len(found) > limit
        )

    def _shelve(self, card: dict[str, Any], version: int, *, listed: bool) -> None:
        kinds = (None, card["kind"])
        own = [_shelf(kind, status) for kind in kinds for status in (None, card["status"])]
        others = [
            _shelf(kind, status) for kind in kinds for status in get_args(Status) if status != card["status"]
        ]
        place = re.sub(r"[-:.]", "", card["created_at"]) + card["id"]
        stored, belongs_on = (msgspec.json.encode(card), len(own)) if listed else (b"", 0)
        _SHELVE(self._redis, [_CARDS, *own, *others], card["id"], version, place, stored, belongs_on)


def _shelf(kind: str | None, status: str | None) -> str:
    return f"{_PREFIX}{kind or 'any'}:{status or 'any'}"


def _card(stored: bytes) -> Any:
    return msgspec.json.decode(stored.partition(b" ")[2])
