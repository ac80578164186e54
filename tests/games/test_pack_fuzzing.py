"""Whatever is done to a pack, it is refused with a reason or a game can be played on it."""

import random
from functools import cache

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schemas.json_text import read_json
from treering import Game
from treering.conformance.mutations import near, paths_in, value_at, with_value
from treering.games import KINDS
from treering.games.refusals import Refusal

pytestmark = pytest.mark.parametrize("kind", [kind for kind, rules in KINDS.items() if rules.packs])

fuzzed = settings(max_examples=60, deadline=None, derandomize=True, database=None)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner, max_size=2),
    max_leaves=3,
)


@cache
def sound_pack(kind):
    """A built-in pack, and its paths by their last name, so that rare fields are tried as often as common."""
    pack = msgspec.json.decode(msgspec.json.encode(next(iter(KINDS[kind].packs.values()))()))
    fields = {}
    for path in paths_in(pack):
        fields.setdefault(tuple(step for step in path if isinstance(step, str))[-2:], []).append(path)
    return pack, list(fields.values())


def refused_or_playable(kind, seats, text):
    try:
        game = Game(kind, seats=seats, options={"pack": read_json(text)}, seed=1)
    except Refusal as refusal:
        reason = refusal.detail
    else:
        choose = random.Random(1).choice
        for _ in range(40):
            if game.to_move:
                seat = game.to_move[0]
                game.play(choose(game.legal_moves(seat)), seat)
        assert game.view(reveal=True)
        assert str(game)
        return
    assert reason


@fuzzed
@given(data=st.data())
def test_a_pack_with_any_value_changed(kind, data):
    pack, fields = sound_pack(kind)
    alike = data.draw(st.sampled_from(fields))
    path, other = data.draw(st.sampled_from(alike)), data.draw(st.sampled_from(alike))
    value = data.draw(st.sampled_from(near(value_at(pack, path))) | st.just(value_at(pack, other)) | any_json)
    seats = data.draw(st.sampled_from(KINDS[kind].seat_counts))
    refused_or_playable(kind, seats, msgspec.json.encode(with_value(pack, path, value)))


@fuzzed
@given(data=st.data())
def test_a_file_with_any_bytes_changed(kind, data):
    encoding = data.draw(st.sampled_from(["utf-8", "utf-16"]))
    sound = msgspec.json.encode(sound_pack(kind)[0]).decode().encode(encoding)
    start, length = data.draw(st.integers(0, len(sound))), data.draw(st.integers(0, 100))
    refused_or_playable(kind, 2, sound[:start] + data.draw(st.binary(max_size=8)) + sound[start + length :])
