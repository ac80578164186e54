"""An analysis as JSON: the same from a server and from `treering analyse`."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Literal

from msgspec.structs import asdict

from treering.ai.levels import opponent_for
from treering.analysis.moves import JudgedMove
from treering.games.records import parse
from treering.games.viewer import Viewer
from treering.games.voice import Language
from treering.table.log import Entry, Json, move_shape
from treering.table.table import Table
from treering.table.words import voice_of

Status = Literal["pending", "ready", "failed"]


def report(table: Table, moves: Sequence[JudgedMove], status: Status = "ready", progress: float = 1) -> Json:
    """`table` is the game at its end."""
    seats = range(len(table.seats) if status == "ready" else 0)
    return {
        "status": status,
        "progress": round(float(progress), 3),
        "unit": opponent_for(table.rules).unit,
        "moves": [asdict(move) for move in moves],
        "seats": [_summary(seat, moves) for seat in seats],
    }


def _summary(seat: int, moves: Sequence[JudgedMove]) -> Json:
    """What a stand-in played for a seat is not held against it, and a forced move is not to its credit."""
    own = [move for move in moves if move.seat == seat and move.by == "player" and not move.forced]
    return {
        "seat": seat,
        "mean_loss": round(fmean(move.loss for move in own), 2) if own else 0.0,
        "mistakes": sum(move.verdict == "mistake" for move in own),
        "blunders": sum(move.verdict == "blunder" for move in own),
    }


def add_labels(analysis: Json, end: Table, entries: Iterable[Entry], language: Language) -> None:
    """Give each move of a report its `text` and `best_text`. `entries` is the whole log."""
    rules, voice, shape = end.rules, voice_of(end, language), move_shape(type(end.rules))
    by_seq = {move["seq"]: move for move in analysis["moves"]}
    table, unfolded = Table.blank(end.setup), list[Entry]()
    for entry in entries if by_seq else ():
        if move := by_seq.get(entry.seq):
            table, unfolded = table.after(unfolded), []
            view = rules.view(table.state, Viewer(move["seat"]))
            for field, label in (("move", "text"), ("best", "best_text")):
                move[label] = rules.tell_move(view, move["seat"], parse(move[field], shape), voice)
        unfolded.append(entry)
