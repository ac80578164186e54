"""Logs written by an earlier release still mean what they meant. If one fails, mend the code, not the log."""

import pytest

from tests.conformance.games import each_game
from tests.conformance.record import RECORDED
from treering.table.importing import import_log
from treering.table.reading import read_export
from treering.table.table import fold_log


@each_game
def test_the_game_has_a_recorded_log(rules):
    assert list(RECORDED.glob(f"{rules.kind}-*.jsonl")), (
        f"run: python -m tests.conformance.record {rules.kind}"
    )


@pytest.mark.parametrize("path", sorted(RECORDED.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_recorded_log_folds_to_its_recorded_result_and_can_be_imported(path):
    log = read_export(path.read_bytes(), whole=True)
    table = fold_log(log.entries)
    assert table.rules.result(table.state) == log.entries[-1].event.result
    assert table.rules.audit(table.state) is None
    assert not table.rules.packs or isinstance(log.setup.options["pack"], dict), "it carries its pack whole"
    assert import_log(path.read_bytes()).table == table
