import pytest

from cli.launcher.banner import access, first_command
from service.settings import Settings


@pytest.mark.parametrize(
    ("settings", "told_to_set_a_key", "sends_a_key"),
    [
        (Settings(local=True), False, False),
        (Settings(open=("games",)), False, False),
        (Settings(api_keys=("acorn",)), False, True),
        (Settings(open=("metrics",)), True, None),
        (Settings(), True, None),
    ],
)
def test_it_offers_a_command_that_will_work_or_says_what_is_missing(settings, told_to_set_a_key, sends_a_key):
    assert ("No API key is set" in "".join(access(settings))) == told_to_set_a_key
    command = "".join(first_command("http://127.0.0.1:8000", settings))
    assert ("X-API-Key" in command if command else None) == sends_a_key
    assert "acorn" not in command
