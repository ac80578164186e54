"""Aborting a damaged game, and deleting one that has ended."""

from service.clock import now
from service.games.access import SERVICE, Caller, permissions_of
from service.games.appending import LogAddition
from service.games.changes import deletion_change
from service.games.commands import Games
from service.games.projections import DamagedGame
from service.idempotency import IdempotentRequest
from service.refusals import Unavailable
from service.storage.dump import DamagedData
from service.storage.log_records import GameRecord
from service.storage.redis.feed import FeedStore
from service.storage.redis.lobby import LobbyStore
from treering.games.refusals import Reason
from treering.table.events import GameAborted
from treering.table.log import Entry
from treering.table.refusals import GameNotRunning
from treering.table.table import Table


def abort_damaged(games: Games, record: GameRecord, idempotent: IdempotentRequest | None) -> Entry:
    """End a game whose log no longer folds, by appending to it without a table."""
    if idempotent and (first := idempotent.first_attempt(record.idempotency_record)):
        return _aborted(first.last, _time_of(games, record, first.last))
    if record.ended:
        raise GameNotRunning(
            Reason(f"the game has ended: it is {record.status}", fr="la partie est terminée")
        )
    entry = _aborted(record.length + 1, max(now(), _time_of(games, record, record.length)))
    if not games.appender.append(record, LogAddition(entries=[entry], before=None, after=None), idempotent):
        raise Unavailable(
            Reason("the game changed meanwhile; try again", fr="la partie a changé entre-temps ; réessayez")
        )
    return entry


def delete(
    games: Games, lobby_store: LobbyStore, feed_store: FeedStore, game_id: str, caller: Caller
) -> None:
    record, table = _record_and_table(games, game_id, caller)
    permissions_of(caller, record, table).require_host()
    if not record.ended:
        raise GameNotRunning(
            Reason(
                f"only a game that has ended can be deleted; this one is {record.status}: abort it",
                fr="seule une partie terminée peut être supprimée ; arrêtez-la d’abord",
            )
        )
    delete_stored(games, lobby_store, feed_store, game_id)


def delete_stored(games: Games, lobby_store: LobbyStore, feed_store: FeedStore, game_id: str) -> None:
    """Delete a game from every store, with no check of its status or of who asks."""
    # The feed and the lobby go first, so that a retry after a crash still finds the game. The lobby goes
    # again afterwards in case a worker listed it in between.
    record, table = _record_and_table(games, game_id, SERVICE)
    feed_store.add_deletion(deletion_change(record, table.setup.kind if table else None))
    lobby_store.remove(game_id)
    games.logs.delete(game_id)
    lobby_store.remove(game_id)
    games.projections.forget(game_id)


def _record_and_table(games: Games, game_id: str, caller: Caller) -> tuple[GameRecord, Table | None]:
    try:
        game = games.load(game_id, caller)
    except DamagedGame as damaged:
        return damaged.record, None
    return game.record, game.table


def _aborted(seq: int, time: int) -> Entry:
    return Entry(seq, seq, time, GameAborted("host"), to_move=())


def _time_of(games: Games, record: GameRecord, seq: int) -> int:
    try:
        found = games.logs.events(record.metadata.id, seq - 1, seq) if seq else []
    except DamagedData:
        return 0
    return found[0].time if found else 0
