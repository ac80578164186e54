"""Errors, as RFC 9457 problem details."""

from marshmallow import fields

from schemas.fields import Integer, ObjectSchema, about, choice

STATUS_OF = {
    "malformed_request": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "not_your_turn": 409,
    "stale_decision": 409,
    "version_conflict": 409,
    "game_not_running": 409,
    "game_not_waiting": 409,
    "game_not_paused": 409,
    "game_not_ended": 409,
    "seat_taken": 409,
    "undo_not_allowed": 409,
    "game_has_secrets": 409,
    "cursor_expired": 410,
    "bot_busy": 409,
    "tournament_not_running": 409,
    "too_large": 413,
    "unsupported_media_type": 415,
    "invalid_request": 422,
    "illegal_move": 422,
    "idempotency_key_reused": 422,
    "invalid_log": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "not_configured": 501,
    "unavailable": 503,
}


class FieldError(ObjectSchema):
    """One thing wrong with a request."""

    pointer = fields.String(
        required=True, metadata=about("A JSON Pointer into the body, or the name of a parameter or header")
    )
    detail = fields.String(required=True)


class Problem(ObjectSchema):
    """Why a request was refused. The request changed nothing."""

    type = fields.String(required=True)
    title = fields.String(required=True)
    status = Integer(required=True)
    code = choice(*STATUS_OF, required=True)
    detail = fields.String(required=True, metadata=about("What to do about it, in words"))
    errors = fields.List(fields.Nested(FieldError), metadata=about("With `invalid_request`"))
