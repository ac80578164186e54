"""How one worker is shared between lanes."""

import threading

import pytest

from tests.harness.waiting import wait_until
from workers.fair_queue import FairQueue, Lane


class Jobs:
    """Jobs that run until they are told to finish."""

    def __init__(self, **limits):
        self.queue, self.started, self._finish = FairQueue(**limits), [], {}

    def submit(self, lane, count=1):
        """Return once each job has started or is waiting. They are named `a0`, `a1` and so on."""
        for number in range(count):
            name = f"{lane.name}{number}"
            self._finish[name] = threading.Event()
            thread = threading.Thread(target=self.queue.submit, args=(lane, self._work(name)), daemon=True)
            thread.start()
            wait_until(lambda n=name, t=thread: n in self.started or not t.is_alive(), interval=0.001)

    def _work(self, name):
        return lambda: (self.started.append(name), self._finish[name].wait())

    def finish(self, name):
        """Return the job that starts in its place."""
        before = len(self.started)
        self._finish[name].set()
        return wait_until(lambda: self.started[before:], interval=0.001)[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for finish in self._finish.values():
            finish.set()


def lane(name, limit=64, has_person=False):
    return Lane(name, has_person, limit)


def test_a_full_lane_holds_up_only_itself_and_keeps_its_order():
    with Jobs() as jobs:
        jobs.submit(lane("a", limit=2), 4)
        jobs.submit(lane("b"))
        assert jobs.started == ["a0", "a1", "b0"]
        assert [jobs.finish("a1"), jobs.finish("a0")] == ["a2", "a3"]


def test_busy_lanes_leave_room_for_a_newcomer():
    with Jobs(slots=50) as jobs:
        for name in "abcd":
            jobs.submit(lane(name), 50)
        jobs.submit(lane("new"))
        assert jobs.started[-1] == "new0"


def test_a_freed_slot_goes_to_a_lane_that_has_fewer():
    with Jobs(slots=9) as jobs:
        jobs.submit(lane("a"), 5)
        for name in "bcdefghi":
            jobs.submit(lane(name))
        assert "i0" not in jobs.started
        assert jobs.finish("a0") == "i0"


def test_games_with_a_person_have_slots_kept_for_them_and_get_the_next_that_is_freed():
    with Jobs(slots=10) as jobs:
        for name in "abcdefghij":
            jobs.submit(lane(name))
        jobs.submit(lane("first", has_person=True))
        jobs.submit(lane("second", has_person=True))
        assert jobs.started[-2:] == ["i0", "first0"]
        assert jobs.finish("a0") == "second0"


def test_a_lane_takes_only_so_many_waiting_jobs():
    with Jobs(most_waiting=2) as jobs:
        jobs.submit(lane("a", limit=1))
        assert [jobs.queue.submit(lane("a", limit=1), list) for _ in range(3)] == [True, True, False]


def test_a_job_that_raises_frees_its_slot():
    queue, done = FairQueue(), []
    with pytest.raises(ZeroDivisionError):
        queue.submit(lane("a", limit=1), lambda: 1 / 0)
    queue.submit(lane("a", limit=1), lambda: done.append(True))
    assert done
