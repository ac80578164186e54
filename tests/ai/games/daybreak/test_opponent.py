"""Daybreak's computer seats."""

from random import Random

import pytest

from tests.games.daybreak.scene import Scene, acting, add, crisis, project, remove, treaty
from tests.games.daybreak.test_pack_checks import wild_options
from treering.ai.budget import Budget
from treering.ai.levels import choose, opponent_for
from treering.ai.observation import Observation
from treering.games.chance import Chance
from treering.games.daybreak.moves import Contribute, Mitigate, Support, Use
from treering.games.daybreak.rules import Daybreak
from treering.games.viewer import Viewer
from treering.table.setup import settled_options

BUDGET = Budget(iterations=20)
thinkers = pytest.mark.parametrize("level", ["medium", "hard"])


def observation(rules, state, seat):
    return Observation(seat, rules.view(state, Viewer(seat)), rules.legal_moves(state, seat))


def turn(game, level):
    """Play out the turn of seat 0, and return its moves."""
    moves = []
    while not game.players[0].done:
        moves.append(choose(level, game.rules, observation(game.rules, game.state, 0), Random(0), BUDGET))
        game.play(0, moves[-1])
    return moves


def whole_game(rules, level, seed, budget=BUDGET):
    state, rng = rules.initial(), Random(seed)
    rules.start(state, Chance(rng))
    while to_move := rules.to_move(state):
        seen = observation(rules, state, rng.choice(to_move))
        move = choose(level, rules, seen, rng, budget)
        assert move in seen.legal_moves
        rules.play(state, seen.seat, move, Chance(rng))
    return rules.result(state)


def far_from_drawdown(game):
    game.board(1)["waste"] = 16
    return game


@thinkers
def test_it_feeds_an_action_before_using_it(level):
    soil = project("soil", remove("shelter"), tags=["land"])
    game = acting(add("trees", 2, per="land"), tags=["land"], hand="soil", others=[soil])
    assert turn(far_from_drawdown(game), level)[:2] == [Support("soil", 0), Use(0)]


@thinkers
def test_it_sends_energy_to_the_teammate_that_is_short(level):
    game = far_from_drawdown(acting(add("clean_energy", 3, who="other"), seats=3))
    game.board(2)["demand"] = 9
    assert Use(0, to=2) in turn(game, level)


@thinkers
def test_it_spends_a_card_to_save_a_teammate_from_a_crisis(level):
    aim = {"has": "most", "of": "communities_in_crisis"}
    famine = crisis(
        "famine", add("communities_in_crisis"), severity=2, strikes=aim, asks={"cards": 1}, relief=2
    )
    game = Scene(crises=[famine]).local("blank0", "")
    game.board(1)["communities_in_crisis"] = 10
    assert Mitigate("blank0", "famine") in turn(game, level)


@thinkers
def test_it_completes_a_global_project_that_helps_all(level):
    game = Scene(treaties=[treaty("pact", once=[add("trees", 2)])]).local("blank0", "")
    assert Contribute("blank0", "pact") in turn(far_from_drawdown(game), level)


@thinkers
def test_it_does_not_close_the_power_station_that_would_lose_the_game(level):
    game = acting(remove("dirty_energy", 3))
    game.board()["communities_in_crisis"] = 9
    assert Use(0) not in turn(game, level)


@pytest.mark.parametrize(("level", "can_win"), [("random", False), ("easy", True), ("medium", True)])
def test_it_takes_more_than_random_play_to_win(level, can_win):
    rules = Daybreak(1, settled_options(Daybreak, 1, {}))
    assert any(whole_game(rules, level, seed).winners for seed in range(25)) == can_win


@pytest.mark.parametrize("seats", [1, 2])
def test_it_plays_legal_moves_to_the_end_on_any_pack(seats):
    rules = Daybreak(seats, wild_options(Random(seats), seats))
    assert whole_game(rules, "medium", seats)
    assert whole_game(rules, "hard", seats, Budget(iterations=1))


@pytest.mark.parametrize("iterations", [1, 15])
def test_hints_rank_every_legal_move_in_every_phase(iterations):
    game = Scene(pack="earth")
    for _ in range(4):
        seen = observation(game.rules, game.state, 0)
        hints = opponent_for(game.rules).rank(seen, Random(0), Budget(iterations=iterations))
        assert sorted(map(repr, (hint.move for hint in hints))) == sorted(map(repr, seen.legal_moves))
        values = [hint.value for hint in hints]
        assert values == sorted(values, reverse=True)
        assert 0 <= values[-1] < values[0] <= 1
        game.play(0, hints[0].move)
