"""Time slicing, so that a request that computes for long lets the others in.

gevent switches between requests only at I/O. So a timer interrupts the process after every few milliseconds
of CPU, and a request that has run without a break since the last time is put to sleep.

That happens only in code that may be interrupted anywhere: the library and the schemas, which workers run
in threads, and parsers that hold one request's state. The service's own long loops call a `Pacer`. One call
into C cannot be interrupted, so those are kept short by the limits on sizes.
"""

import gc
import signal
import time
from types import FrameType

import gevent

_SLICE_SECONDS = 0.002
# A sleep of zero would not have gevent look at its sockets.
_REST_SECONDS = 0.0002

_QUIET_SECONDS, _LONGEST_POSTPONEMENT_SECONDS = 1, 600

_INTERRUPTIBLE = ("treering.", "schemas.", "gunicorn.http.", "werkzeug.http", "werkzeug.datastructures.")
_UNINTERRUPTIBLE = ("service.", "gevent.", "threading", "logging", "importlib.")


class Preemption:
    def __init__(self) -> None:
        self._hub = gevent.get_hub()
        self._last_seen: object = None
        self._preempted_lately = self._postponing = False

    def start(self) -> None:
        signal.signal(signal.SIGVTALRM, self._on_tick)
        signal.siginterrupt(signal.SIGVTALRM, False)
        signal.setitimer(signal.ITIMER_VIRTUAL, _SLICE_SECONDS, _SLICE_SECONDS)

    def stop(self) -> None:
        """Python drops its handlers as it exits, and a tick would then kill the process."""
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def _on_tick(self, _number: int, frame: FrameType | None) -> None:
        running = gevent.getcurrent()
        before, self._last_seen = self._last_seen, self._now_running()
        if self._last_seen == before and running is not self._hub and is_interruptible(frame):
            self._preempted_lately = True
            if not self._postponing:
                self._postponing = True
                gevent.spawn(self._postpone_full_collections)
            gevent.sleep(_REST_SECONDS)
            # The request is now known to be long, so the very next tick may interrupt it again.
            self._last_seen = self._now_running()

    def _now_running(self) -> tuple[int, float]:
        """Identify this unbroken run of a greenlet: the loop's clock moves only between such runs."""
        return id(gevent.getcurrent()), self._hub.loop.now()

    def _postpone_full_collections(self) -> None:
        """Hold off full garbage collections during a long request: they block others, and free little."""
        usual, until = gc.get_threshold(), time.monotonic() + _LONGEST_POSTPONEMENT_SECONDS
        gc.set_threshold(*usual[:2], 1 << 30)
        while self._preempted_lately and time.monotonic() < until:
            self._preempted_lately = False
            gevent.sleep(_QUIET_SECONDS)
        gc.set_threshold(*usual)
        if self._preempted_lately:
            gc.collect()
        self._postponing = False


def is_interruptible(frame: FrameType | None) -> bool:
    """The innermost caller that we know decides, so a game's own rules count as the library."""
    while frame is not None:
        module = str(frame.f_globals.get("__name__"))
        if module.startswith(_UNINTERRUPTIBLE):
            return False
        if module.startswith(_INTERRUPTIBLE):
            return True
        frame = frame.f_back
    return False
