"""The job that takes a deleted player out of their games. Each step can be repeated."""

from functools import partial

from service.clock import now
from service.games import seating
from service.games.commands import CommitWithTokens, Games
from service.games.loaded import LoadedGame
from service.games.projections import DamagedGame
from service.pacing import Pacer
from service.refusals import NotFound
from service.storage.errors import DatabaseError
from service.storage.player_records import GameList, Listed
from service.storage.records import Job, Reschedule
from service.storage.redis.player_games import APPEND_MS, PlayerGames
from service.storage.redis.players import PlayerStore
from treering.table import commands

_LISTS: tuple[GameList, ...] = ("challenged", "seated", "created")
_RETRY_MS = APPEND_MS // 15


def finish_deletion(
    job: Job, *, games: Games, player_store: PlayerStore, player_games: PlayerGames
) -> Reschedule | None:
    player_id, pause, settled = job.game_id, Pacer(), True
    if player_store.exists(player_id):  # A restore has brought them back.
        return None
    player_store.erase(player_id)
    for name in _LISTS:
        for entry in player_games.entries(player_id, name):
            if name == "created" or _withdraw(games, player_id, entry):
                player_games.remove(player_id, name, entry.game_id)
            # A request that began before the deletion may be about to seat them.
            elif not player_games.remove_if_old(player_id, name, entry):
                settled = False
            pause()
    return None if settled else Reschedule(now() + _RETRY_MS)


def _withdraw(games: Games, player_id: str, entry: Listed) -> bool:
    """Leave or resign each of the player's seats in a game. False if it shows no sign of them."""
    try:
        game = games.load(entry.game_id)
    except (NotFound, DamagedGame, DatabaseError):
        return False
    table = game.table
    seats = (*table.challenges_to(player_id), *table.seats_held_by(player_id))
    for seat in seats:
        game = games.command(game, partial(_give_up, games, player_id, seat)).game
    return bool(seats) or table.ended


def _give_up(
    games: Games, player_id: str, seat: int, game: LoadedGame
) -> commands.Commit | CommitWithTokens | None:
    table = game.table
    if table.ended or table.seats[seat].occupant.player != player_id:
        return None
    if table.status == "waiting":
        return seating.departure(games, game, seat)
    return None if table.seats[seat].resigned else commands.resign(table, seat, now())
