"""What an import verifies, lets through and refuses."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.table.sitting import HUMAN, NOON, OPEN, Sitting, eventful, refusal, saved, shown
from treering.conformance.mutations import REMOVED, near, paths_in, value_at, with_value
from treering.games import KINDS
from treering.games.photosynthesis.rules import Photosynthesis
from treering.games.viewer import SPECTATOR, Viewer
from treering.table import commands, soundness
from treering.table.importing import import_log
from treering.table.refusals import InvalidLog, LogTooLarge
from treering.table.times import rfc3339


def number_of(lines, event_type):
    return next(line["seq"] for line in lines[1:] if line["type"] == event_type)


def edited(game, event_type, *path, to):
    """The export with a change in the first event of a type, and the line of that event."""
    lines = game.lines()
    seq = number_of(lines, event_type)
    return saved(with_value(lines, (seq, *path), to)), seq + 1


def with_command(game, *events, to_move=None):
    """The export with one more command, given as (type, seat, data) for each event."""
    header, *lines = game.lines()
    commit = len(lines) + len(events)
    for name, seat, data in events:
        envelope = {"seq": len(lines) + 1, "commit": commit, "time": rfc3339(game.now)}
        lines.append(envelope | {"type": name, "seat": seat, "data": data})
    lines[-1]["to_move"] = list(game.table.to_move) if to_move is None else to_move
    return saved([header | {"events": commit}, *lines])


def test_a_log_played_by_other_rules_is_taken_but_not_verified(monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("treering.games.photosynthesis.decide.COLLECT_COST", 3)
        earlier.setattr("treering.games.photosynthesis.decide.PLANT_COST", 0)
        game = Sitting().play_at_random()
    assert import_log(game.export())[1:] == (game.entries, game.table, False)


def test_a_move_that_is_illegal_today_is_taken_but_not_verified():
    lines = Sitting().play_at_random(3).lines()
    lines[4]["move"]["cell"] = lines[4]["data"]["cell"] = [0, 0]
    assert not import_log(saved(lines)).verified


def test_other_cards_from_the_pool_are_as_good_as_those_that_were_drawn():
    game = Sitting("solstice")
    game.play(move={"type": "draw"})
    lines = game.lines()
    lines[-1]["data"]["cards"] = [
        next(c for c in game.table.state.draw_pile if [c] != lines[-1]["data"]["cards"])
    ]
    assert import_log(saved(lines)).verified


def test_a_card_that_was_not_in_the_pool_is_refused():
    data, line = edited(Sitting("solstice"), "cards_drawn", "data", "cards", to=["storm"] * 7)
    assert refusal(data).startswith(f"line {line}: cards_drawn does not fit the game")


def test_a_partial_view_that_claims_to_be_whole_is_refused():
    data = Sitting("solstice").export(SPECTATOR).replace(b'"spectator"', b'"whole"')
    assert refusal(data) == "line 5: the secrets of cards_drawn are blanked, as in a partial view"


@pytest.mark.parametrize(
    ("event_type", "path", "value", "cause"),
    [
        ("piece_bought", ("data", "cost"), 20, "light"),
        ("round_started", ("data", "light"), [1], "round_started does not fit the game"),
        ("turn_started", ("seat",), 5, "there is no seat 5"),
        ("turn_started", ("to_move",), [1], "`to_move` does not fit the position, which calls for [0]"),
        ("tree_placed", ("by",), "takeover", "once its seat has resigned"),
        ("tree_placed", ("by",), "timeout", "has not run out"),
        ("game_created", ("data", "seats", 0, "level"), "hard", "an `ai` seat has a `level`"),
        (
            "game_created",
            ("data", "seats", 0, "type"),
            "open",
            "events of this command should be: game_created",
        ),
        ("game_finished", ("data", "result", "scores"), [99, 0], "the result does not fit the position"),
    ],
)
def test_an_inconsistent_log_is_refused(event_type, path, value, cause):
    assert cause in refusal(edited(Sitting().play_at_random(), event_type, *path, to=value)[0])


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (("seat_filled", 1, {"player": {"type": "human"}}), "seat 1 is already taken"),
        (("seats_assigned", None, {"seats": [{"type": "human"}]}), "2 seats, not 1"),
        (("move_undone", 1, {"events": [4, 5]}), "the last move was made by seat 0"),
        (("move_undone", 0, {"events": [1]}), "calls for move_undone {'seat': 0, 'events': [4, 5]}"),
        (("clock_expired", 0, {}), "no clock is running for seat 0"),
        (("seat_resigned", 0, {"reason": "resignation"}), "should be: seat_resigned, game_finished"),
        (("game_started", None, {}), "no command starts with it"),
        (("turn_started", 0, {}), "no command starts with it"),
        (("game_aborted", None, {"reason": "host"}), "`to_move` does not fit"),
    ],
)
def test_a_command_that_could_not_have_happened_is_refused(event, cause):
    detail = refusal(with_command(Sitting().play_at_random(1), event))
    assert detail.startswith("line 7: ")
    assert cause in detail


def test_nothing_comes_after_the_end():
    game = Sitting()
    game.do(commands.abort, "host")
    assert refusal(with_command(game, ("token_replaced", 0, {}))).endswith("after the end of the game")


def test_a_game_that_is_over_must_say_so():
    header, *lines, _ = Sitting().play_at_random().lines()
    lines[-1] |= {"commit": len(lines), "to_move": []}
    assert "calls for game_finished" in refusal(saved([header | {"events": len(lines)}, *lines]))


def test_a_move_that_leaves_nobody_to_move_is_refused():
    game = Sitting().play_at_random(4)
    lines = with_command(game, ("turn_ended", 0, {}), to_move=[]).splitlines()
    lines[-1] = lines[-1][:-1] + b',"move":{"type":"end_turn"},"by":"player"}'
    assert refusal(b"\n".join(lines)).endswith("nobody is left to move")


def test_a_position_that_would_jam_later_is_refused(monkeypatch):
    data, _ = edited(Sitting().play_at_random(3), "tree_placed", "data", "cell", to=[0, 0])
    listed = Photosynthesis.legal_moves
    monkeypatch.setattr(Photosynthesis, "legal_moves", lambda r, s, seat: listed(r, s, seat) * (s.round < 5))
    assert "could not be played on from here" in refusal(data)


def test_a_log_from_the_future_is_refused_since_its_clocks_would_never_run():
    data = Sitting(seats=[HUMAN, OPEN]).export()
    assert import_log(data, now=NOON - 60_000).table.status == "waiting"
    with pytest.raises(InvalidLog, match=r"line 2: .* is in the future"):
        import_log(data, now=NOON - 3_600_000)


@cache
def sound_log(name):
    game = eventful() if name == "table" else Sitting(name, 3, KINDS[name].short_options).play_at_random(14)
    lines = game.lines()
    paths = [path for path in paths_in(lines) if path[-1] not in ("seq", "commit", "time", "type")]
    known = {}
    for path in paths:
        known.setdefault(path[-1], []).append(value_at(lines, path))
    return lines, paths, known


def refused_or_playable(data):
    try:
        imported = import_log(data)
    except (InvalidLog, LogTooLarge) as refused:
        detail = refused.detail
    else:
        game = Sitting()
        game.table, game.entries = imported.table, imported.entries
        if game.table.status == "running":
            game.play_at_random(15)
        for seat in range(len(game.table.seats)):
            shown(game.table, Viewer(seat), "fr")
        assert import_log(game.export()).verified == imported.verified
        return
    assert detail.startswith("line ")
    assert detail.isprintable()


@pytest.fixture(scope="module")
def _short_trials():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(soundness, "TRIAL_GAMES", 1)
        patch.setattr(soundness, "TRIAL_MOVES", 20)
        yield


fuzzed = settings(max_examples=60, deadline=None, derandomize=True, database=None)


@pytest.mark.usefixtures("_short_trials")
@pytest.mark.parametrize("name", ["table", *KINDS])
@fuzzed
@given(data=st.data())
def test_a_log_with_any_value_changed_is_refused_or_can_be_played_on(name, data):
    lines, paths, known = sound_log(name)
    path = data.draw(st.sampled_from(paths))
    value = data.draw(st.sampled_from(near(value_at(lines, path))) | st.sampled_from(known[path[-1]]))
    refused_or_playable(
        saved(with_value(lines, path, REMOVED if len(path) == 1 and value is None else value))
    )


@pytest.mark.usefixtures("_short_trials")
@fuzzed
@given(data=st.data())
def test_a_file_with_any_bytes_changed_is_refused_or_can_be_played_on(data):
    encoding = data.draw(st.sampled_from(["utf-8", "utf-16"]))
    sound = saved(sound_log("table")[0]).decode().encode(encoding)
    start, length = data.draw(st.integers(0, len(sound))), data.draw(st.integers(0, 200))
    refused_or_playable(sound[:start] + data.draw(st.binary(max_size=8)) + sound[start + length :])
