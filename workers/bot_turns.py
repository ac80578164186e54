"""Asking a bot for its move, and offering it a reaction."""

import time
from typing import NamedTuple

from schemas.fields import load
from schemas.json_text import MalformedRequest, read_json
from schemas.kinds import load_move
from schemas.webhooks import BotAnswer
from service.bots.deliveries import Outcome
from service.bots.inboxes import place_of
from service.bots.registry import Bot
from service.bots.turns import CALL_TYPES, deadline_of, turn_data
from service.clock import now
from service.games import Visit
from service.root import Service
from service.store.ledger import Unfinished
from service.webhooks.sender import Message, Reply
from service.work import REACTION_PAUSE_MS, Job, Work, seat_types, standing_work
from treering.games.refusals import IllegalMove, Refusal
from treering.table import commands
from treering.wire import ANSWERS
from workers.calling import back_off, line_to
from workers.standing import command_for, stands

LONGEST_CALL_SECONDS = 120

_RETRY_SECONDS = (0.05, 0.2, 0.4, 0.8, 0.8, 0.8, 0.8, 1.6, 3.2)
"""The waits after failed calls. Once they are used up, the work goes back to wait in the ledger."""
_AWAIT_CLOCK_MS = 250
_ANSWER = BotAnswer()


class _Verdict(NamedTuple):
    outcome: Outcome
    refusal: Refusal | None = None
    overtaken: bool = False
    """The move was legal when the bot was asked, and another seat's has spoiled it."""


def ask(service: Service, work: Work) -> Unfinished | None:
    refusal: Refusal | None = None
    refused = failures = 0
    identity = work.encode()
    while True:
        visit = service.games.visit(work.game)
        bot = service.bots.find(visit.table.seats[work.seat].occupant.bot or "")
        if bot is None or not stands(work, visit):
            return None
        if bot.url is None:
            service.inboxes.put(bot.id, work)
            _keep_open(visit, work)
            return None
        if deadline_of(visit.table, work.seat) <= now():
            return _leave_to_the_clock(work)

        verdict = _call(service, visit, work, bot, refusal, identity)
        match verdict.outcome:
            case "refused":
                refusal, refused = verdict.refusal, refused + (not verdict.overtaken)
                identity = f"{work.encode()}:{refused}:{visit.table.version}"
                if refused == ANSWERS:
                    return _stop_calling(service, bot, work)
            case "failed" if failures < len(_RETRY_SECONDS):
                time.sleep(_RETRY_SECONDS[failures])
                failures += 1
            case "failed":
                _leave_in_inbox(service, bot, work)
                half_of_the_time_left = (deadline_of(visit.table, work.seat) - now()) // 2
                return back_off(visit.table.seats[work.seat].clock_started_at, half_of_the_time_left)
            case "late":
                return _leave_to_the_clock(work)
            case "declined":
                _stop_waiting_for(service, visit, work)
                return None
            case "deferred":
                _keep_open(visit, work)
                return _stop_calling(service, bot, work)
            case _:
                return None


def _leave_to_the_clock(work: Work) -> Unfinished | None:
    """The clock will either end a turn's work or, after an outage, give the bot its time again."""
    return Unfinished(now() + _AWAIT_CLOCK_MS) if work.job is Job.ASK else None


def _stop_calling(service: Service, bot: Bot, work: Work) -> Unfinished | None:
    """Drop the work of a turn that stays unanswered, without losing a change of URL at this moment.

    One that came before the turn was in the inbox is seen here. One that comes later owes the work again
    itself, and `Unfinished` keeps what is owed without adding anything.
    """
    if work.job is not Job.ASK:
        return None
    service.ledger.settle(work)
    _leave_in_inbox(service, bot, work)
    if (latest := service.bots.find(bot.id)) and latest.url != bot.url:
        service.ledger.owe(work, now())
    return Unfinished(now())


def _leave_in_inbox(service: Service, bot: Bot, work: Work) -> None:
    """Keep a turn that is still owed where the bot finds it, if it moves to another URL or to pulling."""
    if work.job is Job.ASK:
        service.inboxes.put(bot.id, work)
        if service.games.visit(work.game).table.ended:  # The notice that clears it may have come first.
            service.inboxes.of(bot.id).remove(place_of(work))


def _keep_open(visit: Visit, work: Work) -> None:
    """Hold an offer whose answer may yet be posted, so that another bot's refusal does not cut it short."""
    if work.job is Job.OFFER and sum(w.job is Job.OFFER for w in standing_work(visit.id, visit.table)) > 1:
        left_ms = visit.table.last_move_at + REACTION_PAUSE_MS - now()
        time.sleep(min(max(left_ms, 0), REACTION_PAUSE_MS) / 1000)


def _call(
    service: Service, visit: Visit, work: Work, bot: Bot, refusal: Refusal | None, identity: str
) -> _Verdict:
    assert bot.url is not None
    message = Message.of(CALL_TYPES[work.job], turn_data(service.games, visit, work.seat, refusal), identity)
    deadline = deadline_of(visit.table, work.seat)
    seconds = min((deadline - now()) / 1000, LONGEST_CALL_SECONDS)
    with line_to(bot.url):
        reply = service.sender.send(bot.url, bot.secret, message, max(seconds, 0.001))
    if reply.failure:
        verdict = _Verdict("late" if reply.timed_out and seconds < LONGEST_CALL_SECONDS else "failed")
    else:
        verdict = _judge(service, visit, work, reply)
    error = verdict.refusal.detail if verdict.refusal else None
    service.deliveries.note(
        bot.id, message, reply, verdict.outcome, game=work.game, seat=work.seat, error=error
    )
    return verdict


def _judge(service: Service, asked: Visit, work: Work, reply: Reply) -> _Verdict:
    games, seat = service.games, work.seat
    if reply.status == 202:
        return _Verdict("deferred")
    if reply.status == 204 and work.job is Job.OFFER:
        return _Verdict("declined")
    try:
        if not reply.body:
            raise MalformedRequest('answer 200 with {"move": ...}, or 202 and post the move later')
        move = load_move(type(asked.table.rules), load(_ANSWER, read_json(reply.body))["move"])
    except Refusal as refusal:
        return _Verdict("refused", refusal)
    try:
        played = command_for(games, work, lambda v: commands.play(v.table, seat, move, v.chance(), now()))
    except Refusal as refusal:
        overtaken = isinstance(refusal, IllegalMove) and move in asked.table.legal_moves(seat)
        if overtaken and work.job is Job.ASK:
            command_for(games, work, lambda v: commands.restart_clock(v.table, seat, "overtaken", now()))
        return _Verdict("refused", refusal, overtaken)
    return _Verdict("played") if played else _Verdict("late", Refusal("the game had moved on"))


def _stop_waiting_for(service: Service, visit: Visit, declined: Work) -> None:
    """Let the built-in AIs go on, if this bot's answer was all that they were waiting for."""
    table = visit.table
    if "human" in seat_types(table):
        return
    # Settled first, so that of two bots that decline at once, at least one sees that both have.
    service.ledger.settle(declined)
    standing = standing_work(visit.id, table)
    if not service.ledger.owes_any(work for work in standing if work.job is Job.OFFER):
        for work in standing:
            if work.job in (Job.PLAY, Job.THINK):
                service.ledger.hasten(work, table.last_move_at + table.setup.ai_delay_ms)
