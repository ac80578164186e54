"""How a player comes to hold a seat, and what their token then does."""

import secrets

import pytest

from service.games.player_lists import MOST, MOST_FROM_A_CHALLENGER
from tests.harness.api import HUMAN, OPEN, Game, at_once, ok, refused
from tests.harness.feed import FeedReader
from tests.harness.players import Person
from treering.table.importing import import_log


def test_nobody_is_seated_without_their_token_or_an_admin_key(api, admin, north, south):
    body = {"kind": "photosynthesis", "seats": [north.seat, south.seat]}
    for token in (None, north.token):
        refused(api.post("/v1/games", body, token), 403, "forbidden")
    assert north.turns()["turns"] == []
    created = ok(admin.post("/v1/games", body), 201)
    assert created["seat_tokens"] == created["invites"] == {}
    seats = [(seat["player"], seat["name"], seat["host_issued"]) for seat in created["game"]["seats"]]
    assert seats == [(north.id, "North", False), (south.id, "South", False)]
    refused(admin.post(f"/v1/games/{created['game']['id']}/seats/0/token"), 403, "forbidden")


def test_a_token_shows_its_own_hand_and_opens_no_other_game(north, south):
    game = north.create(HUMAN, kind="solstice")
    mine, theirs, spectators = game.read(0), game.read(1), game.read()
    assert mine["you"]["seat"] == 0
    assert len({str(one["state"]) for one in (mine, theirs, spectators)}) == 3
    refused(game.get("", north.token, seat=1), 403, "forbidden")
    refused(game.get("", south.token), 401, "unauthorized")
    refused(north.create(HUMAN, visibility="private").get("", south.token), 404, "not_found")


def test_a_host_gets_no_token_for_a_players_seat_even_in_a_rematch(api, north, south):
    game = north.create(south.challenge)
    south.join(game)
    for seat in (0, 1):
        refused(game.post(f"/seats/{seat}/token", "host"), 403, "forbidden")
    ok(game.post("/abort", "host"))
    rematch = ok(game.post("/rematch", "host"))["game"]["id"]
    for seat in (0, 1):
        refused(
            api.post(f"/v1/games/{rematch}/seats/{seat}/token", token=game.tokens["host"]), 403, "forbidden"
        )


def test_a_player_with_several_seats_says_which(north):
    game = north.create(north.seat)
    refused(game.get("", north.token), 422, "invalid_request")
    assert game.read(north.token, seat=1)["you"]["seat"] == 1


def test_joining_needs_the_invite_unless_the_game_is_public(api, north):
    game = api.create(seats=[HUMAN, OPEN])
    refused(game.post("/join", north.token), 403, "forbidden")
    refused(game.post("/join", north.token, {"invite": "wrong"}), 403, "forbidden")
    answer = north.join(game, invite=game.invites[1])
    assert (answer["token"], answer["game"]["you"]["seat"]) == (None, 1)
    assert game.read(north.token, at=1)["you"]["seat"] == 1
    seat = north.join(api.create(seats=[OPEN, OPEN], visibility="public"), name="Fir")["game"]["seats"][0]
    assert (seat["player"], seat["name"]) == (north.id, "Fir")


def test_a_player_who_leaves_loses_the_game_and_its_past(north):
    game = north.create(OPEN, visibility="private")
    assert ok(game.post("/leave", north.token))["game"]["seats"][0]["player"] is None
    refused(game.get("", north.token, at=1), 404, "not_found")


def test_only_the_challenged_player_can_join_and_needs_no_invite(api, north, south):
    game = north.create(south.challenge, visibility="public")
    assert game.invites == {}
    for token in (None, Person(api).token):
        refused(game.post("/join", token), 409, "seat_taken")
        refused(game.post("/join", token, {"seat": 1}), 403, "forbidden")
    refused(game.post("/seats/1", "host", {"type": "ai"}), 403, "forbidden")

    game, key = north.create(OPEN, south.challenge, visibility="private"), secrets.token_hex(16)
    assert game.read(south.token)["you"] is None
    first, again = (ok(game.post("/join", south.token, key=key)) for _ in range(2))
    assert (first["seat"], again) == (2, first)
    assert game.id not in south.challenged_in()


@pytest.mark.parametrize("joined", [False, True])
def test_leaving_a_challenge_aborts_the_game(north, south, joined):
    game = north.create(south.challenge, OPEN)
    if joined:
        south.join(game)
    answer = ok(game.post("/leave", south.token, text="fr"))
    assert (answer["game"]["status"], answer["events"][0]["text"]) == ("aborted", "Le défi est refusé.")
    assert south.challenged_in() == []
    assert import_log(game.get("/export").content).verified


def test_of_a_leave_and_the_last_join_one_wins(north, south):
    for _ in range(8):
        game = north.create(south.challenge)
        left, joined = at_once(
            lambda game=game: game.post("/leave", north.token),
            lambda game=game: game.post("/join", south.token),
        )
        ok(joined)
        document = game.read()
        outcome = (left.status_code, document["status"], document["seats"][0]["player"])
        assert outcome in [(200, "waiting", None), (409, "running", north.id)]
        assert (game.id in north.to_move_in()) == (document["status"] == "running")


def test_challenges_cannot_flood_a_list(api, north, south):
    sent = [north.create(south.challenge) for _ in range(MOST_FROM_A_CHALLENGER)]
    assert "challenges of yours" in refused(north.ask_for_game(south.challenge), 403, "forbidden")["detail"]
    ok(sent[0].post("/abort", "host"))
    north.create(south.challenge)
    for _ in range(MOST["challenged"] // MOST_FROM_A_CHALLENGER - 1):
        other = Person(api)
        for _ in range(MOST_FROM_A_CHALLENGER):
            other.create(south.challenge)
    refused(Person(api).ask_for_game(south.challenge), 403, "forbidden")
    assert len(south.challenged_in()) == MOST["challenged"]
    south.create(north.challenge)


def test_the_token_plays_in_a_rematch(north, south):
    game = north.create(south.challenge)
    south.join(game)
    ok(game.post("/resign", north.token))
    rematch = ok(game.post("/rematch", north.token))["game"]
    assert (rematch["you"]["seat"], south.to_move_in()) == (0, [rematch["id"]])


def test_in_a_copy_a_players_seat_is_a_plain_one_unless_it_is_named_again(api, north, south):
    game = north.create(south.challenge)
    assert [seat["type"] for seat in ok(game.post("/fork"), 201)["game"]["seats"]] == ["human", "open"]
    south.join(game)
    exported = {"content": game.get("/export").content, "headers": {"Content-Type": "application/x-ndjson"}}
    for answer in (game.post("/fork"), api.post("/v1/games/import", **exported)):
        copy = Game(api, ok(answer, 201))
        assert [(seat["name"], seat["player"]) for seat in copy.read(0)["seats"]] == [
            ("North", None),
            ("South", None),
        ]
        refused(copy.get("", north.token, at=3), 401, "unauthorized")
    refused(game.post("/fork", north.token, {"seats": [north.seat, south.seat]}), 403, "forbidden")
    named = ok(game.post("/fork", north.token, {"seats": [north.seat, south.challenge]}), 201)["game"]
    assert south.challenged_in() == [named["id"]]


def test_a_copy_of_an_ended_game_grants_its_players_nothing(api, north):
    game = north.create(HUMAN)
    ok(game.post("/resign", north.token))
    copy = Game(api, ok(game.post("/fork", json={"visibility": "private"}), 201))
    refused(copy.get("", north.token), 404, "not_found")


def test_the_feed_says_which_player_is_asked(admin, north):
    feed = FeedReader(admin)
    game = north.create(HUMAN)
    game.play(1)
    assert [change["asked"][0]["player"] for change in feed.drain(game)] == [north.id, None]
