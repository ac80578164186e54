"""The flags of `serve`, `web` and `worker`. Each one is also a `TREERING_*` variable."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click
from msgspec import inspect

from cli.data_paths import default_data_folder
from cli.launcher.given_database import absolute_url
from cli.launcher.given_redis import check_urls
from cli.launcher.roles import cores
from service.key_files import SHORTEST_SAFE_KEY, read_keys
from service.settings import BadSetting, Settings, variable

Command = Callable[..., None]


def flag(setting: str) -> str:
    return f"--{setting.replace('_', '-')}"


def launcher_option(name: str, **attributes: Any) -> Callable[[Command], Command]:
    """A flag that the launcher reads itself, and that `Settings` does not hold."""
    attributes.setdefault("show_default", True)
    return click.option(flag(name), envvar=variable(name), show_envvar=True, **attributes)


host_option = launcher_option("host", default="127.0.0.1", help="The address to listen on")
port_option = launcher_option(
    "port", type=click.IntRange(0, 65535), metavar="N", default=8000, help="The port; 0 picks a free one"
)
data_dir_option = launcher_option(
    "data_dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=default_data_folder,
    show_default="the user's data folder",
    help="Where the private Redis keeps the games",
)
web_processes_option = launcher_option(
    "web_processes",
    type=click.IntRange(min=1),
    metavar="N",
    # Redis and the workers need cores too, and a busier process shares more round trips between requests.
    default=lambda: min(max(cores() // 2, 1), 4),
    show_default="one for every two cores, 4 at most",
    help="How many processes answer requests",
)
thinkers_option = launcher_option(
    "thinkers",
    type=click.IntRange(min=1),
    metavar="N",
    default=cores,
    show_default="one a core",
    help="How many processes think for computer opponents",
)


def setting_options(command: Command) -> Command:
    """Add a flag for every field of `Settings`. The command passes them on to `environment_from`."""
    described = inspect.type_info(Settings)
    assert isinstance(described, inspect.StructType)
    for field in reversed(described.fields):
        command = _option(field)(command)
    return command


def _option(field: inspect.Field) -> Callable[[Command], Command]:
    assert isinstance(field.type, inspect.Metadata), f"{field.name} needs a description"
    name, shape = flag(field.name), field.type.type
    description = (field.type.extra_json_schema or {})["description"]
    if isinstance(shape, inspect.BoolType):
        return click.option(f"{name}/--no-{name[2:]}", default=None, help=description)
    if isinstance(shape, inspect.VarTupleType):
        return click.option(name, multiple=True, metavar="A,B", help=description)
    if isinstance(shape, inspect.LiteralType):
        metavar = f"[{'|'.join(map(str, shape.values))}]"
    else:
        metavar = (
            "N" if isinstance(shape, inspect.IntType | inspect.FloatType | inspect.UnionType) else "TEXT"
        )
    default = f"  [default: {field.default}]" if field.default else ""
    return click.option(name, metavar=metavar, help=description + default)


def environment_from(flags: Mapping[str, object]) -> dict[str, str]:
    """Our environment with the flags that were given laid over it: what the children will read."""
    given = {
        name: ",".join(value) if isinstance(value, tuple) else str(value)
        for name, value in flags.items()
        if value not in (None, ())
    }
    environment = os.environ | {variable(name): text for name, text in given.items()}
    try:
        settings = Settings.from_environment(environment)
    except BadSetting as error:
        message = str(error)
        for name in given:
            message = message.replace(f"{variable(name)}:", f"{flag(name)}:")
        raise click.UsageError(message) from None
    if is_set("redis_url", environment) or settings.broker_url:
        check_urls(settings)
    if settings.database_url:
        environment[variable("database_url")] = absolute_url(settings.database_url)
    for setting, noun in (("api_keys", "API keys"), ("admin_keys", "admin keys")):
        if any(len(key) < SHORTEST_SAFE_KEY for key in getattr(settings, setting)):
            _warn(f"one of the {noun} has under {SHORTEST_SAFE_KEY} characters, so it could be guessed")
        if file := getattr(settings, f"{setting}_file"):
            environment[variable(f"{setting}_file")] = _checked(Path(file), noun)
    return environment


def _checked(keys_file: Path, noun: str) -> str:
    """Warn of the file's doubtful lines. Return its full path, since the children run in another folder."""
    try:
        parsed = read_keys(keys_file)
    except OSError as error:
        raise click.UsageError(f"Cannot read the {noun} in {keys_file}: {error.strerror}.") from None
    except UnicodeError:
        raise click.UsageError(f"Cannot read the {noun} in {keys_file}: it is not UTF-8 or UTF-16.") from None
    for warning in parsed.warnings:
        _warn(f"{keys_file}, {warning}")
    return str(keys_file.absolute())


def _warn(warning: str) -> None:
    click.echo(f"Warning: {warning}.", err=True)


def is_set(setting: str, environment: Mapping[str, str]) -> bool:
    return bool(environment.get(variable(setting), "").strip())
