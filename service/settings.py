"""What an operator can set. Each field is a flag and a `TREERING_*` environment variable."""

import os
from collections.abc import Mapping
from ipaddress import ip_network
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.inspect import VarTupleType, type_info
from msgspec.structs import fields

Gate = Literal["games", "bots", "subscriptions", "metrics"]


class BadSetting(ValueError):
    """A setting cannot be used. The message names it."""


class Settings(Struct, frozen=True, kw_only=True):
    redis_url: Annotated[str, Meta(description="The Redis that holds the games")] = "redis://127.0.0.1:6379/0"
    broker_url: Annotated[str, Meta(description="Celery's Redis, if it is not the one for the games")] = ""
    local: Annotated[
        bool, Meta(description="Local mode: no API key or rate limit, and only this machine's own requests")
    ] = False
    api_keys: Annotated[
        tuple[str, ...], Meta(description="The keys that `X-API-Key` may hold, separated by commas")
    ] = ()
    open: Annotated[
        tuple[Gate, ...],
        Meta(description="What needs no API key, out of games, bots, subscriptions and metrics"),
    ] = ()
    think_ms: Annotated[
        int, Meta(ge=1, le=60_000, description="The most that `hard` thinks over a decision or a hint")
    ] = 1000
    max_body_bytes: Annotated[int, Meta(ge=1024, description="The largest JSON request")] = 1 << 20
    max_events: Annotated[int, Meta(ge=10, description="The length at which a game is aborted")] = 250_000
    webhook_networks: Annotated[
        tuple[str, ...],
        Meta(description="Private or special networks that webhooks may call, such as 10.1.0.0/16"),
    ] = ()
    subscription_patience_seconds: Annotated[
        float, Meta(gt=0, description="How long a subscription may fail before it is switched off")
    ] = 86_400.0
    heartbeat_seconds: Annotated[
        float, Meta(gt=0, le=3600, description="How often an idle event stream sends a comment")
    ] = 15.0
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], Meta(description="The least severe line to log")
    ] = "info"

    def __post_init__(self) -> None:
        for network in self.webhook_networks:
            try:
                ip_network(network)
            except ValueError as error:
                raise BadSetting(f"{variable('webhook_networks')}: {error}") from None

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
