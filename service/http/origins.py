"""Where a request comes from: the client behind any proxies, and the site whose page sent it."""

from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from wsgiref.types import WSGIEnvironment

from service.settings import Settings

Headers = list[tuple[str, str]]

_READABLE = "Content-Disposition, ETag, Location, Retry-After, X-Request-Id"
PREFLIGHT: Headers = [
    ("Access-Control-Allow-Methods", "GET, POST, PATCH, DELETE"),
    # A browser does not take the star to cover Authorization.
    ("Access-Control-Allow-Headers", "Authorization, *"),
    ("Access-Control-Max-Age", "7200"),
]


class Origins:
    def __init__(self, settings: Settings) -> None:
        self._sites = frozenset(settings.cors_origins)
        self._proxies = tuple(map(ip_network, settings.trusted_proxies))
        self._hop = lru_cache(maxsize=4096)(self._read_hop)

    def client_of(self, environ: WSGIEnvironment) -> str:
        """Return the nearest address that is not a trusted proxy. Any before it could be forged."""
        client, trusted = self._hop(environ.get("REMOTE_ADDR", "")) or ("unknown", False)
        if trusted:
            for text in reversed(environ.get("HTTP_X_FORWARDED_FOR", "").split(",")):
                client, trusted = self._hop(text.strip()[:64]) or (client, False)
                if not trusted:
                    break
        return client

    def cors_headers(self, origin: str | None) -> Headers:
        if "*" in self._sites:
            return [("Access-Control-Allow-Origin", "*"), ("Access-Control-Expose-Headers", _READABLE)]
        if origin is not None and origin in self._sites:
            allowed = ("Access-Control-Allow-Origin", origin)
            return [allowed, ("Access-Control-Expose-Headers", _READABLE), ("Vary", "Origin")]
        return [("Vary", "Origin")] if self._sites else []

    def _read_hop(self, text: str) -> tuple[str, bool] | None:
        address = _address_in(text)
        if address is None:
            return None
        return str(address), any(address in network for network in self._proxies)


def subscriber_of(client: str) -> str:
    """Return what limits count a client as: its address, or its /64, since an IPv6 customer has all that."""
    return str(ip_network(f"{client}/64", strict=False)) if ":" in client else client


def _address_in(text: str) -> IPv4Address | IPv6Address | None:
    if text.startswith("[") or text.count(":") == 1:  # Some proxies add the port.
        text = text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
