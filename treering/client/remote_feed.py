"""The routes of the feed."""

from collections.abc import Iterator, Sequence
from typing import cast

from treering.client.transport import Transport, api_path, without_none
from treering.wire import FeedPage, Json

_WAIT_SECONDS = 30


class RemoteFeed:
    """The changes to all games that pass a filter, for the holder of an admin key. `Client.feed` makes it."""

    def __init__(
        self, transport: Transport, kind: str | None, tags: Sequence[str] | None, types: Sequence[str] | None
    ) -> None:
        self._transport = transport
        self._filter = without_none(kind=kind, tag=tags, type=types)

    def page(self, after: str | None = None, *, limit: int | None = None, wait: float = 0) -> FeedPage:
        """The changes after a cursor, or after `"now"`, or else from the oldest that is kept.

        With none, it waits up to `wait` seconds. A cursor that has missed some raises `cursor_expired`.
        """
        page = self._transport.json(
            "GET", api_path("feed"), after=after, limit=limit, wait=wait, **self._filter
        )
        return cast(FeedPage, page)

    def follow(self, after: str | None = None) -> Iterator[FeedPage]:
        """One page after another, for ever. To resume later, save each one's `next`, even if it is empty."""
        page = self.page(after)
        while True:
            yield page
            page = self.page(page["next"], wait=_WAIT_SECONDS)

    def subscribe(self, url: str, *, secret: str | None = None, after: str | None = None) -> Json:
        """Have these changes sent to `url`, from now or `after` a cursor. The answer holds the `secret`."""
        body = without_none(url=url, secret=secret, after=after) | self._filter
        return self._transport.json("POST", api_path("subscriptions"), body=body)

    def subscriptions(self) -> list[Json]:
        """Every subscription to the feed, whatever its filter."""
        return cast(list[Json], self._transport.json("GET", api_path("subscriptions"))["subscriptions"])

    def revive(self, subscription_id: str) -> Json:
        """Switch on a subscription that was switched off for failing."""
        return self._transport.json("POST", api_path("subscriptions", subscription_id, "revive"), body={})

    def unsubscribe(self, subscription_id: str) -> None:
        self._transport.json("DELETE", api_path("subscriptions", subscription_id))

    def __repr__(self) -> str:
        return f"<RemoteFeed {self._filter}>"
