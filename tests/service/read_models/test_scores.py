import pytest

from service.root import Service
from service.settings import Settings
from tests.harness.api import Game, ok, refused
from tests.table.sitting import long_log


def test_the_scores_are_listed_wherever_a_command_changed_them(api):
    game = api.create("solstice", seed=1, options={"target": 60})
    final = game.play(choose=lambda moves: next((m for m in moves if m["type"] == "play"), moves[0]))
    events = game.events()
    points = [events[0]["commit"], *(event["commit"] for event in events if event["data"].get("points"))]

    history = ok(game.get("/scores"))

    assert history["version"] == final["version"]
    assert history["changes"] == [
        {"seq": at, "scores": [player["score"] for player in game.read(at=at)["state"]["players"]]}
        for at in points
    ]
    assert history["changes"][-1]["scores"] == final["result"]["scores"]


def test_an_undo_takes_the_scores_back(api):
    game = api.create()
    game.play(8, choose=lambda moves: moves[-1])
    before = ok(game.get("/scores"))["changes"][-1]["scores"]
    (seat,) = game.read()["to_move"]
    ok(game.move(seat, {"type": "buy", "piece": "medium"}))
    ok(game.post("/undo", seat))

    *_, spent, restored = ok(game.get("/scores"))["changes"]

    assert spent["scores"][seat] == before[seat] - 1
    assert restored["scores"] == before


def test_a_private_games_scores_need_one_of_its_tokens(api):
    game = api.create(visibility="private")
    refused(game.get("/scores"), 404, "not_found")
    assert ok(game.get("/scores", 0))["changes"] == [{"seq": game.read(0)["version"], "scores": [0, 0]}]


@pytest.fixture
def process(server):
    """Make what one web process has, and give the list of the events that it reads for scores."""

    def make():
        service, read = Service(Settings(redis_url=server.redis_url)), []
        entries = service.games.entries
        service.games.entries = lambda *asked: (read.append(entry.seq) or entry for entry in entries(*asked))
        return lambda game: service.scores.changes(service.games.load(game.id)), read

    return make


def test_each_event_of_a_running_game_is_folded_once(api, process):
    game, (scores, read) = api.create(), process()
    for moves in (3, 9, 0, 20):
        version = game.play(moves)["version"]
        assert scores(game) == process()[0](game)
    assert read == list(range(1, version + 1))


def test_a_long_games_scores_are_worked_out_once_for_all_processes(api, process):
    log = {"content": long_log(1100), "headers": {"Content-Type": "application/x-ndjson"}}
    game = Game(api, ok(api.post("/v1/games/import", **log), 201))
    (first, _), (second, read) = process(), process()
    assert first(game) == second(game)
    assert read == []


def test_a_log_that_was_replaced_has_its_own_scores_and_etag(api, server, process):
    game, (scores, _) = api.create(), process()
    (seat,) = game.play(8, choose=lambda moves: moves[-1])["to_move"]
    dumps = Service(Settings(redis_url=server.redis_url)).dumps
    earlier = dumps.read(game.id)
    ok(game.move(seat, {"type": "buy", "piece": "medium"}))
    lost, lost_scores = game.get(), scores(game)
    dumps.write([earlier])
    ok(game.move(seat, {"type": "buy", "piece": "seed"}))

    assert ok(game.get(headers={"If-None-Match": lost.headers["etag"]}))["version"] == ok(lost)["version"]
    assert lost_scores != scores(game) == process()[0](game)
