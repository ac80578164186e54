"""The manual's page on the export format quotes what is really there."""

import re
from pathlib import Path

from treering.table.importing import import_log

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_export_on_the_page_is_verified():
    (export,) = blocks("export-format.md", "json")
    assert import_log(export.encode()).verified
