"""Why the service turns a request down, beside the reasons of the table and the rules."""

from treering.games.refusals import Refusal


class Unauthorized(Refusal):
    code = "unauthorized"


class NotFound(Refusal):
    code = "not_found"


class BotBusy(Refusal):
    code = "bot_busy"


class TournamentNotRunning(Refusal):
    code = "tournament_not_running"


class TooLarge(Refusal):
    code = "too_large"


class UnsupportedMediaType(Refusal):
    code = "unsupported_media_type"


class IdempotencyKeyReused(Refusal):
    code = "idempotency_key_reused"

    def __init__(self) -> None:
        super().__init__("this Idempotency-Key was used for another request; send a new one")


class CursorExpired(Refusal):
    code = "cursor_expired"

    def __init__(self) -> None:
        super().__init__(
            "this cursor has missed changes that are no longer kept, or is from before a restore or a "
            "failover; start again with `now`, or with no cursor for the oldest change kept"
        )


class NotConfigured(Refusal):
    code = "not_configured"


class TryLater(Refusal):
    """The same request may succeed after `seconds`."""

    def __init__(self, detail: str, seconds: int = 1) -> None:
        super().__init__(detail)
        self.seconds = seconds


class RateLimited(TryLater):
    code = "rate_limited"


class Unavailable(TryLater):
    code = "unavailable"
