"""The client against a real server."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from threading import Event

import pytest

from tests.client.mock_server import mock_server
from tests.harness.processes import Server
from tests.harness.waiting import wait_until
from treering import Client, Game, Problem, kinds
from treering.client.signing import verify
from treering.games import KINDS

HUMAN, RANDOM, OPEN = {"type": "human"}, {"type": "ai", "level": "random"}, {"type": "open"}
DOCS = Path(__file__).parents[2] / "docs"


def seated(client, made, seat=0):
    return client.game(made["game"]["id"], made["seat_tokens"][str(seat)])


def last_move(turn):
    return turn["game"]["you"]["legal_moves"][-1]


def test_a_game_is_finished_across_a_restart_with_no_event_missed_or_repeated():
    halfway, down = Event(), Event()

    def choose(turn):
        assert [event["seq"] for event in turn["events"]] == list(range(1, turn["game"]["version"] + 1))
        if turn["game"]["version"] > 40:
            halfway.set()
            down.wait()
        return last_move(turn)

    with ThreadPoolExecutor() as pool, Server() as server, Client(server.url, patience=120) as client:
        made = client.create_game("photosynthesis", [HUMAN, HUMAN])
        games = [pool.submit(seated(client, made, seat).autoplay, choose) for seat in (0, 1)]
        spectator = client.game(made["game"]["id"])
        streamed, watched = pool.submit(list, spectator.stream()), pool.submit(list, spectator.watch())
        try:
            assert halfway.wait(60)
            server.kill()
        finally:
            down.set()
        server.start()
        assert [game.result()["status"] for game in games] == ["finished"] * 2
        assert streamed.result() == list(spectator.events())
        assert watched.result()[-1] == spectator.get()


@pytest.mark.parametrize("kind", list(KINDS))
def test_the_library_deals_what_a_server_deals_from_the_same_seed(client, kind):
    made, offline = client.create_game(kind, [HUMAN, HUMAN], seed=7), Game(kind, seed=7)
    for _ in range(8):
        turn = offline.turn()
        remote = seated(client, made, turn["game"]["you"]["seat"])
        shown = remote.get()
        assert all(shown[part] == turn["game"][part] for part in ("state", "you", "version", "options"))
        assert Game.sample({"game": shown}).legal_moves(shown["you"]["seat"]) == offline.legal_moves()
        remote.answer(turn, last_move(turn))
        offline.play(last_move(turn))
        if offline.result:
            break


def test_it_reads_the_kinds_and_their_packs(client):
    assert client.ready()
    assert [kind["kind"] for kind in client.kinds()] == kinds()
    (pack, *_) = client.kind("mariposas")["packs"]
    assert client.pack("mariposas", pack)["id"] == pack


def test_it_covers_the_life_of_a_table(client):
    made = client.create_game("photosynthesis", [HUMAN, OPEN, OPEN])
    game_id = made["game"]["id"]
    host = client.game(game_id, made["host_token"])
    assert client.game(game_id).join(made["invites"]["1"], name="South")["seat"] == 1
    assert host.fill_seat(2, RANDOM)["game"]["status"] == "running"
    north = client.game(game_id, host.replace_token(0)["token"])

    before = north.get(at_time=datetime.now(UTC))
    north.play(before["you"]["legal_moves"][0], expected_version=before["version"])
    assert north.undo()["game"]["state"] == north.get(at=before["version"])["state"] == before["state"]
    assert north.resign()["events"][0]["type"] == "seat_resigned"
    assert host.abort()["game"]["status"] == "aborted"
    assert north.rematch()["id"] == host.get()["rematch"]
    host.delete()
    with pytest.raises(Problem, match="not_found"):
        host.get()


def test_it_forks_exports_imports_and_asks_for_hints(client):
    game = seated(client, client.create_game("photosynthesis", [HUMAN, HUMAN]))
    hint = game.hints(text="fr")
    assert (hint["status"], len(hint["moves"])) == ("ready", len(game.get()["you"]["legal_moves"]))
    played = game.play(hint["moves"][0]["move"])["game"]
    for made in (game.fork(played["version"]), client.import_game(game.export())):
        assert seated(client, made).get()["state"] == played["state"]


def test_it_reads_every_page_of_the_lobby(client):
    made = {
        client.create_game("solstice", [OPEN, OPEN], visibility="public")["game"]["id"] for _ in range(51)
    }
    wait_until(lambda: made <= {game["id"] for game in client.lobby("solstice", "waiting")}, interval=0.2)


def test_it_manages_a_subscription(client):
    game = seated(client, client.create_game("photosynthesis", [HUMAN, HUMAN]))
    with mock_server(lambda request: request.answer(204)) as listener:
        subscription = game.subscribe(listener.url, after=1)
        call = wait_until(lambda: listener.requests)[0]
        verify(subscription["secret"], dict(call.headers), call.body)
        assert call.json["data"]["events"][0]["seq"] == 2
        assert game.revive(subscription["id"])["active"]
        assert [each["id"] for each in game.subscriptions()] == [subscription["id"]]
        game.unsubscribe(subscription["id"])
    assert game.subscriptions() == []


def test_it_manages_a_bot_and_plays_for_it(client):
    made = client.register_bot("Oak", ["solstice"])
    bot = client.bot(made["id"], made["token"])
    assert bot.update(kinds=["photosynthesis"]) == bot.get()
    assert bot.replace_secret() != made["secret"]
    seat = {"type": "bot", "bot": bot.id, "invite": bot.replace_invite()}
    game_id = client.create_game("photosynthesis", [seat, RANDOM], rated=True)["game"]["id"]
    (call,) = bot.turns(wait=30)
    game = client.game(game_id, made["token"], seat=0)
    with pytest.raises(Problem, match="illegal_move"):
        game.answer(call["data"], {"type": "end_turn"})
    assert bot.deliveries()[0]["outcome"] == "refused"
    for _ in range(2):
        (call,) = bot.turns(wait=30)
        game.answer(call["data"], call["data"]["game"]["you"]["legal_moves"][0])
    game.resign()
    wait_until(lambda: bot.id in [rating["id"] for rating in client.leaderboard("photosynthesis", 1000)])
    bot.delete()
    with pytest.raises(Problem, match="not_found"):
        bot.get()


def test_a_problem_carries_its_code_and_the_path_of_each_fault(client):
    with pytest.raises(Problem) as raised:
        client.create_game("photosynthesis", [HUMAN, HUMAN], {"revolutions": 9})
    assert (raised.value.status, raised.value.code) == (422, "invalid_request")
    assert raised.value.errors[0]["pointer"] == "/options/revolutions"


def test_autoplay_raises_an_illegal_move_and_needs_a_seat(client):
    made = client.create_game("photosynthesis", [HUMAN, HUMAN])
    with pytest.raises(Problem, match="illegal_move"):
        seated(client, made).autoplay(lambda turn: {"type": "end_turn"})
    with pytest.raises(ValueError, match="seat's token"):
        client.game(made["game"]["id"]).autoplay(last_move)


def test_the_examples_in_the_manual_run(server):
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / "library.md").read_text(), re.DOTALL)
    assert len(blocks) > 3
    for block in blocks:
        exec(block.replace("http://127.0.0.1:8000", server.url), {})
