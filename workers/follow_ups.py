"""Jobs that a worker has claimed in its own append, and so starts without the dispatcher or Celery."""

from collections.abc import Callable

from gevent.pool import Group

from service.storage.records import Job

MOST_FOLLOW_UPS = 32
"""At once in one worker. Further jobs go through the broker, where a person's game is ahead of the rest."""


class FollowUps:
    def __init__(self, run: Callable[[Job], None]) -> None:
        self._run = run
        self._running = Group()
        self._stopping = False

    def has_room(self) -> bool:
        """Whether the next append may claim a job."""
        return not self._stopping and len(self._running) < MOST_FOLLOW_UPS

    def start(self, job: Job) -> None:
        self._running.spawn(self._run, job)

    def stop_claiming(self) -> None:
        self._stopping = True

    def finish(self) -> None:
        """Claim no more, and wait for those that are running."""
        self.stop_claiming()
        self._running.join()
