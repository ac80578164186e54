"""The composition root: the one place where the parts of the service are put together."""

from service.api_keys import ApiKeys
from service.bots.deliveries import Deliveries
from service.bots.inboxes import Inboxes
from service.bots.registry import Bots
from service.games import Games
from service.hints import Hints
from service.lobby import Lobby
from service.ratings import Ratings
from service.settings import Settings
from service.store.bells import Bells
from service.store.broker import Broker
from service.store.connection import connect
from service.store.ledger import Ledger
from service.store.logs import Logs
from service.store.pulse import Pulse
from service.store.tallies import Tallies
from service.subscriptions import Subscriptions
from service.webhooks.addresses import AddressGuard
from service.webhooks.sender import Sender


class Service:
    """Nothing here connects until it is used, so a process can start while Redis is down."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis = redis = connect(settings.redis_url)
        self.api_keys = ApiKeys(settings)
        self.tallies = Tallies(redis)
        self.games = Games(Logs(redis), settings)
        self.ledger = Ledger(redis)
        self.broker = Broker(settings)
        self.bells = Bells(redis)
        self.pulse = Pulse(redis)
        self.lobby = Lobby(redis)
        self.bots = Bots(redis)
        self.inboxes = Inboxes(redis)
        self.deliveries = Deliveries(redis, self.tallies)
        self.sender = Sender(AddressGuard.of(settings), self.tallies)
        self.subscriptions = Subscriptions(redis, self.ledger)
        self.hints = Hints(redis, self.ledger)
        self.ratings = Ratings(redis)
