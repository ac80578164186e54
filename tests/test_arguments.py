"""The library takes NumPy's numbers, and refuses an argument of the wrong type in words."""

import inspect
from contextlib import suppress
from datetime import timedelta
from itertools import islice
from pathlib import Path
from types import MappingProxyType

import numpy as np
import pytest

from treering import Client, Game, Refusal, RemoteBot, RemoteGame

HUMANS = [{"type": "human"}] * 2
PLACE = {"type": "place", "cell": [3, 0]}


def test_a_game_takes_numpy_wherever_it_takes_a_number():
    def played(number, text, fraction):
        options = MappingProxyType({"target": number(50), "stacking": number(1) > 0})
        game = Game(text("solstice"), number(3), options, seed=number(7), first_seat=number(1))
        seat = number(game.to_move[0])
        game.play({key: text(part) for key, part in game.legal_moves(seat)[0].items()}, seat)
        assert game.ai_move(text("hard"), think_ms=fraction(1)) in game.legal_moves()
        assert game.ai_move("hard", iterations=number(2)) in game.legal_moves()
        sample = Game.sample(game.turn(), seed=number(2)).copy(seed=number(3))
        return game.turn(seat)["game"]["first_seat"], game.view(seat), sample.view(reveal=True)

    assert repr(played(np.int64, np.str_, np.float32)) == repr(played(int, str, float))


@pytest.mark.parametrize("cell", [np.array([3, 0]), [np.int8(3), np.uint64(0)], (np.array(3), 0)], ids=repr)
def test_a_move_may_hold_numpy(cell):
    game = Game("photosynthesis")
    game.play({"type": "place", "cell": cell})
    assert game.turn()["events"][-2]["move"] == PLACE


def test_a_numpy_float_is_no_more_an_integer_than_a_float_is():
    with pytest.raises(Refusal, match="/move/cell/0: Expected `int`, got `float`"):
        Game("photosynthesis").play({"type": "place", "cell": np.array([3.0, 0.0])})


def test_the_client_takes_numpy_wherever_it_takes_a_number(server):
    with Client(server.url, timeout=np.float32(30), patience=timedelta(seconds=5)) as client:
        options = {"revolutions": np.int32(4), "corner_start": np.True_}
        made = client.create_game("photosynthesis", HUMANS, options, move_seconds=np.float32(600.5))
        game = client.game(made["game"]["id"], made["seat_tokens"]["0"], seat=np.int64(0))
        version = np.int64(made["game"]["version"])
        game.play({"type": "place", "cell": np.array([3, 0])}, expected_version=version)
        now = game.get(after=version, wait=np.float32(1), reveal=np.False_)
        assert (now["move_seconds"], now["options"]["revolutions"], now["to_move"]) == (600.5, 4, [1])
        assert next(game.stream(version, silence=np.float32(30)))["move"] == PLACE
        assert game.fork(version)["game"]["origin"]["at"] == version


JUNK = [object(), None, "oak", b"oak", -1.5, [[]], {"oak": object()}, Path("oak"), np.zeros((2, 2)), len]
GOOD = {
    "kind": "photosynthesis",
    "kinds": ["photosynthesis"],
    "pack_id": "none",
    "seat": 0,
    "at": 1,
    "move": PLACE,
    "name": "Ash",
    "player": {"type": "ai"},
    "export": b"",
    "level": "hard",
    "think_ms": 1,
    "function": lambda turn: None,
} | dict.fromkeys(
    ["game_id", "bot_id", "player_id", "tournament_id", "token", "token_id", "subscription_id", "url"], "none"
)


def faults_of(function, **good):
    """Give each parameter each kind of junk, and yield the errors that are not the library's own."""
    parameters = inspect.signature(function).parameters
    required = {
        name
        for name, one in parameters.items()
        if one.default is one.empty and name not in ("changes", "filters")
    }
    good = {
        name: GOOD[name] for name in (required | parameters.keys() & {"level", "think_ms"}) - set(good)
    } | good
    for name in parameters:
        for junk in JUNK:
            try:
                with suppress(Refusal):
                    use(function(**good | {name: junk}))
            except Exception as error:
                if not (type(error) is ValueError and "URL" in str(error)):
                    yield f"{function.__qualname__}({name}={junk!r}): {error!r}"


def use(result):
    if inspect.isgenerator(result):
        list(islice(result, 1))
    elif isinstance(result, RemoteGame | RemoteBot):
        result.get()
    elif isinstance(result, Game):
        result.turn()
    elif isinstance(result, Client):
        with result:
            result.ready()


def methods(thing, but=()):
    names = (name for name in dir(thing) if not name.startswith("_") and name not in but)
    return [method for name in names if inspect.ismethod(method := getattr(thing, name))]


def test_a_game_refuses_junk_in_words():
    game = Game("photosynthesis")
    turn = game.turn()
    found = [*faults_of(Game), *faults_of(Game.sample, turn=turn)]
    found += [fault for method in methods(game, but=["sample"]) for fault in faults_of(method)]

    def sample_with(key):
        return lambda part: Game.sample({"game": turn["game"] | {key: part}})

    found += [f"{key}: {fault}" for key in turn["game"] for fault in faults_of(sample_with(key), part=0)]
    assert not found, "\n".join(found)


def test_the_client_refuses_junk_in_words(server, client):
    made = client.create_game("photosynthesis", HUMANS)
    client.game(made["game"]["id"], made["host_token"]).abort()  # So that nothing waits.
    game, bot = client.game(made["game"]["id"], made["seat_tokens"]["0"]), client.bot("none", "none")
    found = [*faults_of(Client, url=server.url), *faults_of(client.create_game, seats=HUMANS)]
    found += faults_of(game.answer, turn={"game": game.get()})
    for method in [
        *methods(client, but=["create_game"]),
        *methods(game, but=["answer"]),
        *methods(bot),
        *methods(client.player("none", "none")),
    ]:
        found += faults_of(method)
    assert not found, "\n".join(found)
