import json

import pytest
from click.testing import CliRunner

from cli.main import main
from tests.table.sitting import Sitting
from treering.games.viewer import Viewer
from treering.table import commands
from treering.table.seats import Seat


def run(export, *flags):
    return CliRunner().invoke(
        main, ["analyse", "-", "--think-ms", "2", *flags], export, catch_exceptions=False
    )


def resigned(kind="photosynthesis", moves=30, **more):
    game = Sitting(kind, **more)
    game.play_at_random(moves)
    game.do(commands.resign, 0)
    return game


def test_it_lists_the_mistakes_and_sums_up_each_seat():
    export = resigned(seats=[Seat("human", name="North\x1b[2J"), Seat("human", name="South")]).export()
    analysis, text = json.loads(run(export, "--json", "--language", "en").stdout), run(export).stdout
    mistakes = [move for move in analysis["moves"] if move["verdict"] in ("mistake", "blunder")]
    assert text.count("Better: ") == len(mistakes) > 0
    assert all(move["text"] in text and move["best_text"] in text for move in mistakes)
    assert f"South: mean loss {analysis['seats'][1]['mean_loss']:.2f}" in text
    assert "\x1b" not in text
    assert "perte moyenne" in run(export, "--language", "fr").stdout


def test_a_game_with_no_move_has_an_empty_analysis():
    game = Sitting()
    game.do(commands.resign, 0)
    analysis = json.loads(run(game.export(), "--json").stdout)
    assert (analysis["status"], analysis["moves"], len(analysis["seats"])) == ("ready", [], 2)


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        (lambda: b"", "the file is empty"),
        (lambda: Sitting().export(), "only a game that has ended"),
        (lambda: resigned("solstice", 4).export(Viewer(0)), "partial view"),
        (lambda: b"".join(resigned(moves=4).export().splitlines(keepends=True)[:-3]), "cut short"),
    ],
)
def test_a_file_that_cannot_be_analysed_is_refused_with_its_cause(export, cause):
    result = run(export())
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
