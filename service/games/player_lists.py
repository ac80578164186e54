"""Keeps each player's lists of unfinished games in step with the logs, and within their limits."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from service.storage.errors import StorageError
from service.storage.player_records import GameList
from service.storage.redis.player_games import PlayerGames
from treering.games.refusals import Reason
from treering.table.document import GameMetadata
from treering.table.refusals import Forbidden
from treering.table.seats import SeatState
from treering.table.table import Table

MOST: dict[GameList, int] = {"seated": 1000, "challenged": 50, "created": 100}
MOST_FROM_A_CHALLENGER = 10
"""Challenges from games that no player made or sits in count as one challenger's."""

_FULL: dict[GameList, Reason] = {
    "seated": Reason(
        f"a player may sit in {MOST['seated']:,} unfinished games; one of them must end first",
        fr=f"un joueur peut avoir {MOST['seated']} parties en cours ; il faut d’abord en terminer une",
    ),
    "challenged": Reason(
        f"that player has {MOST['challenged']} challenges to answer, and can be sent no more for now",
        fr=f"ce joueur a déjà {MOST['challenged']} défis en attente, et ne peut pas en recevoir d’autres",
    ),
    "created": Reason(
        f"a player may have {MOST['created']} unfinished games that they created or asked for; end one first",
        fr=f"vous avez déjà lancé {MOST['created']} parties qui durent encore ; terminez-en une d’abord",
    ),
}
_FULL_FROM_CHALLENGER = Reason(
    f"that player has yet to answer {MOST_FROM_A_CHALLENGER} challenges of yours; withdraw one first",
    fr=f"ce joueur a déjà {MOST_FROM_A_CHALLENGER} de vos défis en attente ; retirez-en un d’abord",
)
_DELETED = Reason("a player at this table has been deleted", fr="un des joueurs a été supprimé")


class _Place(NamedTuple):
    """One list of one player."""

    player: str
    list: GameList


class PlayerLists:
    def __init__(self, store: PlayerGames) -> None:
        self._store = store

    def append_within_limits(
        self, metadata: GameMetadata, before: Table | None, after: Table, append: Callable[[], bool]
    ) -> bool:
        """Make an append, unless it would put a player over a limit."""
        if before and before.status == after.status == "running":
            return append()
        old, new = _places(metadata, before), _places(metadata, after)
        stored = False
        try:
            for place in sorted(new - old):
                self._add(place, metadata.id, _challenger(place, metadata, after))
            stored = append()
        finally:
            with suppress(StorageError):  # What is left is cleared out when it is next read.
                if stored:
                    # One who has left may be joining again, so that entry stays until it is old.
                    self._remove(
                        {one for one in old - new if after.ended or one.list != "seated"}, metadata.id
                    )
                elif before is None and not _is_rematch(metadata) and new:
                    self._remove(set() if self._store.has_game(metadata.id) else new, metadata.id)
        return stored

    def recount(self, metadata: GameMetadata, table: Table) -> set[str]:
        """List a game that was stored in another way, such as from a backup. Return its players' ids."""
        places = _places(metadata, table)
        for place in places:
            self._store.put(*place, metadata.id, _challenger(place, metadata, table))
        return {place.player for place in places}

    def _add(self, place: _Place, game_id: str, challenger: str) -> None:
        limits = MOST[place.list], MOST_FROM_A_CHALLENGER if place.list == "challenged" else 0
        outcome = self._store.add(*place, game_id, challenger, *limits)
        if outcome in ("full", "full_from_challenger"):
            self._store.unfinished(*place)  # This clears out the games that are over.
            outcome = self._store.add(*place, game_id, challenger, *limits)
        if outcome != "added":
            reasons = {"no_player": _DELETED, "full_from_challenger": _FULL_FROM_CHALLENGER}
            raise Forbidden(reasons.get(outcome, _FULL[place.list]))

    def _remove(self, places: set[_Place], game_id: str) -> None:
        for place in places:
            self._store.remove(*place, game_id)


def players_to_wake(before: Table | None, after: Table) -> set[str]:
    """Return the players whose turns or challenges a command may change."""
    seats: Iterable[SeatState] = [*(before.seats if before else ()), *after.seats]
    if before and before.status == after.status == "running":
        seats = [after.seats[seat] for seat in (*before.to_move, *after.to_move)]
    return {one.occupant.player for one in seats if one.occupant.player}


def _places(metadata: GameMetadata, table: Table | None) -> set[_Place]:
    """Return the lists that the game belongs in while its table is like this."""
    if table is None or table.ended:
        return set()
    places = {_Place(metadata.created_by, "created")} if metadata.created_by else set()
    for seat_state in table.seats:
        if player := seat_state.occupant.player:
            places.add(_Place(player, "challenged" if seat_state.occupant.type == "open" else "seated"))
    return places


def _challenger(place: _Place, metadata: GameMetadata, table: Table) -> str:
    """Return the player whose challenge this is: the one who made the game, or else the first who sits."""
    seated = (one.occupant.holder for one in table.seats if one.occupant.type == "human")
    return (
        next(filter(None, (metadata.created_by, metadata.hosted_by, *seated)), "")
        if place.list == "challenged"
        else ""
    )


def _is_rematch(metadata: GameMetadata) -> bool:
    """All who ask for a rematch store it under one id, so another's attempt may need the entries."""
    return metadata.origin is not None and metadata.origin.type == "rematch"
