"""The manual's pages on adding a game and on the export format quote what is really there."""

import re
import textwrap
from pathlib import Path

from treering.table.importing import import_log

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_code_on_the_page_is_that_of_the_example():
    example = (ROOT / "examples" / "high_card.py").read_text("utf-8")
    records, decide, _ = blocks("adding-a-game.md", "python")
    assert records in example
    assert textwrap.indent(decide, "    ") in example


def test_the_export_on_the_page_is_verified():
    (export,) = blocks("export-format.md", "json")
    assert import_log(export.encode()).verified
