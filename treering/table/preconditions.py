"""What a command needs of a table before it can be decided. Each check raises a `Refusal`."""

from treering.games.refusals import Fault, InvalidRequest, Reason
from treering.table.refusals import GameNotRunning, GameNotWaiting, VersionConflict
from treering.table.table import Table


def require_not_ended(table: Table) -> None:
    if table.ended:
        raise GameNotRunning(
            Reason(
                f"the game has ended: it is {table.status}",
                en="the game is over",
                fr="la partie est terminée",
            )
        )


def require_running(table: Table) -> None:
    require_not_ended(table)
    if table.status == "waiting":
        raise GameNotRunning(
            Reason(
                "the game starts once every open seat is filled",
                fr="la partie commence quand toutes les places sont prises",
            )
        )


def require_in_play(table: Table) -> None:
    """Running, and not paused."""
    require_running(table)
    if table.paused:
        raise GameNotRunning(
            Reason(
                "the game is paused until its host resumes it",
                fr="la partie est en pause jusqu’à ce que l’hôte la reprenne",
            )
        )


def require_waiting(table: Table) -> None:
    require_not_ended(table)
    if table.status != "waiting":
        raise GameNotWaiting(
            Reason(
                "the game has started, so nobody can get up from it; a seat can resign",
                fr="la partie a commencé : on ne quitte plus sa place, mais on peut abandonner",
            )
        )


def require_version(table: Table, expected: int | None) -> None:
    if expected is not None and expected != table.version:
        raise VersionConflict(
            Reason(
                f"the game is at version {table.version}, not {expected}; read it again",
                en="the game has moved on since you last saw it",
                fr="la partie a avancé entre-temps",
            )
        )


def require_seat_count(table: Table, count: int) -> None:
    if count != len(table.seats):
        raise InvalidRequest(Fault("/seats", f"this game has {len(table.seats)} seats, not {count}"))
