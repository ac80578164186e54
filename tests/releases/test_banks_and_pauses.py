"""A release's client and its `treering bot` finish a game with a time bank and pauses, knowing of neither."""

import json
from concurrent.futures import ThreadPoolExecutor

from tests.harness.api import HUMAN, ok
from tests.releases.pull_bot import pull_bot

PLAYER = """
import sys
from treering import Client, Game

def choose(turn):
    return Game.sample(turn).legal_moves(turn["game"]["you"]["seat"])[-1]

with Client(sys.argv[1]) as client:
    print(client.game(*sys.argv[2:]).autoplay(choose)["status"])
"""


def test_a_releases_client_and_bot_finish_a_game_with_a_bank_and_pauses(released_code, api, tmp_path):
    identity = tmp_path / "identity.json"
    with pull_bot(api.url, identity, released_code), ThreadPoolExecutor(1) as pool:
        known = json.loads(identity.read_text())
        bot = {"type": "bot", "bot": known["id"], "invite": known["invite"]}
        game = api.create(seats=[HUMAN, bot], time_bank={"seconds": 600, "increment": 2})
        played = pool.submit(released_code.python, "-c", PLAYER, api.url, game.id, game.tokens[0])
        try:
            waited_for = set()
            while len(waited_for) < 2:  # Until each of the two has been paused in its own turn.
                later = game.read()["version"] + 1
                game.wait_for(lambda document, later=later: document["version"] > later)
                paused = ok(game.post("/pause", "host"))["game"]
                assert game.read(after=paused["version"], wait=0.2) == paused
                waited_for.update(paused["to_move"])
                ok(game.post("/resume", "host"))
            last = game.wait_for(lambda document: document["result"])
        finally:
            game.post("/abort", "host")
        assert played.result().strip() == "finished"
    assert last["result"]["reason"] == "last_round"
    assert {event["by"] for event in game.events() if "by" in event} == {"player"}
    assert all(seat["time_left"] != 600 for seat in last["seats"])
