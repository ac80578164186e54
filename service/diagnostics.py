"""The log of a process. Nothing that is logged may hold a token, a key or a secret."""

import logging
import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from types import MappingProxyType

import msgspec

from service.key_files import KeyFile
from service.settings import Settings

context: ContextVar[Mapping[str, str]] = ContextVar("context", default=MappingProxyType({}))
"""What is being done, for every line that is logged meanwhile: a `request_id`, or a job as `work`."""

AUDIT_LOGGER = "service.audit"

# Our own lines hold none of these. Those of libraries, and tracebacks, may quote a request or a URL.
_SECRETS = r"\btr[abhips]_\w+|\bwhsec_[\w+/=]+|(?<=://)[^/\s]+(?=@)|(?<=password=)[^&\s]+"


def in_json(settings: Settings) -> bool:
    if settings.log_format == "auto":
        return not (settings.local or sys.stderr.isatty())
    return settings.log_format == "json"


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(settings))
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in ("service", "workers"):
        logging.getLogger(package).setLevel(settings.log_level.upper())
    logging.getLogger(AUDIT_LOGGER).setLevel(logging.INFO)


class Formatter(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._in_json = in_json(settings)
        self._files = [
            KeyFile(path, quiet=True) for path in (settings.api_keys_file, settings.admin_keys_file)
        ]
        self._keys = frozenset(settings.api_keys + settings.admin_keys)
        """Every key that has been seen. One that was withdrawn here may still work elsewhere."""
        self._secrets = _pattern_for(self._keys)

    def format(self, record: logging.LogRecord) -> str:
        message, level = self._hidden(record.getMessage()), record.levelname
        failure = self._hidden(self.formatException(record.exc_info)) if record.exc_info else None
        if self._in_json:
            fields = {**context.get(), "traceback": failure} if failure else context.get()
            return _json_line(level.lower(), record.name, message, fields).decode()
        subject = "".join(f" [{value}]" for value in context.get().values())
        line = f"{self.formatTime(record)} {level} {record.name}{subject}: {message}"
        return f"{line}\n{failure}" if failure else line

    def _hidden(self, text: str) -> str:
        if (keys := self._keys.union(*(file.keys() for file in self._files))) != self._keys:
            self._keys, self._secrets = keys, _pattern_for(keys)
        return self._secrets.sub("[hidden]", text.encode(errors="replace").decode())


def _pattern_for(keys: frozenset[str]) -> re.Pattern[str]:
    """The longest key comes first, since another may be the start of it."""
    return re.compile("|".join([*map(re.escape, sorted(keys, key=len, reverse=True)), _SECRETS]))


def log_request(fields: Mapping[str, object]) -> None:
    """A JSON line for a request. It goes round `logging`, which would cost several times as much."""
    with suppress(OSError):  # A full disk is no reason to fail a request.
        os.write(sys.stderr.fileno(), _json_line("info", "service.http", "request", fields) + b"\n")


def _json_line(level: str, logger: str, message: str, fields: Mapping[str, object]) -> bytes:
    line = {"time": datetime.now(UTC), "level": level, "logger": logger, "message": message, **fields}
    return msgspec.json.encode(line)
