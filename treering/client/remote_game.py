"""The routes of one game."""

import math
import time
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from datetime import datetime
from typing import Any, Literal, cast

from treering.arguments import number, refuse
from treering.client.problems import Problem, Unreachable
from treering.client.stream import SILENCE_SECONDS, Frame, follow
from treering.client.transport import Transport, api_path, without_none
from treering.games.refusals import Fault, InvalidRequest
from treering.wire import (
    CommandAnswer,
    CreatedGame,
    Document,
    Event,
    InviteAnswer,
    Json,
    Move,
    SeatAnswer,
    Turn,
)

Language = Literal["en", "fr"]

STALE_CODES = frozenset({"stale_decision", "version_conflict", "not_your_turn", "game_not_running"})
"""The error codes which mean that the game went on while a seat was deciding."""

_LEAST_ANALYSIS_PATIENCE = 10
"""Seconds without progress. Even a client that retries nothing must give the workers time to start."""


class RemoteGame:
    """A game on a server, as the holder of one token sees it. `Client.game` makes it."""

    def __init__(self, transport: Transport, game_id: str, token: str | None, seat: int | None) -> None:
        self.id = game_id
        self._transport, self._token, self._seat = transport, token, seat

    def get(
        self,
        *,
        at: int | None = None,
        at_time: datetime | str | None = None,
        after: int | None = None,
        wait: float | None = None,
        view_as: int | None = None,
        reveal: bool | None = None,
        text: Language | None = None,
    ) -> Document:
        """The document: now, `at` an event or a time, or once its version is above `after`.

        It waits up to `wait` seconds for that, and then answers either way.
        """
        moment = at_time.astimezone().isoformat() if isinstance(at_time, datetime) else at_time
        query = without_none(
            at=at, at_time=moment, after=after, wait=wait, view_as=view_as, reveal=reveal, text=text
        )
        return cast(Document, self._request("GET", **query))

    def play(
        self,
        move: Move,
        *,
        decision: str | None = None,
        expected_version: int | None = None,
        text: Language | None = None,
    ) -> CommandAnswer:
        """Make a move. It is refused if the given `decision` or `expected_version` has passed."""
        body = {"move": move} | without_none(decision=decision, expected_version=expected_version)
        return cast(CommandAnswer, self._request("POST", "moves", body=body, text=text))

    def answer(self, turn: Turn, move: Move) -> CommandAnswer:
        """Make a move in answer to `turn`. It is refused if that decision or chance to react has passed."""
        try:
            decision, version = turn["game"]["you"]["decision"], turn["game"]["version"]
        except (LookupError, TypeError):
            raise InvalidRequest(Fault("/turn", 'a turn is {"game": document}, as a seat reads it')) from None
        return self.play(move, decision=decision, expected_version=None if decision else version)

    def autoplay(
        self, function: Callable[[Turn], Move | None], *, silence: float = SILENCE_SECONDS
    ) -> Document:
        """Let a bot's function play this seat to the end, and return the last document.

        Whatever the function raises is passed on, as is the `Problem` of an illegal move.
        """
        if not callable(function):
            refuse("function", "a function", function)
        events: list[Event] = []
        next_version = 0
        with closing(self._follow({"include": "game"}, 0, silence)) as frames:
            for is_document, data in frames:
                if not is_document:
                    events.append(data)
                elif data["you"] is None:
                    raise ValueError("only a seat's token can play; this one sees what a spectator sees")
                elif data["you"]["legal_moves"] and data["version"] >= next_version:
                    deadline = data["seats"][data["you"]["seat"]]["deadline"]
                    next_version = self._take_turn(
                        function, Turn(game=data, events=events[:], deadline=deadline)
                    )
        return self.get()

    def _take_turn(self, function: Callable[[Turn], Move | None], turn: Turn) -> int:
        """Ask the function and play its move. Return the first version at which to ask it again."""
        version, optional = turn["game"]["version"], turn["game"]["you"]["decision"] is None
        move = function(turn)
        if move is None and optional:
            return version + 1
        try:
            return self.answer(turn, cast(Move, move))["game"]["version"]
        except Problem as problem:
            latest = self.get()["version"]
            if latest == version or problem.code not in STALE_CODES | {"illegal_move"}:
                raise
            return latest

    def events(
        self,
        after: int = 0,
        *,
        view_as: int | None = None,
        reveal: bool | None = None,
        text: Language | None = None,
    ) -> Iterator[Event]:
        """The events so far, above `after`. Pages are fetched as they are needed."""
        page: Json = {"more": True, "next": after}
        while page["more"]:
            page = self._request(
                "GET", "events", after=page["next"], view_as=view_as, reveal=reveal, text=text
            )
            yield from page["events"]

    def stream(
        self, after: int = 0, *, text: Language | None = None, silence: float = SILENCE_SECONDS
    ) -> Generator[Event, None, None]:
        """Each event above `after` as it happens, with no gap or repeat, until the game ends.

        It connects again when the connection breaks, or when `silence` seconds pass with no heartbeat.
        """
        with closing(self._follow({"text": text}, after, silence)) as frames:
            yield from (frame.data for frame in frames)

    def watch(
        self, *, text: Language | None = None, silence: float = SILENCE_SECONDS
    ) -> Generator[Document, None, None]:
        """The document now, and whenever it has changed, up to the last. It resumes as `stream` does."""
        game = self.get(text=text)
        yield game
        if game["status"] in ("finished", "aborted"):
            return
        with closing(self._follow({"include": "game", "text": text}, game["version"], silence)) as frames:
            for is_document, data in frames:
                if is_document and data["version"] > game["version"]:
                    yield (game := data)
        if game["status"] not in ("finished", "aborted"):  # The stream broke just before its last frame.
            yield self.get(text=text)

    def join(
        self, invite: str | None = None, *, name: str | None = None, seat: int | None = None
    ) -> SeatAnswer:
        """Take an open seat. Play it with the `token` in the answer, or if a player joins, with theirs."""
        return cast(
            SeatAnswer, self._request("POST", "join", body=without_none(invite=invite, name=name, seat=seat))
        )

    def fill_seat(self, seat: int, player: Mapping[str, Any]) -> CommandAnswer:
        """As the host, put a built-in AI or a bot in an open seat."""
        return cast(CommandAnswer, self._request("POST", "seats", seat, body=player))

    def leave(self) -> CommandAnswer:
        """Get up from a game that is still waiting. It ends a seat's token, or declines a challenge."""
        return cast(CommandAnswer, self._request("POST", "leave", body={}))

    def free_seat(self, seat: int) -> InviteAnswer:
        """As the host, open a seat of a waiting game. The new `invite` replaces its token and its old one."""
        return cast(InviteAnswer, self._request("DELETE", "seats", seat))

    def replace_token(self, seat: int) -> SeatAnswer:
        """As the host, revoke a seat's token that came with the game's creation, and get a new one.

        With an admin key it also works for a seat that was joined.
        """
        return cast(SeatAnswer, self._request("POST", "seats", seat, "token", body={}))

    def resign(self) -> CommandAnswer:
        return cast(CommandAnswer, self._request("POST", "resign", body={}))

    def undo(self, *, expected_version: int | None = None) -> CommandAnswer:
        """Take back this seat's last move."""
        return cast(
            CommandAnswer, self._request("POST", "undo", body=without_none(expected_version=expected_version))
        )

    def pause(self) -> CommandAnswer:
        """As the host, stop the clocks, the built-in AIs and the calls to bots."""
        return cast(CommandAnswer, self._request("POST", "pause", body={}))

    def resume(self) -> CommandAnswer:
        """As the host, end a pause."""
        return cast(CommandAnswer, self._request("POST", "resume", body={}))

    def abort(self) -> CommandAnswer:
        """As the host, stop the game with no result."""
        return cast(CommandAnswer, self._request("POST", "abort", body={}))

    def delete(self) -> None:
        """As the host, remove a game that has ended."""
        self._request("DELETE")

    def rematch(self) -> Document:
        """Start, or find, the next game with the same seats. The same tokens work in it.

        Each person should ask, since a seat's clock waits until it has asked or moved.
        """
        return cast(Document, self._request("POST", "rematch", body={})["game"])

    def fork(
        self, at: int, seats: Sequence[Mapping[str, Any]] | None = None, *, tags: Sequence[str] | None = None
    ) -> CreatedGame:
        """A new game that copies the first `at` events. It has only the `tags` that are given here."""
        return cast(
            CreatedGame, self._request("POST", "fork", body=without_none(at=at, seats=seats, tags=tags))
        )

    def export(self) -> bytes:
        """The game as JSON Lines."""
        path = api_path("games", self.id, "export")
        return self._transport.send("GET", path, self._token, {"seat": self._seat}).content

    def hints(self, *, text: Language | None = None) -> Json:
        """Wait for the built-in AI to rank this seat's `moves`. `status` is then `ready`, or `failed`."""
        hint = self._request("POST", "hints", body={}, text=text)
        give_up = time.monotonic() + self._transport.patience
        while hint["status"] == "pending":
            if (left := give_up - time.monotonic()) <= 0:
                raise Unreachable("no worker has ranked the moves; is `treering worker` running?")
            hint = self._request("GET", "hints", hint["id"], wait=round(min(left, 60), 3), text=text)
        return hint

    def analyse(self, *, wait: float | None = None, text: Language | None = None) -> Json:
        """Have a game that has ended analysed, unless it has been, and return the analysis.

        It waits until `status` is `ready` or `failed`, or with `wait`, for so many seconds at most.
        """
        analysis = self._request("POST", "analysis", body={}, text=text)
        until = time.monotonic() + (math.inf if wait is None else number(wait, "wait"))
        advanced_at = time.monotonic()
        while analysis["status"] == "pending" and (left := until - time.monotonic()) > 0:
            patience = max(self._transport.patience, _LEAST_ANALYSIS_PATIENCE)
            if time.monotonic() - advanced_at > patience:
                raise Unreachable("the analysis stands still: the workers are busy with games, or none runs")
            before, analysis = analysis, self.analysis(wait=round(min(left, patience, 60), 3), text=text)
            if analysis["progress"] > before["progress"]:
                advanced_at = time.monotonic()
        return analysis

    def analysis(self, *, wait: float | None = None, text: Language | None = None) -> Json:
        """Read the analysis that somebody has asked for. It waits up to `wait` seconds for it to be ready."""
        return self._request("GET", "analysis", wait=wait, text=text)

    def subscribe(
        self, url: str, *, secret: str | None = None, after: int | None = None, rematch: bool = False
    ) -> Json:
        """Have the events that this token may see sent to `url`. The answer holds the `secret`.

        With `rematch`, it is also told of the game's rematch.
        """
        body = without_none(
            url=url, secret=secret, after=after, rematch=None if rematch is False else rematch
        )
        return self._request("POST", "subscriptions", body=body)

    def subscriptions(self) -> list[Json]:
        return cast(list[Json], self._request("GET", "subscriptions")["subscriptions"])

    def revive(self, subscription_id: str) -> Json:
        """Switch on a subscription that was switched off for failing."""
        return self._request("POST", "subscriptions", subscription_id, "revive", body={})

    def unsubscribe(self, subscription_id: str) -> None:
        self._request("DELETE", "subscriptions", subscription_id)

    def _request(self, method: str, *steps: str | int, body: object = None, **query: Any) -> Json:
        path = api_path("games", self.id, *steps)
        return self._transport.json(method, path, self._token, body, **{"seat": self._seat} | query)

    def _follow(self, query: Json, after: int, silence: float) -> Generator[Frame, None, None]:
        path = api_path("games", self.id, "stream")
        return follow(self._transport, path, self._token, query | {"seat": self._seat}, after, silence)

    def __repr__(self) -> str:
        return f"<RemoteGame {self.id}>"
