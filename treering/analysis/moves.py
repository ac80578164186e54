"""Judging the moves of a log, in steps that can each be the last of a process."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from treering.analysis.effort import Effort
from treering.analysis.judge import AnyJudge, Judgement, judge_for
from treering.analysis.turns import Decision
from treering.games.records import Move, plain
from treering.games.refusals import Reason
from treering.table.log import By, Json
from treering.table.refusals import GameNotEnded, LogTooLarge
from treering.table.table import Table

Verdict = Literal["best", "fine", "mistake", "blunder"]

MAX_EVENTS = 20_000
_LOOK_AHEAD = 40
"""The most moves of a turn that a judge is given."""


class JudgedMove(Struct, frozen=True, array_like=True, gc=False):
    """A server stores these as arrays, so a new field goes last."""

    seq: int
    seat: int
    by: By
    move: Json
    best: Json
    loss: float
    verdict: Verdict
    evaluation: tuple[float, ...]
    forced: bool = False


class Step(NamedTuple):
    moves: list[JudgedMove]
    version: int
    """The version of the table from which to go on."""


def require_analysable(table: Table, max_events: int = MAX_EVENTS) -> None:
    if not table.ended:
        raise GameNotEnded(
            Reason(
                "only a game that has ended can be analysed",
                fr="seule une partie terminée peut être analysée",
            )
        )
    if table.version > max_events:
        raise LogTooLarge(
            Reason(
                f"this game has {table.version:,} events; the limit for an analysis is {max_events:,}",
                fr=f"cette partie compte {table.version} événements ; l’analyse en admet {max_events}",
            )
        )


def judge_moves(turns: Iterable[Sequence[Decision]], think_ms: float) -> Iterator[Step]:
    """Judge every move of these turns.

    A step depends on the log alone, so an analysis that is resumed equals one that never stopped.
    """
    for turn in turns:
        judge, done = judge_for(turn[0].table.rules), 0
        while done < len(turn):
            moves = _judge_some(judge, turn[done : done + _LOOK_AHEAD], think_ms)
            done += max(len(moves), 1)
            yield Step(moves, turn[done - 1].commit)


def _judge_some(judge: AnyJudge, turn: Sequence[Decision], think_ms: float) -> list[JudgedMove]:
    """Judge one or more of a turn's first moves, or none if today's rules do not allow the first."""
    legal = []
    for decision in turn:
        if decision.move not in decision.table.legal_moves(decision.seat):
            break
        legal.append(decision.move)
    if not legal:
        return []
    judgements = judge.judge(turn[0].observation(), legal, Effort(think_ms, turn[0].seq))
    return [_judged(judge, *pair, think_ms) for pair in zip(turn, judgements, strict=False)]


def _judged(judge: AnyJudge, decision: Decision, judgement: Judgement[Move], think_ms: float) -> JudgedMove:
    loss = max(round(judgement.loss, 1), 0.0)
    observation = decision.observation()
    evaluation = judge.evaluate(decision.table.state, observation, Effort(think_ms, decision.seq))
    return JudgedMove(
        seq=decision.seq,
        seat=decision.seat,
        by=decision.by,
        move=plain(decision.move),
        best=plain(judgement.best if loss else decision.move),
        loss=float(loss or 0),
        verdict=_verdict(judge, loss),
        evaluation=tuple(round(float(own), 1) for own in evaluation),
        forced=len(observation.legal_moves) == 1,
    )


def _verdict(judge: AnyJudge, loss: float) -> Verdict:
    if loss >= judge.mistake:
        return "blunder" if loss >= judge.blunder else "mistake"
    return "fine" if loss else "best"
