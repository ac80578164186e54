"""The routes of one tournament."""

from collections.abc import Iterator, Mapping
from typing import Any

from treering.client.transport import Transport, api_path
from treering.wire import Json

_POLL_SECONDS = 30


class RemoteTournament:
    """A tournament, for its host, a bot or anyone. `Client.tournament` makes it."""

    def __init__(self, transport: Transport, tournament_id: str, token: str | None) -> None:
        self.id = tournament_id
        self._transport, self._token = transport, token

    def get(self, *, after: int | None = None, wait: float = 0) -> Json:
        """Its standings, crosstable and latest games. It waits up to `wait` for a version above `after`."""
        return self._request("GET", after=after, wait=wait)

    def follow(self) -> Iterator[Json]:
        """The tournament now and after each change, until it has ended and its last game has too."""
        yield (seen := self.get())
        while seen["status"] == "running" or seen["games"]["running"]:
            latest = self.get(after=seen["version"], wait=_POLL_SECONDS)
            if latest["version"] > seen["version"]:
                yield (seen := latest)

    def enter(self, entrant: Mapping[str, Any] | None = None) -> Json:
        """Put the token's bot on the ladder. The host gives an entrant, as in `create_tournament`."""
        return self._request("POST", "entrants", body=entrant or {})

    def withdraw(self, entrant_id: str) -> None:
        """Take a bot or a level off the ladder."""
        self._request("DELETE", "entrants", entrant_id)

    def cancel(self) -> Json:
        """Start no more games. Those that are running still count."""
        return self._request("POST", "cancel", body={})

    def delete(self) -> None:
        self._request("DELETE")

    def _request(self, method: str, *steps: str, body: object = None, **query: Any) -> Json:
        return self._transport.json(
            method, api_path("tournaments", self.id, *steps), self._token, body, **query
        )

    def __repr__(self) -> str:
        return f"<RemoteTournament {self.id}>"
