"""Ratings of bots, AI levels and players, from the results in order, by OpenSkill's Plackett-Luce."""

from collections.abc import Mapping, Sequence
from itertools import islice

from msgspec.structs import asdict, replace
from openskill.models import PlackettLuce

from service.bots.registry import Bots
from service.pacing import Pacer
from service.storage.player_records import is_player
from service.storage.records import RatedResult, Rating
from service.storage.redis.players import PlayerStore
from service.storage.redis.ratings import RatingStore
from treering.games import KINDS
from treering.table.labels import competitor_labels
from treering.table.log import Json

_MODEL = PlackettLuce()
_PLAYERS_AT_ONCE = 100
_UNRATED = Rating("", _MODEL.mu, _MODEL.sigma)


def rerated(before: Mapping[str, Rating], result: RatedResult) -> dict[str, Rating]:
    """Return the ratings of a game's competitors after its result.

    A game with players changes only theirs, so that nobody can raise a bot by losing to it on purpose.
    """
    has_players = any(map(is_player, result.players))
    old = [before.get(competitor, _UNRATED) for competitor in result.players]
    teams = _MODEL.rate([[_MODEL.rating(one.mu, one.sigma)] for one in old], ranks=list(result.ranks))
    return {
        competitor: Rating(name, new.mu, new.sigma, one.games + 1, one.wins + (rank == 1))
        for competitor, name, rank, one, (new,) in zip(
            result.players, result.names, result.ranks, old, teams, strict=True
        )
        if is_player(competitor) or not has_players
    }


class Ratings:
    def __init__(self, store: RatingStore, bots: Bots, player_store: PlayerStore) -> None:
        self._player_store = player_store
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

    def by_kind(self, competitors: Sequence[str]) -> dict[str, list[Json]]:
        """Return each competitor's rating in every kind of game in which it has one."""
        shown: dict[str, list[Json]] = {competitor: [] for competitor in competitors}
        for kind in sorted(KINDS):
            for competitor, one in self._store.ratings_of(kind, competitors).items():
                figures = {"mu": one.mu, "sigma": one.sigma, "games": one.games, "wins": one.wins}
                shown[competitor].append({"kind": kind, "rating": one.ordinal} | figures)
        return shown

    def leaderboard(self, kind: str, limit: int, with_players: bool = False) -> list[Json]:
        """Return the best rows. Whoever is deleted has none, though their results still count for others."""
        ratings = self._store.ratings(kind)
        bot_ids = [competitor.removeprefix("bot:") for competitor in ratings if competitor.startswith("bot:")]
        for deleted in set(bot_ids) - {bot.id for bot in self._bots.find_all(bot_ids)}:
            del ratings[f"bot:{deleted}"]
        if with_players:
            ratings |= self._best_players(kind, limit)
        labels = competitor_labels({competitor: rating.name for competitor, rating in ratings.items()})
        return [
            dict(zip(("type", "id"), competitor.split(":"), strict=True))
            | {
                "rank": rank,
                "label": labels[competitor],
                "rating": ratings[competitor].ordinal,
                **asdict(ratings[competitor]),
            }
            for rank, competitor in enumerate(_best_first(ratings)[:limit], 1)
        ]

    def _best_players(self, kind: str, limit: int) -> dict[str, Rating]:
        """Return the ratings of at least the best `limit` players, under the names that they have now."""
        ratings, best, pause = self._store.players_ratings(kind), dict[str, Rating](), Pacer()
        ids = (competitor.removeprefix("player:") for competitor in _best_first(ratings))
        while len(best) < limit and (batch := list(islice(ids, _PLAYERS_AT_ONCE))):
            for player in self._player_store.find_all(batch):
                best[f"player:{player.id}"] = replace(ratings[f"player:{player.id}"], name=player.name)
            pause()
        return best

    def _name_of(self, competitor: str) -> str:
        if is_player(competitor):
            return ""
        seat_type, _, name = competitor.partition(":")
        bot = self._bots.find(name) if seat_type == "bot" else None
        return bot.name if bot else name


def _best_first(ratings: Mapping[str, Rating]) -> list[str]:
    return sorted(ratings, key=lambda competitor: (-ratings[competitor].ordinal, competitor))
