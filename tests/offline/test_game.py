import copy
import json
import pickle
import random
import subprocess
import sys

import pytest

import treering
from treering import Document, Game, Refusal, kinds
from treering.games import KINDS

each_kind = pytest.mark.parametrize("kind", list(KINDS))


def short_game(kind, moves=0, seed=1):
    game, rng = Game(kind, 2, KINDS[kind].short_options, seed=seed), random.Random(seed)
    for _ in range(moves):
        game.play(rng.choice(game.legal_moves()))
    return game


def finished(game):
    random.seed(0)
    while game.to_move:
        game.play(game.ai_move("random"))
    return game


def test_importing_the_library_loads_no_server_framework_and_self_play_loads_no_http():
    script = """
import sys, treering
treering.Game("solstice").turn()
print("httpx" in sys.modules)
from treering import *
print({"flask", "celery", "redis", "marshmallow", "service", "schemas", "cli"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "set()"]


def test_every_public_name_is_there_and_no_other():
    assert all(getattr(treering, name) for name in treering.__all__)
    assert kinds() == list(KINDS)
    with pytest.raises(AttributeError):
        _ = treering.Playthrough


@each_kind
def test_moves_views_and_turns_are_what_json_would_give(kind):
    game = short_game(kind, 8)
    for data in (game.legal_moves(), game.view(), game.view(1), game.turn(), game.scores, game.to_move):
        assert json.loads(json.dumps(data)) == data
    assert set(game.turn()["game"]) == Document.__required_keys__


@each_kind
def test_a_turn_shows_the_game_and_every_event_however_often_it_was_asked_for(kind):
    game = short_game(kind, 4)
    game.turn(1)
    game.play(game.legal_moves()[-1])
    turn = game.turn(1)
    assert (turn["game"]["state"], turn["game"]["you"]["legal_moves"]) == (game.view(1), game.legal_moves(1))
    assert [event["seq"] for event in turn["events"]] == list(range(1, turn["game"]["version"] + 1))


@each_kind
def test_a_game_ends_with_the_result_that_its_log_gives_and_then_takes_no_move(kind):
    game = short_game(kind)
    move = game.legal_moves()[0]
    assert game.result is None
    assert finished(game).result == game.turn(0)["game"]["result"] is not None
    assert (game.legal_moves(), game.ai_move()) == ([], None)
    for too_late in (lambda: game.play(move), lambda: Game.sample(game.turn(0))):
        with pytest.raises(Refusal) as refusal:
            too_late()
        assert refusal.value.code == "game_not_running"


@each_kind
@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_has_the_same_luck_and_leaves_the_original_alone(kind, twin_of):
    game = short_game(kind, 3)
    before = game.turn()
    twin = finished(twin_of(game))
    assert game.turn() == before
    assert finished(game).view(reveal=True) == twin.view(reveal=True)


def test_a_copy_with_a_seed_draws_other_cards_and_its_log_follows():
    game, views = Game("solstice", seed=3), set()
    for seed in range(5):
        twin = game.copy(seed=seed)
        twin.play({"type": "draw"})
        assert twin.turn(0)["game"]["state"] == twin.view(0)
        views.add(json.dumps(twin.view(reveal=True)))
    assert len(views) > 1


@each_kind
def test_a_sample_looks_like_the_turn_and_can_be_played_on(kind):
    turn = short_game(kind, 6).turn()
    you, guess = turn["game"]["you"], Game.sample(turn)
    assert guess.view(you["seat"]) == turn["game"]["state"]
    assert guess.legal_moves(you["seat"]) == you["legal_moves"]
    guess.play(you["legal_moves"][0], you["seat"])
    assert guess.turn(0)["events"][0]["seq"] == turn["game"]["version"] + 1
    assert finished(guess).result == guess.turn(0)["game"]["result"]


def test_samples_differ_in_what_is_unseen_unless_they_share_a_seed():
    turn = Game("solstice").turn(0)
    one, again, other = (Game.sample(turn, seed=seed).view(reveal=True) for seed in (1, 1, 2))
    assert one == again != other


@pytest.mark.parametrize(
    ("mistake", "code", "words"),
    [
        (lambda game: Game("chess"), "invalid_request", "choose one of"),
        (lambda game: Game("photosynthesis", 5), "invalid_request", "2 to 4 seats"),
        (lambda game: Game("photosynthesis", ["hard", "easy"]), "invalid_request", "number of seats"),
        (
            lambda game: Game("photosynthesis", 2, {"revolutions": 9}),
            "invalid_request",
            "/options/revolutions",
        ),
        (lambda game: Game("photosynthesis", first_seat=2), "invalid_request", "/first_seat"),
        (lambda game: Game("photosynthesis", seed="one"), "invalid_request", "/seed"),
        (lambda game: Game.sample(game.view()), "invalid_request", "a turn is"),
        (
            lambda game: Game.sample({"game": game.turn()["game"] | {"state": {}}}),
            "invalid_request",
            "release",
        ),
        (lambda game: game.view(-1), "invalid_request", "seats are 0 to 1"),
        (lambda game: game.ai_move("expert"), "invalid_request", "choose one of"),
        (lambda game: game.play({"type": "fly"}), "invalid_request", "/move/type"),
        (lambda game: game.play({"type": "place", "cell": object()}), "invalid_request", "/move/cell"),
        (lambda game: game.play(None), "invalid_request", "/move"),
        (lambda game: game.play({"type": "end_turn"}), "illegal_move", "tree"),
        (lambda game: game.play(game.legal_moves()[0], seat=1), "not_your_turn", "waiting for seat 0"),
    ],
)
def test_a_mistake_is_refused_with_its_cause_and_changes_nothing(mistake, code, words):
    game = Game("photosynthesis")
    before = game.turn()
    with pytest.raises(Refusal, match=words) as refusal:
        mistake(game)
    assert (refusal.value.code, game.turn()) == (code, before)
