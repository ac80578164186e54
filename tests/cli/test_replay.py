import json
import unicodedata

import pytest
from click.testing import CliRunner

from cli.main import main
from tests.table.sitting import HUMAN, OPEN, Sitting, saved, shown
from treering.games.viewer import ALL_SEEING, SPECTATOR, Viewer
from treering.table import commands
from treering.table.seats import Seat
from treering.table.table import fold_log

NAMED = [Seat("human", "Ash"), Seat("human", "Élodie")]


def replay(data, *flags, exit_code=0, **runner):
    result = CliRunner(**runner).invoke(main, ["replay", "-", *map(str, flags)], data, catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


@pytest.fixture(scope="module")
def forest():
    return Sitting(seats=NAMED).play_at_random()


@pytest.fixture(scope="module")
def cards():
    return Sitting("solstice", NAMED).play_at_random(6)


def test_it_shows_the_end_of_a_game_from_a_file(forest, tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_bytes(forest.export())
    result = CliRunner().invoke(main, ["replay", str(path)])
    assert result.stdout.startswith(
        f"Photosynthesis, event {forest.table.version} of {forest.table.version}\n"
    )
    assert result.stdout.endswith(forest.shown(language="en")["text"] + "\n")
    assert result.stderr == ""


@pytest.mark.parametrize("at", [1, 4, 40])
def test_at_any_event_the_json_is_the_game_document(forest, at):
    document = json.loads(replay(forest.export(), "--at", at, "--view-as", 1, "--json").stdout)
    assert document == shown(fold_log(forest.entries[:at]), Viewer(1)) | {"id": "replay"}


def test_the_story_has_a_line_an_event_with_consequences_set_in(forest):
    lines = replay(forest.export(), "--story", "--at", 5).stdout.splitlines()
    assert lines[:2] == ["1  A game of Photosynthesis for 2 seats.", "2    The game starts."]
    assert [line[:4] for line in lines[3:]] == ["4  A", "5   "]


def test_it_speaks_french(forest):
    assert "Une partie de Photosynthesis" in replay(forest.export(), "--story", "--language", "fr").stdout
    assert "événement 9 sur" in replay(forest.export(), "--at", 9, "--language", "fr").stdout


def test_the_story_names_someone_who_joined():
    game = Sitting(seats=[HUMAN, OPEN])
    game.seat(commands.fill_seat, 1, Seat("human", "Rowan"))
    assert "Rowan joins the game." in replay(game.export(), "--story").stdout


def test_a_whole_export_shows_every_hand_unless_it_is_viewed_as_a_seat(cards):
    def state(*flags):
        return json.loads(replay(cards.export(), "--json", *flags).stdout)["state"]

    assert (
        state() == shown(cards.table, ALL_SEEING)["state"] != state("--view-as", 0) == cards.shown(0)["state"]
    )


@pytest.mark.parametrize("flags", [["--story"], ["--story", "--json"]])
def test_a_partial_view_tells_the_story_that_its_seat_saw(cards, flags):
    told = replay(cards.export(Viewer(1)), *flags).stdout
    assert (
        told == replay(cards.export(), "--view-as", 1, *flags).stdout != replay(cards.export(), *flags).stdout
    )


def test_a_partial_view_has_no_table_to_show_and_says_so(cards):
    result = replay(cards.export(SPECTATOR))
    assert "partial view" in result.stderr
    assert result.stdout == replay(cards.export(SPECTATOR), "--story").stdout
    assert (
        "does not hold what seat 0 saw" in replay(cards.export(Viewer(1)), "--view-as", 0, exit_code=2).stderr
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--at", 0], "events 1 to"), (["--at", 9999], "events 1 to"), (["--view-as", 2], "seats 0 to 1")],
)
def test_a_point_or_a_seat_outside_the_game_is_refused(forest, flags, cause):
    assert cause in replay(forest.export(), *flags, exit_code=2).stderr


def test_a_broken_file_is_refused_with_its_line(forest):
    result = replay(saved(forest.lines()[:10]), exit_code=1)
    assert "line 10: the log is cut short" in result.stderr
    assert result.stdout == ""


def test_a_log_that_is_not_verified_is_shown_with_a_note(forest):
    lines = forest.lines()
    lines[4]["move"] = {"type": "end_turn"}
    result = replay(saved(lines), "--json")
    assert "today's rules" in result.stderr
    assert json.loads(result.stdout)["verified"] is False


@pytest.mark.parametrize("flags", [[], ["--story"], ["--json"], ["--story", "--json"]])
def test_a_name_cannot_give_orders_to_the_terminal(flags):
    name = "\x1b]0;x\x07\x9b2J\r\nforged\u202e"
    output = replay(Sitting(seats=[Seat("human", name), HUMAN]).export(), *flags).stdout_bytes.decode()
    assert {c for c in output if unicodedata.category(c) in ("Cc", "Cf")} == {"\n"}
    assert "\nforged" not in output
    if flags == ["--json"]:
        assert json.loads(output)["seats"][0]["name"] == name


@pytest.mark.parametrize(
    ("charset", "shown"), [("ascii", "Élodie".encode()), ("latin-1", b"\xc9lodie"), ("koi8-r", b"Elodie")]
)
def test_an_accent_survives_any_locale(cards, charset, shown):
    printed = replay(cards.export(), "--story", "--language=fr", charset=charset).stdout_bytes
    assert (shown in printed, b"?" in printed) == (True, False)
