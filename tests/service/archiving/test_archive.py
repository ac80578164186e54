"""An archived game answers as it did, and is always whole in one store or the other."""

import secrets

import pytest

from benchmarks.import_export import long_log
from service.storage.redis import keys
from tests.harness.api import HUMAN, Game, at_once, ok, refused
from tests.harness.hooks import Hook
from treering.table.export import MEDIA_TYPE


def answers(game, *points):
    reads = [("", who, {}) for who in (None, 0, 1, "host", "trs_wrong")]
    reads += [("", 0, {"at": at, "text": "fr"}) for at in points]
    reads += [("", 1, {"at_time": event["time"]}) for event in game.events(0)[:: points[-1] // 5]]
    reads += [("/events", 0, {"after": at - 1}) for at in points]
    reads += [("", 0, {"at_time": "2001-01-01T00:00:00Z"}), ("", 0, {"view_as": 1}), ("/stream", 1, {})]
    reads += [("/export", 0, {}), ("/scores", 0, {})]
    got = [game.get(route, who, **query) for route, who, query in reads]
    return [(answer.status_code, answer.headers.get("ETag"), answer.content) for answer in got]


def test_every_read_is_answered_as_before_with_no_key_left_in_redis(site):
    game = site.api.create("solstice", [HUMAN, HUMAN], visibility="private", options={"target": 10_000})
    for _ in range(60):
        seat = game.read(0)["to_move"][0]
        ok(game.move(seat, game.read(seat)["you"]["legal_moves"][0]))
    ok(game.post("/resign", 0))
    before = answers(game, 1, 63, 64, 65, 70, 10**6, 80)
    site.archive(game)
    assert site.keys(f"*{game.id}*") == []
    assert answers(game, 1, 63, 64, 65, 70, 10**6, 80) == before


def test_a_log_of_several_pages_is_read_across_their_ends_and_can_come_back(site):
    headers = {"Content-Type": MEDIA_TYPE}
    game = Game(site.api, ok(site.api.post("/v1/games/import", content=long_log(1100), headers=headers), 201))
    ok(game.post("/abort", "host"))
    before = answers(game, 499, 500, 501, 520, 1001, 1100)
    site.archive(game)
    assert answers(game, 499, 500, 501, 520, 1001, 1100) == before
    assert site.service.logs.bring_back(game.id)
    assert answers(game, 499, 500, 501, 520, 1001, 1100) == before
    assert site.redis.ttl(keys.of_game(game.id).log) == -1


def test_a_retry_gets_its_first_answer_from_the_archive(site):
    key, request = secrets.token_hex(16), {"kind": "photosynthesis", "seats": [HUMAN, HUMAN]}
    game = Game(site.api, ok(site.api.post("/v1/games", request, key=key), 201))
    move = game.read(0)["you"]["legal_moves"][0]
    moved, resigned = ok(game.move(0, move, key="move")), ok(game.post("/resign", 1, key="resign"))
    site.archive(game)
    assert ok(site.api.post("/v1/games", request, key=key), 201) == game.created
    assert (ok(game.move(0, move, key="move")), ok(game.post("/resign", 1, key="resign"))) == (
        moved,
        resigned,
    )
    refused(game.move(0, move), 409, "game_not_running")
    assert not site.in_redis(game)


def test_a_fork_a_rematch_a_hint_and_a_subscription_work_on_an_archived_game(site):
    game = site.api.create()
    hint = game.post("/hints", 0).headers["Location"]
    ok(game.post("/resign", 0))
    site.archive(game)
    assert ok(game.post("/fork", json={"at": 3}), 201)["game"]["origin"]["game"] == game.id
    assert ok(site.api.get(hint, game.tokens[0]))["status"] == "ready"

    site.archive(game)
    rematches = at_once(
        *[lambda who=who: ok(game.post("/rematch", who))["game"]["id"] for who in (0, 1, "host")]
    )
    site.archive(game)
    assert rematches == [game.read()["rematch"]] * 3
    assert ok(site.api.get(f"/v1/games/{rematches[0]}", game.tokens[1]))["you"]["seat"] == 1

    with Hook() as hook:
        made = ok(game.post("/subscriptions", 0, {"url": hook.url}), 201)
        site.archive(game)
    assert hook.calls[0].data["events"] == game.events(0)
    assert [one["delivered"] for one in ok(game.get("/subscriptions", 0))["subscriptions"]] == [
        len(game.events())
    ]
    site.archive(game)
    ok(site.api.request("DELETE", f"{game.path}/subscriptions/{made['id']}", game.tokens[0]), 204)
    site.archive(game)
    assert ok(game.get("/subscriptions", 0))["subscriptions"] == []


def test_a_game_stays_until_its_time_and_until_its_jobs_are_done(site):
    running, ended = site.api.create(), site.ended(visibility="public")
    while site.service.archiver.take_due():
        pass
    assert site.in_redis(ended), "its entry in the lobby is still to be updated"
    site.index()
    assert site.in_redis(ended), "it has not been there long enough"
    site.service.archiver.archive([running.id, ended.id])
    assert (site.in_redis(running), site.in_redis(ended)) == (True, False)
    assert site.keys("*{lobby}*") == []
    assert site.listed() == [ended.id]


@pytest.fixture
def meanwhile(site, monkeypatch):
    """Runs something just before one step of archiving."""
    leave = site.service.dumps.leave

    def arrange(step, action):
        def interrupted(dumps, this_step, ticket):
            if this_step == step:
                monkeypatch.undo()
                action()
            return leave(dumps, this_step, ticket)

        monkeypatch.setattr(site.service.dumps, "leave", interrupted)

    return arrange


@pytest.mark.parametrize("step", ["prepare", "remove"])
def test_a_change_during_archiving_is_not_lost(site, meanwhile, step):
    game = site.ended()
    meanwhile(step, lambda: ok(game.post("/rematch", 0)))
    site.service.archiver.archive([game.id])
    assert site.in_redis(game)
    site.archive(game)
    assert game.read()["rematch"]


@pytest.mark.parametrize("step", ["prepare", "remove", "afterwards"])
def test_a_deleted_game_never_comes_back(site, meanwhile, step):
    game = site.ended(visibility="public", tags=["oak"])
    site.index()
    meanwhile(step, lambda: ok(game.delete(), 204))
    site.service.archiver.archive([game.id])
    if step == "afterwards":
        ok(game.delete(), 204)
    for _ in range(2):
        refused(game.get("", "host"), 404, "not_found")
        assert not site.service.logs.bring_back(game.id)
        site.index()
    for table in ("games", "terms", "archived_games", "archived_pages"):
        assert site.sql(f"SELECT * FROM treering_{table}") == []
    assert site.keys("*:deleted") == []


@pytest.mark.parametrize("other", ["deletes", "changes"])
def test_a_row_that_has_gone_stale_is_not_brought_back(site, other):
    game, dumps = site.ended(), site.service.dumps
    site.archive(game)
    ticket, stale = dumps.begin_return(game.id), site.service.logs.dump(game.id)
    if other == "deletes":
        ok(game.delete(), 204)
        site.index()
    else:
        ok(game.post("/rematch", 0))
        site.archive(game)
    assert not dumps.finish_return(stale, ticket)
    assert not site.in_redis(game)


def test_the_sweep_finds_games_that_were_stored_without_a_database(site):
    running, ended = site.api.create(tags=["old"]), site.ended(tags=["old"])
    for queue in site.keys("*:to_index"):
        site.redis.delete(queue)
    list(site.service.sweeper.sweep())
    while site.service.archiver.take_due():
        pass
    assert site.listed(site.admin, scope="all", tag="old") == [ended.id, running.id]
    assert (site.in_redis(running), site.in_redis(ended)) == (True, False)


def test_keep_days_deletes_old_games_from_both_stores(site):
    archived, live, running = site.ended(), site.ended(), site.api.create()
    site.archive(archived)
    assert not site.service_with(keep_days=1).sweeper.delete_old()
    assert site.service_with(keep_days=1e-8).sweeper.delete_old()
    site.index()
    assert [game.get().status_code for game in (archived, live, running)] == [404, 404, 200]
    assert site.listed(site.admin, scope="all") == [running.id]


@pytest.mark.parametrize(("table", "column"), [("archived_pages", "events"), ("archived_games", "record")])
def test_a_damaged_row_is_named_and_harms_no_other_game(site, tmp_path, table, column):
    broken = site.ended(visibility="public")
    site.archive(broken)
    site.sql(f"UPDATE treering_{table} SET {column} = :junk", junk=b"junk")
    healthy = site.ended(visibility="public")
    site.archive(healthy)

    assert broken.id in refused(broken.get("", 0), 422, "invalid_log")["detail"]
    assert healthy.read()["status"] == "finished"
    assert healthy.id in site.api.get("/v1/games/export").text
    assert f"game {broken.id} is damaged" in site.run("backup", tmp_path / "backup")
    assert f"game {broken.id} is kept" in site.run("rebuild")
    ok(site.admin.request("DELETE", broken.path), 204)
    refused(broken.get(), 404, "not_found")


def test_the_metrics_show_how_far_behind_the_index_and_the_archive_are(site):
    def backlogs():
        lines = site.service.metrics.as_text([]).decode().splitlines()
        values = dict(
            line.split(" ") for line in lines if line.startswith(("treering_index", "treering_archive"))
        )
        return [float(values[f"treering_{name}_backlog"]) for name in ("index", "archive")]

    game = site.ended()
    assert backlogs() == [2, 0]
    site.index()
    assert backlogs() == [0, 1]
    site.archive(game)
    assert backlogs() == [0, 0]


def test_a_rematch_that_was_archived_before_it_was_linked_is_not_made_again(site):
    game = site.ended()
    path = f"/v1/games/{ok(game.post('/rematch', 0))['game']['id']}"
    aborted = ok(site.api.post(f"{path}/abort", token=game.tokens["host"]))["game"]
    site.service.logs.unlink_rematch(game.id)
    site.index()
    site.service.archiver.archive([aborted["id"]])
    ok(game.post("/rematch", 0))
    assert ok(site.api.get(path)) == aborted
