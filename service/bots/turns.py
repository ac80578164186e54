"""What a bot is told when it may move: the same by webhook and by pull."""

import time

from service.bots.inboxes import channel_of
from service.clock import now
from service.games import Games, Visit
from service.projections import Unloadable
from service.refusals import NotFound
from service.root import Service
from service.webhooks.sender import envelope
from service.work import Job, Work, standing_work
from treering.games.refusals import Refusal
from treering.games.viewer import Viewer
from treering.games.voice import Language
from treering.table.document import document, shown_event
from treering.table.log import Json
from treering.table.seats import BOT_MOVE_SECONDS
from treering.table.table import Table
from treering.table.times import rfc3339

CALL_TYPES = {Job.ASK: "turn.requested", Job.OFFER: "reaction.offered"}

_MOST_EVENTS = 1000


def deadline_of(table: Table, seat: int) -> int:
    """When an answer comes too late. An offer has no clock, and is kept open for as long as a turn."""
    seconds = table.move_seconds(seat) or BOT_MOVE_SECONDS
    return table.deadline(seat) or table.last_move_at + round(seconds * 1000)


def turn_data(
    games: Games, visit: Visit, seat: int, refusal: Refusal | None = None, language: Language | None = None
) -> Json:
    table, viewer = visit.table, Viewer(seat)
    # The seat's own last move is included, since a bot that answered in the response has not seen what
    # came of it.
    after = max(table.seats[seat].last_own_move - 1, table.version - _MOST_EVENTS, 0)
    data: Json = {
        "game": document(visit.metadata, table, viewer, language),
        "events": [shown_event(entry, table, viewer, language) for entry in games.entries(visit, after)],
        "deadline": rfc3339(deadline_of(table, seat)),
    }
    if refusal:
        data["error"] = {"code": refusal.code, "detail": refusal.detail}
    return data


def pull(service: Service, bot: str, seconds: float, language: Language | None) -> list[Json]:
    """Every turn that the bot owes now. It waits only while there is none."""
    until = time.monotonic() + seconds
    with service.bells.listening(channel_of(bot)) as ear:
        while True:
            turns, left = _owed(service, bot, language), until - time.monotonic()
            if turns or left <= 0 or service.bells.dismissed:
                return turns
            ear.wait(left)


def call_again(service: Service, bot: str) -> None:
    """Ask at once for what the bot has left unanswered, now that it has another URL."""
    for hint in service.inboxes.of(bot).all().values():
        if work := _standing_at(service.games, hint)[1]:
            service.ledger.owe(work, now())


def _owed(service: Service, bot: str, language: Language | None) -> list[Json]:
    inbox, turns = service.inboxes.of(bot), []
    for place, hint in inbox.all().items():
        visit, work = _standing_at(service.games, hint)
        # A turn stays until it is played. An offer is made once, since there is no way to decline it.
        cleared = (work is None or work.job is Job.OFFER) and inbox.swap(place, None)
        if visit and work and (work.job is Job.ASK or (cleared and work == hint)):
            data = turn_data(service.games, visit, work.seat, language=language)
            turns.append(envelope(CALL_TYPES[work.job], data))
    return sorted(turns, key=lambda turn: turn["data"]["deadline"])


def _standing_at(games: Games, hint: Work) -> tuple[Visit | None, Work | None]:
    try:
        visit = games.visit(hint.game)
    except (NotFound, Unloadable):
        return None, None
    standing = standing_work(hint.game, visit.table)
    return visit, next((work for work in standing if work.job in CALL_TYPES and work.seat == hint.seat), None)
