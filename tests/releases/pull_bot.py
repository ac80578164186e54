"""A bot that `treering bot` runs, with a given identity file."""

import subprocess
from contextlib import contextmanager

from tests.harness.processes import PATIENCE, TREERING, environment_with
from tests.harness.waiting import wait_until

_FUNCTION = 'def choose(turn):\n    return turn["game"]["you"]["legal_moves"][0]\n'


@contextmanager
def pull_bot(server_url, identity, code):
    """Run it with the checkout `code`, in the folder of `identity`, and give its greeting."""
    folder, log = identity.parent, identity.with_name("bot.log")
    (folder / "first_move.py").write_text(_FUNCTION)
    flags = ["--server", server_url, "--identity", str(identity), "--name", "Puller"]
    command, environment = [*TREERING, "bot", "first_move:choose", *flags], environment_with()
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, env=environment | code.environment, cwd=folder, stdout=output, stderr=output
        ) as bot,
    ):
        try:
            wait_until(lambda: bot.poll() is not None or "pulls its turns" in log.read_text(), PATIENCE)
            assert bot.poll() is None, log.read_text()
            yield log.read_text()
        finally:
            bot.kill()
