"""How a game's scores moved over the course of its log."""

from itertools import groupby
from typing import NamedTuple

from service.games import Games, Visit
from service.pacing import Pacer
from treering.table.table import Table


class ScoreChange(NamedTuple):
    seq: int
    scores: tuple[int, ...]


def score_changes(games: Games, visit: Visit) -> list[ScoreChange]:
    """The scores after the first command, and after each later one that changed them."""
    changes: list[ScoreChange] = []
    table, pause = Table.blank(visit.table.setup), Pacer()
    for commit, command in groupby(games.entries(visit), lambda entry: entry.commit):
        table = table.after(command)
        scores = table.rules.scores(table.state)
        if not changes or scores != changes[-1].scores:
            changes.append(ScoreChange(commit, scores))
        pause()
    return changes
