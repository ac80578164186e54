"""Which jobs go ahead of which, and which wait for each other."""

from typing import NamedTuple

from service.bots.registry import Bots
from service.clock import now
from service.games.commands import Games
from service.jobs.schedule import has_person
from service.storage.errors import StorageError
from service.storage.records import Job, JobType
from service.storage.redis.subscriptions import SubscriptionStore
from workers.fair_queue import Lane

MOST_CALLS = 64
"""At once from one worker, in the lane of one bot or of one subscribed URL."""
MOST_AIS = {True: 4, False: 2}
"""At once in `chores`, by whether their games have a person. Each slows the clocks, which share its core."""

_BOT_CALLS = {JobType.ASK, JobType.OFFER, JobType.TELL_START, JobType.TELL_END}
_CAN_WAIT = {*_BOT_CALLS, JobType.SUBSCRIPTION, JobType.PLAY, JobType.THINK, JobType.HINT}
"""These are urgent only if their game has a person. A type in neither this set nor the next always is."""
_NEVER_URGENT = {JobType.REPORT, JobType.ADVANCE, JobType.PROBE, JobType.ANALYSE}
_REMEMBERED_MS = 10_000


class _Seating(NamedTuple):
    has_person: bool
    bots: tuple[str | None, ...]


class Lanes:
    def __init__(self, *, games: Games, bots: Bots, subscription_store: SubscriptionStore) -> None:
        self._games = games
        self._bots = bots
        self._subscriptions = subscription_store
        self._seatings: dict[str, _Seating] = {}
        self._forget_at = 0

    def is_urgent(self, job: Job) -> bool:
        """Whether a job goes ahead in the broker: a clock, a read model, or any for a game with a person."""
        seating = self._seating(job.game_id) if job.type in _CAN_WAIT else None
        return seating.has_person if seating else job.type not in _NEVER_URGENT

    def of(self, job: Job) -> Lane | None:
        """Return the lane that a job takes in its worker, or None if it waits for no other."""
        seating = self._seating(job.game_id) if job.type in _CAN_WAIT else None
        if seating is None:
            return None
        if job.type is JobType.PLAY:
            return Lane("ai", seating.has_person, MOST_AIS[seating.has_person])
        if job.type is JobType.SUBSCRIPTION:
            subscription = self._subscriptions.of(job.game_id).get(job.subject)
            return Lane(subscription.url, seating.has_person, MOST_CALLS) if subscription else None
        bot_id = self.bot_of(job)
        return Lane(bot_id, seating.has_person, MOST_CALLS) if bot_id else None

    def bot_of(self, job: Job) -> str | None:
        """Return the id of the bot that a job calls, if it calls one."""
        seating = self._seating(job.game_id) if job.type in _BOT_CALLS else None
        return seating.bots[job.seat] if seating else None

    def makes_no_call(self, job: Job, lane: Lane) -> bool:
        """Whether a job in a bot's lane need not wait there, because the bot pulls. It costs a read."""
        if job.type not in _BOT_CALLS:
            return False
        bot = self._bots.find(lane.name)
        return bot is None or bot.url is None

    def _seating(self, game_id: str) -> _Seating | None:
        """Return who plays a game. Once it has started only a resignation changes that, so it is cached."""
        if now() > self._forget_at:
            self._seatings, self._forget_at = {}, now() + _REMEMBERED_MS
        if seating := self._seatings.get(game_id):
            return seating
        try:
            table = self._games.load(game_id).table
        except StorageError:
            raise
        except Exception:  # The game is deleted or damaged, which the job's handler deals with.
            return None
        seating = _Seating(has_person(table), tuple(seat_state.occupant.bot for seat_state in table.seats))
        if table.status != "waiting":
            self._seatings[game_id] = seating
        return seating
