"""Spreading the games of a batch over processes."""

import multiprocessing
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from multiprocessing.connection import Connection, wait
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from typing import cast

from treering.arena.function import Function
from treering.arena.host import follow_parent
from treering.arena.plan import CannotPlay, Entrant, Plan
from treering.arena.player import BuiltIn, Player
from treering.arena.referee import Outcome, Referee
from treering.offline.playthrough import Playthrough
from treering.table.export import export
from treering.table.seats import Level


def play_batch(plan: Plan, jobs: int) -> Generator[Outcome, None, None]:
    """The outcome of each game, as it ends. Closing the generator stops the games under way."""
    jobs = min(jobs, plan.games)
    return _play(plan, iter(range(plan.games))) if jobs == 1 else _play_in_processes(plan, jobs)


def _play(plan: Plan, numbers: Iterator[int]) -> Generator[Outcome, None, None]:
    with ExitStack() as stack:
        players = [stack.enter_context(closing(_player(plan, entrant))) for entrant in plan.entrants]
        for number in numbers:
            referee = Referee(plan, number, players)
            outcome = referee.play()
            if plan.save:
                _save(referee.game, plan.save / plan.file_name(number))
            yield outcome


def _save(game: Playthrough, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.writelines(export(game.table(), game.log()))
    except OSError as error:
        raise CannotPlay(f"cannot save {path}: {error.strerror}") from None


def _player(plan: Plan, entrant: Entrant) -> Player:
    if entrant.type == "level":
        return BuiltIn(cast(Level, entrant.name), plan.think_ms, plan.iterations)
    if entrant.type == "function":
        return Function(entrant.name, plan.move_seconds)
    from treering.arena.url import Url  # httpx takes longer to import than a short batch takes to play.

    return Url(entrant.name, plan.secret, plan.move_seconds)


def _play_in_processes(plan: Plan, jobs: int) -> Generator[Outcome, None, None]:
    # Not a pool: a worker keeps its players from game to game, and must be stopped in mid-game.
    context = multiprocessing.get_context("spawn")
    taken = context.Value("q", 0)
    workers = {}
    try:
        for _ in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            with theirs:
                worker = context.Process(target=_work, args=(plan, taken, theirs), daemon=True)
                worker.start()
            workers[ours] = worker
        while workers:
            for pipe in cast(list[Connection], wait(list(workers))):
                try:
                    news = pipe.recv()
                except EOFError:
                    worker = workers.pop(pipe)
                    worker.join()
                    if worker.exitcode:
                        raise CannotPlay(f"a worker process ended with status {worker.exitcode}") from None
                    continue
                if isinstance(news, CannotPlay):
                    raise news
                yield news
    finally:
        for worker in workers.values():
            worker.terminate()
            worker.join()


def _work(plan: Plan, taken: "Synchronized[int]", pipe: Connection) -> None:
    def take() -> int:
        with taken.get_lock():
            taken.value += 1
            return min(taken.value - 1, plan.games)

    follow_parent()
    try:
        for outcome in _play(plan, iter(take, plan.games)):
            pipe.send(outcome)
    except CannotPlay as error:
        pipe.send(error)
