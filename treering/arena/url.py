"""A player that is a webhook bot. It gets the signed calls that a server would make."""

import asyncio
import json
import secrets
import time
from contextlib import suppress

import httpcore
import httpx
import msgspec

from treering.arena.plan import CannotPlay
from treering.arena.player import BotPlayer, PlayerFailed
from treering.client.signing import signed_headers
from treering.client.unpacking import LARGEST_PACKED, UNNEEDED_BODY_SECONDS, BadAnswer, unpacked
from treering.games.records import Move
from treering.games.refusals import Fault, InvalidRequest
from treering.offline.playthrough import Playthrough, now
from treering.table.log import Json
from treering.table.times import rfc3339

MAX_ATTEMPTS = 3
PAUSE_SECONDS = 0.05


class _TransientFailure(PlayerFailed):
    """A failed call that is worth another attempt."""


class UrlPlayer(BotPlayer):
    def __init__(self, url: str, secret: str, move_seconds: float) -> None:
        super().__init__(move_seconds)
        self.url, self.secret = url, secret
        # Only cancellation bounds a whole call: a read timeout never stops an answer that trickles in.
        self._loop = asyncio.Runner()
        self._http = httpx.AsyncClient(timeout=None, trust_env=False, verify=httpcore.default_ssl_context())
        try:
            self._call("ping", {}, time.time() + max(move_seconds, 5))
        except PlayerFailed as failure:
            self.close()
            raise CannotPlay(f"{url} failed its ping: {failure.summary}. {failure.details}".strip()) from None

    def start_game(self, game: Playthrough, seat: int, seed: bytes) -> None:
        super().start_game(game, seat, seed)
        self._before_last_move = 0
        self._notify("game.started")

    def end_game(self) -> None:
        self._notify("game.finished")

    def decide(self, optional: bool) -> Move | None:
        move = super().decide(optional)
        if move is not None:
            self._before_last_move = len(self.game.log())
        return move

    def ask(self, optional: bool, error: Json | None, deadline: float) -> object:
        turn = self.turn(self._before_last_move, error, deadline)
        status, body = self._call("reaction.offered" if optional else "turn.requested", turn, deadline)
        if status == httpx.codes.ACCEPTED:
            raise PlayerFailed(
                "it answered 202, but the arena has no server to post to: answer in the response"
            )
        return None if status == httpx.codes.NO_CONTENT else body

    def extract_move(self, answer: bytes | None) -> object:
        try:
            return None if answer is None else json.loads(answer)["move"]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise InvalidRequest(Fault("", 'answer 200 with {"move": ...}')) from None

    def close(self) -> None:
        self._loop.run(self._http.aclose())
        self._loop.close()

    def _notify(self, call: str) -> None:
        game = self.game.turn(self.seat, len(self.game.log()))["game"]
        with suppress(PlayerFailed):  # As on a server, the answer is ignored.
            self._call(call, {"game": game}, time.time() + self.move_seconds)

    def _call(self, call: str, data: Json, deadline: float) -> tuple[int, bytes]:
        body = msgspec.json.encode({"type": call, "timestamp": rfc3339(now()), "data": data})
        asks = call in ("turn.requested", "reaction.offered")
        try:
            return self._loop.run(
                asyncio.wait_for(self._post_with_retries(body, asks), deadline - time.time())
            )
        except TimeoutError:
            raise self.timed_out() from None

    async def _post_with_retries(self, body: bytes, asks: bool) -> tuple[int, bytes]:
        webhook_id = f"msg_{secrets.token_hex(12)}"
        for _ in range(MAX_ATTEMPTS - 1):
            with suppress(_TransientFailure):
                return await self._post(webhook_id, body, asks)
            await asyncio.sleep(PAUSE_SECONDS)
        return await self._post(webhook_id, body, asks)

    async def _post(self, webhook_id: str, body: bytes, asks: bool) -> tuple[int, bytes]:
        headers = signed_headers(self.secret, webhook_id, body) | {"accept-encoding": "identity"}
        try:
            async with self._http.stream("POST", self.url, content=body, headers=headers) as response:
                status = response.status_code
                if asks and response.is_success and status != httpx.codes.ACCEPTED:
                    return status, await _body_of(response)
                received = b""
                with suppress(BadAnswer, TimeoutError, httpx.HTTPError):  # Only the status counts.
                    received = await asyncio.wait_for(_body_of(response), UNNEEDED_BODY_SECONDS)
        except BadAnswer as error:
            raise PlayerFailed(str(error)) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise _TransientFailure(f"the call failed with {type(error).__name__}", str(error)) from None
        if status in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            raise PlayerFailed(
                f"it answered {status}", "If it checks signatures, give its secret as --secret."
            )
        if not response.is_success:
            failure = _TransientFailure if response.is_server_error else PlayerFailed
            raise failure(f"it answered {status}", f"It said {received[:200]!r}" if received else "")
        return status, received


async def _body_of(response: httpx.Response) -> bytes:
    received = b""
    async for chunk in response.aiter_raw():
        received += chunk
        if len(received) > LARGEST_PACKED:
            break
    return unpacked(received, response.headers.get("content-encoding", ""))
