import re

import httpx
import pytest

from tests.arena.batches import results
from tests.bots.authors import EXAMPLES, needs_node, node_bot, short, write, write_spy
from treering.client.signing import new_secret, signed_headers
from treering.games import KINDS

SECRET = new_secret()


@pytest.fixture(scope="module")
def node_url():
    with node_bot(SECRET) as url:
        yield url


@pytest.mark.parametrize("kind", list(KINDS))
def test_the_python_bot_plays_any_game(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_spy(tmp_path)
    seat = results(kind, ["spy:choose", "easy"], *short(kind), "--move-seconds=60", games=1)["seats"][0]
    assert (seat["faults"], seat["decisions"] > 0) == ({}, True)


def test_the_bots_of_the_tutorial_play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tutorial = (EXAMPLES.parent / "docs/bot-tutorial.md").read_text()
    first, better = re.findall(r"```python\n(.*?)```", tutorial, re.DOTALL)
    write(tmp_path, first=first, better=better)
    assert results("photosynthesis", ["first:choose", "better:choose"])["reasons"] == {"last_round": 2}


@needs_node
@pytest.mark.parametrize("kind", list(KINDS))
def test_the_node_bot_plays_any_game(kind, node_url):
    seat = results(kind, [node_url, "easy"], *short(kind), "--secret", SECRET, games=1)["seats"][0]
    assert (seat["faults"], seat["decisions"] > 0) == ({}, True)


@needs_node
def test_the_node_bot_refuses_a_call_that_is_unsigned_stale_changed_or_anothers(node_url):
    body = b'{"type": "ping"}'
    calls = [
        signed_headers(SECRET, "a", body),
        {},
        signed_headers(SECRET, "a", body, now=1e9),
        signed_headers(SECRET, "a", b"{}"),
        signed_headers(new_secret(), "a", body),
    ]
    with httpx.Client(trust_env=False) as http:
        statuses = [http.post(node_url, content=body, headers=headers).status_code for headers in calls]
    assert statuses == [204, 401, 401, 401, 401]
