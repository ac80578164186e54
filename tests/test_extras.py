"""The extras are loaded only by what needs them, and a missing one gets a line that says what to install."""

import subprocess
import sys

WITHOUT_EXTRAS = "import sys; sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None, mcp=None)\n"


def run(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, input="")


def test_the_library_and_every_commands_help_load_no_extra():
    ran = run("""
import sys
from treering import *
from cli.main import COMMANDS, main
main(["--help"], standalone_mode=False)
for name in COMMANDS:
    main([name, "--help"], standalone_mode=False)
print({"numpy", "gymnasium", "pettingzoo", "mcp", "pydantic"} & set(sys.modules))
""")
    assert "\n  mcp " in ran.stdout
    assert ran.stdout.endswith("set()\n")


def test_the_environments_name_their_extra():
    ran = run(f"{WITHOUT_EXTRAS}import treering; treering.pettingzoo")
    assert ran.stderr.splitlines()[-1] == (
        "ModuleNotFoundError: treering.pettingzoo needs the extra `rl`: "
        "run `pip install '.[rl]'` in Treering's folder"
    )


def test_the_mcp_server_names_its_extra():
    ran = run(f"{WITHOUT_EXTRAS}from cli.main import main; main(['mcp'])")
    assert (ran.returncode, ran.stdout) == (1, "")
    assert ran.stderr == (
        "Error: `treering mcp` needs the extra `mcp`: run `pip install '.[mcp]'` in Treering's folder\n"
    )
