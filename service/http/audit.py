"""The line that is logged for each change that is made with an admin key."""

import logging
from collections.abc import Callable, Mapping
from wsgiref.types import WSGIEnvironment

from flask import Response

from service.diagnostics import AUDIT_LOGGER
from service.http.middleware import CLIENT, OPERATION
from service.refusals import Unavailable
from service.storage.errors import StorageError
from service.tokens import is_id

logger = logging.getLogger(AUDIT_LOGGER)


def audited(
    admin: str, environ: WSGIEnvironment, parameters: Mapping[str, object], handle: Callable[[], Response]
) -> Response:
    """Handle a request, and log it unless it is refused. `admin` is the key's fingerprint."""
    subject = [
        f"{name}={value}" for name, value in parameters.items() if type(value) is int or is_id(str(value))
    ]

    def log(*outcome: str) -> None:
        what = " ".join([environ[OPERATION], *subject, *outcome])
        logger.info("admin key %s from %s: %s", admin, environ.get(CLIENT), what)

    try:
        reply = handle()
    except (StorageError, Unavailable):
        log("(unconfirmed: it may have been stored)")
        raise
    log(*([f"made {reply.location}"] if reply.location else []))
    return reply
