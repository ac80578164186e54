"""The composition root: the one place where the parts of the service are put together."""

from service.bots.registry import Bots
from service.games import Games
from service.lobby import Lobby
from service.settings import Settings
from service.store.bells import Bells
from service.store.connection import connect
from service.store.ledger import Ledger
from service.store.logs import Logs
from service.store.pulse import Pulse


class Service:
    """Nothing here connects until it is used, so a process can start while Redis is down."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis = redis = connect(settings.redis_url)
        self.games = Games(Logs(redis), settings)
        self.ledger = Ledger(redis)
        self.bells = Bells(redis)
        self.pulse = Pulse(redis)
        self.lobby = Lobby(redis)
        self.bots = Bots(redis)
