"""Asking a bot for its move, and offering it a move out of turn."""

import time
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from schemas.fields import load
from schemas.json_text import MalformedRequest, read_json
from schemas.kinds import load_move
from schemas.webhooks import BotAnswer
from service.bots.deliveries import Deliveries, DeliveryOutcome
from service.bots.registry import Bots
from service.clock import now
from service.games.bot_clocks import BotClocks, unextended_deadline
from service.games.commands import CommitWithClaim, Games
from service.games.loaded import LoadedGame
from service.games.time_banks import TimeBanks
from service.games.turns import CALL_TYPES, Turns
from service.jobs.schedule import REACTION_PAUSE_MS, has_person, pending_jobs
from service.storage.errors import StorageError
from service.storage.records import Bot, Job, JobType, Reschedule
from service.storage.redis.inboxes import Inboxes
from service.storage.redis.outbox import Outbox
from service.webhooks.sender import Message, Reply, Sender
from treering.games.refusals import IllegalMove, Refusal
from treering.table import commands
from treering.table.table import Table
from treering.wire import ANSWERS
from workers.follow_ups import FollowUps
from workers.pending import command_if_pending, is_pending
from workers.retries import back_off

LONGEST_CALL_SECONDS = 120

_RETRY_SECONDS = (0.05, 0.2, 0.4, 0.8, 0.8, 0.8, 0.8, 1.6, 3.2)
"""The waits after failed calls. Once they are used up, the job goes back to wait in the outbox."""
_AWAIT_CLOCK_MS = 250
_ANSWER = BotAnswer()


class _CallResult(NamedTuple):
    outcome: DeliveryOutcome
    refusal: Refusal | None = None
    overtaken: bool = False
    """The move was legal when the bot was asked, and another seat's move has made it illegal."""
    retry_at: int | None = None


class _Turn(NamedTuple):
    """A turn or an offer that is still open."""

    job: Job
    game: LoadedGame
    bot: Bot
    deadline: int


@dataclass
class BotTurns:
    follow_ups: FollowUps | None = None
    """Without it, every turn goes through the dispatcher."""
    _: KW_ONLY
    games: Games
    turns: Turns
    bot_clocks: BotClocks
    time_banks: TimeBanks
    bots: Bots
    inboxes: Inboxes
    outbox: Outbox
    sender: Sender
    deliveries: Deliveries

    def ask(self, job: Job) -> Reschedule | None:
        turn = self._open_turn(job)
        if turn is None:
            return None
        try:
            return self._keep_calling(turn)
        except StorageError:
            raise
        except Exception:  # An answer that we fail on must not hold the clock for ever.
            self._store_deadline(turn)
            raise

    def _open_turn(self, job: Job, promised: int | None = None) -> _Turn | None:
        """Read the turn, whose time starts now unless the bot has been `promised` a deadline already."""
        game = self.games.load(job.game_id)
        bot = self.bots.find(game.table.seats[job.seat].occupant.bot or "")
        if bot is None or not is_pending(job, game):
            return None
        deadline = promised or self.bot_clocks.deadline_if_called_now(game, job.seat)
        return _Turn(job, game, bot, max(deadline, unextended_deadline(game.table, job.seat)))

    def _keep_calling(self, turn: _Turn | None) -> Reschedule | None:
        """Call the bot until it has moved, has used up its answers or has run out of time."""
        refusal: Refusal | None = None
        refused = failures = 0
        while turn:
            job, game, bot, deadline = turn
            if bot.url is None:
                self._store_deadline(turn)
                self.inboxes.put(bot.id, job)
                _keep_offer_open(game, job)
                return None
            if deadline <= now():
                return self._wait_for_clock(turn)

            result = self._call(turn, refusal, refused)
            match result.outcome:
                case "refused":
                    refusal, refused = result.refusal, refused + (not result.overtaken)
                    if refused == ANSWERS:
                        return self._stop_calling(turn)
                case "failed" if result.retry_at:
                    self._store_deadline(turn)
                    self._leave_in_inbox(bot, job)
                    return _wait_as_asked(result.retry_at, deadline)
                case "failed" if failures < len(_RETRY_SECONDS):
                    time.sleep(min(_RETRY_SECONDS[failures], max(deadline - now(), 0) / 1000))
                    failures += 1
                case "failed":
                    self._store_deadline(turn)
                    self._leave_in_inbox(bot, job)
                    half_of_the_time_left = (deadline - now()) // 2
                    return back_off(game.table.seats[job.seat].clock_started_at, half_of_the_time_left)
                case "late":
                    return self._wait_for_clock(turn)
                case "declined":
                    self._let_ais_move(game, job)
                    return None
                case "deferred":
                    _keep_offer_open(game, job)
                    return self._stop_calling(turn)
                case _:
                    return None
            turn = self._open_turn(job, deadline)
        return None

    def _call(self, turn: _Turn, refusal: Refusal | None, refused: int) -> _CallResult:
        job, game, bot, deadline = turn
        assert bot.url is not None
        seconds = min((deadline - now()) / 1000, LONGEST_CALL_SECONDS)
        data = self.turns.describe(game, job.seat, deadline, refusal)
        identity = f"{job.encode()}:{game.table.version}:{deadline}:{refused}:{refusal and refusal.detail!r}"
        message = Message.of(CALL_TYPES[job.type], data, identity, game.table.time)
        reply = self.sender.send(bot.url, bot.secrets_at(now()), message, max(seconds, 0.001), asks=True)
        if reply.failure:
            late = reply.timed_out and seconds < LONGEST_CALL_SECONDS
            result = _CallResult("late" if late else "failed", retry_at=reply.retry_at)
        else:
            result = self._play_answer(turn, reply)
        error = result.refusal.detail if result.refusal else None
        self.deliveries.log(bot.id, message, reply, result.outcome, game.id, job.seat, error)
        return result

    def _play_answer(self, turn: _Turn, reply: Reply) -> _CallResult:
        job, asked = turn.job, turn.game
        if reply.status == 202:
            return _CallResult("deferred")
        if reply.status == 204 and job.type is JobType.OFFER:
            return _CallResult("declined")
        try:
            if not reply.body:
                raise MalformedRequest('answer 200 with {"move": ...}, or 202 and post the move later')
            move = load_move(type(asked.table.rules), load(_ANSWER, read_json(reply.body))["move"])
        except Refusal as refusal:
            return _CallResult("refused", refusal)

        def play(game: LoadedGame) -> CommitWithClaim:
            commit = commands.play(game.table, job.seat, move, game.chance(), now())
            commit = self.time_banks.with_refunds(game, commit, {job.seat: turn.deadline})
            may_claim = self.follow_ups and self.follow_ups.has_room()
            return CommitWithClaim(commit, _new_ask(game, commit.table) if may_claim else None)

        def restart_clock(game: LoadedGame) -> commands.Commit:
            commit = commands.restart_clock(game.table, job.seat, "overtaken", now())
            return self.time_banks.with_refunds(game, commit, {job.seat: turn.deadline})

        if not move.restarts_clock:  # What has been added to the clock must outlast this decision.
            self._store_deadline(turn)
        try:
            played = command_if_pending(self.games, job, play, self.games.from_cache(asked))
        except Refusal as refusal:
            overtaken = isinstance(refusal, IllegalMove) and move in asked.table.legal_moves(job.seat)
            if overtaken and job.type is JobType.ASK:
                command_if_pending(self.games, job, restart_clock)
            return _CallResult("refused", refusal, overtaken)
        if played is None:
            return _CallResult("late", Refusal("the game had moved on"))
        if self.follow_ups and played.claimed:
            self.follow_ups.start(played.claimed)
        return _CallResult("played")

    def _wait_for_clock(self, turn: _Turn) -> Reschedule | None:
        """The clock's job will either end the turn or, after an outage, give the bot its time again."""
        self._store_deadline(turn)
        return Reschedule(now() + _AWAIT_CLOCK_MS) if turn.job.type is JobType.ASK else None

    def _stop_calling(self, turn: _Turn) -> Reschedule | None:
        """Drop the job of a turn that stays unanswered, without missing a change of URL at this moment.

        A change from before the turn was in the inbox is seen here. A later one adds the job again itself,
        and `Reschedule` keeps a job that is in the outbox without adding one that is not.
        """
        job, bot = turn.job, turn.bot
        if job.type is not JobType.ASK:
            return None
        self._store_deadline(turn)
        self.outbox.remove(job)
        self._leave_in_inbox(bot, job)
        if (latest := self.bots.find(bot.id)) and latest.url != bot.url:
            self.outbox.add(job, now())
        return Reschedule(now())

    def _store_deadline(self, turn: _Turn) -> None:
        self.bot_clocks.store(turn.game, turn.job.seat, turn.deadline)

    def _leave_in_inbox(self, bot: Bot, job: Job) -> None:
        """Keep an open turn where the bot finds it, if it moves to another URL or to pulling."""
        if job.type is JobType.ASK:
            self.inboxes.put(bot.id, job)
            if self.games.load(job.game_id).table.ended:  # The notice that clears it may have come first.
                self.inboxes.clear_seat(bot.id, job)

    def _let_ais_move(self, game: LoadedGame, declined: Job) -> None:
        """End the built-in AIs' pause, if this bot's answer was all that they were waiting for."""
        table = game.table
        if has_person(table):
            return
        # Removed first, so that of two bots that decline at once, at least one sees that both have.
        self.outbox.remove(declined)
        pending = pending_jobs(game.id, table)
        if not self.outbox.has_any(job for job in pending if job.type is JobType.OFFER):
            for job in pending:
                if job.type in (JobType.PLAY, JobType.THINK):
                    self.outbox.bring_forward(job, table.last_move_at + table.setup.ai_delay_ms)


def _new_ask(game: LoadedGame, after: Table) -> Job | None:
    """Return the job for a bot's turn that begins with this table, if one does."""
    before, asks = pending_jobs(game.id, game.table), pending_jobs(game.id, after)
    return next((job for job in asks if job.type is JobType.ASK and job not in before), None)


def _wait_as_asked(retry_at: int, deadline: int) -> Reschedule:
    """Honour `Retry-After`, unless that would cost the bot its turn: then wait half of the time left."""
    return Reschedule(
        retry_at if retry_at < deadline else max((now() + deadline) // 2, now() + _AWAIT_CLOCK_MS)
    )


def _keep_offer_open(game: LoadedGame, job: Job) -> None:
    """Hold an offer whose answer may yet be posted, so that another bot's refusal does not cut it short."""
    offers = sum(other.type is JobType.OFFER for other in pending_jobs(game.id, game.table))
    if job.type is JobType.OFFER and offers > 1:
        left_ms = game.table.last_move_at + REACTION_PAUSE_MS - now()
        time.sleep(min(max(left_ms, 0), REACTION_PAUSE_MS) / 1000)
