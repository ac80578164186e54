import os
import re
import signal
import threading
import time

import pytest

from cli.launcher.child import Child
from cli.launcher.failure import CannotStart
from cli.launcher.supervisor import STOP_PATIENCE, supervising
from tests.harness.waiting import wait_until


def interrupt_when(condition):
    def watch():
        try:
            wait_until(condition)
        finally:
            os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=watch).start()


def test_a_child_that_keeps_dying_waits_longer_each_time(tmp_path, capsys):
    log = tmp_path / "log"
    began = time.monotonic()
    with supervising() as supervisor:
        supervisor.start([Child("mayfly", ["sh", "-c", "echo born; exit 3"], log=log)])
        interrupt_when(lambda: log.read_text().count("born") >= 3)
        supervisor.run()
    said = capsys.readouterr().err
    pauses = re.findall(r"mayfly exited with status 3; starting it again in (\S+) s", said)
    assert pauses[:2] == ["0.25", "0.5"]
    assert time.monotonic() - began >= 0.75


def test_a_child_that_dies_before_the_server_is_ready_ends_the_start():
    bystander = Child("bystander", ["sleep", "600"])
    with supervising() as supervisor:
        supervisor.start([bystander, Child("web", ["false"])])
        with pytest.raises(CannotStart, match="web exited with status 1 before the server was ready"):
            supervisor.wait_until(lambda: False)
    assert not bystander.running


def test_a_second_interrupt_does_not_wait_for_the_children(tmp_path):
    log = tmp_path / "log"
    script = "trap 'echo asked' TERM; echo up; while :; do sleep 0.05; done"
    stubborn = Child("stubborn", ["sh", "-c", script], log=log)
    with supervising() as supervisor:
        supervisor.start([stubborn])
        interrupt_when(lambda: "up" in log.read_text())
        assert not supervisor.wait_until(lambda: False)
        interrupt_when(lambda: "asked" in log.read_text())
        began = time.monotonic()
    assert time.monotonic() - began < STOP_PATIENCE
    assert stubborn.ending == "was killed by signal 9"
