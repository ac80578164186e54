import secrets
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.harness.processes import environment_with
from tests.harness.waiting import wait_until

PROGRAM = Path(__file__).parents[2] / "examples/chat.py"


@contextmanager
def chat(server, folder):
    """Gives a function that types a line, and waits until the program has said each of some texts."""
    output, environment = folder / "output", environment_with(server=server.url, admin_key=server.admin_key)
    options = {"cwd": folder, "env": environment, "stdin": subprocess.PIPE, "text": True}
    with (
        output.open("w") as out,
        subprocess.Popen([sys.executable, PROGRAM], stdout=out, **options) as program,
    ):

        def send(line, *expected):
            start = len(output.read_text())
            print(line, file=program.stdin, flush=True)
            wait_until(lambda: all(text in output.read_text()[start:] for text in expected))

        try:
            yield send
        finally:
            program.kill()


def test_two_users_play_in_a_channel_across_a_restart_with_nothing_stored(server, tmp_path):
    north, south = (f"{name}-{secrets.token_hex(3)}" for name in ("north", "south"))
    with chat(server, tmp_path) as send:
        send(f"#a {north} new chess {south}", f"#a @{north}: ")
        send(f"#a {north} new photosynthesis {south}", f"#a @{south}: accept or decline?")
        send(f"#b {south} accept", "#b Nobody has challenged you here.")
        send(f"#a {south} accept", "#a You are in.", f"#a @{north}: it is your turn")
    with chat(server, tmp_path) as send:
        send(f"#a {south} play 1", "It is not your turn")
        send(f"#a {north} look", "\n1. ")
        send(f"#a {north} play 0", "Choose a move from 1 to 18")
        send(f"#a {north} play 1", f"#a @{south}: it is your turn")
        send(f"#b {north} games", "#b You have no games here.")
    assert [file.name for file in tmp_path.iterdir()] == ["output"]
