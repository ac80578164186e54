"""Commands on behalf of owed work, which must change nothing once that work no longer stands."""

from collections.abc import Callable

from service.games import Games, Visit
from service.work import Work, standing_work
from treering.table.log import Entry


def stands(work: Work, visit: Visit) -> bool:
    return work in standing_work(work.game, visit.table)


def command_for(
    games: Games, work: Work, decide: Callable[[Visit], list[Entry]], visit: Visit | None = None
) -> bool:
    """Run a command, from `visit` if one is at hand. False if the game has moved past the work."""
    visit = visit or games.visit(work.game)
    return bool(games.command(visit, lambda latest: decide(latest) if stands(work, latest) else []).entries)
