"""What the commands that talk to a running server as its admin share: the flags, the client and tables."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click
import httpx

from cli.data_paths import ADMIN_KEY_FILE, default_data_folder
from service.key_files import read_keys
from treering.client.client import LOCAL_URL, Client
from treering.client.problems import Problem, Unreachable
from treering.client.transport import LOOPBACK
from treering.table.labels import cleaned

_PATIENCE_SECONDS = 5


def with_admin_client(command: Callable[..., None]) -> Callable[..., None]:
    """Add the flags that find a server and its admin key, and pass the command a `Client` first.

    A refusal, or a server that is out of reach, ends the command with its reason and status 1.
    """
    return _connected(command, needs_key=True)


def with_client(command: Callable[..., None]) -> Callable[..., None]:
    """Like `with_admin_client`, for a command that can do without a key. It is also passed `has_key`."""
    return _connected(command, needs_key=False)


def _connected(command: Callable[..., None], needs_key: bool) -> Callable[..., None]:
    @click.option(
        "--server",
        default=LOCAL_URL,
        envvar="TREERING_SERVER",
        show_default=True,
        show_envvar=True,
        help="Its URL",
    )
    @click.option(
        "--admin-key",
        envvar="TREERING_ADMIN_KEY",
        show_envvar=True,
        help="In place of the one in the data folder",
    )
    @click.option(
        "--data-dir",
        type=click.Path(file_okay=False, path_type=Path),
        envvar="TREERING_DATA_DIR",
        show_envvar=True,
        help=f"The folder with the server's {ADMIN_KEY_FILE}  [default: the user's data folder]",
    )
    @wraps(command)
    def run(server: str, admin_key: str | None, data_dir: Path | None, **arguments: Any) -> None:
        try:
            key = admin_key.strip() if admin_key else _key_if_any(data_dir, server, needs_key)
            client = Client(server, api_key=key and key.encode(), patience=_PATIENCE_SECONDS)  # type: ignore[arg-type]
        except (ValueError, httpx.InvalidURL) as error:
            raise click.BadParameter(str(error), param_hint="--server") from None
        try:
            with client:
                command(client, **arguments, **({} if needs_key else {"has_key": key is not None}))
        except Unreachable as error:
            raise click.ClickException(f"{error}. Start the server, or give its --server URL.") from None
        except Problem as problem:
            raise click.ClickException(_reason(problem, client)) from None

    return run


def _key_if_any(data_dir: Path | None, server: str, needs_key: bool) -> str | None:
    try:
        return _key_in(data_dir, server)
    except click.UsageError:
        if needs_key or data_dir:
            raise
        return None


def _key_in(data_dir: Path | None, server: str) -> str:
    advice = "Give --admin-key or TREERING_ADMIN_KEY, or the server's --data-dir."
    # This machine's key goes to no other machine unless the user names its folder.
    if data_dir is None and httpx.URL(server.strip()).host not in (*LOOPBACK, ""):
        raise click.UsageError(f"A server on another machine needs its own admin key. {advice}")
    file = (data_dir or default_data_folder()).expanduser() / ADMIN_KEY_FILE
    try:
        return read_keys(file).keys[0]
    except OSError as error:
        raise click.UsageError(f"Cannot read {file}: {error.strerror}. {advice}") from None
    except (UnicodeError, IndexError):
        raise click.UsageError(f"{file} holds no key. {advice}") from None


def _reason(problem: Problem, client: Client) -> str:
    if problem.status == 401:
        return f"{client.url} does not take this admin key. Give its --admin-key, or its --data-dir."
    return str(problem)


def require_admin_key(client: Client) -> None:
    """Fail now if the key is wrong. To a wrong key, a private game would only seem not to exist."""
    next(client.bots(scope="all"), None)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns. Users' text is cleaned, so that it cannot forge a line or steer the terminal."""
    lines = [
        headings,
        *(["-" if cell is None else cleaned(str(cell)) or "-" for cell in row] for row in rows),
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())
