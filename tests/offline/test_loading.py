"""Exports in and out of `Game`, and the decisions and hints of a game."""

import gzip
import json
import pickle
import random

import pytest

from examples.high_card import HighCard
from examples.nim import Nim
from tests.harness.plugins import registered
from tests.harness.waiting import wait_until
from treering import Client, Game, Refusal, read_games
from treering.games import KINDS

each_kind = pytest.mark.parametrize("kind", ["photosynthesis", "solstice", "mariposas", "daybreak"])
HUMAN, EASY = {"type": "human"}, {"type": "ai", "level": "easy"}


def play(game, moves=10**6):
    """Play at random, and return each turn with its move."""
    rng, made = random.Random(0), []
    while game.to_move and len(made) < moves:
        turn = game.turn()
        made.append((turn, rng.choice(turn["game"]["you"]["legal_moves"])))
        game.play(made[-1][1])
    return made


def started(kind, moves=30, seed=1):
    game = Game(kind, 2, KINDS[kind].short_options, seed=seed)
    play(game, moves)
    return game


def refusal_of(function, *arguments, **keywords):
    with pytest.raises(Refusal) as refused:
        function(*arguments, **keywords)
    return refused.value.code, refused.value.detail


def on_server(client, kind, seats, **settings):
    made = client.create_game(kind, seats, **settings)
    tokens = [made["host_token"], *made["seat_tokens"].values()]
    return [client.game(made["game"]["id"], token) for token in tokens]


def bulk_line(game, name):
    events = [json.loads(line) for line in game.export().splitlines()[1:]]
    return {"format": 1, "game": {"id": name, "kind": game.kind}, "events": events, "cursor": "a-1"}


@each_kind
def test_a_loaded_game_is_the_same_game_and_with_its_seed_goes_on_alike(kind):
    game = started(kind)
    loaded = Game.load(game.export(), seed=1)
    assert (loaded.export(), loaded.turn()) == (game.export(), game.turn())
    assert [move for _, move in play(loaded, 60)] == [move for _, move in play(game, 60)]
    assert Game.load(loaded.export()).view(reveal=True) == game.view(reveal=True)


@pytest.mark.parametrize("rules", [Nim, HighCard])
def test_a_plugins_game_loads_while_its_rules_are_registered(rules):
    with registered(rules):
        game = Game(rules.kind, seed=1)
        made = play(game)
        data = game.export()
        assert (Game.load(data).result, list(Game.load(data).decisions())) == (game.result, made)
        again = Game.load(data, at=made[1][0]["game"]["version"])
        assert again.hints(iterations=5)["moves"]
        play(again)
        assert Game.load(again.export()).result == again.result is not None
    assert refusal_of(Game.load, data)[0] == "invalid_log"


@each_kind
def test_the_decisions_are_the_turns_that_the_seats_were_given(kind):
    game = Game(kind, seed=1)
    made = play(game, 40)
    assert list(Game.load(game.export()).decisions()) == made


def test_an_export_may_be_a_path_bytes_text_or_a_bulk_line_and_may_be_gzipped(tmp_path):
    game = started("solstice")
    data, line, file = game.export(), bulk_line(game, "one"), tmp_path / "game.jsonl.gz"
    file.write_bytes(gzip.compress(data))
    for source in (file, str(file), data, bytearray(data), data.decode(), line, json.dumps(line)):
        assert Game.load(source).view(reveal=True) == game.view(reveal=True)
    assert (game.id, Game.load(line).id, Game.load(Game.load(line).export()).id) == (None, "one", "one")


def test_at_is_rounded_down_to_a_whole_command():
    game = started("photosynthesis", 12)
    turns = [turn["game"] for turn, _ in game.decisions()]
    for at in range(1, turns[-1]["version"] + 1):
        expected = max((t for t in turns if t["version"] <= at), key=lambda t: t["version"], default=turns[0])
        assert Game.load(game.export(), at).view() == expected["state"]


@pytest.mark.parametrize("at", [0, -1, 4, 1.5, "2"])
def test_a_point_outside_the_log_is_refused(at):
    code, detail = refusal_of(Game.load, Game("photosynthesis").export(), at)
    assert code == "invalid_request"
    assert ("1 to 3" if isinstance(at, int) else "must be an integer") in detail


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda data: b"", "the file is empty"),
        (lambda data: data[:-20], "cut short"),
        (lambda data: b"".join(data.splitlines(True)[:-1]), "cut short"),
        (lambda data: gzip.compress(data)[:-30], "the compressed file is cut short"),
        (lambda data: gzip.compress(data)[:-8] + bytes(8), "the compressed file is damaged"),
        (lambda data: data.replace(b'"view":"whole"', b'"view":"spectator"'), "this is a partial view"),
        (lambda data: data.replace(b'"seq":5,', b'"seq":6,'), "line 6: expected event 5"),
        (lambda data: {"game": 1}, "this is not the header of an export"),
    ],
)
def test_a_partial_or_damaged_export_is_refused(damage, said):
    code, detail = refusal_of(Game.load, damage(started("solstice").export()))
    assert code == "invalid_log"
    assert said in detail


def test_what_is_no_export_at_all_is_refused(tmp_path):
    assert "must be a path, bytes, or a line" in refusal_of(Game.load, 7)[1]
    assert "missing.jsonl': No such file" in refusal_of(Game.load, tmp_path / "missing.jsonl")[1]
    assert "Is a directory" in refusal_of(next, read_games(tmp_path))[1]


def test_a_sampled_game_has_no_whole_log():
    guess = Game.sample(started("solstice").turn())
    play(guess, 2)
    assert "starts in the middle" in refusal_of(guess.export)[1] == refusal_of(guess.decisions)[1]


def test_a_game_that_was_resigned_or_aborted_has_ended_but_can_be_played_from_before(client):
    for ending, winners in (("resign", [1]), ("abort", None)):
        host, first, _ = on_server(client, "photosynthesis", [HUMAN, HUMAN])
        first.resign() if ending == "resign" else host.abort()
        game = pickle.loads(pickle.dumps(Game.load(host.export())))
        assert (game.to_move, game.legal_moves(), game.ai_move()) == ([], [], None)
        assert ((game.result or {}).get("winners"), game.export()) == (winners, host.export())
        assert refusal_of(game.play, {"type": "place", "cell": [3, 0]})[0] == "game_not_running"
        assert refusal_of(game.hints)[0] == "game_not_running"
        assert Game.load(host.export(), at=3).to_move == [0]


def test_a_seat_that_resigned_is_played_on_and_ranks_last(client):
    host, first, *_ = on_server(client, "photosynthesis", [HUMAN] * 3)
    host.pause()
    first.resign()
    game = Game.load(host.export())
    play(game)
    assert game.result["ranks"][0] == 3
    assert client.import_game(game.export())["game"]["result"] == game.result
    assert {turn["game"]["you"]["seat"] for turn, _ in game.decisions(stand_ins=False)} == {1, 2}


@pytest.mark.parametrize("settings", [{}, {"time_bank": {"seconds": 600}}], ids=["untimed", "timed"])
def test_a_game_that_waits_for_a_seat_is_started_and_a_server_takes_it_back(client, settings):
    host, _ = on_server(client, "photosynthesis", [HUMAN, {"type": "open"}], **settings)
    game = Game.load(host.export())
    play(game, 10)
    back = client.import_game(game.export())["game"]
    assert (back["verified"], back["state"]) == (True, game.view())


def test_moves_that_were_taken_back_can_be_left_out(client):
    host, first, _ = on_server(client, "photosynthesis", [HUMAN, HUMAN])
    mistake, better = first.get()["you"]["legal_moves"][:2]
    first.play(mistake)
    first.undo()
    given = first.get()
    first.play(better)
    game = Game.load(host.export())
    assert [move for _, move in game.decisions()] == [mistake, better]
    ((turn, move),) = game.decisions(undone=False)
    assert (turn["game"]["you"], turn["game"]["id"], move) == (given["you"], host.id, better)


def test_hints_have_the_shape_of_the_routes(client):
    host, first = on_server(client, "photosynthesis", [HUMAN, EASY])
    theirs, ours = first.hints(), Game.load(host.export()).hints(think_ms=10)
    assert (list(ours), ours["status"], ours["version"]) == (list(theirs), "ready", theirs["version"])
    assert list(ours["moves"][0]) == list(theirs["moves"][0])


@each_kind
def test_hints_rank_every_legal_move_best_first_and_change_nothing(kind):
    game = started(kind, 12)
    before, ranked = game.export(), game.hints(iterations=10)["moves"]
    assert sorted(str(hint["move"]) for hint in ranked) == sorted(map(str, game.legal_moves()))
    assert (ranked[0]["loss"], game.export()) == (0, before)


def test_a_seat_with_no_move_gets_no_hints():
    assert refusal_of(Game("photosynthesis").hints, 1)[0] == "not_your_turn"


@pytest.fixture
def admin_client(server):
    with Client(server.url, api_key=server.admin_key) as client:
        yield client


def test_a_servers_bulk_export_becomes_training_data(admin_client, tmp_path):
    played = {}
    for kind in ("photosynthesis", "solstice"):
        host, *seats = on_server(admin_client, kind, [HUMAN, HUMAN], tags=["training"])
        played[host.id] = []
        for _ in range(6):
            seat = seats[host.get()["to_move"][0]]
            played[host.id].append(move := seat.get()["you"]["legal_moves"][0])
            seat.play(move)
        seats[0].resign()

    def exported():
        lines = list(admin_client.export_games(scope="all", tags=["training"]))
        return len(lines) == 2 and lines

    (tmp_path / "games.jsonl.gz").write_bytes(b"".join(map(gzip.compress, wait_until(exported))))
    games = {game.id: list(game.decisions()) for game in read_games(tmp_path / "games.jsonl.gz")}
    assert {name: [move for _, move in made] for name, made in games.items()} == played
    for turn, move in (decision for made in games.values() for decision in made):
        assert move in turn["game"]["you"]["legal_moves"]


@pytest.fixture(scope="module")
def bulk():
    return "".join(json.dumps(bulk_line(started("solstice", 5, n), f"g{n}")) + "\n" for n in range(3))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.rstrip().encode(),
    ],
)
def test_a_bulk_export_is_read_however_an_editor_saved_it(bulk, saved, tmp_path):
    (tmp_path / "games").write_bytes(saved(bulk))
    assert [game.id for game in read_games(tmp_path / "games")] == ["g0", "g1", "g2"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-30],
        lambda data: data[:-30] + b"\xff\n",
        lambda data: gzip.compress(data[:-30]) + gzip.compress(data[-30:])[:12],
    ],
)
def test_a_damaged_line_is_named_after_the_games_before_it(bulk, damage, tmp_path):
    (tmp_path / "games").write_bytes(damage(bulk.encode()))
    games = read_games(tmp_path / "games")
    assert [next(games).id, next(games).id] == ["g0", "g1"]
    code, detail = refusal_of(next, games)
    assert (code, detail[:8]) == ("invalid_log", "line 3: ")


def test_an_empty_file_has_no_games_and_the_export_of_one_game_has_one(tmp_path):
    game = started("solstice")
    for data, views in ((b"", []), (game.export(), [game.view()])):
        (tmp_path / "games").write_bytes(data)
        assert [one.view() for one in read_games(tmp_path / "games")] == views
