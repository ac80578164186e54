"""Keeping the read models in step with the logs."""

from service.games.commands import Games
from service.games.projections import DamagedGame
from service.read_models.lobby import Lobby
from service.read_models.ratings import Ratings
from service.refusals import NotFound
from service.storage.records import Job


def update_lobby(job: Job, *, games: Games, lobby: Lobby) -> None:
    try:
        game = games.load(job.game_id)
        lobby.update(game.metadata, game.table)
        games.load(job.game_id)  # It may have been deleted meanwhile.
    except (NotFound, DamagedGame):
        lobby.remove(job.game_id)


def rate(job: Job, *, ratings: Ratings) -> None:
    ratings.rate(job.game_id)
