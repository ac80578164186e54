"""Who may seat a player in a new game, and when a player's token stands in for an API key."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from service.games.creation import Draft
from service.games.new_game import Body
from service.storage.redis.players import PlayerStore
from treering.games.refusals import Fault, InvalidRequest, Reason
from treering.table.refusals import Forbidden


class Creator(NamedTuple):
    """Whoever asks for a new game."""

    player: str | None
    """The player whose token came with the request."""
    admin: bool
    admitted: bool
    """They have an API key, or need none."""

    @property
    def on_allowance_of(self) -> str | None:
        """The player whose token stands in for an API key, and against whose allowance the game counts."""
        return None if self.admitted else self.player


def draft_by(
    creator: Creator,
    body: Body,
    store: PlayerStore,
    draft: Callable[[Body], Draft],
    sat_in_parent: bool = False,
) -> Draft:
    """Return the draft of a game or a fork, once the players that its request names have been checked."""
    seats: Sequence[Body] = body["seats"] or ()
    if creator.on_allowance_of and not (sat_in_parent or creator.player in map(_seated_player, seats)):
        raise Forbidden(
            Reason(
                "without an API key, a player creates only games that they sit in; add the seat "
                '{"type": "human", "player": <your id>}',
                en="you can only start a game that you sit in",
                fr="vous ne pouvez lancer qu’une partie à laquelle vous jouez",
            )
        )
    named = [_checked(seat, number, creator, store) for number, seat in enumerate(seats)]
    player = creator.on_allowance_of
    return replace(draft({**body, "seats": named}), created_by=player, hosted_by=player)


def _checked(seat: Body, number: int, creator: Creator, store: PlayerStore) -> Body:
    """Return the seat, with its player's name unless it was given one."""
    if not seat.get("player"):
        return seat
    if _seated_player(seat) not in (None, creator.player) and not creator.admin:
        raise Forbidden(
            Reason(
                f"seating the player in seat {number} needs their token or an admin key; challenge them with "
                '{"type": "open", "player": <their id>}',
                en="you cannot seat another player; challenge them instead",
                fr="vous ne pouvez pas asseoir un autre joueur ; lancez-lui un défi",
            )
        )
    player = store.find(seat["player"])
    if player is None:
        raise InvalidRequest(Fault(f"/seats/{number}/player", "there is no such player"))
    return {**seat, "name": seat.get("name") or player.name}


def _seated_player(seat: Body) -> str | None:
    return seat.get("player") if seat["type"] == "human" else None
