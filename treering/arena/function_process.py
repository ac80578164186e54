"""The child process that loads a bot's function and calls it for each turn that the arena sends."""

import os
import random
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection

import msgspec

from treering.bots.function import BotFailed, CannotLoad, call_function, load_function
from treering.wire import Event


def exit_with_parent() -> None:
    """Ignore Ctrl-C, which the parent process handles, and exit when the parent does."""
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
        function = load_function(name)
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
            send(move=call_function(function, request["turn"] | {"events": events[:]}))
        except BotFailed as error:
            send(failure=error.summary, traceback=error.traceback)


if __name__ == "__main__":
    exit_with_parent()
    with suppress(EOFError, ConnectionError):
        serve(sys.argv[1], Connection(int(sys.argv[2])))
