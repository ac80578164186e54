"""Why the table turns a command down."""

from treering.games.refusals import Refusal


class GameNotRunning(Refusal):
    code = "game_not_running"


class GameNotWaiting(Refusal):
    code = "game_not_waiting"


class GameNotEnded(Refusal):
    code = "game_not_ended"


class GameNotPaused(Refusal):
    code = "game_not_paused"


class VersionConflict(Refusal):
    code = "version_conflict"


class StaleDecision(Refusal):
    code = "stale_decision"


class SeatTaken(Refusal):
    code = "seat_taken"


class UndoNotAllowed(Refusal):
    code = "undo_not_allowed"


class GameHasSecrets(Refusal):
    code = "game_has_secrets"


class Forbidden(Refusal):
    code = "forbidden"


class InvalidLog(Refusal):
    code = "invalid_log"

    @classmethod
    def at(cls, line: int, cause: str) -> "InvalidLog":
        # The cause may quote the file, and ends up in terminals and logs.
        return cls(f"line {line}: " + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in cause[:500]))


class LogTooLarge(Refusal):
    code = "too_large"
