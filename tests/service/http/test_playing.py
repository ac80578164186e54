"""Creating a game and making moves."""

import secrets

import pytest

from tests.harness.api import HUMAN, OPEN, ai, at_once, ok, refused

PLACE = {"type": "place", "cell": [3, 0]}


def test_a_new_game_comes_with_its_tokens_and_a_spectators_view(api):
    request = {"kind": "photosynthesis", "seats": [HUMAN, ai("easy"), OPEN], "options": {"revolutions": 4}}
    answer = api.post("/v1/games", request)
    created = ok(answer, 201)
    game = created["game"]
    assert answer.headers["location"] == f"/v1/games/{game['id']}"
    assert (list(created["seat_tokens"]), list(created["invites"])) == (["0"], ["2"])
    assert (game["status"], game["you"], game["to_move"], game["seeded"]) == ("waiting", None, [], False)
    assert (game["options"]["revolutions"], game["options"]["tie_break"]) == (4, "shared")
    assert [seat["host_issued"] for seat in game["seats"]] == [True, False, False]


def test_a_move_answers_with_its_events_and_the_game_after_them(api):
    answer = ok(api.create().move(0, PLACE))
    placed, passed = answer["events"]
    assert (placed["type"], placed["seat"], placed["move"], placed["by"]) == (
        "tree_placed",
        0,
        PLACE,
        "player",
    )
    assert placed["commit"] == passed["seq"] == answer["game"]["version"]
    assert ("to_move" in placed, passed["to_move"]) == (False, [1])
    assert answer["game"]["you"] == {"seat": 0, "decision": None, "legal_moves": []}


def test_a_game_against_a_computer_ends_with_a_score_and_then_takes_no_move(api):
    game = api.create(seats=[HUMAN, ai("easy")], first_seat=1)
    result = game.play(choose=lambda moves: moves[-1])["result"]
    assert (result["winners"], result["ranks"], result["reason"]) == ([1], [2, 1], "last_round")
    events = game.events()
    assert (events[0]["type"], events[-1]["type"]) == ("game_created", "game_finished")
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert [event["time"] for event in events] == sorted(event["time"] for event in events)
    refused(game.move(0, {"type": "end_turn"}), 409, "game_not_running")


def test_a_move_is_checked_in_the_order_of_the_contract(api):
    game, centre = api.create(), {"type": "place", "cell": [0, 0]}
    refused(game.move(None, "junk"), 401, "unauthorized")
    refused(game.move("trs_wrong", "junk"), 401, "unauthorized")
    refused(game.move(api.create().tokens[0], PLACE), 401, "unauthorized")
    refused(game.move("host", "junk"), 403, "forbidden")
    refused(game.move(1, "junk", expected_version=0), 422, "invalid_request")
    refused(game.move(1, centre, expected_version=0, decision="x"), 409, "version_conflict")
    refused(game.move(1, centre, decision="x"), 409, "stale_decision")
    refused(game.move(1, centre), 409, "not_your_turn")
    assert refused(game.move(0, centre), 422, "illegal_move")["detail"] == "set-up trees go on the outer ring"
    assert game.read()["version"] == game.created["game"]["version"]


def test_twenty_racing_posts_with_one_decision_apply_one_move(api, other_api):
    game = api.create()
    game.play(4, choose=lambda moves: moves[0])
    you = game.read(0)["you"]
    copies, buy = [game, game.through(other_api)] * 10, {"type": "buy", "piece": "seed"}
    answers = at_once(*[lambda g=g: g.move(0, buy, decision=you["decision"]) for g in copies])
    assert sorted(answer.json().get("code", "") for answer in answers) == [""] + ["stale_decision"] * 19
    assert [event["type"] for event in game.events()].count("piece_bought") == 1


def test_twenty_racing_posts_with_one_key_apply_one_move_and_get_one_answer(api, other_api):
    game = api.create()
    answers = at_once(*[lambda g=g: g.move(0, PLACE, key="k") for g in [game, game.through(other_api)] * 10])
    assert len({(answer.status_code, answer.text) for answer in answers}) == 1
    assert ok(answers[0])["game"] == game.read(0)


def test_of_simultaneous_catches_through_two_processes_one_counts(api, other_api):
    game, catch = api.create("solstice", [HUMAN] * 3, seed=1), None
    while not catch:
        players = game.play(1, choose=lambda moves: moves[0])["state"]["players"]
        catch = next(
            ({"type": "catch", "target": n} for n, p in enumerate(players) if p["can_be_caught"]), None
        )
    one, other = {0, 1, 2} - {catch["target"]}
    answers = at_once(lambda: game.move(one, catch), lambda: game.through(other_api).move(other, catch))
    first, late = sorted(answers, key=lambda answer: answer.status_code)
    assert "is safe" in refused(late, 422, "illegal_move")["detail"]
    assert ok(first)["game"]["version"] == game.read()["version"]
    assert game.read()["state"]["players"][catch["target"]]["cards"] == 3


def test_a_retry_gets_the_first_answer_however_far_the_game_has_come(api):
    game = api.create()
    first = game.move(0, PLACE, key="k")
    game.play(5)
    ok(game.post("/abort", "host"))
    ok(game.post("/rematch", "host"))
    assert game.move(0, PLACE, key='"k"').text == first.text
    refused(game.move(0, {"type": "end_turn"}, key="k"), 422, "idempotency_key_reused")
    refused(game.post("/resign", 0, key="k"), 422, "idempotency_key_reused")


def test_keys_are_the_callers_own_and_a_refusal_does_not_use_one_up(api):
    game = api.create()
    refused(game.move(0, {"type": "end_turn"}, key="k"), 422, "illegal_move")
    ok(game.move(0, PLACE, key="k"))
    assert ok(game.move(1, {"type": "place", "cell": [-3, 0]}, key="k"))["game"]["to_move"] == [0]


def test_creating_with_one_key_makes_one_game_with_the_same_tokens(api, other_api):
    request, key = {"kind": "solstice", "seats": [HUMAN, HUMAN]}, secrets.token_hex(16)
    answers = at_once(
        *[lambda via=via: via.post("/v1/games", request, key=key) for via in [api, other_api] * 5]
    )
    assert len({(answer.status_code, answer.text) for answer in answers}) == 1
    created = ok(answers[0], 201)
    assert ok(api.get(f"/v1/games/{created['game']['id']}", created["seat_tokens"]["1"]))["you"]["seat"] == 1
    refused(api.post("/v1/games", request | {"seed": 1}, key=key), 422, "idempotency_key_reused")
    refused(api.post("/v1/games", request, key="guessable"), 422, "invalid_request")


def test_redis_and_the_log_hold_no_token_or_key(api, server):
    key = secrets.token_hex(16)
    created = ok(api.post("/v1/games", {"kind": "photosynthesis", "seats": [HUMAN, HUMAN]}, key=key), 201)
    ok(
        api.post(
            f"/v1/games/{created['game']['id']}/moves", {"move": PLACE}, created["seat_tokens"]["0"], key=key
        )
    )
    written = b"".join(file.read_bytes() for file in server.data_dir.rglob("*.aof")) + server.log.encode()
    assert created["game"]["id"].encode() in written
    for secret in (key, created["host_token"], *created["seat_tokens"].values()):
        assert secret.encode() not in written


@pytest.mark.parametrize("name", ["Åsa", "森", "غابة", "🌲 <b>", 'a"\\\r\n\x00 {x}'])
def test_names_in_any_script_come_back_unchanged(api, name):
    game = api.create(seats=[{"type": "human", "name": name}, HUMAN])
    assert game.read()["seats"][0]["name"] == name
    with game.stream() as frames:
        assert next(frames).data["data"]["seats"][0]["name"] == name


def test_a_seed_repeats_a_game_and_without_one_no_two_are_alike(api):
    def deal(**more):
        game = api.create("solstice", [HUMAN] * 4, first_seat="random", **more)
        return game.read(0)["first_seat"], game.read(0)["state"], game.read()["seeded"]

    assert deal(seed=7) == deal(seed=7) != deal(seed=8)
    assert deal(seed=0)[2] is True
    one, other = at_once(deal, deal)
    assert one != other


def test_seats_that_post_at_once_through_two_processes_each_move_once(api, other_api):
    game = api.create("daybreak", [HUMAN] * 4, seed=1)
    while (document := game.read())["to_move"] != [0, 1, 2, 3] or document["state"]["phase"] != "local":
        game.play(1)
    copies = [game, game.through(other_api)] * 2

    # Each seat supports its own stack with its own card, which no other seat's move can spoil.
    yours = [game.read(seat)["you"] for seat in range(4)]
    moves = [next(move for move in you["legal_moves"] if move["type"] == "support") for you in yours]
    posts = [lambda s=s: copies[s].move(s, moves[s], decision=yours[s]["decision"]) for s in range(4)]
    answers = [ok(answer) for answer in at_once(*posts)]

    events = game.events(after=document["version"])
    assert sorted((e["seat"], e["move"]) for e in events if "move" in e) == list(enumerate(moves))
    assert sorted((e for answer in answers for e in answer["events"]), key=lambda e: e["seq"]) == events


def test_a_mover_with_an_open_stream_is_still_judged_by_what_is_stored(api, other_api, store):
    game = api.create().through(other_api)
    game.play(4, choose=lambda moves: moves[0])
    buy = {"type": "buy", "piece": "seed"}
    with game.stream(0, after=game.read()["version"]) as frames:
        next(frames)  # A heartbeat: the stream is under way.
        first = game.move(0, buy, key="k")
        assert game.move(0, buy, key="k").text == first.text

        # With no bell, this process does not hear of what is done through another.
        store.execute_command("CLIENT", "KILL", "TYPE", "pubsub")
        elsewhere = game.through(api)
        ok(elsewhere.move(0, {"type": "end_turn"}))
        refused(game.move(0, {"type": "end_turn"}), 409, "not_your_turn")
        ok(elsewhere.move(1, {"type": "end_turn"}))
        version = ok(elsewhere.move(1, {"type": "end_turn"}))["game"]["version"]
        ok(game.move(0, buy, expected_version=version))
        ok(elsewhere.post("/seats/0/token", "host"))
        refused(game.move(0, {"type": "end_turn"}), 401, "unauthorized")
    assert [event["type"] for event in game.events()].count("piece_bought") == 2
