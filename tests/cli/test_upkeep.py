"""Backup, restore and rebuild, on a server of their own."""

import codecs
import gzip
import json
import threading
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner
from redis import Redis

from cli.main import main
from service.storage.database import Database
from service.storage.redis.binding import BindingStore
from service.storage.redis.keys import DATABASE
from service.storage.redis.outbox import Outbox
from service.upkeep.backup_file import FORMAT
from tests.harness.api import HUMAN, Api, ai, ok
from tests.harness.hooks import Hook, Registered
from tests.harness.processes import Server
from tests.harness.waiting import wait_until

RECORDED = Path(__file__).with_name("recorded")


def treering(*arguments, status=0):
    outcome = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert outcome.exit_code == status, outcome.output
    return outcome.output


@pytest.fixture(scope="module")
def server():
    with Server(think_ms=20) as server:
        yield server


@pytest.fixture
def store(server):
    with Redis.from_url(server.redis_url) as redis:
        wipe(redis)
        yield redis


def wipe(redis):
    """Empty both stores, once no job is under way.

    A worker that finds its game gone drops the job, perhaps only after a restore has put it back.
    """
    wait_until(lambda: not Outbox(redis).backlog().size)
    database = Database("", BindingStore(redis))
    with database.write() as session:
        if ours := set(redis.keys("treering:*")) - {DATABASE.encode()}:
            redis.delete(*ours)
        session.index.remove(session.index.ids("", 10_000))
        session.archive.remove(session.archive.ids("", 10_000))


@pytest.fixture
def api(server, store):
    return Api(server.url)


@pytest.fixture
def run(server):
    def run(*arguments, **more):
        # The server will not let go of its folder, so there is no point in waiting for that.
        with patch("cli.launcher.data_folder._LOCK_PATIENCE", 0):
            return treering(*arguments, "--data-dir", server.data_dir, **more)

    return run


def rate_a_game(api):
    bot = Registered(api)
    game = api.create(seats=[bot.seat(move_seconds=None), ai()], rated=True, visibility="public")
    bot.resign_once_all_have_moved(game)
    wait_until(lambda: bot.id in str(read_models(api)[0]) and "running" not in str(read_models(api)[1]))
    return bot


def read_models(api):
    return ok(api.get("/v1/kinds/photosynthesis/leaderboard")), ok(api.get("/v1/games"))


def test_a_restore_keeps_old_secrets_held_clocks_and_the_wish_to_hear_of_a_rematch(api, store, run, tmp_path):
    with Hook() as hook:
        bot = hook.register(api)
        ok(api.post(f"{bot.path}/secret", {"overlap_seconds": 600}, bot.token))
        followed, timed = api.create(), api.create(move_seconds=600)
        ok(followed.post("/subscriptions", 0, {"url": hook.url, "rematch": True}), 201)
        for game in (followed, timed):
            ok(game.post("/resign", 0))
        held = ok(timed.post("/rematch", 0))["game"]
        run("backup", tmp_path / "all")
        wipe(store)
        run("restore", tmp_path / "all")

        assert held["seats"][1]["clock_held"]
        assert ok(api.get(f"/v1/games/{held['id']}", timed.tokens[0])) == held
        ok(followed.post("/rematch", 1))
        hook.wait_for("game.rematch")
        ok(api.request("PATCH", bot.path, bot.token, json={"url": hook.url + "/new"}))
    assert [call.signed for call in hook.of_type("ping")] == [True, True]


def test_after_a_wipe_and_a_restore_games_carry_on_with_their_old_tokens(api, store, run, tmp_path):
    with Hook() as hook:
        bot = rate_a_game(api)
        cards = api.create("solstice", [HUMAN, HUMAN], options={"target": 1, "auto_call": True}, seed=1)
        ok(cards.post("/subscriptions", 0, {"url": hook.url}), 201)
        seat = cards.read()["to_move"][0]
        thinking = api.create(seats=[ai(), HUMAN], ai_delay_ms=4000)
        timed = api.create(seats=[{"type": "human", "move_seconds": 4}, HUMAN])
        before = cards.read(seat), read_models(api), ok(api.get(bot.path, bot.token))

        file = tmp_path / "all.jsonl.gz"
        assert run("backup", file) == f"Saved 4 games, 1 bot, 1 result to {file}.\n"
        assert file.stat().st_mode & 0o077 == 0
        assert cards.tokens[0].encode() not in gzip.decompress(file.read_bytes())
        drawn = ok(cards.move(seat, {"type": "draw"}))["game"]["state"]
        wipe(store)
        assert run("restore", file) == "Restored 4 games, 1 bot, 1 result.\n"

        assert (cards.read(seat), read_models(api), ok(api.get(bot.path, bot.token))) == before
        assert ok(cards.move(seat, {"type": "draw"}))["game"]["state"] == drawn
        assert cards.play(choose=lambda moves: moves[0])["status"] == "finished"
        wait_until(lambda: hook.calls[-1].data["events"][-1]["type"] == "game_finished")
    for game in (thinking, timed):
        game.wait_for(lambda document: document["to_move"] == [1])


def cut_to(recorded, answer):
    """The answer without the members that it has gained since the recording."""
    if isinstance(recorded, dict):
        return {name: cut_to(value, answer[name]) for name, value in recorded.items()}
    if isinstance(recorded, list):
        return [cut_to(*pair) for pair in zip(recorded, answer, strict=True)]
    return answer


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_backup_in_each_format_still_gives_the_answers_of_its_server(api, run, version):
    """The files are never regenerated. They pin all that is stored, down to the card that comes next."""
    run("restore", RECORDED / f"backup-{version}.jsonl")
    for line in (RECORDED / f"answers-{version}.jsonl").read_bytes().splitlines():
        asked = json.loads(line)
        answer = ok(api.request(asked["method"], asked["path"], asked["token"], json=asked["body"]))
        assert cut_to(asked["answer"], answer) == asked["answer"]


def test_a_backup_of_a_live_server_holds_whole_moves(api, run, tmp_path):
    game = api.create("solstice", [HUMAN] * 4, options={"target": 10_000})
    saved = []

    def back_up():
        run("backup", tmp_path / "live", "--overwrite")
        events = json.loads((tmp_path / "live").read_bytes().splitlines()[1])["events"]
        saved.append(json.loads(events[-1][2]))

    for _ in range(3):  # On a busy disk one backup can outlast a whole stretch of play.
        playing = threading.Thread(target=game.play, args=[150])
        playing.start()
        while playing.is_alive():
            back_up()
    assert len({last["seq"] for last in saved}) > 1
    assert all(last["seq"] == last["commit"] for last in saved)


def test_nothing_is_overwritten_unless_asked(api, run, tmp_path):
    game, file = api.create(), tmp_path / "backup"
    saved = game.read()
    run("backup", file)
    assert "--overwrite" in run("backup", file, status=1)
    game.play(2)
    later = game.read()

    assert "already has 1 game" in run("restore", file, status=1)
    assert "Skipped 1 game" in run("restore", file, "--skip-existing")
    assert game.read() == later
    assert "Replaced 1 game" in run("restore", file, "--overwrite")
    assert game.read() == saved


def changed(old, new):
    return lambda lines: [*lines[:2], lines[2].replace(old, new), *lines[3:]]


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda lines: lines[:-1], "line 3: the backup has been cut short"),
        (lambda lines: [*lines[:2], lines[2][:50]], "line 3: "),
        (lambda lines: [lines[0], *lines[2:]], "had 2 records, and has 1"),
        (lambda lines: lines[1:], "line 1: this is not the header"),
        (lambda lines: [lines[0].replace(b'"format":2', b'"format":3'), *lines[1:]], "newer Treering"),
        (lambda lines: [gzip.compress(b"".join(lines))[:-20]], "damaged or has been cut short"),
        (lambda lines: [], "not the header that `treering backup` writes; the file is empty"),
        (lambda lines: [b'{"record":"backup","format":3}\n', *lines[1:]], "newer Treering"),
        (lambda lines: [lines[0].replace(b":2,", b':"2",'), *lines[1:]], "got `str` - at `$.format`"),
        (lambda lines: [b'{"format":1,"kind":"solstice","events":9}'], "POST /v1/games/import"),
        (lambda lines: [b'{"format":1,"game":{},"events":[],"cursor":"c"}'], "a bulk export"),
        (lambda lines: [json.dumps(json.loads(line), indent=2).encode() for line in lines], "`jq -c .`"),
        (lambda lines: [b"[", b",".join(lines), b"]"], "`jq -c '.[]'`"),
        (changed(b"turn_started", b"turn_starved"), "line 3: this record has changed"),
        (changed(b"seat:1", b"seat:0"), "line 3: this record has changed"),
        (changed(b"sha256", b"sha257"), "line 3: this record has changed"),
    ],
)
def test_a_damaged_backup_is_refused_whole(api, store, run, tmp_path, damage, complaint):
    file = tmp_path / "backup"
    api.create(), api.create()
    run("backup", file)
    file.write_bytes(b"".join(damage(file.read_bytes().splitlines(keepends=True))))
    wipe(store)
    assert complaint in run("restore", file, status=1)
    assert store.keys("*:game:*") == []


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: "\n".join(
            json.dumps(json.loads(line), sort_keys=True) for line in text.split("\n")[:-1]
        ).encode(),
    ],
)
def test_a_backup_that_went_through_windows_restores_the_same(api, store, run, tmp_path, resave):
    game, file = api.create(seats=[{"type": "human", "name": "森\u2028é"}, HUMAN]), tmp_path / "backup"
    saved = game.read()
    run("backup", file)
    file.write_bytes(resave(file.read_text(encoding="utf-8")))
    wipe(store)
    run("restore", file)
    assert game.read() == saved


def test_all_derived_data_can_be_deleted_and_rebuilt(api, store, run):
    rate_a_game(api), rate_a_game(api)
    long, waiting = api.create(), api.create(seats=[HUMAN, (bot := Registered(api)).seat(600)])
    long.play(70)
    waiting.play(1)
    turns = bot.turns()

    def derived():
        patterns = ("*:snapshots", "*{lobby}*", "*{ratings}:kind:*", "*{ratings}:games", "*:owed", "*:inbox")
        return sorted(key for pattern in patterns for key in store.keys(pattern))

    def contents():
        return read_models(api), [store.hgetall(key) for key in store.keys("*:snapshots")]

    before, keys = contents(), derived()
    store.delete(*keys)
    assert run("rebuild") == "Rebuilt 4 games, the lobby and the ratings.\n"
    assert contents() == before
    assert bot.turns()[0]["data"] == turns[0]["data"]
    wait_until(lambda: derived() == keys)


def test_a_stopped_server_is_restored_and_backed_up_through_its_folder(api, run, tmp_path):
    api.create()
    run("backup", tmp_path / "first")
    assert "holds no games" in treering(
        "backup", tmp_path / "second", "--data-dir", tmp_path / "new", status=1
    )
    treering("restore", tmp_path / "first", "--data-dir", tmp_path / "new")
    treering("backup", tmp_path / "second", "--data-dir", tmp_path / "new")
    first, second = ((tmp_path / name).read_bytes().splitlines() for name in ("first", "second"))
    assert list(map(json.loads, first[1:])) == list(map(json.loads, second[1:]))
