"""Local mode asks for no key, so it must be sure that a request comes from this machine's own user."""

import ipaddress
from collections.abc import Collection
from functools import lru_cache
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

from treering.table.refusals import Forbidden

_FORWARDING = (
    "HTTP_FORWARDED",
    "HTTP_VIA",
    "HTTP_X_FORWARDED_FOR",
    "HTTP_X_FORWARDED_HOST",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_X_REAL_IP",
)
_ADVICE = "to serve others, set TREERING_LOCAL=false and TREERING_API_KEYS"


def require_local(sent: WSGIEnvironment, welcome: Collection[str]) -> None:
    """Refuse a request from a proxy or another site's page. `welcome` origins pass, though `*` does not."""
    if not sent.keys().isdisjoint(_FORWARDING):
        raise Forbidden(f"local mode refuses requests that came through a proxy; {_ADVICE}")
    host = sent.get("HTTP_HOST", "localhost")
    if not _is_own_name(host):
        raise Forbidden(f"local mode answers only to localhost or an IP address; {_ADVICE}")

    if sent.get("HTTP_ORIGIN", "*") != "*" and sent["HTTP_ORIGIN"] in welcome:
        return
    following_a_link = sent["REQUEST_METHOD"] == "GET" and sent.get("HTTP_SEC_FETCH_DEST") == "document"
    from_elsewhere = sent.get("HTTP_SEC_FETCH_SITE") in ("cross-site", "same-site") and not following_a_link
    if from_elsewhere or sent.get("HTTP_ORIGIN", f"http://{host}") != f"http://{host}":
        raise Forbidden(f"local mode refuses requests from other sites' pages; {_ADVICE}")


@lru_cache(maxsize=32)
def _is_own_name(host: str) -> bool:
    """Any other name could be a stranger's site, pointed at this machine to pass as the same origin."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or name.endswith(".localhost") or bool(ipaddress.ip_address(name))
    except ValueError:
        return False
