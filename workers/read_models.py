"""Keeping the read models in step with the logs."""

from service.projections import Unloadable
from service.refusals import NotFound
from service.root import Service
from service.work import Work


def update_lobby(service: Service, work: Work) -> None:
    try:
        visit = service.games.visit(work.game)
        if visit.metadata.visibility == "public":
            service.lobby.put(visit.metadata, visit.table)
            service.games.visit(work.game)  # It may have been deleted meanwhile.
    except (NotFound, Unloadable):
        service.lobby.remove(work.game)


def rate(service: Service, work: Work) -> None:
    def name_of(player: str) -> str:
        kind, _, name = player.partition(":")
        bot = service.bots.find(name) if kind == "bot" else None
        return bot.name if bot else name

    service.ratings.rate(work.game, name_of)
