"""What is stored of a player. The field names are part of the stored format."""

import hmac
from typing import Literal, NamedTuple

from msgspec import Struct


def is_player(competitor: str) -> bool:
    """Whether the one who is rated under this name is a player, and not a bot or a level."""
    return competitor.startswith("player:")


class PlayerToken(Struct, frozen=True, omit_defaults=True):
    id: str
    hash: str
    created_at: int
    name: str | None = None
    """What the player calls the device."""
    signed_in: bool = False
    """An app got it by signing the player in, and can get another in the same way."""


class Player(Struct, frozen=True, kw_only=True):
    format: int = 1
    id: str
    name: str
    created_at: int
    external_id: str | None = None
    tokens: tuple[PlayerToken, ...] = ()
    """Oldest first."""

    def token_with(self, token_hash: str | None) -> PlayerToken | None:
        return next((one for one in self.tokens if hmac.compare_digest(one.hash, token_hash or "")), None)


GameList = Literal["seated", "challenged", "created"]
"""The lists of a player's unfinished games. `created` has those that count against their allowance."""


class Listed(NamedTuple):
    """A game in one of a player's lists."""

    game_id: str
    added_at: int
    challenger: str
    """Empty unless this is a challenge from a player."""
