"""Reading a game's server-sent events, and reconnecting when the stream breaks."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import httpx
import msgspec

from treering.arguments import integer, timeout_seconds
from treering.client.problems import problem_from, unexpected_answer
from treering.client.transport import RETRY_STATUSES, Transport, bearer, parameters

SILENCE_SECONDS = 45.0
"""Three missed heartbeats, at the pace that a server keeps by default."""


class Frame(NamedTuple):
    is_document: bool
    data: Any


def follow(
    transport: Transport, path: str, token: str | None, query: Mapping[str, Any], after: int, silence: float
) -> Generator[Frame, None, None]:
    """Each event above `after` exactly once, and any documents between them, until the game has ended."""
    timeout, after = transport.timeout(read=timeout_seconds(silence, "silence")), integer(after, "after")
    backoff, ended = transport.backoff(), False
    while not ended:
        headers = bearer(token) | {"accept": "text/event-stream", "last-event-id": str(after)}
        cause: httpx.Response | Exception = ConnectionError("the stream was closed")
        try:
            with transport.http.stream(
                "GET", path, params=parameters(query), headers=headers, timeout=timeout
            ) as response:
                if response.status_code == httpx.codes.NO_CONTENT:
                    return
                if not response.headers.get("content-type", "").startswith("text/event-stream"):
                    cause = _retryable(response)
                else:
                    for frame in frames(response.iter_bytes()):
                        backoff.reset()
                        if frame and frame.is_document:
                            yield frame
                        elif frame and frame.data["seq"] > after:
                            after = frame.data["seq"]
                            ended = frame.data["type"] in ("game_finished", "game_aborted")
                            yield frame
        except httpx.TransportError as error:
            cause = error
        if not ended:
            backoff.wait(cause)


def _retryable(response: httpx.Response) -> httpx.Response:
    """Return an error response that is worth another attempt, and raise `Problem` for any other."""
    response.read()
    if response.status_code not in RETRY_STATUSES:
        raise unexpected_answer(response) if response.is_success else problem_from(response)
    return response


def frames(chunks: Iterable[bytes]) -> Iterator[Frame | None]:
    """Parse server-sent events, yielding None for a heartbeat. An incomplete last frame is dropped."""
    name, data = b"", []
    for line in _lines(chunks):
        field, _, value = line.partition(b":")
        if field == b"event":
            name = value.strip()
        elif field == b"data":
            data.append(value)
        elif not line:
            known = data and name in (b"", b"message", b"game")
            yield Frame(name == b"game", msgspec.json.decode(b"\n".join(data))) if known else None
            name, data = b"", []


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    # The lines of httpx also end at U+2028 and its like, which a seat's name may hold.
    rest = b""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        yield from (line.removesuffix(b"\r") for line in lines)
