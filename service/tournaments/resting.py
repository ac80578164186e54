"""A ladder rests a bot that keeps forfeiting, and takes it back when it answers again."""

from service.bots.registry import Bots
from service.clock import now
from service.storage.records import Job, Reschedule
from service.storage.redis.bots import BotStore
from service.tournaments import records as r
from service.tournaments.log import TournamentLog
from service.tournaments.state import Entrant, Tournament

FORFEITS_TO_REST = 2

_SHORTEST_REST_MS, _LONGEST_WAIT_MS = 2000, 5 * 60 * 1000


def rests_after(tournament: Tournament, game: r.GameCounted) -> list[r.Event]:
    """Return the rests that follow from a game that is about to be counted."""
    if not tournament.is_ladder or tournament.state.status != "running":
        return []
    present = tournament.present
    return [
        r.EntrantRested(key)
        for key in dict.fromkeys(game.seats[seat] for seat in game.forfeits)
        if key in present and present[key].status == "active"
        if present[key].forfeits_in_a_row + 1 >= FORFEITS_TO_REST
    ]


def probe(job: Job, *, tournament_log: TournamentLog, bots: Bots, bot_store: BotStore) -> Reschedule | None:
    """See whether a resting bot is back: it answers a ping or, if it has no URL, has asked for its turns."""
    bot_id, _, since = job.subject.partition(".")
    key, rested_at = f"bot:{bot_id}", int(since)

    def resting(tournament: Tournament) -> Entrant | None:
        one = tournament.state.entrants.get(key) if tournament.state.status == "running" else None
        return one if one and (one.status, one.status_since) == ("resting", rested_at) else None

    entrant = resting(tournament_log.load(job.game_id))
    if entrant is None:
        return None
    # One that answers pings and still forfeits rests twice as long each time.
    doublings = min(max(entrant.forfeits_in_a_row - FORFEITS_TO_REST, 0), 20)
    if now() < (earliest := rested_at + min(_SHORTEST_REST_MS << doublings, _LONGEST_WAIT_MS)):
        return Reschedule(earliest)

    bot = bots.find(bot_id)
    if bot is None:
        event: r.Event = r.EntrantWithdrawn(key)
    elif bots.ping(bot) is None if bot.url else (bot_store.index.last_answers([bot_id])[0] or 0) > rested_at:
        event = r.EntrantReturned(key)
    else:
        return Reschedule(now() + min(max((now() - rested_at) // 4, _SHORTEST_REST_MS), _LONGEST_WAIT_MS))
    tournament_log.change(job.game_id, lambda tournament: [event] if resting(tournament) else [])
    return None
