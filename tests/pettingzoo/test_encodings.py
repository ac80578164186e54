"""What the numbers mean, that they keep secrets, and that the manual and the versions keep up with them."""

import hashlib
import re
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("pettingzoo")

from examples.nim import Nim
from tests.conformance.games import sample_game
from tests.harness.plugins import registered
from treering import Game, Refusal
from treering.conformance.cases import seat_counts_of
from treering.conformance.sample_game import shown
from treering.conformance.twins import between_moves
from treering.games import KINDS
from treering.pettingzoo import encoding, env
from treering.pettingzoo.games import ENCODINGS

MANUAL = (Path(__file__).parents[2] / "docs/encodings.md").read_text(encoding="utf-8")
FINGERPRINTS = {
    "photosynthesis_v0": "c4fa61372cae",
    "solstice_v0": "09c4de42fbeb",
    "mariposas_v0": "b60932295c8a",
    "daybreak_v0": "cf9f0eaba660",
}
"""If one changes, the encoding has: give it a new version."""


def fields_of(game, seat):
    code = encoding(game.kind, game.seats)
    return code.unpack(code.observe(game.turn(seat))["observation"])


def fingerprint(kind):
    environment, digest = env(kind, 3), hashlib.sha256()
    code = environment.encoding
    digest.update(repr([code.fields, [code.move(action, 1) for action in range(code.actions)]]).encode())
    environment.reset(seed=1)
    for step, _ in enumerate(islice(environment.agent_iter(), 120)):
        observation, _, terminated, _, _ = environment.last()
        digest.update(observation["observation"].astype("<f4").tobytes())
        legal = np.flatnonzero(observation["action_mask"])
        environment.step(None if terminated else legal[step * 7 % len(legal)])
    return code.name, digest.hexdigest()[:12]


@pytest.mark.parametrize("kind", ENCODINGS)
def test_a_version_keeps_its_meaning(kind):
    assert fingerprint(kind) in FINGERPRINTS.items()


@pytest.mark.parametrize(
    "case", [case for kind in ("solstice", "mariposas") for case in seat_counts_of(KINDS[kind])], ids=str
)
def test_logs_that_differ_only_in_what_a_seat_could_not_see_give_it_the_same_observations(case):
    game = sample_game(case)
    code = encoding(game.rules.kind, case.seats, game.table.setup.options)

    def observed(step, viewer):
        return [part.tobytes() for part in code.observe({"game": shown(step.after, viewer)}).values()]

    seated = [twins for twins in between_moves(game) if twins.viewer.seat is not None]
    assert all(observed(one, viewer) == observed(other, viewer) for viewer, one, other in seated)
    # The twins do differ, for whoever holds the cards.
    seats = game.viewers[1:]
    assert any(observed(one, seat) != observed(other, seat) for _, one, other in seated for seat in seats)


@pytest.mark.parametrize("kind", ENCODINGS)
def test_the_manual_gives_the_sizes_and_every_field_in_order(kind):
    least, most = (encoding(kind, KINDS[kind].seat_counts[end]) for end in (0, -1))
    section = MANUAL.split(f"## {KINDS[kind].title}\n")[1].split("\n## ")[0]
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)))
    assert [*listed, "first_seat"] == [field.name for field in least.fields]
    sizes = [(code.seats, code.high.size, code.actions) for code in (least, most)]
    cells = [f"{a:,}" if a == b else f"{a:,} to {b:,}" for a, b in zip(*sizes, strict=True)]
    assert f"| `{least.name}` | {' | '.join(cells)} |" in MANUAL


def test_each_seat_sees_itself_first():
    game = Game("photosynthesis", 3)
    game.play({"type": "place", "cell": [-3, 0]})
    for seat, owner, on_turn in ((0, 0, 1), (1, 2, 0), (2, 1, 2)):
        fields = fields_of(game, seat)
        assert np.argwhere(fields["board"]).tolist() == [[owner, 1, 0]]
        assert (fields["turn"].argmax(), fields["first_seat"].argmax()) == (on_turn, owner)


def test_an_action_counts_another_seat_from_its_own():
    code = encoding("solstice", 3)
    catch_the_next = code.action({"type": "catch", "target": 1}, seat=0)
    assert [code.move(catch_the_next, seat)["target"] for seat in range(3)] == [1, 2, 0]


@pytest.mark.parametrize("kind", ["solstice", "mariposas"])
def test_the_hand_is_the_observers(kind):
    game = Game(kind, seed=2)
    assert fields_of(game, 1)["hand"].sum() == len(game.view(1)["players"][1]["hand"])
    assert not np.array_equal(fields_of(game, 0)["hand"], fields_of(game, 1)["hand"])


def test_a_batch_unpacks_with_its_own_axes_first():
    code = encoding("photosynthesis")
    assert code.unpack(np.zeros((5, code.high.size)))["board"].shape == (5, 2, 4, 37)


def test_a_plugin_has_no_encoding():
    with registered(Nim), pytest.raises(Refusal, match="nim has no encoding; those that have one are"):
        env("nim")
