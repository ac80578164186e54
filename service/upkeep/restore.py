"""Loading the records of a backup into the stores."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from service.archiving.archiver import Archiver
from service.read_models.listing import ended_here_at
from service.read_models.ratings import Ratings
from service.storage.database import Database
from service.storage.dump import GameDump
from service.storage.game_store import GameStore
from service.storage.redis.bots import BotStore
from service.storage.redis.dumps import Dumps
from service.storage.redis.feed_subscriptions import FeedSubscriptionStore
from service.storage.redis.lobby import LobbyStore
from service.storage.redis.players import PlayerStore
from service.storage.redis.ratings import RatingStore
from service.storage.redis.tournaments import TournamentStore
from service.upkeep.backup_file import (
    Saved,
    SavedBot,
    SavedDamagedGame,
    SavedGame,
    SavedPlayer,
    SavedResult,
    SavedSubscription,
    SavedTournament,
)
from service.upkeep.rebuild import Rebuilder, in_batches


@dataclass(kw_only=True)
class Restorer:
    logs: GameStore
    dumps: Dumps
    database: Database
    archiver: Archiver
    lobby_store: LobbyStore
    bot_store: BotStore
    player_store: PlayerStore
    ratings: Ratings
    rating_store: RatingStore
    feed_subscription_store: FeedSubscriptionStore
    tournament_store: TournamentStore

    def is_stored(self, record: Saved) -> bool:
        """Whether restoring a record that is not a game would overwrite something."""
        match record:
            case SavedBot():
                return bool(self.bot_store.find_all([record.id]))
            case SavedPlayer():
                return self.player_store.exists(record.id)
            case SavedSubscription():
                return self.feed_subscription_store.records().get(record.id) is not None
            case SavedTournament():
                return self.tournament_store.exists(record.id)
            case _:  # A result overwrites nothing: a game counts once.
                return False

    def restore(self, records: Iterable[Saved], games_in_file: Container[str], rebuilder: Rebuilder) -> None:
        """Store the records. The games have no jobs until `rebuilder` finishes, by when their bots are in."""
        tournaments: list[SavedTournament] = []
        for batch in in_batches(self._games_among(records, tournaments)):
            self._restore_games(batch, games_in_file, rebuilder)
        # Last, since a tournament that still has a job would make anew the games that are not in yet.
        for tournament in tournaments:
            self.tournament_store.restore(tournament.dump())

    def _games_among(
        self, records: Iterable[Saved], tournaments: list[SavedTournament]
    ) -> Iterator[GameDump]:
        """Yield the games, put the tournaments aside, and store each other record as it passes."""
        for record in records:
            match record:
                case SavedGame() | SavedDamagedGame():
                    yield record.dump()
                case SavedBot():
                    self.bot_store.put(record.bot)
                case SavedPlayer():
                    self.player_store.put(record.player)
                case SavedSubscription():
                    self.feed_subscription_store.put(record.subscription)
                case SavedTournament():
                    tournaments.append(record)
                case SavedResult(status="rated"):
                    self.ratings.add(record.result)
                case SavedResult():
                    self.rating_store.put_unrated(record.result)

    def _restore_games(
        self, dumps: Sequence[GameDump], in_file: Container[str], rebuilder: Rebuilder
    ) -> None:
        folded = rebuilder.fold(dumps)
        for game in folded:
            rematch = game.metadata.rematch
            if rematch and rematch not in in_file and not self.logs.exists(rematch):
                del game.dump.head[b"rematch"]  # It is nowhere, so it can be asked for again.
        self.lobby_store.remove_all([dump.id for dump in dumps])
        self.dumps.write(dumps)
        with_jobs = rebuilder.update_read_models(folded)
        if self.database.in_use():  # Redis may not have room for all the games that have ever ended.
            ended_at = {game.dump.id: ended_here_at(game.metadata, game.table) for game in folded}
            due = [one for one, at in ended_at.items() if at is not None and at <= self.archiver.ended_by()]
            self.archiver.archive([game_id for game_id in due if game_id not in with_jobs])
