import pytest

from service.storage.redis import keys
from tests.harness.api import HUMAN, ok, refused


def test_tags_show_in_the_document_and_pass_to_a_rematch_but_not_to_a_fork(client):
    tags = ["channel:42", "50%_'", "é" * 128]
    created = client.create_game("photosynthesis", [HUMAN, HUMAN], tags=[*tags, "channel:42"])
    game = client.game(created["game"]["id"], created["host_token"])
    assert created["game"]["tags"] == client.game(game.id).get(at=1)["tags"] == tags
    assert game.fork(3)["game"]["tags"] == []
    assert game.fork(3, tags=["what-if"])["game"]["tags"] == ["what-if"]
    game.abort()
    assert game.rematch()["tags"] == tags
    assert b"channel:42" not in game.export()


def test_a_game_without_tags_stores_none(api, store):
    game = api.create(tags=[])
    assert ok(game.get())["tags"] == []
    assert b"tags" not in store.hget(keys.of_game(game.id).head, "heading")


@pytest.mark.parametrize("tags", ["one", [""], ["x" * 129], [1], ["a\0b"], list("abcdefghijklmnopq"), None])
def test_bad_tags_are_refused_by_name(api, tags):
    answer = api.post("/v1/games", {"kind": "photosynthesis", "seats": [HUMAN, HUMAN], "tags": tags})
    assert refused(answer, 422, "invalid_request")["errors"][0]["pointer"].startswith("/tags")
