"""`treering mcp`: let a language model play on a server."""

from pathlib import Path

import click
from platformdirs import user_state_path

from treering.client.client import LOCAL_URL, Client
from treering.extras import require_extra

_PATIENCE_SECONDS = 5


@click.command(context_settings={"show_default": True})
@click.option("--server", default=LOCAL_URL, envvar="TREERING_SERVER", show_envvar=True, help="Its URL.")
@click.option("--api-key", envvar="TREERING_API_KEY", show_envvar=True, help="The operator's key, if needed.")
@click.option(
    "--seats-dir",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="TREERING_SEATS_DIR",
    show_envvar=True,
    help="The folder that keeps its seats' tokens.  [default: in the user's state folder]",
)
def mcp(server: str, api_key: str | None, seats_dir: Path | None) -> None:
    """Let a language model play, through the Model Context Protocol.

    An MCP client starts this command, and talks to it on standard input and output.
    """
    try:
        require_extra("mcp", "`treering mcp`")
    except ModuleNotFoundError as error:
        raise click.ClickException(str(error)) from None
    # The SDK takes most of a second to load, which `treering --help` should not pay.
    from treering.mcp.server import build_server

    try:
        client = Client(server, api_key=api_key, patience=_PATIENCE_SECONDS)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--server") from None
    with client:
        build_server(client, (seats_dir or user_state_path("treering-mcp")).expanduser()).run()
