"""Finding games, and the bulk export."""

import json

import pytest

from benchmarks.import_export import long_log
from tests.harness.api import HUMAN, OPEN, Game, ai, ok, refused
from tests.harness.hooks import Registered
from treering.table.export import MEDIA_TYPE


def imported(site, content, **query):
    headers = {"Content-Type": MEDIA_TYPE}
    return Game(
        site.api, ok(site.api.post("/v1/games/import", content=content, headers=headers, **query), 201)
    )


def exported(api, token=None, **query):
    answer = api.get("/v1/games/export", token, **query)
    assert answer.status_code == 200, answer.text
    return [json.loads(line) for line in answer.content.splitlines()]


def test_filters_combine_and_only_an_admin_sees_games_that_are_not_public(site):
    first = site.ended(visibility="public", tags=["oak", "elm"])
    second = site.api.create("solstice", [HUMAN, OPEN], visibility="public", tags=["oak"])
    hidden = site.api.create(visibility="private", tags=["oak"])
    site.archive(first)
    born = second.read()["created_at"]

    assert site.listed(tag="oak") == [second.id, first.id]
    assert site.listed(tag=["oak", "elm"]) == site.listed(tag="oak", status="finished") == [first.id]
    assert site.listed(tag="oak", kind="solstice") == site.listed(since=born) == [second.id]
    assert site.listed(until=born, rated="false") == [first.id]
    assert site.listed(rated="true") == site.listed(tag="Oak") == []
    assert site.listed(site.admin, scope="all", status="running") == [hidden.id]
    refused(site.api.get("/v1/games", scope="all"), 401, "unauthorized")
    refused(site.api.get("/v1/games/export", scope="all"), 401, "unauthorized")

    (entry,) = ok(site.api.get("/v1/games", tag="elm"))["games"]
    assert (entry["tags"], entry["result"]) == (["oak", "elm"], first.read()["result"])
    assert (entry["visibility"], entry["ended_at"]) == ("public", first.events()[-1]["time"])


def test_a_deleted_game_leaves_every_list_before_the_archiver_has_run(site):
    kept, recent, archived = (site.ended(visibility="public", tags=["oak"]) for _ in range(3))
    site.archive(archived)
    assert len(site.listed()) == len(site.listed(tag="oak")) == 3
    for game in (recent, archived):
        ok(game.delete(), 204)
    assert site.listed() == site.listed(tag="oak") == [kept.id]


@pytest.mark.parametrize("tag", ["50%_'", '"; DROP TABLE treering_games; --', "森 🌲", "bot:x"])
def test_a_tag_is_only_text(site, tag):
    game = site.api.create(visibility="public", tags=[tag])
    site.api.create(visibility="public", tags=["50abc'"])
    site.index()
    assert site.listed(tag=tag) == [game.id]
    assert site.listed(bot="x") == site.listed(bot="\0") == []


def test_a_bots_token_opens_its_own_games_but_not_copies_of_them(site):
    bot, other = Registered(site.api), Registered(site.api)
    game = site.api.create(seats=[bot.seat(), ai()], visibility="private")
    ok(game.post("/resign", bot.token))
    imported(site, game.get("/export", "host").content, visibility="public")
    ok(game.post("/fork", "host", {"visibility": "public"}), 201)
    site.index()
    assert site.listed(token=bot.token, bot=bot.id) == site.listed(site.admin, bot=bot.id) == [game.id]
    assert site.listed(bot=bot.id) == site.listed(token=other.token, bot=bot.id) == []
    assert [line["game"]["id"] for line in exported(site.api, bot.token, bot=bot.id)] == [game.id]
    assert exported(site.api, other.token, bot=bot.id) == []


@pytest.mark.parametrize("query", [{}, {"tag": "oak"}])
def test_pages_run_through_both_stores_with_no_gap_or_repeat(site, query):
    games = [site.ended(visibility="public", tags=["oak"]) for _ in range(7)]
    site.archive(*games[::2])
    page, seen = {"more": True, "next": ""}, []
    while page["more"]:
        page = ok(site.api.get("/v1/games", limit=2, cursor=page["next"], **query))
        seen += [entry["id"] for entry in page["games"]]
    assert seen == [game.id for game in reversed(games)]


def test_the_bulk_export_holds_whole_ended_games_and_resumes_after_any_line(site):
    late = site.api.create("solstice", [HUMAN, HUMAN], visibility="public")
    archived = site.ended(kind="solstice", visibility="public")
    site.archive(archived)
    live, _unlisted = site.ended(visibility="public"), site.ended()
    site.index()

    lines = exported(site.api)
    assert [line["game"] for line in lines] == ok(site.api.get("/v1/games", status="finished"))["games"][::-1]
    assert [line["events"] for line in lines] == [game.events(reveal="true") for game in (archived, live)]
    assert exported(site.api, cursor=lines[0]["cursor"]) == lines[1:]
    assert exported(site.api, kind="solstice") == lines[:1]
    assert len(exported(site.admin, scope="all")) == 3

    ok(late.post("/abort", "host"))
    site.archive(live)
    site.run("rebuild")
    assert [line["game"]["id"] for line in exported(site.api, cursor=lines[-1]["cursor"])] == [late.id]


def test_the_bulk_export_is_compressed_only_if_asked(site):
    site.archive(site.ended(visibility="public"))
    plain, packed = (
        site.api.get("/v1/games/export", headers={"Accept-Encoding": one}) for one in ("identity", "gzip")
    )
    assert (plain.headers.get("Content-Encoding"), packed.headers["Content-Encoding"]) == (None, "gzip")
    assert plain.content == packed.content != b""


@pytest.mark.parametrize("events", [20, 2500])
def test_a_line_of_the_bulk_export_can_be_imported(site, events):
    game = imported(site, long_log(events), visibility="public")
    ok(game.post("/abort", "host"))
    site.archive(game)
    line = site.api.get("/v1/games/export").content
    for content in (line, json.dumps(json.loads(line), indent=1, sort_keys=True).encode()):
        copy = imported(site, content)
        assert (copy.events(), copy.read()["origin"]["game"]) == (game.events(), game.id)
    twice = site.api.post("/v1/games/import", content=line * 2, headers={"Content-Type": MEDIA_TYPE})
    assert "a second game" in refused(twice, 422, "invalid_log")["detail"]


def test_a_wrong_or_foreign_cursor_is_refused(site):
    site.archive(site.ended(visibility="public"))
    of_list, of_export = ok(site.api.get("/v1/games"))["next"], exported(site.api)[0]["cursor"]
    for cursor in ("junk", of_list, "a" * 20 + "-1", of_export + "999"):
        refused(site.api.get("/v1/games/export", cursor=cursor), 422, "invalid_request")
    for cursor in ("junk", of_export, "9" * 8 + of_list[8:]):
        refused(site.api.get("/v1/games", tag="oak", cursor=cursor), 422, "invalid_request")


def test_rebuild_remakes_the_index_and_drops_rows_of_no_game(site):
    archived, running = site.ended(visibility="public", tags=["oak"]), site.api.create(tags=["oak"])
    site.archive(archived)
    before = ok(site.admin.get("/v1/games", scope="all", tag="oak"))
    site.sql("DELETE FROM treering_terms")
    site.sql("UPDATE treering_games SET entry = 'junk' WHERE id = :id", id=archived.id)
    site.sql("UPDATE treering_games SET id = :other WHERE id = :id", id=running.id, other="a" * 20)
    assert site.sql("SELECT id FROM treering_games WHERE id = :id", id=running.id) == []
    assert site.listed(site.admin, scope="all", tag="oak") == []
    site.run("rebuild")
    assert ok(site.admin.get("/v1/games", scope="all", tag="oak")) == before
    assert ok(site.admin.get("/v1/games", scope="all")) == before
