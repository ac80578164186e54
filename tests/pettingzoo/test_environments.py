"""The environments keep PettingZoo's contract, and play the same games as `Game`."""

import copy
import pickle
import random
import warnings
from itertools import islice

import numpy as np
import pytest

pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, seed_test

from tests.games.mariposas.meadow import meadow
from treering import Game, Refusal
from treering.games import KINDS
from treering.games.records import plain
from treering.pettingzoo import encoding, env
from treering.pettingzoo.games import ENCODINGS

TABLES = [(kind, seats) for kind in ENCODINGS for seats in KINDS[kind].seat_counts]
each_table = pytest.mark.parametrize(("kind", "seats"), TABLES)


def short(kind, seats=2, **settings):
    return env(kind, seats, {"target": 1} if kind == "solstice" else None, **settings)


def steps(environment, seed=0):
    """Play a game at random, yielding each seat that is asked with its observation."""
    rng = random.Random(seed)
    environment.reset(seed=seed)
    for agent in environment.agent_iter():
        observation, _, terminated, truncated, _ = environment.last()
        if terminated or truncated:
            return
        yield int(agent.removeprefix("seat_")), observation
        environment.step(rng.choice(np.flatnonzero(observation["action_mask"])))


def assert_masks_are_the_legal_moves(environment):
    code = environment.encoding
    for seat, observation in islice(steps(environment), 250):
        game, actions = environment.game, np.flatnonzero(observation["action_mask"]).tolist()
        legal = game.legal_moves(seat) + ([] if seat in game.to_move else [None])
        assert len(actions) == len(legal)
        assert sorted(str(code.move(action, seat)) for action in actions) == sorted(map(str, legal))
        assert code.action(legal[-1], seat) in actions


@each_table
def test_pettingzoos_own_tests_pass(kind, seats):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        # It says these of every environment with a mask, unless that is one of its own.
        warnings.filterwarnings("ignore", "Observation is not a NumPy array")
        warnings.filterwarnings("ignore", "Observation space for each agent probably should be")
        api_test(short(kind, seats), num_cycles=100)
        seed_test(lambda: short(kind, seats), num_cycles=20)


@each_table
def test_the_masked_actions_map_one_to_one_onto_the_legal_moves(kind, seats):
    assert_masks_are_the_legal_moves(short(kind, seats))


def small_earth():
    pack = plain(KINDS["daybreak"].packs["earth"]())
    return pack | {"id": "small", "local_projects": [c | {"copies": 3} for c in pack["local_projects"][:20]]}


@pytest.mark.parametrize(("kind", "pack"), [("mariposas", meadow), ("daybreak", small_earth)])
def test_an_encoding_follows_a_custom_pack(kind, pack):
    environment, usual = env(kind, 3, {"pack": pack()}), encoding(kind, 3)
    assert environment.encoding.actions < usual.actions
    assert environment.encoding.high.size < usual.high.size
    assert_masks_are_the_legal_moves(environment)
    with pytest.raises(Refusal, match="/game/options/pack: it differs"):
        usual.observe(environment.game.turn(0))


@pytest.mark.parametrize("kind", ENCODINGS)
def test_a_bot_gets_from_its_turn_what_the_environment_shows(kind):
    environment = short(kind, 3)
    for count, (seat, observation) in enumerate(steps(environment)):
        if count % 40 == 0 or (seat not in environment.game.to_move and count < 400):
            from_turn = environment.encoding.observe(environment.game.turn(seat))
            assert all(np.array_equal(from_turn[key], observation[key]) for key in observation)


def test_a_seed_deals_as_in_game_and_settles_the_games_that_follow():
    one, other, views = env("solstice"), env("solstice"), []
    for environment in (one, other):
        environment.reset(seed=7)
        assert environment.game.view(reveal=True) == Game("solstice", seed=7).view(reveal=True)
        environment.reset()
        views.append(environment.game.view(reveal=True))
    assert views[0] == views[1] != Game("solstice", seed=7).view(reveal=True)


def test_seats_that_act_at_once_take_one_move_each_in_turn():
    environment, before = env("daybreak", 3), None
    for seat, _ in steps(environment):
        to_move = environment.game.to_move
        if before is not None:
            assert seat == next((other for other in to_move if other > before), to_move[0])
        before = seat


def test_a_move_out_of_turn_is_offered_once_and_may_be_let_go_by():
    environment = short("solstice", 4)
    next(seat for seat, _ in steps(environment) if seat not in environment.game.to_move)
    game, asked = environment.game, []
    while (seat := int(environment.agent_selection[-1])) not in game.to_move:
        asked.append(seat)
        environment.step(environment.encoding.action(None))
    assert sorted(asked) == [s for s in range(4) if s not in game.to_move and game.legal_moves(s)]
    assert environment.game.view(reveal=True) == game.view(reveal=True)
    with pytest.raises(Refusal, match="only a move out of turn can be let go by"):
        environment.step(environment.encoding.action(None))


@pytest.mark.parametrize("kind", ENCODINGS)
def test_winners_get_1_and_the_others_minus_1(kind):
    environment = short(kind, 3)
    assert all(set(environment.rewards.values()) == {0} for _ in steps(environment))
    result = environment.game.result
    assert list(environment.rewards.values()) == [1 if s in result["winners"] else -1 for s in range(3)]
    assert environment.last()[4] == {"result": result}


def test_a_tie_of_all_seats_is_worth_0():
    environment = env("photosynthesis", 2, {"light_scores": False})
    environment.reset()
    while not environment.last()[2]:
        environment.step(np.flatnonzero(environment.last()[0]["action_mask"])[-1])
    assert environment.rewards == {"seat_0": 0, "seat_1": 0}


def test_a_game_is_truncated_at_max_steps():
    environment = env("solstice", max_steps=5)
    assert len(list(steps(environment))) == 5
    assert environment.last()[1:4] == (0, False, True)


@pytest.mark.parametrize(
    ("action", "said"),
    [
        (18, "action 18, {'type': 'buy', 'piece': 'seed'}, is masked for seat_0: the forest is being set up"),
        (-1, "there is no action -1"),
        (10**6, "there is no action 1000000"),
        (0.5, "must be an integer, not float"),
        (None, "must be an integer, not NoneType"),
    ],
)
def test_a_masked_or_unknown_action_is_refused_and_changes_nothing(action, said):
    environment = env("photosynthesis")
    environment.reset()
    before = environment.game.export(), environment.agent_selection
    with pytest.raises(Refusal) as refused:
        environment.step(action)
    assert said in refused.value.detail
    assert (environment.game.export(), environment.agent_selection) == before


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        (lambda: env("chess"), "no such game"),
        (lambda: env("solstice", 9), "seats"),
        (lambda: env("solstice", version=1), "has version 0 of the encoding of solstice, not 1"),
        (lambda: env("solstice", render_mode="rgb_array"), "choose ansi, human or None"),
        (lambda: env("solstice").step(0), "call `reset` first"),
        (lambda: encoding("solstice").observe({}), "a turn is"),
        (
            lambda: encoding("solstice").observe(Game("solstice", 3).turn(0)),
            "with 2 seats, not solstice with 3",
        ),
        (lambda: encoding("solstice").action({"type": "catch", "target": 0}), "it has no action"),
        (lambda: encoding("solstice").unpack(np.zeros(3)), "numbers, not 3"),
    ],
)
def test_a_wrong_argument_is_refused(wrong, said):
    with pytest.raises(Refusal, match=said):
        wrong()


def test_a_pack_with_too_many_moves_is_refused(monkeypatch):
    monkeypatch.setattr("treering.pettingzoo.encodings.MAX_ACTIONS", 100)
    with pytest.raises(Refusal, match="too many to number"):
        env("mariposas", 2, {"pack": meadow(id="another")})


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_copy_of_an_environment_goes_its_own_way(duplicate):
    environment = env("mariposas", render_mode="ansi")
    environment.reset(seed=1)
    other, before = duplicate(environment), environment.render()
    action = np.flatnonzero(other.last()[0]["action_mask"])[0]
    other.step(action)
    assert environment.render() == before != other.render()
    environment.step(action)
    assert environment.render() == other.render()
