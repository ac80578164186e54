import sys

import psutil

from cli.launcher.child import Child
from tests.harness.processes import is_alive
from tests.harness.waiting import wait_until

STUBBORN_FAMILY = ["sh", "-c", "trap '' TERM; sleep 600 & sleep 600 & wait"]


def sleepers_under(pid):
    def both():
        found = [process for process in psutil.Process(pid).children(True) if process.name() == "sleep"]
        return len(found) == 2 and found

    return wait_until(both)


def test_a_child_that_will_not_stop_is_killed_with_its_own_children():
    child = Child("stubborn", STUBBORN_FAMILY)
    child.start()
    sleepers = sleepers_under(child.pid)
    child.stop(patience=0.05)
    assert child.ending == "was killed by signal 9"
    wait_until(lambda: not any(map(is_alive, sleepers)))


def test_no_grandchild_outlives_a_parent_that_is_killed():
    script = f"from cli.launcher.child import *; (c := Child('', {STUBBORN_FAMILY})).start(); signal.pause()"
    parent = psutil.Popen([sys.executable, "-c", script])
    sleepers_under(parent.pid)
    family = parent.children(recursive=True)
    parent.kill()
    parent.wait()
    wait_until(lambda: not any(map(is_alive, family)))
