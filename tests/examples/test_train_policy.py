import gzip
import json

import numpy as np
import pytest

pytest.importorskip("pettingzoo")

from examples import train_policy
from tests.arena.batches import results
from tests.test_manual import blocks
from treering import Game


def test_a_policy_is_trained_saved_and_entered_in_the_arena(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    weights = train_policy.train(batches=2, seed=0)
    assert weights["type"].any()
    np.savez(train_policy.FILE, **weights)
    seat = results("photosynthesis", [f"{train_policy.__file__}:choose", "random"], games=1)["seats"][0]
    assert (seat["faults"], seat["decisions"] > 0) == ({}, True)


def test_the_manuals_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    game = Game("solstice", options={"target": 1}, seed=1)
    while game.to_move:
        game.play(game.ai_move("easy"))
    events = [json.loads(line) for line in game.export().splitlines()[1:]]
    line = json.dumps({"format": 1, "game": {"id": "one", "kind": "solstice"}, "events": events})
    (tmp_path / "games.jsonl.gz").write_bytes(gzip.compress(line.encode()))
    names = {}
    for block in blocks("docs/learning.md", "python"):
        exec(block, names)
    assert {turn["game"]["you"]["seat"] for turn, _ in names["examples"]} == set(game.result["winners"])
    assert sorted(capsys.readouterr().out.split()) == ["-1.0", "-1.0", "1.0", "seat_0", "seat_1", "seat_2"]
