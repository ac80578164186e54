"""The routes of one bot."""

from typing import Any

from treering.client.transport import Transport, api_path, without_none
from treering.wire import Json


class RemoteBot:
    """A registered bot, for the holder of its token or of an admin key. `Client.bot` makes it."""

    def __init__(self, transport: Transport, bot_id: str, token: str | None) -> None:
        self.id = bot_id
        self._transport, self._token = transport, token

    def get(self) -> Json:
        return self._request("GET")

    def update(self, **changes: Any) -> Json:
        """Change any of `name`, `kinds`, `url`, `public` and `max_games`. With no URL it pulls its turns."""
        return self._request("PATCH", body=changes)

    def delete(self) -> None:
        self._request("DELETE")

    def replace_secret(self, secret: str | None = None, *, overlap_seconds: float | None = None) -> str:
        """Have calls signed with `secret` from now on, or with a new one. It returns the secret.

        For `overlap_seconds`, calls also carry a signature from the old one.
        """
        body = without_none(secret=secret, overlap_seconds=overlap_seconds)
        return str(self._request("POST", "secret", body=body)["secret"])

    def replace_invite(self) -> str:
        """Revoke the bot's invite, and return a new one."""
        return str(self._request("POST", "invite", body={})["invite"])

    def turns(self, wait: float = 0) -> list[Json]:
        """The bot's pending decisions, each as a call's body. With none, it waits up to `wait` seconds."""
        turns: list[Json] = self._request("GET", "turns", wait=wait)["turns"]
        return turns

    def deliveries(self) -> list[Json]:
        """The latest calls to the bot: what came back, how long it took, and why a move was refused."""
        deliveries: list[Json] = self._request("GET", "deliveries")["deliveries"]
        return deliveries

    def _request(self, method: str, *steps: str, body: object = None, **query: Any) -> Json:
        return self._transport.json(method, api_path("bots", self.id, *steps), self._token, body, **query)

    def __repr__(self) -> str:
        return f"<RemoteBot {self.id}>"
