"""The seats at which a bot may owe something that no call is waiting for. The games say whether it does."""

from redis import Redis

from service.bots.registry import keys_of
from service.store.drawer import Drawer
from service.work import Work


def channel_of(bot: str) -> str:
    return f"treering:bot:{bot}"


def place_of(work: Work) -> str:
    return f"{work.game}:{work.seat}"


class Inboxes:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def of(self, bot: str) -> Drawer[Work]:
        own = keys_of(bot)
        return Drawer(self._redis, Work, own.record, own.inbox)

    def put(self, bot: str, work: Work) -> None:
        inbox = self.of(bot)
        # A reader may clear the place between the two steps. Nothing else makes the swap fail twice.
        for _ in range(3):
            inbox.get(place_of(work))
            if inbox.swap(place_of(work), work):
                self._redis.publish(channel_of(bot), 0)
                return
