"""The analysis of a game."""

from typing import Any, get_args

from marshmallow import fields

from schemas.fields import AnyField, Integer, Number, ObjectSchema, about, choice
from schemas.kinds import any_move
from treering.ai.opponent import Unit
from treering.analysis.moves import Verdict
from treering.analysis.report import Status
from treering.table.log import By


def unit_field(**kwargs: Any) -> AnyField:
    meaning = "`points` of the final margin, or for `win_chance`, percentage points of the chance of winning"
    return choice(*get_args(Unit), metadata=about(meaning), **kwargs)


class JudgedMove(ObjectSchema):
    """A move, judged from what its seat could see."""

    seq = Integer(required=True, metadata=about("Its first event. It was made on the table at `seq` - 1"))
    seat = Integer(required=True)
    by = choice(*get_args(By), required=True)
    move = any_move(required=True)
    best = any_move(required=True)
    loss = Number(required=True, metadata=about("What `move` gives up against `best`. It is never negative"))
    verdict = choice(*get_args(Verdict), required=True)
    evaluation = fields.List(
        Number(),
        required=True,
        metadata=about("By seat, before the move: its lead over its average rival, or its chance of winning"),
    )
    forced = fields.Boolean(required=True, metadata=about("Whether it was the seat's only legal move"))
    text = fields.String(metadata=about("With `?text=`: a label for `move`"))
    best_text = fields.String(metadata=about("With `?text=`: a label for `best`"))


class SeatAnalysis(ObjectSchema):
    """How well a seat played the moves that it chose itself: neither a stand-in's nor forced ones."""

    seat = Integer(required=True)
    mean_loss = Number(required=True)
    mistakes = Integer(required=True, metadata=about("Blunders are counted apart"))
    blunders = Integer(required=True)


class Analysis(ObjectSchema):
    """What each move of a game cost. `moves` and `seats` are empty until it is ready."""

    status = choice(*get_args(Status), required=True)
    progress = Number(required=True, metadata=about("From 0 to 1"))
    unit = unit_field(required=True)
    moves = fields.List(fields.Nested(JudgedMove), required=True)
    seats = fields.List(fields.Nested(SeatAnalysis), required=True)
