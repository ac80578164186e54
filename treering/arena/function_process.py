"""The child process that loads a bot's function and calls it for each turn that the arena sends."""

import os
import random
import signal
import sys
import time
from contextlib import suppress

from treering.arena.channel import Channel
from treering.bots.function import BotFailed, CannotLoad, call_function, load_function
from treering.wire import Event

GRACE_SECONDS = 1
"""Time for a function to flush its files and exit once its channel is closed."""


def serve(name: str, channel: Channel) -> None:
    try:
        function = load_function(name)
    except CannotLoad as error:
        channel.send({"failure": error.summary, "traceback": error.traceback})
        return
    channel.send({"loaded": True})

    events: list[Event] = []
    while True:
        request = channel.receive()
        if request["seed"]:  # A new game
            random.seed(request["seed"])
            events = []
        events += request["turn"]["events"]
        try:
            channel.send({"move": call_function(function, request["turn"] | {"events": events[:]})})
        except BotFailed as error:
            channel.send({"failure": error.summary, "traceback": error.traceback})


def _take_standard_streams() -> Channel:
    """Keep the arena's pipes from the function. It prints to standard error, and reads the terminal."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    try:
        keyboard = os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDWR)  # For `breakpoint()`.
    except OSError:
        keyboard = os.open(os.devnull, os.O_RDONLY)
    os.dup2(keyboard, 0)
    os.close(keyboard)
    return Channel(incoming, outgoing, on_end=_exit_soon)


def _exit_soon() -> None:
    """The arena has closed the channel or died, and the function may never return."""
    time.sleep(GRACE_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The arena handles Ctrl-C.
    with suppress(EOFError, ConnectionError):
        serve(sys.argv[1], _take_standard_streams())
