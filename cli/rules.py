"""`--rules`, the flag of every command that needs a game's rules."""

import os
from typing import Any

import click
from click.shell_completion import CompletionItem

from treering.games import KINDS, plugins
from treering.games.protocol import AnyRules


def add_rules(names: list[str]) -> list[type[AnyRules]]:
    """Register these games, here and in every process that this one starts, and return them."""
    try:
        KINDS.load_plugins()
        games = [rules for name in names for rules in plugins.load(name)]
        for rules in games:
            KINDS.register(rules)
    except plugins.PluginError as error:
        raise click.ClickException(str(error)) from None
    _set_variable([*_in_variable(), *names])
    return games


def _in_variable() -> list[str]:
    return plugins.names_in(os.environ.get(plugins.VARIABLE, ""))


def _set_variable(names: list[str]) -> None:
    if names:
        os.environ[plugins.VARIABLE] = ",".join(map(plugins.absolute, names))


def _read(context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> None:
    if not context.resilient_parsing:
        _set_variable(plugins.names_in(",".join(given)))
        add_rules([])


class _Names(click.types.StringParamType):
    envvar_list_splitter = ","  # A path may hold a space.


rules_option = click.option(
    "--rules",
    multiple=True,
    metavar="FILE:CLASS",
    type=_Names(),
    envvar=plugins.VARIABLE,
    show_envvar=True,
    callback=_read,
    is_eager=True,  # So that the other arguments can name these games.
    expose_value=False,
    help="A game of your own, such as nim.py:Nim",
)


class KindType(click.ParamType):  # type: ignore[type-arg]
    """One of the games here. Unlike a `click.Choice`, it lists them only once `--rules` has been read."""

    name = "kind"

    def __init__(self, *, remote: bool = False) -> None:
        self._remote = remote
        """A server may host games that are not here, so any name passes."""

    @property
    def choices(self) -> list[str]:
        return list(KINDS)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if not self._remote and value not in KINDS:
            self.fail(
                f"{value!r} is not one of {', '.join(KINDS)}. Add your own game with --rules.", param, ctx
            )
        return str(value)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return [CompletionItem(kind) for kind in self.choices if kind.startswith(incomplete)]
