"""The manual's commands work as they are written, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def run(script, server, folder):
    script = script.replace("http://127.0.0.1:8000", server.url).replace(".venv/bin/", "")
    ours = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "XDG_STATE_HOME": str(folder)}
    environment = os.environ | ours | {"TREERING_SERVER": server.url, "NO_PROXY": "127.0.0.1"}
    done = subprocess.run(
        ["bash", "-e"], input=script, cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_readme_gets_a_newcomer_playing(server, tmp_path):
    make, play, _ = blocks("README.md", "sh")
    assert re.findall(r"^make \w+", make, re.MULTILINE) == ["make run", "make test"]
    _, now, then = run(play, server, tmp_path).split("Round 0 of 18")
    assert (now.count("a1"), now.count("b1"), then.count("a1"), then.count("b1")) == (1, 1, 1, 0)


def test_the_readmes_bot_plays_on_a_server_and_in_the_arena(server, tmp_path):
    (tmp_path / "mybot.py").write_text(blocks("README.md", "python")[0])
    on_a_server, in_the_arena = blocks("README.md", "sh")[2].splitlines()
    assert "Scores:" in run(on_a_server, server, tmp_path)
    assert "20 games" in run(in_the_arena, server, tmp_path)


def test_the_api_page_runs_from_top_to_bottom(server, tmp_path):
    assert run("".join(blocks("docs/api.md", "sh")), server, tmp_path).splitlines()[1:] == [
        "{'type': 'place', 'cell': [-3, 0]}",
        "tree_placed",
        "[0]",
        "5",
        *[f"id: {seq}" for seq in (4, 5, 6, 7)],
        "set-up trees go on the outer ring",
    ]


def test_the_players_page_runs_from_top_to_bottom(server, tmp_path):
    printed = run("".join(blocks("docs/players.md", "sh")), server, tmp_path)
    assert printed.split() == ["North", "running", "0", "unauthorized"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
