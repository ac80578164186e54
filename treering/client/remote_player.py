"""The routes of one player."""

from collections.abc import Iterator
from typing import Any, Literal, Unpack, cast

from treering.client.remote_game import RemoteGame
from treering.client.search import Filters, listed_games
from treering.client.transport import Transport, api_path, without_none
from treering.wire import Json


class RemotePlayer:
    """A player, for the holder of one of their tokens or of an admin key. `Client.player` makes it."""

    def __init__(self, transport: Transport, player_id: str, token: str | None) -> None:
        self.id = player_id
        self._transport, self._token = transport, token

    def get(self) -> Json:
        """The name and the `ratings`, which anyone may read."""
        return self._request("GET")

    def update(self, **changes: Any) -> Json:
        """Change the `name`. The seats that the player holds already keep theirs."""
        return self._request("PATCH", body=changes)

    def delete(self) -> None:
        """End every token and the `external_id`, resign the running games and leave the waiting ones."""
        self._request("DELETE")

    def tokens(self) -> list[Json]:
        """The player's tokens, oldest first and without their secrets."""
        return cast(list[Json], self._request("GET", "tokens")["tokens"])

    def add_token(self, name: str | None = None) -> Json:
        """Get the `id` and the `token` for another device, which `tokens` lists under `name`."""
        return self._request("POST", "tokens", body=without_none(name=name))

    def end_token(self, token_id: str) -> None:
        """End a token, with its streams and subscriptions."""
        self._request("DELETE", "tokens", token_id)

    def turns(
        self, wait: float = 0, *, after: str | None = None, text: Literal["en", "fr"] | None = None
    ) -> Json:
        """The `turns` that the player owes, most urgent first, and the `challenges` that wait for them.

        It waits up to `wait` seconds while there is neither or, given the `next` of an earlier answer as
        `after`, while nothing has changed.
        """
        return self._request("GET", "turns", wait=wait, after=after, text=text)

    def games(self, **filters: Unpack[Filters]) -> Iterator[Json]:
        """The games that the player sits in, newest first. With no token or admin key, the public ones."""
        return listed_games(self._transport, self._token, filters | {"player": self.id})

    def game(self, game_id: str, *, seat: int | None = None) -> RemoteGame:
        """Return a handle on a game with this player's token. `seat` is for a player who holds several."""
        return RemoteGame(self._transport, game_id, self._token, seat)

    def _request(self, method: str, *steps: str, body: object = None, **query: Any) -> Json:
        return self._transport.json(method, api_path("players", self.id, *steps), self._token, body, **query)

    def __repr__(self) -> str:
        return f"<RemotePlayer {self.id}>"
