"""Running many scripts in few round trips, for upkeep and for the archiver."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import hiredis
from redis import Redis, ResponseError

from service.storage.redis.cluster import Cluster
from service.storage.redis.connection import Argument, Script
from service.storage.redis.internals import borrowed_connection, send_together

_AT_ONCE = 50
"""Redis runs what it has read of one connection before it turns to the others."""


class ScriptCall(NamedTuple):
    script: Script
    keys: Sequence[str]
    arguments: Sequence[Argument]


def run_all(redis: Redis, calls: Sequence[ScriptCall]) -> list[Any]:
    """Return the answer to each call. Each is atomic by itself, and they share an fsync where they can."""
    if isinstance(redis, Cluster):
        return [call.script(redis, call.keys, *call.arguments) for call in calls]
    answers = []
    for start in range(0, len(calls), _AT_ONCE):
        some = calls[start : start + _AT_ONCE]
        packed = [hiredis.pack_command(call.script.command(call.keys, *call.arguments)) for call in some]  # type: ignore[arg-type]
        with borrowed_connection(redis) as connection:
            replies = send_together(connection, packed)
        for call, answer in zip(some, replies, strict=True):
            # Alone, the call loads its script if that was missing, or raises its error.
            failed = isinstance(answer, ResponseError)
            answers.append(call.script(redis, call.keys, *call.arguments) if failed else answer)
    return answers
