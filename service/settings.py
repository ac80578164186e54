"""What an operator can set. Each field is a flag and a `TREERING_*` environment variable."""

import os
import re
from collections.abc import Mapping
from ipaddress import ip_network
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.inspect import VarTupleType, type_info
from msgspec.structs import fields

Gate = Literal["games", "players", "bots", "subscriptions", "tournaments", "metrics"]
"""A group of routes that needs an API key, unless the operator lists it in `--open`."""

_DATABASE_URL = re.compile(r"sqlite:///(?!:memory:).+|postgres(ql(\+psycopg)?)?://.*")
_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:[0-9]+)?")


class BadSetting(ValueError):
    """A setting cannot be used. The message names it."""


class Settings(Struct, frozen=True, kw_only=True):
    redis_url: Annotated[str, Meta(description="The Redis that holds the games")] = "redis://127.0.0.1:6379/0"
    broker_url: Annotated[str, Meta(description="Celery's Redis, if it is not the one for the games")] = ""
    database_url: Annotated[
        str, Meta(description="The database for the archive and search: sqlite:///path or postgresql://...")
    ] = ""
    archive_after_seconds: Annotated[
        float, Meta(ge=0, le=1e9, description="How long a game stays in Redis after it has ended")
    ] = 600.0
    keep_days: Annotated[
        float, Meta(ge=0, le=1e6, description="How long a game is kept after it has ended; 0 for ever")
    ] = 0.0
    wait_for_replicas: Annotated[
        int, Meta(ge=0, description="How many replicas must have a change to a game before it is confirmed")
    ] = 0
    local: Annotated[
        bool, Meta(description="Local mode: no API key or rate limit, and only this machine's own requests")
    ] = False
    api_keys: Annotated[
        tuple[str, ...], Meta(description="The keys that `X-API-Key` may hold, separated by commas")
    ] = ()
    api_keys_file: Annotated[
        str, Meta(description="A file with more keys, one a line. Changes count within a second")
    ] = ""
    admin_keys: Annotated[
        tuple[str, ...], Meta(description="Keys that also act as every host and owner, separated by commas")
    ] = ()
    admin_keys_file: Annotated[
        str, Meta(description="A file with more admin keys, one a line. Changes count within a second")
    ] = ""
    open: Annotated[
        tuple[Gate, ...],
        Meta(description="What needs no API key: games, players, bots, subscriptions, tournaments, metrics"),
    ] = ()
    cors_origins: Annotated[
        tuple[str, ...], Meta(description="The sites whose pages may call the API, or * for all")
    ] = ()
    trusted_proxies: Annotated[
        tuple[str, ...], Meta(description="The addresses or networks whose X-Forwarded-For is believed")
    ] = ()
    think_ms: Annotated[
        int, Meta(ge=1, le=60_000, description="The most that `hard` thinks over a decision or a hint")
    ] = 1000
    analysis_ms: Annotated[
        int, Meta(ge=1, le=1000, description="The work that an analysis gives a move, in ms on a usual core")
    ] = 100
    max_analysis_events: Annotated[int, Meta(ge=1, description="The longest game that is analysed")] = 20_000
    max_analyses: Annotated[int, Meta(ge=1, description="The most analyses in progress at once")] = 100
    analyses_per_caller: Annotated[
        int, Meta(ge=1, description="The most analyses in progress for one API key, or else one address")
    ] = 10
    max_body_bytes: Annotated[int, Meta(ge=1024, description="The largest JSON request")] = 1 << 20
    max_events: Annotated[int, Meta(ge=10, description="The length at which a game is aborted")] = 250_000
    max_import_bytes: Annotated[int, Meta(ge=1024, description="The largest import")] = 64 << 20
    max_import_events: Annotated[int, Meta(ge=1, description="The most events in an import")] = 250_000
    max_tournaments: Annotated[int, Meta(ge=1, description="The most tournaments that run at once")] = 100
    requests_per_second: Annotated[
        float, Meta(ge=0, le=1e6, description="The most that one caller may send; 0 for no limit")
    ] = 500.0
    streams_per_caller: Annotated[
        int,
        Meta(ge=0, description="The most streams and long polls of a caller in a process; 0 for no limit"),
    ] = 256
    slow_client_seconds: Annotated[
        float,
        Meta(gt=0, le=3600, description="How long a client may leave an answer unread, or a body unsent"),
    ] = 30.0
    abandon_after_seconds: Annotated[
        float,
        Meta(ge=0, le=1e9, description="How long a game may stand still until it is aborted; 0 for ever"),
    ] = 0.0
    webhook_networks: Annotated[
        tuple[str, ...],
        Meta(description="Private or special networks that webhooks may call, such as 10.1.0.0/16"),
    ] = ()
    subscription_patience_seconds: Annotated[
        float, Meta(gt=0, description="How long a subscription may fail before it is switched off")
    ] = 86_400.0
    feed_hours: Annotated[
        Annotated[float, Meta(ge=0, le=1e5)] | None,
        Meta(description="How long the feed keeps a change; 0 for no feed. By default 24 with an admin key"),
    ] = None
    heartbeat_seconds: Annotated[
        float, Meta(gt=0, le=3600, description="How often an idle event stream sends a comment")
    ] = 15.0
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], Meta(description="The least severe line to log")
    ] = "info"
    log_format: Annotated[
        Literal["auto", "json", "text"],
        Meta(description="`auto` is text on a terminal or in local mode, and otherwise JSON"),
    ] = "auto"

    def __post_init__(self) -> None:
        if self.database_url and not _DATABASE_URL.fullmatch(self.database_url):
            advice = "write sqlite:///path/to/file or postgresql://user:password@host/name"
            raise BadSetting(f"{variable('database_url')}: {advice}")
        for setting in ("webhook_networks", "trusted_proxies"):
            for network in getattr(self, setting):
                try:
                    ip_network(network)
                except ValueError as error:
                    raise BadSetting(f"{variable(setting)}: {error}") from None
        for origin in self.cors_origins:
            if not _ORIGIN.fullmatch(origin):
                advice = "write it as browsers do, such as https://example.org: in lower case, with no path"
                raise BadSetting(f"{variable('cors_origins')}: {origin!r} is not an origin; {advice}")

    @property
    def has_admin_key(self) -> bool:
        return bool(self.admin_keys or self.admin_keys_file)

    @property
    def feed_ms(self) -> int:
        """How long the feed keeps a change. Without an admin key nobody could read it, so it is off."""
        by_default = 24 if self.has_admin_key else 0
        return round((by_default if self.feed_hours is None else self.feed_hours) * 60 * 60 * 1000)

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        given = {}
        for field in fields(cls):
            name = variable(field.name)
            if text := environment.get(name, "").strip():
                try:
                    given[field.name] = _read(text, field.type)
                except msgspec.ValidationError as error:
                    raise BadSetting(f"{name}: {error}") from None
        return cls(**given)  # type: ignore[arg-type]


def variable(setting: str) -> str:
    return f"TREERING_{setting.upper()}"


def _read(text: str, shape: object) -> object:
    described = type_info(shape)
    if isinstance(getattr(described, "type", described), VarTupleType):
        return msgspec.convert([part.strip() for part in text.split(",") if part.strip()], shape)
    switch = {"yes": "true", "on": "true", "no": "false", "off": "false"}
    return msgspec.convert(switch.get(text.lower(), text), shape, strict=False)
