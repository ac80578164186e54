"""Shares one worker between lanes of jobs, so that a lane with many slow jobs holds up only itself."""

import threading
from collections import Counter, deque
from collections.abc import Callable
from typing import NamedTuple

SLOTS = 1000
"""How many jobs may run at once, over all lanes."""
MOST_WAITING = 10_000
"""In one lane."""

Work = Callable[[], None]


class Lane(NamedTuple):
    """Jobs that wait for each other, and start in the order in which they came."""

    name: str
    has_person: bool
    limit: int
    """How many of them may run at once."""


class FairQueue:
    """A job that waits here takes up no thread, so the worker goes on taking tasks from the broker."""

    def __init__(self, slots: int = SLOTS, most_waiting: int = MOST_WAITING) -> None:
        self._free = slots
        self._kept_for_people = slots // 10
        self._most_waiting = most_waiting
        self._running: Counter[Lane] = Counter()
        self._waiting: dict[Lane, deque[Work]] = {}
        self._lock = threading.Lock()

    def submit(self, lane: Lane, work: Work) -> bool:
        """Do the work now, or later in a thread of its own. False if too much is waiting in its lane."""
        with self._lock:
            if not self.has_room(lane):
                waiting = self._waiting.setdefault(lane, deque())
                if accepted := len(waiting) < self._most_waiting:
                    waiting.append(work)
                return accepted
            self._take_slot(lane)
        self._run(lane, work)
        return True

    def has_room(self, lane: Lane) -> bool:
        """Whether a job of this lane may start now.

        A running call cannot be stopped, so a lane grows only while four times its own slots are free.
        """
        free = self._free if lane.has_person else self._free - self._kept_for_people
        return self._running[lane] < min(lane.limit, free / 4)

    def _run(self, lane: Lane, work: Work) -> None:
        try:
            work()
        finally:
            with self._lock:
                self._free_slot(lane)
                admitted = list(iter(self._admit_next, None))
            for lane_and_work in admitted:
                threading.Thread(target=self._run, args=lane_and_work, name="job", daemon=True).start()

    def _admit_next(self) -> tuple[Lane, Work] | None:
        """Give a slot to a lane with a person, or else to that with the fewest. Equal lanes take turns."""
        lanes = filter(self.has_room, self._waiting)
        lane = min(lanes, key=lambda lane: (not lane.has_person, self._running[lane]), default=None)
        if lane is None:
            return None
        waiting = self._waiting.pop(lane)
        work = waiting.popleft()
        if waiting:
            self._waiting[lane] = waiting
        self._take_slot(lane)
        return lane, work

    def _take_slot(self, lane: Lane) -> None:
        self._free -= 1
        self._running[lane] += 1

    def _free_slot(self, lane: Lane) -> None:
        self._free += 1
        self._running[lane] -= 1
        if not self._running[lane]:
            del self._running[lane]
