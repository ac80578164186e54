"""A seed and the moves decide a game, and nothing else does."""

import json
import os
import subprocess
import sys
from hashlib import sha256
from itertools import islice, zip_longest
from pathlib import Path

from tests.conformance.cases import CASES, GAMES
from tests.conformance.playthrough import moving, seated
from tests.table.sitting import shown
from treering.games import KINDS
from treering.games.viewer import Viewer

MOVES = 120


def digest(sitting):
    documents = [shown(sitting.table, Viewer(seat), "en") for seat in range(len(sitting.table.seats))]
    return sha256(sitting.export() + json.dumps(documents).encode()).hexdigest()


def played_alone():
    digests = {}
    for case in CASES:
        sitting = seated(case, 7)
        list(islice(moving(sitting, 0), MOVES))
        digests[str(case)] = digest(sitting)
    return digests


def test_a_seeded_game_is_the_same_alone_interleaved_and_in_another_process_with_another_hash_seed():
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    elsewhere = subprocess.run(
        [sys.executable, "-m", "tests.conformance.test_seeds"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        stdout=subprocess.PIPE,
        check=True,
    )
    sittings = {str(case): seated(case, 7) for case in reversed(CASES)}
    list(islice(zip_longest(*(moving(sitting, 0) for sitting in sittings.values())), MOVES))

    alone = played_alone()
    assert {name: digest(sitting) for name, sitting in sittings.items()} == alone
    assert json.loads(elsewhere.stdout) == alone


if __name__ == "__main__":
    KINDS.update(GAMES)
    print(json.dumps(played_alone()))
