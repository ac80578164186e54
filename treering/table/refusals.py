"""Why the table turns a command down."""

from treering.games.refusals import Refusal


class GameNotRunning(Refusal):
    code = "game_not_running"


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
