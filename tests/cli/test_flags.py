import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import fields

from cli.flags import environment_from, flag
from cli.main import main
from cli.serve import serve
from cli.web import web
from cli.worker import worker
from service.settings import Settings, variable

ROLES = [serve, web, worker]
SETTINGS = {field.name for field in fields(Settings)}


def settings_from(*arguments):
    flags = serve.make_context("serve", list(arguments)).params
    return Settings.from_environment(environment_from({name: flags[name] for name in SETTINGS}))


@pytest.mark.parametrize("command", ROLES)
def test_every_setting_is_a_flag_and_every_flag_is_a_variable(command):
    options = {option.name: option for option in command.params}
    assert options.keys() >= SETTINGS
    assert all(options[name].envvar == variable(name) for name in options.keys() - SETTINGS)


def test_the_manual_has_a_row_for_every_setting_and_for_nothing_else():
    manual = (Path(__file__).parents[2] / "docs/running.md").read_text()
    rows = set(re.findall(r"^\| `(--[\w-]+)` \| `(TREERING_\w+)` \|", manual, re.MULTILINE))
    names = {option.name for command in ROLES for option in command.params}
    assert rows == {(flag(name), variable(name)) for name in names}


def test_a_flag_overrules_its_variable_and_leaves_the_others(monkeypatch):
    for name, value in {"think_ms": "5", "local": "yes", "max_events": "77", "api_keys": "old"}.items():
        monkeypatch.setenv(variable(name), value)
    settings = settings_from("--think-ms", "9", "--no-local", "--api-keys", "a,b", "--api-keys", "c")
    assert (settings.think_ms, settings.local, settings.max_events) == (9, False, 77)
    assert settings.api_keys == ("a", "b", "c")


@pytest.mark.parametrize(
    ("arguments", "environment", "complaint"),
    [
        ("serve --think-ms 0", {}, "--think-ms: Expected `int` >= 1"),
        ("web --open everything", {}, "--open: Invalid enum value 'everything'"),
        ("worker", {"TREERING_THINK_MS": "soon"}, "TREERING_THINK_MS: Expected `int`"),
        ("serve", {"TREERING_PORT": "65536"}, "'TREERING_PORT'): 65536 is not in the range"),
        ("worker --only think,dream", {}, "'dream' is not one of dispatcher, think, chores, calls"),
        ("worker --thinkers 0", {}, "0 is not in the range"),
    ],
)
def test_a_bad_value_is_refused_by_name_before_anything_starts(arguments, environment, complaint):
    result = CliRunner().invoke(main, arguments, env=environment)
    assert result.exit_code == 2
    assert complaint in result.output
