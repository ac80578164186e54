"""The `treering` command. Each subcommand is imported only when it is asked for."""

import os
from importlib import import_module
from typing import NamedTuple

import click

from treering.version import __version__


class _Listed(NamedTuple):
    module: str
    summary: str
    """How its own help begins. It is repeated here so that listing the commands imports none of them."""


# A bot's author should not wait for Flask and Celery to load, nor have our top-level packages
# shadow modules of their own.
COMMANDS = {
    "serve": _Listed("cli.serve", "Run the API, the workers and a private Redis."),
    "web": _Listed("cli.web", "Run the API alone, on the Redis at --redis-url."),
    "worker": _Listed("cli.worker", "Run the workers alone, on the Redis at --redis-url."),
    "arena": _Listed("cli.arena", "Play a batch of games with no server."),
    "replay": _Listed("cli.replay", "Show an exported game at any event, or move by move."),
    "analyse": _Listed("cli.analyse", "Find the mistakes in a game that has ended."),
    "pack": _Listed("cli.pack", "Check a content pack, or print a built-in one."),
    "game": _Listed("cli.game", "Start a game of your own, or check one."),
    "bot": _Listed("cli.bot", "Connect a Python function to a server as a bot."),
    "tournament": _Listed("cli.tournament", "Run a round robin, a gauntlet or a ladder on a server."),
    "mcp": _Listed("cli.mcp", "Let a language model play, through the Model Context Protocol."),
    "games": _Listed("cli.search", "List a running server's games, newest first."),
    "export": _Listed("cli.search", "Save a running server's ended games to FILE."),
    "admin": _Listed("cli.admin", "Act on any game, bot or player of a running server."),
    "backup": _Listed("cli.upkeep", "Save every game, bot, player, tournament and result to FILE."),
    "restore": _Listed("cli.upkeep", "Load a backup."),
    "rebuild": _Listed("cli.upkeep", "Rebuild snapshots, the lobby, the index, ratings and the outbox."),
}
_NEED_POSIX = frozenset({"serve", "web", "worker", "backup", "restore", "rebuild"})
_POSIX_ONLY = "Needs Linux, macOS, WSL or Docker."


def _runs_here(name: str) -> bool:
    return name not in _NEED_POSIX or _has_posix()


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
    return click.Command(name, any_arguments, refuse, help=_POSIX_ONLY)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        if not _runs_here(cmd_name):
            return _unavailable(cmd_name)
        command: click.Command = getattr(import_module(COMMANDS[cmd_name].module), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(
                [(name, one.summary if _runs_here(name) else _POSIX_ONLY) for name, one in COMMANDS.items()]
            )


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="treering")
def main() -> None:
    """Serve, play and replay turn-based games."""
