import pickle

import pytest

from examples.connect_four import ConnectFour
from examples.nim import Nim
from tests.harness.plugins import registered
from tests.sdk.authors import APPLY, WITH_A_DIE, edited, loaded
from tests.table.sitting import Sitting, refusal
from treering import Game, Refusal
from treering.games.defaults import deep_copy, digest
from treering.games.refusals import RulesChanged
from treering.games.viewer import SPECTATOR, Viewer
from treering.sdk import Struct
from treering.table import commands, snapshot
from treering.table.importing import import_log
from treering.table.log import from_json, to_json
from treering.table.refusals import UndoNotAllowed
from treering.table.table import fold_log

TAKE_ONE = {"type": "take", "stones": 1}


def test_five_methods_make_a_whole_game():
    with registered(Nim):
        game = Game("nim", first_seat=1)
        assert (game.view(), game.legal_moves(0)) == ({"stones": 21, "turn": 1}, [])
        with pytest.raises(Refusal, match="not one of your legal moves"):
            game.play({"type": "take", "stones": 4})
        while game.to_move:
            game.play(game.legal_moves()[-1])
        game = pickle.loads(pickle.dumps(game))
        assert game.result == {"scores": [0, 1], "ranks": [2, 1], "winners": [1], "reason": "game_over"}


def test_it_has_words_without_writing_any():
    with registered(Nim):
        document = Sitting("nim").shown(0, "fr")
    assert document["text"].startswith("Stones: 21\nTurn: 0\n")
    assert document["you"]["move_texts"] == ["Take 1", "Take 2", "Take 3"]


@pytest.mark.parametrize(
    ("columns", "winners"),
    [("1212121", [0]), ("1122334", [0]), ("12233434474", [0]), ("76655454414", [0]), ("12121232", [1])],
    ids=["up", "across", "rising", "falling", "the second seat"],
)
def test_four_in_a_line_win_connect_four(columns, winners):
    with registered(ConnectFour):
        game = Game("connect_four")
        for column in columns:
            game.play({"type": "drop", "column": int(column)})
        assert game.result["winners"] == winners


def test_what_chance_gave_is_recorded_and_only_a_move_without_it_can_be_undone(tmp_path):
    with registered(loaded(tmp_path, WITH_A_DIE)):
        game = Sitting("nim")
        (entry,) = game.play(move=TAKE_ONE)
        assert to_json(entry, SPECTATOR)["data"]["picks"] == (game.table.state.stones - 20,)
        with pytest.raises(UndoNotAllowed):
            game.do(commands.undo, 0)
        while game.table.state.stones > 15:
            game.play(move={"type": "take", "stones": 3})
        before, (seat,) = game.table.state, game.table.to_move
        game.play(move=TAKE_ONE)
        game.do(commands.undo, seat)
        assert game.table.state == before
        assert import_log(game.play_at_random().export()).verified


def replayed(game):
    """The game as a server would load it from what it stored, with the rules that are registered now."""
    lines = game.lines()[1:]
    rules = type(fold_log([from_json(lines[0], None)]).rules)
    return fold_log([from_json(line, rules) for line in lines])


EDITS = {
    "the opening": (edited("nim"), "= 21", "= 20"),
    "a move's effect": (edited("nim"), "-= move.stones", "-= min(2, move.stones)"),
    "who wins": (edited("nim"), "state.turn != seat", "state.turn == seat"),
    "what chance offers": (WITH_A_DIE, "[-1, 1]", "[1, -1]"),
    "more chance": (edited("nim"), APPLY, f"{APPLY}        chance.pick([1])\n"),
    "less chance": (WITH_A_DIE, "chance.pick([-1, 1])", "1"),
    "the fold of a game with secrets": (edited("high_card"), "= event.card\n", "= 11 - event.card\n"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_after_an_edit_that_would_make_it_another_game_it_is_refused_with_the_reason(edit, tmp_path):
    source, old, new = EDITS[edit]
    with registered(rules := loaded(tmp_path / "old", source)):
        game = Sitting(rules.kind).play_at_random()
    with registered(loaded(tmp_path / "new", source.replace(old, new))):
        with pytest.raises(RulesChanged, match=f"the rules of {rules.kind} have changed"):
            replayed(game)
        assert "have changed since this game was played" in refusal(game.export())


def test_after_a_harmless_edit_it_replays_as_it_was_played_but_not_from_a_snapshot(tmp_path):
    with registered(loaded(tmp_path / "old", edited("nim"))):
        game = Sitting("nim").play_at_random()
    with registered(loaded(tmp_path / "new", edited("nim", "(1, 2, 3)", "(1, 2)"))):
        table = replayed(game)
        assert (table.result, table.state.stones) == (game.table.result, 0)
        assert snapshot.decode(snapshot.encode(game.table), table) is None


def test_a_checksum_is_kept_from_those_who_could_guess_a_secret_from_it(tmp_path):
    with registered(loaded(tmp_path, edited("high_card"))):
        game = Sitting("high_card")
    assert b"checksum" in game.export()
    assert b"checksum" not in game.export(Viewer(0)) + game.export(SPECTATOR)


def test_a_built_in_game_s_log_has_no_checksum():
    assert b"checksum" not in Sitting("solstice").play_at_random(3).export()


class Nest(Struct):
    rows: list[list[int]]
    seen: dict[int, set[str]]
    weight: float = 0


def test_a_copy_shares_nothing_and_equal_states_have_one_checksum():
    nest = Nest([[1]], {2: {"a", "b"}, 1: set()})
    copied = deep_copy(nest)
    copied.rows[0].append(2)
    copied.seen[2].clear()
    assert digest(nest) == digest(Nest([[1]], {1: set(), 2: {"b", "a"}}, 0.0)) != digest(copied)


def test_checksums_that_are_stored_stay_valid():
    rules = Nim(2, Nim.options_type())
    assert rules.checksum(rules.initial()) == "76ad6a46e068b61d"
