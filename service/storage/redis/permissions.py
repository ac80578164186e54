"""Asks Redis what its ACL would refuse us, without running any of it."""

from collections.abc import Sequence
from typing import Any

import msgspec
from redis import Redis
from redis.exceptions import NoPermissionError, OutOfMemoryError, ResponseError

from service.storage.redis import keys
from service.storage.redis.broker import CHORES, PREFIX
from service.storage.redis.connection import Script

Command = tuple[str, ...]

RULES = "~treering:* ~treering-broker:* &treering:* +@all -@dangerous +info +config|get"
"""All that an ACL user needs."""

_GAME = keys.of_game("a" * 20)
FOR_THE_STORE: tuple[Command, ...] = (
    ("EVALSHA", "0" * 40, "0"),
    ("HSET", _GAME.head, "field", "value"),
    ("HGET", _GAME.head, "field"),
    ("XADD", _GAME.log, "*", "field", "value"),
    ("XRANGE", _GAME.log, "-", "+"),
    ("UNLINK", _GAME.log),
    ("ZADD", keys.outbox(0), "0", "job"),
    ("SET", keys.lease_holder(0, "job"), "holder"),
    ("HINCRBYFLOAT", keys.COUNTERS, "series", "1"),
    *(
        (command, channel, *message)
        for command, *message in (("PUBLISH", "0"), ("SUBSCRIBE",))
        for channel in (keys.OUTBOX_CHANNEL, keys.game_channel("a" * 20), keys.bot_channel("a" * 20))
    ),
)
FOR_THE_BROKER: tuple[Command, ...] = (("LPUSH", PREFIX + CHORES, "task"), ("BRPOP", PREFIX + CHORES, "1"))

_DENIED = Script("denied")


def denied(primary: Redis, commands: Sequence[Command]) -> list[str]:
    """Return the names of those among `commands` that this user may not run as they stand."""
    try:
        names: Any = primary.eval(_DENIED.source, 0, msgspec.json.encode(commands))
    except NoPermissionError:
        return ["EVAL"] if commands is FOR_THE_STORE else []
    except ResponseError:  # This server cannot tell.
        return []
    return list(dict.fromkeys(name.decode() for name in names))


def is_full(primary: Redis) -> bool:
    """A full Redis refuses any script that might write, so this needs no right to read its settings."""
    try:
        primary.eval("#!lua\nreturn 0", 0)
    except ResponseError as error:
        return isinstance(error, OutOfMemoryError)
    return False
