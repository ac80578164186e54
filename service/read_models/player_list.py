"""Players as they are shown, with their ratings: one at a time, or all of them for an admin."""

from collections.abc import Sequence

from service.read_models.ratings import Ratings
from service.storage.player_records import Player
from service.storage.redis.bot_index import CURSOR
from service.storage.redis.players import PlayerStore
from treering.games.refusals import Fault, InvalidRequest
from treering.table.labels import competitor_labels
from treering.table.log import Json
from treering.table.times import rfc3339


class PlayerList:
    def __init__(self, store: PlayerStore, ratings: Ratings) -> None:
        self._store = store
        self._ratings = ratings

    def documents(self, players: Sequence[Player], with_external_ids: bool) -> list[Json]:
        names = {f"player:{player.id}": player.name for player in players}
        labels, ratings = competitor_labels(names), self._ratings.by_kind(list(names))
        return [
            {"id": player.id, "name": player.name, "label": labels[competitor]}
            | ({"external_id": player.external_id} if with_external_ids else {})
            | {"created_at": rfc3339(player.created_at), "ratings": ratings[competitor]}
            for competitor, player in zip(names, players, strict=True)
        ]

    def page(self, external_id: str | None, cursor: str | None, limit: int) -> Json:
        """Return a page of players, newest first."""
        if cursor and not CURSOR.fullmatch(cursor):
            raise InvalidRequest(Fault("cursor", "use the `next` of the page before"))
        if external_id is None:
            listed = self._store.page(cursor, limit + 1)
        else:
            listed = [("", player_id)] if (player_id := self._store.id_of(external_id)) else []
        players = self._store.find_all([player_id for _, player_id in listed[:limit]])
        more = len(listed) > limit
        entries = self.documents(players, with_external_ids=True)
        return {"players": entries, "next": listed[limit - 1][0] if more else None, "more": more}
