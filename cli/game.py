"""`treering game`: start a game of your own, and check it."""

import keyword
import sys
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

import click

from cli.rules import add_rules, rules_option
from treering.games import KINDS, plugins
from treering.games.declarations import kind_fault, pascal_case
from treering.games.protocol import AnyRules

if TYPE_CHECKING:
    from treering.conformance.suite import Failure

_MOVES_SHOWN = 40
_TEMPLATES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "$kind/__init__.py": "init.py",
    "$kind/rules.py": "rules.py",
    "tests/test_rules.py": "test_rules.py",
}
"""Each file of a new package, with its template in `game_template/`."""


@click.group()
def game() -> None:
    """Start a game of your own, or check one."""


@game.command()
@click.argument("name")
def new(name: str) -> None:
    """Write a package with a small working game in the folder NAME, to turn into yours."""
    folder = Path(name)
    kind = folder.name.lower().replace("-", "_").replace(" ", "_")
    if kind_fault(kind) or kind in KINDS.built_in or keyword.iskeyword(kind):
        raise click.BadParameter(
            f"{kind!r} cannot be a new kind; use letters, digits and underscores, such as connect_four",
            param_hint="NAME",
        )
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise click.ClickException(f"{folder} exists already; choose another name, or remove it")
    if (taken := find_spec(kind)) and taken.origin:
        raise click.BadParameter(f"Python has a module {kind} already; try {kind}_game", param_hint="NAME")
    names = {"kind": kind, "Class": f"{pascal_case(kind)}Rules", "package": kind.replace("_", "-").strip("-")}
    try:
        for path, template in _TEMPLATES.items():
            text = (files("cli") / "game_template" / f"{template}.template").read_text("utf-8")
            target = folder / Template(path).substitute(names)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(Template(text).substitute(names), "utf-8")
    except OSError as error:
        raise click.ClickException(f"cannot write {error.filename}: {error.strerror}") from None
    click.echo(f"The rules are in {folder / kind / 'rules.py'}. Next:\n")
    click.echo(
        f"  pip install --editable {folder.absolute()}\n  treering game check {kind}\n  treering serve"
    )


@game.command()
@click.argument("names", metavar="GAME...", nargs=-1)
@click.option(
    "--games",
    type=click.IntRange(1, 10_000),
    default=5,
    show_default=True,
    help="How many games to examine closely, for each number of seats and each option.",
)
@rules_option
def check(names: tuple[str, ...], games: int) -> None:
    """Run the conformance checks, and exit with 1 if one fails.

    GAME is FILE:CLASS, such as nim.py:Nim, or the kind of a game that is installed. By default, every plugin.
    """
    from schemas.conformance import CHECKS
    from treering.conformance.suite import check_game

    failed = False
    for rules in _games(names):
        click.echo(f"{rules.title} ({rules.kind})")
        for rule, failure in check_game(rules, games, CHECKS):
            click.echo(f"  {'FAIL' if failure else 'ok':<4}  {rule}")
            if failure:
                click.echo(f"\n{_report(failure)}\n")
                failed = True
    click.echo("A check failed. Mend it and check again." if failed else "All checks passed.")
    sys.exit(failed)


def _games(names: tuple[str, ...]) -> list[type[AnyRules]]:
    found = []
    for name in names:
        if name in KINDS:
            found.append(KINDS[name])
        elif name.isidentifier() and plugins.absolute(name) == name and not find_spec(name):
            raise click.ClickException(f"{name} is not one of {', '.join(KINDS)}; name a file, as nim.py:Nim")
        else:
            found += add_rules([name])
    if not (found := found or KINDS.plugins()):
        raise click.UsageError("No plugin is installed. Name a game: treering game check nim.py:Nim")
    return found


def _report(failure: "Failure") -> str:
    lines = [failure.seen]
    if case := failure.case:
        options = f", options {case.options}" if case.options else ""
        count = len(failure.moves)
        setup = f"{case.seats} seats, seat {case.first_seat} first{options}, seed {failure.seed}"
        lines += [
            "",
            f"The shortest game found that shows it has {count:,} move{'s' * (count != 1)} ({setup})",
        ]
        for number, (seat, move) in enumerate(failure.moves, 1):
            if number <= _MOVES_SHOWN // 2 or number > count - _MOVES_SHOWN // 2:
                lines.append(f"  {number:>3}. seat {seat}: {move!r}")
            elif number == _MOVES_SHOWN // 2 + 1:
                lines.append("       ...")
    return "\n".join(lines)
