"""An analysis goes wherever its game goes."""

from tests.harness.api import ok, refused


def finished(site, game):
    while (analysis := ok(game.get("/analysis", text="en")))["status"] == "pending":
        site.do_jobs()
    assert len(analysis["moves"]) == 2
    return analysis


def test_an_archived_game_is_analysed_and_keeps_its_analysis_in_the_archive(site):
    game = site.ended()
    site.archive(game)
    ok(game.post("/analysis", 0), 202)
    site.service.archiver.archive([game.id])
    assert site.in_redis(game)
    analysis = finished(site, game)

    site.archive(game)
    assert ok(game.get("/analysis", text="en")) == ok(game.post("/analysis", 0, text="en"), 202) == analysis
    assert not site.in_redis(game)
    ok(game.delete(), 204)
    refused(game.get("/analysis"), 404, "not_found")


def test_a_backup_holds_one_that_is_ready_and_one_in_progress_goes_on(site, tmp_path):
    ready, pending = site.ended(), site.ended()
    ok(ready.post("/analysis", 0), 202)
    analysis = finished(site, ready)
    site.archive(ready)
    ok(pending.post("/analysis", 0), 202)

    site.run("backup", tmp_path / "backup")
    site.empty()
    site.run("restore", tmp_path / "backup")
    assert ok(ready.get("/analysis", text="en")) == analysis
    site.do_jobs()
    assert ok(pending.get("/analysis"))["progress"] > 0
    finished(site, pending)
