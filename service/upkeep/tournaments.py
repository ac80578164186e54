"""Tournaments in a backup, and in a rebuild."""

from collections.abc import Callable, Iterator

from service.clock import now
from service.refusals import NotFound
from service.storage.redis.outbox import Outbox
from service.storage.redis.tournaments import TournamentStore
from service.tournaments.log import DAMAGE, TournamentLog, jobs_of, listing_of
from service.upkeep.backup_file import SavedTournament


def saved_tournaments(store: TournamentStore, warn: Callable[[str], None]) -> Iterator[SavedTournament]:
    for tournament_id in store.ids():
        try:
            if dump := store.dump(tournament_id):
                events = [(event.format, event.time, event.json.decode()) for event in dump.events]
                yield SavedTournament(dump.id, dump.head, events)
        except DAMAGE as damage:
            warn(f"tournament {tournament_id} is left out, since it is damaged: {damage}")


def rebuild_tournaments(
    warn: Callable[[str], None],
    *,
    tournament_store: TournamentStore,
    tournament_log: TournamentLog,
    outbox: Outbox,
) -> None:
    """Fold each tournament again, list it and set it going. Its games and bots must be stored by now."""
    for tournament_id in tournament_store.ids():
        try:
            tournament = tournament_log.refold(tournament_id)
        except NotFound:
            continue
        except DAMAGE as damage:
            warn(f"tournament {tournament_id} is kept, but its log cannot be loaded: {damage}")
            continue
        tournament_store.index(listing_of(tournament.setup))
        if tournament.state.status == "running":
            tournament_store.running.take(tournament_id, None)
        outbox.add_all(dict.fromkeys(jobs_of(tournament), now()))
