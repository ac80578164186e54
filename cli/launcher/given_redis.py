"""Looks over a Redis that the operator gave us, for settings that can lose games."""

from collections.abc import Iterator, Mapping
from typing import cast

import click

from cli.launcher.failure import CannotStart
from cli.launcher.redis_program import OLDEST_REDIS


class RedisUnreachable(CannotStart):
    pass


def without_secrets(url: str) -> str:
    """A password may stand before the host, even with a stray `@` or `?` in it, or in the query."""
    scheme, separator, rest = url.partition("://")
    if not separator:
        return "the given URL"
    credentials, _, place = rest.rpartition("@")
    return f"{scheme}://{'...' if '?' in credentials else place.partition('?')[0]}"


def check_redis(url: str) -> None:
    """Print a warning for each risk. Raise `RedisUnreachable` if it does not answer."""
    for risk in risks(facts_about(url)):
        click.echo(f"Warning: the Redis at {without_secrets(url)} {risk}", err=True)


def facts_about(url: str) -> dict[str, object]:
    """What INFO says, and `appendfsync`, which hosted servers often do not tell."""
    # A server with a private Redis starts sooner without these imports.
    import redis

    from service.store.connection import connect

    try:
        client = connect(url)
    except ValueError:
        # The library's own message can quote a piece of the password.
        raise CannotStart(
            "The Redis URL cannot be read. Write redis://[:password@]host:port/0, rediss://... or "
            "unix:///path, with any punctuation in the password percent-encoded."
        ) from None
    with client:
        try:
            facts = cast(dict[str, object], client.info())
        except redis.ResponseError:
            facts = {}
        except redis.RedisError as error:
            raise RedisUnreachable(f"Cannot use the Redis at {without_secrets(url)}: {error}") from None
        try:
            facts["appendfsync"] = client.config_get("appendfsync").get("appendfsync")
        except redis.RedisError:
            facts["appendfsync"] = None
    return facts


def warn_about_redis(url: str) -> None:
    """For a role of a deployment, which waits for a Redis that is not there yet."""
    try:
        check_redis(url)
    except RedisUnreachable as error:
        click.echo(f"Warning: {error.message.rstrip('.')}. Treering will keep trying.", err=True)


def risks(facts: Mapping[str, object]) -> Iterator[str]:
    version = str(facts.get("redis_version", OLDEST_REDIS))
    if int(version.partition(".")[0]) < OLDEST_REDIS:
        yield f"is version {version}. Treering needs {OLDEST_REDIS} or later."
    if (policy := facts.get("maxmemory_policy", "noeviction")) != "noeviction":
        yield f"has maxmemory-policy {policy}, so it can delete games when it is full. Set it to noeviction."
    if facts.get("aof_enabled") == 0:
        yield "has no append-only file, so a crash can lose games. Set appendonly yes and appendfsync always."
    elif (syncing := facts.get("appendfsync")) is None:
        yield "does not tell its settings. Make sure of appendonly yes and appendfsync always."
    elif syncing != "always":
        yield f"has appendfsync {syncing}, so a power cut can lose confirmed moves. Set it to always."
