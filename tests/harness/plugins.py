"""The example games, for tests that play a plugin."""

from contextlib import contextmanager
from pathlib import Path

from treering.games import KINDS

EXAMPLES_FOLDER = Path(__file__).parents[2] / "examples"


def example(name):
    """What `--rules` takes for an example."""
    return str(EXAMPLES_FOLDER / f"{name}.py")


@contextmanager
def registered(*games):
    """Have these games for a while. Other tests expect the built-in ones alone."""
    try:
        for rules in games:
            KINDS.register(rules)
        yield
    finally:
        for kind in {rules.kind for rules in games} & set(KINDS):
            KINDS.unregister(kind)
