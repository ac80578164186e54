"""A seed and the moves decide a game, and nothing else does.

As a script, it prints `digests` for the kinds in its arguments.
"""

import json
import os
import random
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from hashlib import sha256
from itertools import islice, repeat

from treering.conformance.cases import Case, cases_of
from treering.conformance.checks import require, require_same
from treering.conformance.sample_game import SampleGame, shown
from treering.games import KINDS
from treering.games.defaults import digest
from treering.games.protocol import AnyRules
from treering.games.viewer import ALL_SEEING, Viewer
from treering.table.log import to_json

_MOVES = 120
_ADVICE = "take all luck from `chance`, and keep all that changes in the state"


def no_luck_of_its_own(game: SampleGame) -> None:
    """The same seed and moves give the same game: all luck comes from `chance`."""
    before = random.getstate()
    one = SampleGame(game.case, game.seed).play(_length(game))
    require(random.getstate() == before, "the rules use the `random` module; use `chance.pick` in its place")
    other = SampleGame(game.case, game.seed).play(_length(game))
    for mine, theirs in zip(_story(one), _story(other), strict=True):
        require_same(mine, theirs, f"played twice, the game went two ways; {_ADVICE}")


def no_state_on_self(game: SampleGame) -> None:
    """All that changes is kept in the state, and nothing on `self`, which all games share."""
    alone = SampleGame(game.case, game.seed)
    before = _attributes(alone.rules)
    alone.play(_length(game))
    for name, value in _attributes(alone.rules).items():
        require(
            name in before and before[name] == value, f"`self.{name}` changed in play; move it to the state"
        )
    shared, beside = (SampleGame(game.case, game.seed + n, alone.rules) for n in (0, 1))
    for _ in islice(zip(shared.moving(), _without_faults(beside), strict=False), _length(game)):
        pass
    for mine, theirs in zip(_story(alone), _story(shared), strict=True):
        require_same(mine, theirs, f"beside another game, this one went another way; {_ADVICE}")


CHECKS = (no_luck_of_its_own, no_state_on_self)


def same_in_another_process(kinds: list[str]) -> None:
    """A game is the same in every process, whatever order Python gives to a set of strings."""
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    command = [sys.executable, "-P", "-m", __name__, *kinds]
    child = subprocess.run(
        command, env=os.environ | {"PYTHONHASHSEED": hash_seed}, capture_output=True, text=True
    )
    require(child.returncode == 0, f"another process could not play it:\n{child.stderr}")
    elsewhere = json.loads(child.stdout.splitlines()[-1])
    for case, here in digests(kinds).items():
        require(elsewhere[case] == here, f"{case} went another way; sort a set before you loop over it")


def digests(kinds: Iterable[str]) -> dict[str, str]:
    return {str(case): _digest(case) for kind in kinds for case in cases_of(KINDS[kind])}


def _digest(case: Case) -> str:
    game, hashed = SampleGame(case, 7), sha256()
    for _ in islice(game.moving(), _MOVES):
        hashed.update(digest([game.table.legal_moves(seat) for seat in game.table.to_move]).encode())
    texts = [shown(game.table, Viewer(seat), "en")["text"] for seat in game.seats]
    hashed.update(digest([game.entries, game.rules.checksum(game.table.state), texts]).encode())
    return hashed.hexdigest()


def _length(game: SampleGame) -> int:
    return min(len(game.moves), _MOVES)


def _story(game: SampleGame) -> list[object]:
    return [game.table.state, game.moves, [to_json(entry, ALL_SEEING) for entry in game.entries]]


def _without_faults(game: SampleGame) -> Iterable[None]:
    """Move for ever. A fault of this game is for its own checks to find."""
    with suppress(Exception):
        yield from game.moving()
    yield from repeat(None)


def _attributes(rules: AnyRules) -> dict[str, object]:
    """The plain data on an instance. A dict or an object there may be a harmless cache."""
    return {
        name: deepcopy(value)
        for name, value in vars(rules).items()
        if type(value) in (int, float, bool, str, list, set)
        and not isinstance(getattr(type(rules), name, None), cached_property)
    }


if __name__ == "__main__":
    print(json.dumps(digests(sys.argv[1:])))
