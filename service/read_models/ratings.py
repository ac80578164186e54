"""Ratings of bots and AI levels, worked out from the results in order by OpenSkill's Plackett-Luce."""

from collections.abc import Mapping
from itertools import islice

from msgspec.structs import asdict, replace
from openskill.models import PlackettLuce

from service.bots.registry import Bots
from service.storage.records import RatedResult, Rating
from service.storage.redis.ratings import RatingStore
from treering.games import KINDS
from treering.table.labels import competitor_labels
from treering.table.log import Json

_MODEL = PlackettLuce()
_UNRATED = Rating("", _MODEL.mu, _MODEL.sigma)


def rerated(before: Mapping[str, Rating], result: RatedResult) -> dict[str, Rating]:
    """Return the ratings of a game's competitors after its result."""
    old = [before.get(player, _UNRATED) for player in result.players]
    teams = _MODEL.rate([[_MODEL.rating(one.mu, one.sigma)] for one in old], ranks=list(result.ranks))
    return {
        player: Rating(name, new.mu, new.sigma, one.games + 1, one.wins + (rank == 1))
        for player, name, rank, one, (new,) in zip(
            result.players, result.names, result.ranks, old, teams, strict=True
        )
    }


class Ratings:
    def __init__(self, store: RatingStore, bots: Bots) -> None:
        self._store = store
        self._bots = bots

    def rate(self, game_id: str) -> None:
        """Count the result that a game's last append left, if it has not been counted."""
        if result := self._store.unrated_result(game_id):
            self.add(replace(result, names=tuple(map(self._name_of, result.players))))
            self._store.remove_unrated(game_id)

    def add(self, result: RatedResult) -> None:
        self._store.add_result(result, rerated)

    def rebuild(self) -> None:
        """Rate every result again, in order. If more come in meanwhile, they are taken in too."""
        by_kind: dict[str, dict[str, Rating]] = {kind: {} for kind in KINDS}
        counted = 0
        while True:
            while batch := list(islice(self._store.results(skip=counted), 1000)):
                for result in batch:
                    ratings = by_kind.setdefault(result.kind, {})
                    ratings |= rerated(ratings, result)
                self._store.mark_counted(result.game for result in batch)
                counted += len(batch)
            if self._store.replace_ratings(by_kind, counted):
                return

    def leaderboard(self, kind: str) -> list[Json]:
        """Return the rows, best first. A deleted bot has none, though its results still count for others."""
        ratings = self._store.ratings(kind)
        bot_ids = [player.removeprefix("bot:") for player in ratings if player.startswith("bot:")]
        for deleted in set(bot_ids) - {bot.id for bot in self._bots.find_all(bot_ids)}:
            del ratings[f"bot:{deleted}"]
        best_first = sorted(ratings, key=lambda player: (-ratings[player].ordinal, player))
        labels = competitor_labels({player: rating.name for player, rating in ratings.items()})
        return [
            dict(zip(("type", "id"), player.split(":"), strict=True))
            | {
                "rank": rank,
                "label": labels[player],
                "rating": ratings[player].ordinal,
                **asdict(ratings[player]),
            }
            for rank, player in enumerate(best_first, 1)
        ]

    def _name_of(self, competitor: str) -> str:
        seat_type, _, name = competitor.partition(":")
        bot = self._bots.find(name) if seat_type == "bot" else None
        return bot.name if bot else name
