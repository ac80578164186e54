"""The library and the offline commands, in a Python from which what Windows lacks has been removed."""

import json
import subprocess
import sys

import pytest

from cli.main import COMMANDS
from tests.bots.authors import at_home_in, write
from tests.harness.processes import TREERING

# Every process loads this, the arena's children included. The standard library's own use of POSIX stands
# in for its use of Windows, so it is imported first.
SITECUSTOMIZE = """
import asyncio, getpass, multiprocessing.popen_spawn_posix, os, select, signal, socket, subprocess, sys, uuid

for name in ("fcntl", "grp", "pwd", "resource", "termios", "tty", "pty", "syslog"):
    sys.modules[name] = None
for module, names in {
    os: "fork forkpty killpg setsid setpgid getpgid nice sched_getaffinity mkfifo getppid fchmod",
    signal: "alarm setitimer pause SIGALRM SIGHUP SIGQUIT SIGUSR1 SIGUSR2",
}.items():
    for name in names.split():
        vars(module).pop(name, None)


def refuse_posix_options(self, *arguments, start=subprocess.Popen.__init__, **options):
    assert not options.keys() & {"pass_fds", "preexec_fn", "start_new_session", "process_group"}
    start(self, *arguments, **options)


subprocess.Popen.__init__ = refuse_posix_options
"""
EVERY_HELP = """
from cli.main import COMMANDS, main

for name in COMMANDS:
    main([name, "--help"], standalone_mode=False)
"""


@pytest.fixture
def treering(tmp_path):
    (site := tmp_path / "site").mkdir()
    write(site, sitecustomize=SITECUSTOMIZE)
    write(tmp_path, mybot="def choose(turn): return turn['game']['you']['legal_moves'][0]")
    place = at_home_in(tmp_path)
    place["env"]["PYTHONPATH"] = str(site)

    def run(*arguments, status=0, program=TREERING):
        ran = subprocess.run([*program, *arguments], **place, capture_output=True, text=True, timeout=200)
        assert (ran.returncode, "Traceback" in ran.stderr) == (status, False), ran.stderr
        return ran.stdout + ran.stderr

    return run


def test_the_help_lists_every_command_and_serve_says_what_to_use_instead(treering):
    listed = treering("--help").partition("Commands:")[2].strip().splitlines()
    assert [line.split()[0] for line in listed] == list(COMMANDS)
    assert treering("-c", EVERY_HELP, program=[sys.executable, "-P"]).count("Usage:") == len(COMMANDS)
    advice = treering("serve", "--port", "0", status=1)
    assert ("WSL" in advice, "docker compose" in advice) == (True, True)


def test_the_arena_plays_a_function_and_replay_and_pack_read_their_files(treering, tmp_path):
    seats = ["--seat=mybot:choose", "--seat=easy"]
    totals = json.loads(treering("arena", "photosynthesis", *seats, "--games=2", "-j2", "--save=.", "--json"))
    assert totals["reasons"] == {"last_round": 2}
    assert "Scores:" in treering("replay", next(tmp_path.glob("*.jsonl")))
    (tmp_path / "pack.json").write_text(treering("pack", "show", "mariposas"))
    assert "sound" in treering("pack", "check", "pack.json")


def test_a_bot_plays_on_a_server(treering, server):
    flags = ["--server", server.url, "--play=photosynthesis", "--against=random"]
    assert "Scores:" in treering("bot", "mybot:choose", *flags)
