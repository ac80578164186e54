"""The operator's keys. An API key may create things, and an admin key may also act on what others own."""

import hmac

from service.key_files import KeyFile
from service.refusals import Unauthorized
from service.settings import Gate, Settings
from service.tokens import digest
from treering.table.refusals import Forbidden


def fingerprint(key: str) -> str:
    """Return a name for a key that is safe to log: the start of its SHA-256."""
    return digest(key)[:8]


class ApiKeys:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._api_file, self._admin_file = KeyFile(settings.api_keys_file), KeyFile(settings.admin_keys_file)

    def admits(self, gate: Gate, key: str | None) -> bool:
        return self._settings.local or gate in self._settings.open or self.holds(key)

    def require(self, gate: Gate, key: str | None) -> None:
        """Ask for an operator's key, unless this is local mode or the operator opened the gate."""
        if not self.admits(gate, key):
            raise Unauthorized("this needs one of the operator's keys in the X-API-Key header")

    def require_admin(self, key: str | None) -> None:
        """Ask for an admin key, even in local mode."""
        if self.admin(key):
            return
        if self.holds(key):
            raise Forbidden("this needs an admin key; an API key is not enough")
        raise Unauthorized("this needs one of the operator's admin keys in the X-API-Key header")

    def holds(self, key: str | None) -> bool:
        """Whether this is an API key or an admin key."""
        return bool(key and (_find(key, self._settings.api_keys + self._api_file.keys()) or self.admin(key)))

    def admin(self, key: str | None) -> str | None:
        """Return the key's fingerprint if it is an admin key."""
        found = _find(key, self._admin_keys()) if key else None
        return found and fingerprint(found)

    def is_withdrawn(self, admin: str) -> bool:
        """Whether the admin key with this fingerprint has been taken out of its file."""
        return admin not in map(fingerprint, self._admin_keys())

    def _admin_keys(self) -> tuple[str, ...]:
        return self._settings.admin_keys + self._admin_file.keys()


def _find(sent: str, keys: tuple[str, ...]) -> str | None:
    given = sent.encode("latin-1", errors="replace")  # WSGI hands a header's bytes over as Latin-1.
    return next((key for key in keys if hmac.compare_digest(given, key.encode())), None)
