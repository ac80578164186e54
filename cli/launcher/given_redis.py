"""Looks over a Redis that the operator gave us, for settings that can lose games."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, cast

import click

from cli.launcher.failure import CannotStart
from cli.launcher.redis_program import OLDEST_REDIS
from service.settings import Settings

if TYPE_CHECKING:
    from redis import Redis

    from service.storage.redis.address import Address


class RedisUnreachable(CannotStart):
    """Redis does not answer, or our user lacks a permission. Unlike a bad URL, either may pass."""


def without_secrets(url: str) -> str:
    """Return the URL without its login and query. Either may hold a password, even one with `@` or `?`."""
    scheme, separator, rest = url.partition("://")
    if not separator:
        return "the given URL"
    credentials, _, place = rest.rpartition("@")
    return f"{scheme}://{'...' if '?' in credentials else place.partition('?')[0]}"


def check_urls(settings: Settings) -> None:
    """Refuse a Redis URL that cannot be read, and a cluster as the broker. It connects to nothing."""
    store = _address(settings.redis_url)
    if (_address(settings.broker_url) if settings.broker_url else store).topology == "cluster":
        raise CannotStart(
            "Celery cannot keep its queues in a Redis Cluster. Set TREERING_BROKER_URL to a Redis of its "
            "own, such as redis://broker:6379/0. That one needs no persistence."
        )


def check_redis(url: str, wait_for_replicas: int = 0, broker_url: str = "") -> bool:
    """Print a warning for each risk, and return whether it has room for a write.

    Raise `RedisUnreachable` if it does not answer, or if our user lacks a permission.
    """
    primaries = facts_about(url)
    _require_permissions(url, broker_url or url)
    found = (risk for facts in primaries for risk in risks(facts, wait_for_replicas))
    for risk in dict.fromkeys(found):
        click.echo(f"Warning: the Redis at {without_secrets(url)} {risk}", err=True)
    return not any(facts["full"] for facts in primaries)


def _require_permissions(url: str, broker_url: str) -> None:
    from redis import RedisError

    from service.storage.redis import permissions
    from service.storage.redis.connection import connect

    for where, needed in ((url, permissions.FOR_THE_STORE), (broker_url, permissions.FOR_THE_BROKER)):
        with suppress(RedisError), connect(where) as client:  # The workers wait for a broker that is down.
            denied = (name for primary in _primaries(client) for name in permissions.denied(primary, needed))
            if names := ", ".join(dict.fromkeys(denied)):
                raise RedisUnreachable(
                    f"The Redis at {without_secrets(where)} does not let this user run {names} on Treering's "
                    f"keys and channels. Give it these ACL rules: {permissions.RULES}"
                )


def _primaries(client: "Redis") -> list["Redis"]:
    from service.storage.redis.cluster import Cluster

    return client.primaries() if isinstance(client, Cluster) else [client]


def facts_about(url: str) -> list[dict[str, object]]:
    """For each primary, what INFO says, and `appendfsync`, which hosted servers often do not tell."""
    # A server with a private Redis starts sooner without these imports.
    import redis

    from service.storage.redis.connection import connect

    address = _address(url)
    with connect(url) as client:
        try:
            found = list(map(_facts, _primaries(client)))
        except redis.RedisError as error:
            raise RedisUnreachable(f"Cannot use the Redis at {without_secrets(url)}: {error}") from None
        except TypeError:  # Only now does redis-py look at the options in the query.
            raise CannotStart("The Redis URL has an option after its `?` that is not known.") from None
    if found[0].get("cluster_enabled") and address.topology != "cluster":
        raise CannotStart(
            f"The Redis at {without_secrets(url)} is a node of a cluster. Start its URL with redis+cluster://."
        )
    return found


def _facts(primary: "Redis") -> dict[str, object]:
    from redis import ResponseError

    from service.storage.redis.permissions import is_full

    facts: dict[str, object] = {"full": is_full(primary)}
    with suppress(ResponseError):
        facts |= cast(dict[str, object], primary.info())
    with suppress(ResponseError):
        facts["appendfsync"] = primary.config_get("appendfsync").get("appendfsync")
    return facts


def _address(url: str) -> "Address":
    from service.storage.redis.address import Address

    try:
        return Address.of(url)
    except ValueError:
        # The library's own message can quote a piece of the password.
        raise CannotStart(
            "The Redis URL cannot be read. Write redis://[:password@]host:port/0, unix:///path, "
            "redis+sentinel://host:port,host:port/name or redis+cluster://host:port,host:port, with "
            "rediss in place of redis for TLS, and with any punctuation in the password percent-encoded."
        ) from None


def warn_about_redis(url: str, wait_for_replicas: int = 0, broker_url: str = "") -> None:
    """Like `check_redis`, but only warn of a Redis that is down: `web` and `worker` wait for it."""
    try:
        check_redis(url, wait_for_replicas, broker_url)
    except RedisUnreachable as error:
        click.echo(f"Warning: {error.message.rstrip('.')}. Treering will keep trying.", err=True)


def risks(facts: Mapping[str, object], wait_for_replicas: int = 0) -> Iterator[str]:
    version = str(facts.get("redis_version", OLDEST_REDIS))
    if int(version.partition(".")[0]) < OLDEST_REDIS:
        yield f"is version {version}. Treering needs {OLDEST_REDIS} or later."
    if facts.get("full"):
        yield "is full. Games can be read, and deleted once ended, but not played until it has room."
    if (policy := facts.get("maxmemory_policy", "noeviction")) != "noeviction":
        yield f"has maxmemory-policy {policy}, so it can delete games when it is full. Set it to noeviction."
    if facts.get("aof_enabled") == 0:
        yield "has no append-only file, so a crash can lose games. Set appendonly yes and appendfsync always."
    elif (syncing := facts.get("appendfsync")) is None:
        yield "does not tell its settings. Make sure of appendonly yes and appendfsync always."
    elif syncing != "always":
        yield f"has appendfsync {syncing}, so a power cut can lose confirmed moves. Set it to always."
    if (replicas := int(str(facts.get("connected_slaves", wait_for_replicas)))) < wait_for_replicas:
        yield f"has {replicas} of the {wait_for_replicas} replicas to wait for, so no move can be confirmed."
