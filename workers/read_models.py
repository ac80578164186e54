"""Keeping the read models in step with the logs."""

from service.read_models.lobby import Lobby
from service.read_models.ratings import Ratings
from service.storage.records import Job


def update_lobby(job: Job, *, lobby: Lobby) -> None:
    lobby.update(job.game_id)


def rate(job: Job, *, ratings: Ratings) -> None:
    ratings.rate(job.game_id)
