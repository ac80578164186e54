"""How a game's scores moved over the course of its log."""

from itertools import groupby
from typing import NamedTuple

from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.pacing import Pacer
from treering.table.table import Table


class ScoreChange(NamedTuple):
    seq: int
    scores: tuple[int, ...]


def score_changes(games: Games, game: LoadedGame) -> list[ScoreChange]:
    """Return the scores after the first command, and after each later one that changed them."""
    changes: list[ScoreChange] = []
    table, pause = Table.blank(game.table.setup), Pacer()
    for commit, command in groupby(games.entries(game), lambda entry: entry.commit):
        table = table.after(command)
        scores = table.rules.scores(table.state)
        if not changes or scores != changes[-1].scores:
            changes.append(ScoreChange(commit, scores))
        pause()
    return changes
