"""Playing a batch of games in several worker processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from multiprocessing.connection import Connection, wait
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from typing import cast

from treering.arena.function import FunctionPlayer
from treering.arena.plan import CannotPlay, Entrant, Plan
from treering.arena.player import AiPlayer, Player
from treering.arena.referee import GameReport, Referee
from treering.games import KINDS
from treering.games.plugins import one_line
from treering.offline.playthrough import Playthrough
from treering.table.export import export
from treering.table.seats import Level


def play_batch(plan: Plan, jobs: int) -> Generator[GameReport, None, None]:
    """Yield a report of each game as it ends. Closing the generator stops the games under way."""
    jobs = min(jobs, plan.games)
    return _play(plan, iter(range(plan.games))) if jobs == 1 else _play_in_processes(plan, jobs)


def _play(plan: Plan, numbers: Iterator[int]) -> Generator[GameReport, None, None]:
    copies = len(plan.entrants) if plan.apart else 1
    with ExitStack() as stack:
        players = [
            [stack.enter_context(closing(_player(plan, entrant))) for _ in range(copies)]
            for entrant in plan.entrants
        ]
        for number in numbers:
            seated = [players[entrant][seat % copies] for seat, entrant in enumerate(plan.seating(number))]
            try:
                referee = Referee(plan, number, seated)
                report = referee.play()
            except Exception as error:
                if isinstance(error, CannotPlay) or (kind := plan.setup.kind) in KINDS.built_in:
                    raise
                advice = "`treering game check` finds a short game that shows it"
                raise CannotPlay(
                    f"{kind} failed in game {number + 1} ({advice}): {one_line(error)}"
                ) from None
            if plan.save:
                _save(referee.game, plan.save / plan.file_name(number))
            yield report


def _save(game: Playthrough, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.writelines(export(game.table(), game.log()))
    except OSError as error:
        raise CannotPlay(f"cannot save {path}: {error.strerror}") from None


def _player(plan: Plan, entrant: Entrant) -> Player:
    if entrant.type == "level":
        return AiPlayer(cast(Level, entrant.name), plan.think_ms, plan.iterations)
    if entrant.type == "function":
        return FunctionPlayer(entrant.name, plan.move_seconds)
    from treering.arena.url import UrlPlayer  # httpx takes longer to import than a short batch takes to play.

    return UrlPlayer(entrant.name, plan.secret, plan.move_seconds)


def _play_in_processes(plan: Plan, jobs: int) -> Generator[GameReport, None, None]:
    # Not a pool: a worker keeps its players from game to game, and must be stopped in mid-game.
    context = multiprocessing.get_context("spawn")
    next_game = context.Value("q", 0)
    workers = {}
    try:
        for _ in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            with theirs:
                worker = context.Process(target=_run_worker, args=(plan, next_game, theirs), daemon=True)
                worker.start()
            workers[ours] = worker
        while workers:
            for pipe in cast(list[Connection], wait(list(workers))):
                try:
                    message = pipe.recv()
                except EOFError:
                    worker = workers.pop(pipe)
                    worker.join()
                    if worker.exitcode:
                        raise CannotPlay(f"a worker process ended with status {worker.exitcode}") from None
                    continue
                if isinstance(message, CannotPlay):
                    raise message
                yield message
    finally:
        for worker in workers.values():
            worker.terminate()
            worker.join()


def _run_worker(plan: Plan, next_game: "Synchronized[int]", pipe: Connection) -> None:
    """Play games, taking their numbers from a shared counter, and send each report to the parent."""

    def take_game() -> int:
        with next_game.get_lock():
            next_game.value += 1
            return min(next_game.value - 1, plan.games)

    _exit_with_parent()
    try:
        for report in _play(plan, iter(take_game, plan.games)):
            pipe.send(report)
    except CannotPlay as error:
        pipe.send(error)


def _exit_with_parent() -> None:
    """Ignore Ctrl-C, which the parent process handles, and exit when the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
