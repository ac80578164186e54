"""What the flags of `arena`, `bot` and `tournament` share: `--option`, `--secret` and a check of numbers."""

import json
import math
from pathlib import Path
from typing import Any

import click

from schemas.json_text import read_json
from treering.client.signing import BadSecret, key_of
from treering.games.refusals import Refusal


def _read_options(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, Any]:
    options = {}
    for pair in given:
        key, equals, value = pair.partition("=")
        if not key or not equals:
            raise click.BadParameter(f"{pair!r} is not KEY=VALUE")
        is_file = value.startswith("@") or value.lower().endswith(".json")
        options[key] = _from_file(Path(value.removeprefix("@")).expanduser()) if is_file else _value(value)
    return options


def _value(text: str) -> Any:
    try:
        return json.loads(text.lower() if text in ("True", "False") else text)
    except (ValueError, RecursionError):
        return text


def _from_file(path: Path) -> Any:
    try:
        return read_json(path.read_bytes())
    except OSError as error:
        raise click.BadParameter(f"cannot read {path}: {error.strerror}") from None
    except Refusal as refusal:
        raise click.BadParameter(f"{path}: {refusal.detail}") from None


def refuse_nan(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    if value is not None and math.isnan(value):  # It compares as inside every range.
        raise click.BadParameter("nan is not a number")
    return value


def _check_secret(ctx: click.Context, param: click.Parameter, secret: str | None) -> str | None:
    try:
        return secret if secret is None or key_of(secret) else None
    except BadSecret as error:
        raise click.BadParameter(str(error)) from None


option_flag = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_read_options,
    help="An option of the game. The value is JSON, a word, or a file: pack=@mine.json.",
)

secret_flag = click.option(
    "--secret",
    envvar="TREERING_SECRET",
    show_envvar=True,
    metavar="whsec_...",
    callback=_check_secret,
    help="The secret that webhook calls are signed with.",
)
