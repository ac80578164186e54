"""The `treering` command. Each subcommand is imported only when it is asked for."""

import os
from importlib import import_module

import click

from treering.version import __version__

# A bot's author should not wait for Flask and Celery to load, nor have our top-level packages
# shadow modules of their own.
COMMANDS: dict[str, str] = {
    "serve": "cli.serve",
    "web": "cli.web",
    "worker": "cli.worker",
    "arena": "cli.arena",
    "replay": "cli.replay",
    "analyse": "cli.analyse",
    "pack": "cli.pack",
    "game": "cli.game",
    "bot": "cli.bot",
    "tournament": "cli.tournament",
    "mcp": "cli.mcp",
    "games": "cli.search",
    "export": "cli.search",
    "admin": "cli.admin",
    "backup": "cli.upkeep",
    "restore": "cli.upkeep",
    "rebuild": "cli.upkeep",
}
_NEED_POSIX = frozenset({"serve", "web", "worker", "backup", "restore", "rebuild"})


def _has_posix() -> bool:
    try:
        import_module("fcntl")
    except ImportError:
        return False
    return hasattr(os, "fork")


def _unavailable(name: str) -> click.Command:
    """A stand-in for a command of the server, whose module could not even be imported here."""

    def refuse() -> None:
        raise click.ClickException(
            f"`treering {name}` needs Linux or macOS. On Windows, run it in WSL (`wsl --install`) or with "
            "Docker (`docker compose up`). The library and the other commands work here, with any server."
        )

    any_arguments = {"ignore_unknown_options": True, "allow_extra_args": True}
    return click.Command(name, any_arguments, refuse, help="Needs Linux, macOS, WSL or Docker.")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        if cmd_name in _NEED_POSIX and not _has_posix():
            return _unavailable(cmd_name)
        command: click.Command = getattr(import_module(COMMANDS[cmd_name]), cmd_name)
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="treering")
def main() -> None:
    """Serve, play and replay turn-based games."""
