"""Telling a bot that its game has started or ended."""

from service.bots.deliveries import Outcome
from service.bots.inboxes import place_of
from service.clock import now
from service.root import Service
from service.store.ledger import Unfinished
from service.webhooks.sender import Message
from service.work import Job, Work
from treering.games.viewer import Viewer
from treering.table.document import document
from workers.calling import back_off, line_to

_CALL_SECONDS = 5
_PATIENCE_MS = 5 * 60 * 1000


def tell(service: Service, work: Work) -> Unfinished | None:
    happened_at, ending = int(work.mark), work.job is Job.TELL_END
    visit = service.games.visit(work.game, at_time=None if ending else happened_at)
    bot = service.bots.find(visit.table.seats[work.seat].occupant.bot or "")
    if bot and ending:
        service.inboxes.of(bot.id).remove(place_of(work))
    if bot is None or bot.url is None:
        return None

    game = document(visit.metadata, visit.table, Viewer(work.seat))
    message = Message.of("game.finished" if ending else "game.started", {"game": game}, work.encode())
    with line_to(bot.url):
        reply = service.sender.send(bot.url, bot.secret, message, _CALL_SECONDS)
    outcome: Outcome = "failed" if reply.failure else "delivered"
    service.deliveries.note(bot.id, message, reply, outcome, game=work.game, seat=work.seat)
    return back_off(happened_at) if reply.failure and now() - happened_at < _PATIENCE_MS else None
