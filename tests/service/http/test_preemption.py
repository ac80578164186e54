import subprocess
import sys

import pytest

SPIN = """
import gevent, time
from service.http.preemption import Preemption

def spin(seconds):
    began = time.process_time()
    while not others and time.process_time() - began < seconds:
        sum(range(1000))
    return bool(others)

others, preemption = [], Preemption()
spin = type(spin)(spin.__code__, globals() | {"__name__": %r})
preemption.start()
gevent.spawn_later(0.001, others.append, "ran")
print(gevent.spawn(spin, %r).get())
preemption.stop()
"""


@pytest.mark.parametrize(
    ("module", "seconds", "others_ran"), [("treering.games.nim", 10, True), ("service.games.nim", 0.1, False)]
)
def test_long_work_lets_others_in_only_where_that_is_safe(module, seconds, others_ran):
    said = subprocess.check_output([sys.executable, "-c", SPIN % (module, seconds)], text=True)
    assert said == f"{others_ran}\n"
