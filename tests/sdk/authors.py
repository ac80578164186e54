"""Writing a game as its author would: in a file, by changing an example."""

import subprocess
from pathlib import Path

from tests.harness.plugins import example
from tests.harness.processes import TREERING, environment_with
from treering.games import plugins


def edited(name, *changes):
    """The source of an example, with each old text of `changes` replaced by the new one that follows it."""
    source = Path(example(name)).read_text("utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def write(folder, source, name="game"):
    """Save a game, and return what `--rules` takes for it."""
    folder.mkdir(parents=True, exist_ok=True)
    (path := folder / f"{name}.py").write_text(source, "utf-8")
    return str(path)


def loaded(folder, source):
    (rules,) = plugins.load(write(folder, source))
    return rules


def treering(folder, *arguments, **environment):
    command = [*TREERING, *arguments]
    return subprocess.run(
        command, cwd=folder, env=environment_with() | environment, capture_output=True, text=True
    )


APPLY = "        state.stones -= move.stones\n"
WITH_A_DIE = edited(
    "nim", APPLY, f"{APPLY}        state.stones += chance.pick([-1, 1]) if state.stones > 15 else 0\n"
)
