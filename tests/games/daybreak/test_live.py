"""Seats that act at once, through two web processes of a real server."""

from functools import partial
from random import Random

from tests.games.daybreak.scene import bare_pack, treaty
from tests.harness.api import HUMAN, ai, at_once, ok, refused


def in_local_phase(api, seats, **more):
    game = api.create("daybreak", seats, **more)
    ok(game.move(0, game.read(0)["you"]["legal_moves"][0]))
    return game


def test_four_clients_post_at_once_and_each_move_is_applied_once(api, other_api):
    game = in_local_phase(api, [HUMAN] * 4, seed=1)
    # Each decision is read before any seat moves, so all but one are sent after another seat's move.
    first = [game.read(seat)["you"] for seat in range(4)]

    def play_a_turn(seat):
        client, you, rng, sent = game.through([api, other_api][seat % 2]), first[seat], Random(seat), []
        while own := [m for m in you["legal_moves"] if m["type"] in ("start", "support", "discard")]:
            plain_uses = [m for m in you["legal_moves"] if m["type"] == "use" and "to" not in m]
            sent.append(rng.choice(plain_uses if plain_uses and not sent else own))
            you = ok(client.move(seat, sent[-1], decision=you["decision"]))["game"]["you"]
        ok(client.move(seat, {"type": "done"}, decision=you["decision"]))
        return [*sent, {"type": "done"}]

    before = game.read()["version"]
    sent = at_once(*(partial(play_a_turn, seat) for seat in range(4)))
    logged = [event for event in game.events(after=before) if "move" in event]
    assert [[event["move"] for event in logged if event["seat"] == seat] for seat in range(4)] == sent
    assert min(map(len, sent)) >= 6
    assert game.read()["state"]["round"] == 2


def test_of_two_seats_that_reach_for_the_last_place_one_gets_it_and_the_other_a_reason(api, other_api):
    pack = bare_pack(treaties=[treaty(f"pact{n}") for n in range(6)])
    del pack["global_projects"][6:]
    game = in_local_phase(api, [HUMAN] * 2, options={"pack": pack})
    clients, yous = [game, game.through(other_api)], [game.read(seat)["you"] for seat in (0, 1)]
    moves = [next(move for move in you["legal_moves"] if move["type"] == "contribute") for you in yous]

    answers = at_once(*(partial(clients[s].move, s, moves[s], decision=yous[s]["decision"]) for s in (0, 1)))
    winner, loser = sorted((0, 1), key=lambda seat: answers[seat].status_code)
    ok(answers[winner])
    assert "the last place under pact" in refused(answers[loser], 422, "illegal_move")["detail"]
    state = game.read()["state"]
    assert state["global_projects"][0]["under"] == [moves[winner]["card"]]
    assert moves[loser]["card"] in state["players"][loser]["hand"]


def test_computer_seats_finish_their_turns_without_waiting_for_a_person(api):
    game = in_local_phase(api, [HUMAN, ai("easy"), ai("medium"), ai("hard")])
    decision = game.read(0)["you"]["decision"]
    waiting = game.wait_for(lambda document: document["to_move"] == [0], who=0)
    assert [player["done"] for player in waiting["state"]["players"]] == [False, True, True, True]
    assert waiting["you"]["decision"] == decision
    assert {event["seat"] for event in game.events() if event["type"] == "project_started"} - {0}
    ok(game.move(0, {"type": "done"}, decision=decision))
