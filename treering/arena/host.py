"""The process in which the arena runs a bot's function: `python -m treering.arena.host NAME DESCRIPTOR`."""

import os
import random
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection

import msgspec

from treering.bots.function import BotFailed, CannotLoad, answer, load
from treering.wire import Event


def follow_parent() -> None:
    """Leave Ctrl-C to the parent process, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, args=[os.getppid()], daemon=True).start()


def serve(name: str, pipe: Connection) -> None:
    def send(**reply: object) -> None:
        pipe.send_bytes(msgspec.json.encode(reply))

    try:
        function = load(name)
    except CannotLoad as error:
        send(failure=error.summary, traceback=error.traceback)
        return
    send(loaded=True)

    events: list[Event] = []
    while True:
        request = msgspec.json.decode(pipe.recv_bytes())
        if request["seed"]:  # A new game
            random.seed(request["seed"])
            events = []
        events += request["turn"]["events"]
        try:
            send(move=answer(function, request["turn"] | {"events": events[:]}))
        except BotFailed as error:
            send(failure=error.summary, traceback=error.traceback)


if __name__ == "__main__":
    follow_parent()
    with suppress(EOFError, ConnectionError):
        serve(sys.argv[1], Connection(int(sys.argv[2])))
