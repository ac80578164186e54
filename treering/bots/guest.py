"""A function that is a bot for only as long as one command runs."""

import logging
import multiprocessing
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from treering.bots.function import CannotLoad, load_function
from treering.bots.pull import PullBot
from treering.bots.runner import BotRunner, log
from treering.client.client import Client
from treering.client.problems import Problem, Unreachable
from treering.wire import Json

GAMES_AT_ONCE = 2
"""A function has one core, and its clock runs in each of its games."""


@contextmanager
def guest_bot(client: Client, function: str, kind: str) -> Iterator[Json]:
    """Register a pull bot, play it, and delete it at the end. Yield it as an entrant.

    It has a process of its own, so two versions of a bot may have modules of the same name.
    """
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_play, args=(client.url, function, theirs))
    process.start()
    theirs.close()
    try:
        _require_loaded(function, ours)
        made = client.register_bot(function[-100:], [kind], max_games=GAMES_AT_ONCE)
        try:
            ours.send((made["id"], made["token"]))
            yield {"type": "bot", "bot": made["id"], "invite": made["invite"]}
        finally:
            process.kill()
            with suppress(Problem, Unreachable):
                client.bot(made["id"], made["token"]).delete()
    finally:
        process.kill()
        process.join()


def _require_loaded(function: str, pipe: Connection) -> None:
    try:
        failure = pipe.recv()
    except EOFError:
        failure = f"importing {function} ended its process"
    if failure:
        raise CannotLoad(failure)


def _play(server: str, function: str, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's to handle.
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.WARNING)
    log.propagate = False
    try:
        runner = BotRunner(load_function(function), Client(server))
    except CannotLoad as error:
        pipe.send(f"{error.summary}\n{error.traceback}".strip())
        return
    pipe.send(None)
    with suppress(EOFError):  # The pipe closes with the command, even if that is killed.
        bot_id, runner.token = pipe.recv()
        bot = PullBot(runner, runner.client.bot(bot_id, runner.token))
        threading.Thread(target=bot.run, daemon=True).start()
        pipe.recv()
