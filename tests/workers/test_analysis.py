import json

import pytest
from click.testing import CliRunner

from cli.main import main
from service.storage.analysis_records import analysis_job
from service.storage.records import JobType
from service.storage.redis import analyses, keys
from service.storage.redis.broker import BACKGROUND, IDLE, THINK, URGENT
from tests.harness.api import HUMAN, ai, ok, refused
from treering import Client, Unreachable
from treering.games import KINDS
from workers import analysis
from workers.dispatcher import Dispatcher
from workers.handlers import handlers_of
from workers.lanes import Lanes
from workers.thinking import fair_budget


def offline(game, think_ms, *flags):
    arguments = ["analyse", "-", "--json", "--think-ms", str(think_ms), *flags]
    return json.loads(CliRunner().invoke(main, arguments, game.get("/export").content).stdout)


def asked_for(api, moves, kind="photosynthesis"):
    game = api.create(kind, seed=1)
    game.play(moves)
    ok(game.post("/abort", "host"))
    ok(game.post("/analysis", 0), 202)
    return game


def one_slice(service, game):
    return handlers_of(service)[JobType.ANALYSE](analysis_job(game.id))


@pytest.mark.parametrize("kind", KINDS)
def test_a_server_gives_the_client_what_the_command_gives_offline(api, client, kind):
    game = asked_for(api, 10, kind)
    ready = client.game(game.id, game.tokens[1]).analyse(text="fr")
    assert len(ready["moves"]) == 10
    assert ready == offline(game, 2, "--language", "fr")
    assert ready == client.game(game.id).analysis(text="fr")


def test_a_client_that_retries_nothing_still_waits_for_an_analysis(api):
    game = api.create()
    game.play(10)
    ok(game.post("/abort", "host"))
    with Client(api.url, patience=0) as client:
        assert client.game(game.id).analyse()["status"] == "ready"


def test_a_client_gives_up_on_an_analysis_that_stands_still(idle, monkeypatch):
    api, _ = idle
    monkeypatch.setattr("treering.client.remote_game._LEAST_ANALYSIS_PATIENCE", 0.2)
    with Client(api.url, patience=0) as client, pytest.raises(Unreachable, match="stands still"):
        client.game(asked_for(api, 2).id).analyse()


def test_it_goes_on_from_its_last_slice_and_a_stale_worker_changes_nothing(idle, monkeypatch):
    api, service = idle
    monkeypatch.setattr(analysis, "SLICE_SECONDS", 0)
    monkeypatch.setattr(analyses, "PAGE_MOVES", 3)
    game, store = asked_for(api, 14), service.analysis_store
    stale, _ = store.in_progress(game.id)
    progress = []
    while one_slice(service, game):
        progress.append(ok(game.get("/analysis"))["progress"])
        store.advance(game.id, stale, stale, [], [])
    assert len(progress) > 4
    assert progress == sorted(set(progress))
    assert one_slice(service, game) is None
    assert ok(game.get("/analysis")) == offline(game, 2)


def test_one_that_fails_says_so_and_can_be_asked_for_again(idle, monkeypatch):
    api, service = idle
    game = asked_for(api, 2)
    with monkeypatch.context() as broken:
        broken.setattr("treering.analysis.moves._verdict", lambda *_: 1 / 0)
        assert one_slice(service, game) is None
    assert ok(game.get("/analysis", wait=60))["status"] == "failed"
    assert ok(game.post("/analysis", 0), 202)["status"] == "pending"
    while one_slice(service, game):
        pass
    assert ok(game.get("/analysis")) == offline(game, 2)


@pytest.mark.parametrize("field", ["analysis", "analysis:0"])
def test_a_damaged_one_is_worked_out_again(api, client, store, field):
    game = asked_for(api, 2)
    ready = client.game(game.id).analyse()
    store.hset(keys.of_game(game.id).head, field, b"{\xff")
    refused(game.get("/analysis"), 404, "not_found")
    assert client.game(game.id).analyse() == ready


def test_it_waits_behind_every_game_and_takes_no_time_from_their_searches(idle):
    api, service = idle
    unattended = service.games.load(api.create(seats=[ai("hard"), ai("hard")]).id)
    dispatcher = service.inject(Dispatcher)(service.inject(Lanes)())

    def depths():
        return [service.broker.depth(THINK, [priority]) for priority in (URGENT, BACKGROUND, IDLE)]

    def dispatch():
        dispatcher._due = service.outbox.next_due()
        dispatcher._send_next()
        while dispatcher._background:
            dispatcher._send_next()

    api.create(seats=[ai("hard"), HUMAN])
    dispatch()
    before, budget = depths(), fair_budget(unattended, service.settings, service.broker)
    asked_for(api, 1)
    dispatch()
    assert [now - then for now, then in zip(depths(), before, strict=True)] == [0, 0, 1]
    assert fair_budget(unattended, service.settings, service.broker) == budget
