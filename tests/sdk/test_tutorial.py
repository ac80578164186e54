"""`docs/adding-a-game.md` works as it is written."""

from pathlib import Path
from textwrap import indent

from tests.harness.plugins import example
from tests.harness.processes import Server
from tests.sdk.authors import edited, write
from tests.test_manual import blocks, run

PAGE = "docs/adding-a-game.md"


def test_the_code_on_the_page_is_that_of_the_examples():
    nim, _, _, event, decide = blocks(PAGE, "python")
    assert nim == edited("nim")
    assert event in edited("high_card")
    assert indent(decide, "    ") in edited("high_card")


def test_connect_four_takes_45_lines_at_most():
    assert len(Path(example("connect_four")).read_text().splitlines()) <= 45


def test_it_goes_from_an_empty_file_to_a_bot_on_a_server(tmp_path):
    rules, scenario, bot, *_ = blocks(PAGE, "python")
    check, arena, serve, play, _ = blocks(PAGE, "sh")
    for name, source in {"nim": rules, "scenario": scenario, "nimbot": bot}.items():
        write(tmp_path, source, name)
    assert serve == "treering serve --rules nim.py:Nim\n"
    with Server(f"--rules={tmp_path}/nim.py:Nim", think_ms=20) as server:
        said = run(f"{check}python scenario.py\n{arena}{play}", server, tmp_path)
    assert [words for words in ("All checks passed", "20 games", "Scores:") if words not in said] == []
