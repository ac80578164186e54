"""The `treering` command. Each subcommand is imported only when it is asked for."""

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
    "pack": "cli.pack",
    "bot": "cli.bot",
    "backup": "cli.upkeep",
    "restore": "cli.upkeep",
    "rebuild": "cli.upkeep",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(COMMANDS[cmd_name]), cmd_name)
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="treering")
def main() -> None:
    """Serve, play and replay turn-based games."""
