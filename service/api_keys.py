"""The operator's keys. Those in a file can be replaced while the server runs."""

import hmac
import logging
import time
from pathlib import Path

from service.refusals import Unauthorized
from service.settings import Gate, Settings
from treering.games.refusals import Reason

logger = logging.getLogger(__name__)

_FRESH_SECONDS = 1.0


def keys_in(file: Path) -> tuple[str, ...]:
    lines = map(str.strip, file.read_text(encoding="utf-8-sig").splitlines())
    keys = (key.strip() for line in lines if not line.startswith("#") for key in line.split(","))
    return tuple(filter(None, keys))


class ApiKeys:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._from_file: tuple[str, ...] = ()
        self._read_at = -_FRESH_SECONDS

    def require(self, gate: Gate, key: str | None) -> None:
        """Ask for an operator's key, unless this is local mode or the operator opened the gate."""
        if not (self._settings.local or gate in self._settings.open or self.holds(key)):
            raise Unauthorized(
                Reason(
                    "this needs one of the operator's keys in the X-API-Key header",
                    fr="il faut une clé de l’opérateur, dans l’en-tête X-API-Key",
                )
            )

    def holds(self, key: str | None) -> bool:
        if not key:
            return False
        self._refresh()
        given = key.encode("latin-1", errors="replace")  # WSGI hands a header's bytes over as Latin-1.
        return any(
            hmac.compare_digest(given, one.encode()) for one in self._settings.api_keys + self._from_file
        )

    def _refresh(self) -> None:
        if not self._settings.api_keys_file or time.monotonic() - self._read_at < _FRESH_SECONDS:
            return
        self._read_at = time.monotonic()
        try:
            self._from_file = keys_in(Path(self._settings.api_keys_file))
        except (OSError, UnicodeError) as error:
            logger.error("the file of API keys cannot be read (%s), so the keys stay", type(error).__name__)
