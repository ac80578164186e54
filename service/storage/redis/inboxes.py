"""A bot's inbox: the turns that it may have to play, and that no webhook call is waiting on.

An entry may be out of date. Only its game says whether the turn is still open.
"""

from redis import Redis

from service.storage.records import Job
from service.storage.redis import keys
from service.storage.redis.errors import raises_storage_errors
from service.storage.redis.record_map import RecordMap


@raises_storage_errors
class Inboxes:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def of(self, bot_id: str) -> RecordMap[Job]:
        """Return the inbox, which has one entry at most for each seat of each game."""
        own = keys.of_bot(bot_id)
        return RecordMap(self._redis, Job, own.record, own.inbox)

    def put(self, bot_id: str, job: Job) -> None:
        inbox = self.of(bot_id)
        # A reader may clear the entry between the two steps. Nothing else makes this fail twice.
        for _ in range(3):
            inbox.get(_entry_name(job))
            if inbox.compare_and_set(_entry_name(job), job):
                self._redis.publish(keys.bot_channel(bot_id), 0)
                return

    def clear_seat(self, bot_id: str, job: Job) -> None:
        """Remove the entry for the game and the seat of `job`."""
        self.of(bot_id).remove(_entry_name(job))


def _entry_name(job: Job) -> str:
    return f"{job.game_id}:{job.seat}"
