from itertools import islice, pairwise, permutations
from random import Random

import pytest
from msgspec.structs import replace

from examples.nim import Nim, Take
from tests.harness.plugins import registered
from tests.table.sitting import Sitting
from treering.ai.budget import Budget
from treering.ai.levels import choose
from treering.ai.observation import observe
from treering.analysis.effort import Effort
from treering.analysis.moves import judge_moves
from treering.analysis.report import report
from treering.analysis.turns import turns_after
from treering.games import KINDS
from treering.games.photosynthesis.moves import Collect, EndTurn
from treering.games.records import plain
from treering.games.refusals import Refusal
from treering.games.viewer import Viewer
from treering.table import commands
from treering.table.table import Table


def turns_of(game, after=None):
    return list(turns_after(after or Table.blank(game.table.setup), game.entries))


def judged(turns, think_ms=3):
    return [move for step in judge_moves(turns, think_ms) for move in step.moves]


def play(game, level, moves):
    rng = Random(0)
    for _ in range(moves):
        seat = game.table.to_move[0]
        game.play(
            seat, choose(level, game.table.rules, observe(game.table, seat), rng, Budget(iterations=20))
        )
    return game


def branch(game):
    copied = Sitting(game.table.setup.kind)
    copied.table, copied.entries, copied.now = game.table, game.entries[:], game.now
    return copied


@pytest.mark.parametrize("kind", KINDS)
def test_every_move_is_judged_and_the_better_one_was_legal(kind):
    game = play(Sitting(kind), "random", 25)
    decisions = [decision for turn in turns_of(game) for decision in turn]
    moves = judged(turns_of(game))
    assert [move.seq for move in moves] == [entry.seq for entry in game.entries if entry.move]
    for move, decision in zip(moves, decisions, strict=True):
        assert move.best in plain(decision.table.legal_moves(move.seat))
        assert (move.loss > 0) == (move.best != move.move) == (move.verdict != "best")
        assert move.loss >= 0
        assert move.forced == (len(decision.table.legal_moves(move.seat)) == 1)
        assert len(move.evaluation) == 2
    assert any(move.loss for move in moves)


@pytest.mark.parametrize("kind", KINDS)
def test_going_on_from_any_step_gives_the_same_moves(kind):
    game = play(Sitting(kind), "random", 14)
    steps = list(judge_moves(turns_of(game), 2))
    for step, following in pairwise(steps):
        table = Table.blank(game.table.setup).after(game.entries[: step.version])
        assert next(judge_moves(turns_of(game, table), 2)) == following


@pytest.mark.parametrize("kind", [kind for kind, rules in KINDS.items() if rules.has_secrets()])
def test_what_a_seat_could_not_see_changes_no_verdict(kind):
    game, differed = play(Sitting(kind), "random", 20), False

    def redealt(decision):
        rules = decision.table.rules
        view = rules.view(decision.table.state, Viewer(decision.seat))
        state = rules.sample(view, decision.seat, Random(decision.seq))
        return decision._replace(table=replace(decision.table, state=state))

    for turn in turns_of(game):
        twin = list(map(redealt, turn))
        differed |= twin[0].table.state != turn[0].table.state
        assert [(one.best, one.loss) for one in judged([twin])] == [
            (one.best, one.loss) for one in judged([turn])
        ]
    assert differed


@pytest.mark.parametrize("kind", ["solstice", "mariposas", "daybreak"])
def test_how_the_cards_fell_changes_no_verdict(kind):
    game, rng, compared = Sitting(kind), Random(0), 0
    while compared < 3:
        seat = game.table.to_move[0]
        move = rng.choice(game.table.legal_moves(seat))
        before, other = game.table, branch(game)
        other.seed = b"other luck"
        if game.play(seat, move) != other.play(seat, move):
            play(game, "random", 2), play(other, "random", 2)
            assert judged(turns_of(game, before)[:1])[0] == judged(turns_of(other, before)[:1])[0]
            compared += 1


def rich_turn():
    """A game of Photosynthesis before a turn in which `medium` makes three moves or more, and those moves."""
    game = play(Sitting(), "medium", 45)
    turn = next(turn for turn in turns_of(game) if len(turn) > 3 and turn[-1].move == EndTurn())
    game.table, game.entries = turn[0].table, game.entries[: turn[0].seq - 1]
    return game, [decision.move for decision in turn[:-1]]


def test_another_order_of_the_same_moves_loses_as_much():
    game, moves = rich_turn()
    totals = []
    for order in islice(permutations(moves), 24):
        other = branch(game)
        try:
            for move in (*order, EndTurn()):
                other.play(move=move)
        except Refusal:
            continue
        totals.append(sum(move.loss for move in judged(turns_of(other, game.table))))
    assert len(totals) > 1
    assert totals == pytest.approx([totals[0]] * len(totals), abs=0.2)


def test_a_tree_that_is_left_standing_in_the_last_round_is_a_blunder():
    game = Sitting()
    while not game.table.ended:
        play(game, "medium", 1)
    turn = next(turn for turn in turns_of(game)[-2:] if any(type(one.move) is Collect for one in turn))
    [move] = judged([[turn[0]._replace(move=EndTurn())]], 20)
    assert move.verdict == "blunder"
    assert move.best != plain(EndTurn())


def test_in_mariposas_a_small_loss_can_grow_into_a_mistake_by_the_end_of_the_season(monkeypatch):
    game = Sitting("mariposas")
    while not game.table.ended:
        play(game, "easy", 1)
    autumn = [turn for turn in turns_of(game) if turn[0].table.state.season == "autumn"][:4]
    played_on = judged(autumn, 50)
    monkeypatch.setattr("treering.analysis.judges.mariposas._PLAYOUTS_PER_MS", 0)
    verdicts = [(a.verdict, b.verdict) for a, b in zip(judged(autumn, 50), played_on, strict=True)]
    assert ("fine", "mistake") in verdicts
    assert all(later == "best" for first, later in verdicts if first == "best")


def test_a_move_that_was_taken_back_is_left_out():
    game, moves = rich_turn()
    before, seat = game.table, game.table.to_move[0]
    kept = game.play(move=moves[0])
    game.play(move=moves[1])
    game.play(move=EndTurn())
    game.do(commands.undo, seat)
    game.do(commands.undo, seat)
    last = game.play(move=EndTurn())
    assert [[one.seq for one in turn] for turn in turns_of(game, before)] == [[kept[0].seq, last[0].seq]]


def test_a_move_that_the_rules_no_longer_allow_is_left_out():
    game = play(Sitting(), "random", 2)
    first, second = turns_of(game)
    assert [move.seq for move in judged([first, [second[0]._replace(move=first[0].move)]])] == [first[0].seq]


def test_neither_a_stand_ins_move_nor_a_forced_one_counts_for_the_seat():
    game = play(Sitting(), "random", 1)
    [move] = judged(turns_of(game))
    moves = [
        replace(move, loss=1.0, verdict="fine"),
        replace(move, by="timeout", loss=9.0, verdict="blunder"),
    ]
    moves.append(replace(move, loss=0.0, verdict="best", forced=True))
    assert report(game.table, moves)["seats"] == [
        {"seat": 0, "mean_loss": 1.0, "mistakes": 0, "blunders": 0},
        {"seat": 1, "mean_loss": 0.0, "mistakes": 0, "blunders": 0},
    ]


def test_a_plugins_game_is_judged_by_its_chance_of_winning():
    with registered(Nim):
        game = Sitting("nim")
        for stones in (3, 3, 3, 3, 3):
            game.play(move=Take(stones))
        before = game.table
        # Whoever leaves a multiple of four wins. Six are left: the first of these throws the win away.
        for stones in (1, 1, 2, 2):
            game.play(move=Take(stones))
        analysis = report(game.table, judged(turns_of(game, before), 100))
    thrown, *others = analysis["moves"]
    assert (analysis["unit"], thrown["verdict"], thrown["best"]) == ("win_chance", "blunder", plain(Take(2)))
    assert {move["verdict"] for move in others} <= {"best", "fine"}
    assert thrown["evaluation"][1] > 80 > 20 > others[0]["evaluation"][1]


def test_only_cpu_time_far_beyond_the_usual_cuts_a_search_short():
    budget = Effort(think_ms=100, seed=0).budget(iterations_per_ms=0.5)
    assert len(list(budget.ticks())) == 50
    times = iter(range(100))
    assert len(list(budget._replace(clock=lambda: next(times) / 4).ticks())) == 4
