import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.harness.api import HUMAN, ai
from tests.harness.processes import environment_with
from tests.harness.waiting import wait_until

PROGRAM = Path(__file__).parents[2] / "examples/turn_alerts.py"


def test_it_alerts_people_and_not_ais_and_carries_on_after_a_stop(server, api, tmp_path):
    cursor, output = tmp_path / "turn_alerts.cursor", tmp_path / "output"

    @contextmanager
    def running():
        environment = environment_with(server=server.url, admin_key=server.admin_key)
        with (
            output.open("a") as out,
            subprocess.Popen([sys.executable, PROGRAM], cwd=tmp_path, env=environment, stdout=out) as program,
        ):
            try:
                yield
            finally:
                program.kill()

    def alerted():
        return [line.split(":")[0] for line in output.read_text().splitlines() if game.id in line]

    with running():
        start = wait_until(lambda: cursor.exists() and cursor.read_text())
        game = api.create(seats=[HUMAN | {"name": "North"}, ai(), HUMAN | {"name": "South"}])
        wait_until(lambda: alerted() and cursor.read_text() != start)
    game.play(1)
    game.wait_for(lambda document: document["to_move"] == [2])
    with running():
        wait_until(lambda: len(alerted()) > 1)
    assert alerted() == ["North", "South"]
