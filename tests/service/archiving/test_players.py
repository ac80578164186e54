"""Players in the archive, in a backup and in a rebuild."""

from service.storage.redis import keys
from tests.harness.api import HUMAN, ok, refused
from tests.harness.players import Person

RATED = {"rated": True, "move_seconds": 600}


def test_an_archived_game_answers_a_players_token(site):
    north, south = Person(site.api), Person(site.api)
    game = north.create(HUMAN, kind="solstice", visibility="private")
    ok(game.post("/resign", 0))
    before = game.read(0), game.read(0, at=game.read(0)["version"] - 2), game.events(0)
    site.archive(game)
    assert (game.read(0), game.read(0, at=before[1]["version"]), game.events(0)) == before
    refused(game.get("", south.token), 404, "not_found")
    assert site.listed(token=north.token, player=north.id) == [game.id]
    assert ok(game.post("/rematch", north.token))["game"]["you"]["seat"] == 0


def test_a_backup_holds_players_with_their_tokens_turns_and_ratings(site, tmp_path):
    north, south = Person(site.admin, external_id="north"), Person(site.api, "South")
    rated = north.create(south.challenge, **RATED)
    south.join(rated)
    rated.play(2)
    ok(rated.post("/resign", south.token))
    north.create(HUMAN)
    south.create(north.challenge)
    site.archive(rated)

    def seen():
        board = site.api.get("/v1/kinds/photosynthesis/leaderboard", include="players")
        return (
            north.turns(),
            ok(site.admin.get("/v1/players")),
            ok(board),
            site.listed(site.admin, player=south.id),
        )

    site.index()
    before = seen()
    assert [len(part) for part in (before[0]["turns"], before[0]["challenges"], before[2]["ratings"])] == [
        1,
        1,
        2,
    ]
    assert "2 players" in site.run("backup", tmp_path / "all")
    assert north.token not in (tmp_path / "all").read_text()
    assert "2 players" in site.run("restore", tmp_path / "all", status=1)
    site.empty()
    site.run("restore", tmp_path / "all")
    assert seen() == before
    assert ok(site.admin.post("/v1/players", {"name": "North", "external_id": "north"}))["id"] == north.id

    own = keys.of_player(north.id)
    for key in (
        own.seated,
        own.challenged,
        keys.PLAYERS,
        keys.EXTERNAL_IDS,
        keys.ratings("photosynthesis", True),
    ):
        assert site.redis.delete(key)
    site.run("rebuild")
    assert seen() == before
    assert ok(site.admin.get("/v1/players", external_id="north"))["players"][0]["id"] == north.id


def test_a_player_who_was_deleted_during_a_backup_resigns_after_the_restore(site, tmp_path):
    north = Person(site.api)
    game = north.create(HUMAN)
    north.delete()
    site.run("backup", tmp_path / "all")
    site.empty()
    site.run("restore", tmp_path / "all")
    assert game.read()["status"] == "running"
    site.do_jobs()
    assert game.read()["result"]["winners"] == [1]
