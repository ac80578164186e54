"""What a bot or a player is told when it may move: the same by webhook and by pull."""

from service.clock import now
from service.games.bot_clocks import BotClocks, unextended_deadline
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.games.projections import DamagedGame
from service.jobs.schedule import pending_jobs
from service.refusals import NotFound
from service.storage.errors import DatabaseError
from service.storage.records import Job, JobType
from service.storage.redis.inboxes import Inboxes
from service.storage.redis.notifier import Notifier
from service.storage.redis.outbox import Outbox
from service.webhooks.sender import envelope
from treering.games.refusals import Refusal
from treering.games.viewer import Viewer
from treering.games.voice import Language
from treering.table.document import document, shown_event
from treering.table.log import Json
from treering.table.times import rfc3339

CALL_TYPES = {JobType.ASK: "turn.requested", JobType.OFFER: "reaction.offered"}

_MOST_EVENTS = 1000
_LEAST_EXTENSION_SHOWN = 0.02
"""As a share of the clock. A smaller one still counts, but the turn shows the game as any reader sees it."""


class Turns:
    def __init__(
        self, games: Games, bot_clocks: BotClocks, inboxes: Inboxes, outbox: Outbox, notifier: Notifier
    ) -> None:
        self._games = games
        self._bot_clocks = bot_clocks
        self._inboxes = inboxes
        self._outbox = outbox
        self._notifier = notifier

    def describe(
        self,
        game: LoadedGame,
        seat: int,
        deadline: int | None,
        refusal: Refusal | None = None,
        language: Language | None = None,
    ) -> Json:
        """Return a seat's turn: the game, the events since its last move, and the deadline if it has one."""
        table, viewer = game.table, Viewer(seat)
        # The seat's own last move is included, since a bot that answered in the response has not seen what
        # came of it.
        after = max(table.seats[seat].last_own_move - 1, table.version - _MOST_EVENTS, 0)
        turn: Json = {
            "game": document(game.metadata, table, viewer, language),
            "events": [shown_event(one, table, viewer, language) for one in self._games.entries(game, after)],
            "deadline": deadline and rfc3339(unextended_deadline(table, seat)),
        }
        own, seconds = table.deadline(seat), table.move_seconds(seat)
        if own and deadline and deadline - own > (seconds or 0) * 1000 * _LEAST_EXTENSION_SHOWN:
            shown = turn["game"]["seats"][seat]
            turn["deadline"] = shown["deadline"] = rfc3339(deadline)
            if empty_at := table.bank_deadline(seat):
                shown["bank_deadline"] = rfc3339(empty_at + deadline - own)
        if refusal:
            turn["error"] = {"code": refusal.code, "detail": refusal.detail}
        return turn

    def pull(self, bot_id: str, seconds: float, language: Language | None) -> list[Json]:
        """Return every turn that the bot must play now. It waits only while there is none."""
        with self._notifier.listen_to_bot(bot_id) as listener:
            return listener.poll(lambda: self._open_turns(bot_id, language), bool, seconds)

    def ask_again(self, bot_id: str) -> None:
        """Call a bot at once about each turn that it has left unanswered. For when it has a new URL."""
        for entry in self._inboxes.of(bot_id).all().values():
            if job := self._current(entry)[1]:
                self._outbox.add(job, now())

    def _open_turns(self, bot_id: str, language: Language | None) -> list[Json]:
        inbox, turns = self._inboxes.of(bot_id), []
        for name, entry in inbox.all().items():
            game, job = self._current(entry)
            # A turn stays until it is played. An offer is made once, since there is no way to decline it.
            cleared = (job is None or job.type is JobType.OFFER) and inbox.compare_and_set(name, None)
            if game and job and (job.type is JobType.ASK or (cleared and job == entry)):
                turn = self.describe(
                    game, job.seat, self._bot_clocks.deadline(game, job.seat), None, language
                )
                turns.append(envelope(CALL_TYPES[job.type], turn, now()))
        return sorted(turns, key=lambda turn: turn["data"]["deadline"])

    def _current(self, entry: Job) -> tuple[LoadedGame | None, Job | None]:
        """Return the game of an entry in an inbox, and the call that its seat needs now, if any."""
        try:
            game = self._games.load(entry.game_id)
        except (NotFound, DamagedGame, DatabaseError):  # One that is not in Redis is not running.
            return None, None
        jobs = pending_jobs(game.id, game.table)
        return game, next((job for job in jobs if job.type in CALL_TYPES and job.seat == entry.seat), None)
