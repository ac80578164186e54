"""The list of commands in `treering --help`."""

import click
from click.testing import CliRunner

from cli.main import COMMANDS, main


def test_each_command_is_listed_by_the_first_words_of_its_own_help():
    listed = " ".join(CliRunner().invoke(main, ["--help"]).output.split())
    for name, (_, summary) in COMMANDS.items():
        assert f" {name} {summary}" in listed
        assert main.get_command(click.Context(main), name).help.startswith(summary.removesuffix("."))
