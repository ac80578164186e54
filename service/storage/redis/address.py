"""The forms of a Redis URL: one server, a primary that Sentinels name, or a cluster."""

from typing import Any, Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from service.storage.redis.internals import options_in_url

Topology = Literal["single", "sentinel", "cluster"]

_USUAL_PORT = {"sentinel": 26379, "cluster": 6379}


class Address(NamedTuple):
    topology: Topology
    options: dict[str, Any]
    """What redis-py needs for a connection: the password, the database, TLS, and a single server's place."""
    nodes: tuple[tuple[str, int], ...] = ()
    """The Sentinels, or some nodes of the cluster."""
    primary: str = ""
    """The name under which the Sentinels know the primary."""
    sentinel_options: dict[str, Any] = {}  # noqa: RUF012

    @classmethod
    def of(cls, url: str) -> "Address":
        """Raises ValueError, whose message may quote the password."""
        scheme, _, rest = url.partition("://")
        transport, _, topology = scheme.partition("+")
        if not topology:
            return cls("single", options_in_url(url))
        if transport not in ("redis", "rediss") or topology not in _USUAL_PORT:
            raise ValueError(f"{scheme} is not a known scheme")

        rest, _, query = rest.partition("?")
        authority, _, path = rest.partition("/")
        credentials, _, hosts = authority.rpartition("@")
        nodes = tuple(_node(host, _USUAL_PORT[topology]) for host in hosts.split(","))
        primary, _, database = path.partition("/") if topology == "sentinel" else ("", "", path)
        options = options_in_url(f"redis://{credentials}@-/{int(database or 0)}?{query}")
        del options["host"]
        options["ssl"] = transport == "rediss"
        if topology == "cluster":
            if options.pop("db", 0):
                raise ValueError("a cluster has only database 0")
            return cls("cluster", options, nodes)

        if not primary:
            raise ValueError("the primary has no name")
        own = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
        return cls("sentinel", options, nodes, unquote(primary), own | tls_options(options))


def tls_options(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name.startswith("ssl")}


def _node(host: str, usual_port: int) -> tuple[str, int]:
    place = urlsplit(f"//{host}")
    if not place.hostname:
        raise ValueError("a node has no host")
    return place.hostname, place.port or usual_port
