"""The composition root: the one place where the parts of the service are put together."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from service.analysis.analyses import Analyses
from service.api_keys import ApiKeys
from service.archiving.archiver import Archiver
from service.archiving.sweeper import Sweeper
from service.bots.capacity import BotCapacity
from service.bots.deliveries import Deliveries
from service.bots.registry import Bots
from service.feed.reading import Feed
from service.feed.subscriptions import FeedSubscriptions
from service.games.access import Authenticator
from service.games.bot_clocks import BotClocks
from service.games.commands import Games
from service.games.hints import Hints
from service.games.player_lists import PlayerLists
from service.games.subscriptions import Subscriptions
from service.games.time_banks import TimeBanks
from service.games.turns import Turns
from service.players.registry import Players
from service.players.turns import PlayerTurns
from service.read_models.archive_metrics import ArchiveMetrics
from service.read_models.bot_list import BotList
from service.read_models.bulk_export import BulkExport
from service.read_models.entries import IndexEntries
from service.read_models.lobby import Lobby
from service.read_models.metrics import Metrics
from service.read_models.player_list import PlayerList
from service.read_models.ratings import Ratings
from service.read_models.scores import Scores
from service.read_models.search import Search
from service.settings import Settings
from service.storage.database import Database
from service.storage.game_store import GameStore
from service.storage.redis.analyses import AnalysisSlots, AnalysisStore
from service.storage.redis.archive_queues import ArchiveQueues
from service.storage.redis.binding import BindingStore
from service.storage.redis.bots import BotStore
from service.storage.redis.broker import Broker
from service.storage.redis.connection import connect
from service.storage.redis.counters import Counters
from service.storage.redis.dumps import Dumps
from service.storage.redis.extensions import ExtensionStore
from service.storage.redis.feed import FeedStore
from service.storage.redis.feed_subscriptions import FeedSubscriptionStore
from service.storage.redis.heartbeat import Heartbeat
from service.storage.redis.hints import HintStore
from service.storage.redis.inboxes import Inboxes
from service.storage.redis.lobby import LobbyStore
from service.storage.redis.notifier import Notifier
from service.storage.redis.outbox import Outbox
from service.storage.redis.player_games import PlayerGames
from service.storage.redis.players import PlayerStore
from service.storage.redis.ratings import RatingStore
from service.storage.redis.scores import ScoreStore
from service.storage.redis.slots import GameSlots
from service.storage.redis.subscriptions import SubscriptionStore
from service.storage.redis.throttle import Throttle
from service.storage.redis.tournaments import TournamentStore
from service.tournaments.log import TournamentLog
from service.tournaments.registry import Tournaments
from service.webhooks.addresses import AddressGuard
from service.webhooks.sender import Sender
from treering.games import KINDS

T = TypeVar("T")


class Service:
    """Every part of the service, made once for each process. `inject` hands them out by attribute name.

    Nothing here connects until it is used, so a process can start while Redis is down.
    """

    def __init__(self, settings: Settings) -> None:
        list(KINDS.values())  # So that no request or job waits for a game to be imported.
        self.settings = settings
        self.api_keys = ApiKeys(settings)

        redis = connect(settings.redis_url)
        self.bindings = BindingStore(redis)
        self.database = Database(settings.database_url, self.bindings)
        self.dumps = Dumps(redis)
        self.archive_queues = ArchiveQueues(redis)
        self.logs = GameStore(redis, self.dumps, self.archive_queues, self.database)
        self.outbox = Outbox(redis)
        self.notifier = Notifier(redis)
        self.heartbeat = Heartbeat(redis)
        self.counters = Counters(redis)
        self.throttle = Throttle(redis)
        self.inboxes = Inboxes(redis)
        self.bot_store = BotStore(redis)
        self.player_store = PlayerStore(redis)
        self.player_games = PlayerGames(redis)
        self.hint_store = HintStore(redis, self.logs.bring_back)
        self.analysis_store = AnalysisStore(redis, self.logs.bring_back)
        self.analysis_slots = AnalysisSlots(redis, self.outbox)
        self.lobby_store = LobbyStore(redis)
        self.rating_store = RatingStore(redis)
        self.subscription_store = SubscriptionStore(redis, self.logs.bring_back)
        self.feed_store = FeedStore(redis)
        self.feed_subscription_store = FeedSubscriptionStore(redis)
        self.game_slots = GameSlots(redis)
        self.tournament_store = TournamentStore(redis)
        self.broker = Broker(settings)

        self.sender = Sender(AddressGuard.of(settings), self.counters)
        self.bots = Bots(self.bot_store, self.sender)
        self.bot_capacity = BotCapacity(self.bot_store, self.game_slots)
        self.deliveries = Deliveries(self.bot_store, self.counters)

        self.authenticator = Authenticator(self.bots, self.player_store, self.api_keys)
        self.player_lists = PlayerLists(self.player_games)
        self.games = Games(self.logs, settings, self.bot_capacity, self.player_lists)
        self.bot_clocks = BotClocks(ExtensionStore(redis), self.outbox)
        self.time_banks = TimeBanks(self.bot_clocks, self.heartbeat)
        self.turns = Turns(self.games, self.bot_clocks, self.inboxes, self.outbox, self.notifier)
        self.hints = Hints(self.hint_store, self.outbox, self.notifier)
        self.subscriptions = Subscriptions(self.subscription_store, self.outbox)

        self.players = Players(self.player_store, self.player_games)
        self.player_turns = PlayerTurns(
            self.players, self.player_games, self.games, self.turns, self.notifier
        )

        self.feed = Feed(self.feed_store, self.games, self.notifier, settings)
        self.feed_subscriptions = FeedSubscriptions(
            self.feed_subscription_store, self.feed_store, self.feed, self.outbox
        )

        self.lobby = Lobby(self.lobby_store, self.games)
        entries = IndexEntries(self.games, self.archive_queues)
        self.search = Search(self.lobby, self.database, entries, self.archive_queues)
        self.bulk_export = BulkExport(self.logs, self.database, entries)
        self.ratings = Ratings(self.rating_store, self.bots, self.player_store)
        self.scores = Scores(self.games, ScoreStore(redis))
        self.bot_list = BotList(self.bot_store, self.ratings)
        self.player_list = PlayerList(self.player_store, self.ratings)
        self.metrics = Metrics(
            self.counters,
            self.outbox,
            self.broker,
            self.feed_subscriptions,
            ArchiveMetrics(self.archive_queues, settings),
        )

        self.analyses = self.inject(Analyses)()
        self.archiver = self.inject(Archiver)()
        self.sweeper = self.inject(Sweeper)()

        self.tournament_log = TournamentLog(self.tournament_store)
        self.tournaments = Tournaments(
            self.tournament_store, self.tournament_log, self.bots, self.notifier, settings
        )

    def inject(self, function: Callable[..., T]) -> Callable[..., T]:
        """Return `function` with each keyword-only parameter set to the part that has its name.

        This is how a route, a job's handler or a class says which parts it uses:
        `def fire(job: Job, *, games: Games, heartbeat: Heartbeat)`.
        """
        parts = {}
        for name, parameter in inspect.signature(function).parameters.items():
            if parameter.kind is parameter.KEYWORD_ONLY:
                parts[name] = getattr(self, name)
                if not isinstance(parts[name], parameter.annotation):
                    raise TypeError(f"{function.__name__} wants {name} to be a {parameter.annotation}")
        return partial(function, **parts)
