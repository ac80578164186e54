"""Finding a server's games, and downloading many at once."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, TypedDict

import httpx
import msgspec

from treering.arguments import refuse
from treering.client.problems import problem_from
from treering.client.transport import RETRY_STATUSES, Transport, api_path, bearer, parameters
from treering.wire import Json


class Filters(TypedDict, total=False):
    """A game must pass all that are given."""

    kind: str | None
    status: str | None
    scope: Literal["public", "all"] | None
    bot: str | None
    tournament: str | None
    player: str | None
    tags: Sequence[str] | None
    rated: bool | None
    since: datetime | str | None
    until: datetime | str | None


class _Cursor(msgspec.Struct):
    cursor: str


def listed_games(transport: Transport, token: str | None, filters: Filters) -> Iterator[Json]:
    query = _query(filters)
    page: Json = {"more": True, "next": None}
    while page["more"]:
        page = transport.json("GET", api_path("games"), token, **query, cursor=page["next"])
        yield from page["games"]


def exported_lines(
    transport: Transport, token: str | None, filters: Filters, cursor: str | None
) -> Iterator[bytes]:
    """Yield whole lines. After a broken connection it goes on from the last one."""
    query, backoff = _query(filters), transport.backoff()
    while True:
        path, asked = api_path("games", "export"), parameters(query | {"cursor": cursor})
        try:
            with transport.http.stream(
                "GET", path, params=asked, headers=bearer(token), timeout=transport.timeout()
            ) as response:
                if response.is_success:
                    for line in _lines(response):
                        cursor = msgspec.json.decode(line, type=_Cursor).cursor
                        backoff.reset()
                        yield line
                    return
                response.read()
        except httpx.TransportError as error:
            backoff.wait(error)
            continue
        if response.status_code not in RETRY_STATUSES:
            raise problem_from(response)
        backoff.wait(response)


def _lines(response: httpx.Response) -> Iterator[bytes]:
    """httpx's own `iter_lines` also splits at characters that a name may hold."""
    pieces: list[bytes] = []
    for chunk in response.iter_bytes():
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            yield b"".join([*pieces, end, b"\n"])
            pieces = []
        pieces.append(rest)
    if any(pieces):
        raise httpx.ReadError("the export ended inside a line")


def _query(filters: Mapping[str, Any]) -> dict[str, Any]:
    for name in filters.keys() - Filters.__annotations__.keys():
        refuse(name, f"one of the filters: {', '.join(Filters.__annotations__)}", filters[name])
    query = {name: one.isoformat() if isinstance(one, datetime) else one for name, one in filters.items()}
    query["tag"] = query.pop("tags", None)
    return query
