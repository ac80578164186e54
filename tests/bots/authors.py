"""Running the `treering` command as a bot's author would: in a folder of their own."""

import json
import shutil
import subprocess
import textwrap
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.harness.processes import TREERING, environment_with
from treering.games import KINDS

EXAMPLES = Path(__file__).parents[2] / "examples"

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")


def write(folder, **modules):
    for name, source in modules.items():
        (folder / f"{name}.py").write_text(textwrap.dedent(source))


def at_home_in(folder):
    return {"cwd": folder, "env": environment_with() | {"XDG_STATE_HOME": str(folder), "HOME": str(folder)}}


def treering(folder, *arguments):
    command = [*TREERING, *map(str, arguments)]
    return subprocess.run(command, **at_home_in(folder), capture_output=True, text=True, timeout=200)


def short(kind):
    """The flags for a short game."""
    return [f"--option={key}={json.dumps(value)}" for key, value in KINDS[kind].short_options.items()]


@contextmanager
def node_bot(secret):
    """The URL of the running Node example."""
    environment = environment_with(secret=secret) | {"PORT": "0", "HOST": "127.0.0.1"}
    command = ["node", EXAMPLES / "webhook.mjs"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.kill()


def write_namesakes(folder):
    """A bot that needs the author's own modules, which are named like the server's packages."""
    (folder / "workers").mkdir()
    write(folder / "workers", picking="def first(moves): return moves[0]")
    write(folder, cli="GAME = 'game'", schemas="YOU = 'you'", service="MOVES = 'legal_moves'")
    write(
        folder,
        mybot="""
        import cli, schemas
        from workers.picking import first

        def choose(turn):
            import service
            return first(turn[cli.GAME][schemas.YOU][service.MOVES])
        """,
    )


def write_spy(folder):
    """The Python example with little time to think, which keeps its latest turn of each game in a file."""
    write(
        folder,
        spy=f"""
        import json, pathlib, sys
        sys.path.append({str(EXAMPLES)!r})
        import lookahead

        lookahead.DEPTH = 2

        def choose(turn):
            if turn["game"]["you"]["decision"]:
                pathlib.Path(turn["game"]["id"] + ".turn").write_text(json.dumps(turn))
            return lookahead.choose(turn, playouts=2)
        """,
    )
