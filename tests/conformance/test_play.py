"""Moves: a game can always go on, and what is listed is exactly what is accepted."""

from random import Random

import msgspec

from tests.conformance.cases import CASES, EVERY_COMBINATION, each
from tests.conformance.playthrough import playthrough, seated
from tests.conformance.wrong_moves import moves_to_try, verdict
from treering.games.chance import Chance
from treering.games.records import parse, plain
from treering.games.viewer import Viewer
from treering.table import commands
from treering.table.log import move_shape

NEVER = 500_000


def play_on(rules, state, rng, moves):
    """Make so many uniformly random moves, or fewer if the game ends."""
    chance = Chance(rng)
    for number in range(moves):
        waiting_for = rules.to_move(state)
        if not waiting_for:
            break
        seat = rng.choice(waiting_for)
        legal = rules.legal_moves(state, seat)
        assert legal, f"seat {seat} is to move, and has no move"
        move = rng.choice(legal)
        rules.check(state, seat, move)
        rules.play(state, seat, move, chance)
        if number % 16 == 0:
            assert rules.audit(state) is None
    assert rules.audit(state) is None


@each(EVERY_COMBINATION)
def test_random_play_ends_with_a_result(case):
    table = seated(case, seed=1).table
    rules, state = table.rules, table.state
    play_on(rules, state, Random(str(case)), NEVER)

    result = rules.result(state)
    assert result is not None
    assert result.reason in rules.reasons
    assert len(result.scores) == len(result.ranks) == len(rules.scores(state)) == case.seats
    assert len(rules.scores(rules.initial())) == case.seats
    if rules.cooperative:
        assert result.winners in ((), tuple(range(case.seats)))
    else:
        assert result.winners == tuple(seat for seat, rank in enumerate(result.ranks) if rank == 1) != ()
    assert not any(rules.legal_moves(state, seat) for seat in range(case.seats))


@each(CASES)
def test_a_running_game_always_has_a_move_and_nothing_is_created_or_lost(case):
    game = playthrough(case)
    for _, _, table in game.steps:
        assert game.rules.audit(table.state) is None
        assert bool(table.to_move) == (game.rules.result(table.state) is None) == (not table.ended)
        assert list(table.to_move) == sorted(set(table.to_move))
        assert all(table.legal_moves(seat) for seat in table.to_move)


@each(CASES)
def test_listed_moves_are_distinct_in_a_stable_order_and_can_be_posted_back(case):
    game = playthrough(case)
    for table, _, _ in game.samples:
        for seat in game.seats:
            moves = table.legal_moves(seat)
            assert len({msgspec.json.encode(move) for move in moves}) == len(moves)
            assert game.rules.legal_moves(game.rules.copy(table.state), seat) == moves
            assert parse(plain(moves), list[move_shape(case.rules)]) == moves


@each(CASES)
def test_every_listed_move_is_accepted_and_its_first_event_names_the_mover(case):
    game = playthrough(case)
    for table, _, _ in game.samples:
        for seat in game.seats:
            for move in table.legal_moves(seat):
                first, *_ = commands.play(table, seat, move, Chance(table.version), table.time).entries
                assert first.seat == seat, move


@each(CASES)
def test_a_move_that_is_not_listed_is_refused_with_a_reason_and_changes_nothing(case):
    game, rng, refused = playthrough(case), Random(0), 0
    for table, _, _ in game.samples:
        before = msgspec.json.encode(table.state)
        moves = moves_to_try(game, table, rng)
        for seat in game.seats:
            legal = table.legal_moves(seat)
            for move in moves:
                refusal = verdict(table, seat, move)
                assert (refusal is None) == (move in legal), f"seat {seat}, {move}: {refusal}"
                refused += refusal is not None
        assert msgspec.json.encode(table.state) == before
    assert refused


@each(CASES)
def test_a_state_sampled_from_a_view_looks_the_same_to_that_seat_and_can_be_played_on(case):
    game, rng = playthrough(case), Random(0)
    rules = game.rules
    for table, _, _ in game.samples:
        for seat in game.seats:
            view = rules.view(table.state, Viewer(seat))
            before = msgspec.json.encode(view)
            state = rules.sample(view, seat, rng)
            assert rules.view(state, Viewer(seat)) == view
            assert rules.to_move(state) == table.to_move
            assert rules.legal_moves(state, seat) == table.legal_moves(seat)
            assert rules.audit(state) is None
            play_on(rules, state, rng, 10)
            assert msgspec.json.encode(view) == before, "the sample shares something with the view"
