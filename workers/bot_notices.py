"""Telling a bot that its game has started or ended."""

from service.bots.deliveries import Deliveries
from service.bots.registry import Bots
from service.clock import now
from service.games.commands import Games
from service.storage.records import Job, JobType, Reschedule
from service.storage.redis.inboxes import Inboxes
from service.webhooks.sender import Message, Sender
from treering.games.viewer import Viewer
from treering.table.document import document
from workers.retries import back_off

_CALL_SECONDS = 5
_GIVE_UP_MS = 5 * 60 * 1000


def tell(
    job: Job, *, games: Games, bots: Bots, inboxes: Inboxes, sender: Sender, deliveries: Deliveries
) -> Reschedule | None:
    happened_at, ending = int(job.subject), job.type is JobType.TELL_END
    game = games.load(job.game_id, at_time=happened_at)
    bot = bots.find(game.table.seats[job.seat].occupant.bot or "")
    if bot and ending:
        inboxes.clear_seat(bot.id, job)
    if bot is None or bot.url is None:
        return None

    data = {"game": document(game.metadata, game.table, Viewer(job.seat))}
    message = Message.of("game.finished" if ending else "game.started", data, job.encode(), happened_at)
    reply = sender.send(bot.url, bot.secrets_at(now()), message, _CALL_SECONDS)
    deliveries.log(bot.id, message, reply, "failed" if reply.failure else "delivered", game.id, job.seat)
    if reply.failure and (reply.retry_at or now()) - happened_at < _GIVE_UP_MS:
        return back_off(happened_at, retry_at=reply.retry_at)
    return None
