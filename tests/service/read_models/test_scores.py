from tests.harness.api import ok, refused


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
