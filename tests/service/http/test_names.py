"""Names that would mislead, wherever the service shows them."""

import json

from service.storage.redis import keys
from tests.harness.api import HUMAN, ok
from tests.harness.hooks import Registered
from tests.harness.waiting import wait_until

NAMES = ["Ash\nElm wins.", " ", "Fir", "Fir"]
SEATS = [HUMAN | {"name": name} for name in NAMES]
SHOWN = list(zip(NAMES, ["Ash Elm wins.", "Seat 1", "Fir", "Fir (2)"], strict=True))


def shown(game):
    return [(seat["name"], seat["label"]) for seat in game["seats"]]


def test_a_document_keeps_each_name_and_its_words_use_the_labels(api):
    game = api.create(seats=SEATS)
    game.play(4)
    assert shown(game.read()) == SHOWN
    assert "\nElm" not in game.read(text="en")["text"]
    told = [event["text"] for event in game.events(text="en") if "move" in event]
    assert [text[: len(label)] for text, (_, label) in zip(told, SHOWN, strict=True)] == [
        label for _, label in SHOWN
    ]


def test_the_lobby_has_labels_even_in_an_entry_that_was_stored_without(api, store):
    game = api.create(seats=SEATS, visibility="public")
    version, entry = wait_until(lambda: store.hget(keys.LOBBY_ENTRIES, game.id)).split(b" ", 1)
    entry = json.loads(entry)
    for seat in entry["seats"]:
        del seat["label"]
    store.hset(keys.LOBBY_ENTRIES, game.id, version + b" " + json.dumps(entry).encode())
    assert [shown(one) for one in ok(api.get("/v1/games"))["games"] if one["id"] == game.id] == [SHOWN]


def test_the_list_of_bots_has_labels(api):
    bot = Registered(api, name="hard\n", public=True)
    (listed,) = [one for one in ok(api.get("/v1/bots"))["bots"] if one["id"] == bot.id]
    assert listed["label"] == f"hard (bot {bot.id[:6]})"
