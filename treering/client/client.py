"""`Client`: the entry point to a server, and the routes that belong to no one game or bot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, Self, Unpack, cast

import httpx

from treering.arguments import refuse
from treering.client.remote_bot import RemoteBot
from treering.client.remote_feed import RemoteFeed
from treering.client.remote_game import RemoteGame
from treering.client.remote_player import RemotePlayer
from treering.client.remote_tournament import RemoteTournament
from treering.client.search import Filters, exported_lines, listed_games
from treering.client.transport import Transport, api_path, json_body, without_none
from treering.table.export import MEDIA_TYPE
from treering.wire import CreatedGame, Json, RegisteredBot

LOCAL_URL = "http://127.0.0.1:8000"


class Client:
    """A Treering server. Answers are its JSON, as plain data. Threads may share a client.

    Every request is safe to repeat, so one that meets a broken connection, a 429 or a 503 is tried again
    for `patience` seconds. `timeout` bounds each attempt's wait. A refusal raises `Problem`, and a server
    that stays out of reach raises `Unreachable`. `api_key` may be an admin key, which acts as the host of
    every game and the owner of every bot and player.
    """

    def __init__(
        self,
        url: str = LOCAL_URL,
        *,
        api_key: str | None = None,
        timeout: float | None = 30,
        patience: float | None = 60,
    ) -> None:
        self._transport = Transport(url, api_key, timeout, patience)

    @property
    def url(self) -> str:
        return self._transport.url

    def ready(self) -> bool:
        """Whether the server can store a move now. The request is not retried."""
        try:
            return self._transport.http.get("/readyz", timeout=self._transport.timeout()).is_success
        except httpx.TransportError:
            return False

    def kinds(self) -> list[Json]:
        """The games that the server hosts."""
        kinds: list[Json] = self._transport.json("GET", api_path("kinds"))["kinds"]
        return kinds

    def kind(self, kind: str) -> Json:
        """A game's seat counts, options, rules in brief and JSON Schemas."""
        return self._transport.json("GET", api_path("kinds", kind))

    def pack(self, kind: str, pack_id: str) -> Json:
        """A built-in content pack, as `options["pack"]` accepts it."""
        return self._transport.json("GET", api_path("kinds", kind, "packs", pack_id))

    def leaderboard(
        self, kind: str, limit: int | None = None, *, include: Literal["players"] | None = None
    ) -> list[Json]:
        """The ratings of bots and AI levels, best first. `include="players"` adds the players'."""
        path = api_path("kinds", kind, "leaderboard")
        board = self._transport.json("GET", path, limit=limit, include=include)
        return cast(list[Json], board["ratings"])

    def lobby(self, kind: str | None = None, status: str | None = None) -> Iterator[Json]:
        """The public games. Pages are fetched as they are needed."""
        return self.games(kind=kind, status=status)

    def games(self, *, token: str | None = None, **filters: Unpack[Filters]) -> Iterator[Json]:
        """The games that pass the filters, newest first. Pages are fetched as they are needed.

        They are the public ones, unless `scope="all"` has an admin key or `token` is that of the `bot` or
        the `player`. A `tournament` gives all its games, for which a private one needs its host's `token`.
        """
        return listed_games(self._transport, token, filters)

    def export_games(
        self, *, cursor: str | None = None, token: str | None = None, **filters: Unpack[Filters]
    ) -> Iterator[bytes]:
        """The bulk export: a line of JSON for each game that passes the filters and has ended.

        It resumes by itself after a break. `cursor`, from a line of an earlier export, starts after that one.
        """
        return exported_lines(self._transport, token, filters, cursor)

    def create_game(
        self,
        kind: str,
        seats: Sequence[Mapping[str, Any]],
        options: Mapping[str, Any] | None = None,
        *,
        seed: int | None = None,
        first_seat: int | Literal["random"] | None = None,
        visibility: Literal["public", "unlisted", "private"] | None = None,
        move_seconds: float | None = None,
        time_bank: Mapping[str, float] | None = None,
        on_timeout: Literal["play", "resign"] | None = None,
        ai_delay_ms: int | None = None,
        hints: bool | None = None,
        rated: bool | None = None,
        tags: Sequence[str] | None = None,
        token: str | None = None,
    ) -> CreatedGame:
        """Start a game. A seat is such as `{"type": "human"}` or `{"type": "ai", "level": "hard"}`.

        `token` is a player's. It lets a seat name that player, and stands in for an API key.
        """
        body = without_none(kind=kind, seats=seats, options=options, seed=seed, first_seat=first_seat)
        body |= without_none(visibility=visibility, move_seconds=move_seconds, on_timeout=on_timeout)
        body |= without_none(
            time_bank=time_bank, ai_delay_ms=ai_delay_ms, hints=hints, rated=rated, tags=tags
        )
        return cast(CreatedGame, self._transport.json("POST", api_path("games"), token, body))

    def import_game(self, export: bytes) -> CreatedGame:
        """Make a new game from a whole export."""
        if isinstance(export, bytearray | memoryview):
            export = bytes(export)
        elif not isinstance(export, bytes | str):  # An open file or its lines, which a retry must send again.
            lines = list(export) if isinstance(export, Iterable) else [export]
            if not all(isinstance(line, bytes) for line in lines):
                refuse("export", "the bytes of an export", export)
            export = b"".join(lines)
        path = api_path("games", "import")
        return cast(
            CreatedGame, json_body(self._transport.send("POST", path, content=export, media_type=MEDIA_TYPE))
        )

    def game(self, game_id: str, token: str | None = None, *, seat: int | None = None) -> RemoteGame:
        """Return a handle on a game, without making a request.

        `token` is a seat's, the host's, a player's or a bot's; without one it shows a spectator's view.
        `seat` is for a player or a bot that holds several.
        """
        return RemoteGame(self._transport, game_id, token, seat)

    def create_player(self, name: str, *, external_id: str | None = None) -> Json:
        """Make a player, and return their `id` and a `token`.

        `external_id` is your app's own id for the user, and needs an admin key. A later call with the same
        one returns the same player, with a further token.
        """
        body = without_none(name=name, external_id=external_id)
        return self._transport.json("POST", api_path("players"), body=body)

    def players(self, *, external_id: str | None = None) -> Iterator[Json]:
        """Every player, newest first, or the one with this `external_id`. It needs an admin key."""
        page: Json = {"more": True, "next": None}
        while page["more"]:
            page = self._transport.json(
                "GET", api_path("players"), external_id=external_id, cursor=page["next"]
            )
            yield from page["players"]

    def player(self, player_id: str, token: str | None = None) -> RemotePlayer:
        """Return a handle on a player, without making a request. `token` is one of theirs."""
        return RemotePlayer(self._transport, player_id, token)

    def register_bot(
        self,
        name: str,
        kinds: Sequence[str],
        url: str | None = None,
        *,
        secret: str | None = None,
        public: bool | None = None,
        max_games: int | None = None,
    ) -> RegisteredBot:
        """Register a bot that is called at `url` or, without one, pulls its turns."""
        body = without_none(
            name=name, kinds=kinds, url=url, secret=secret, public=public, max_games=max_games
        )
        return cast(RegisteredBot, self._transport.json("POST", api_path("bots"), body=body))

    def bots(
        self, kind: str | None = None, *, scope: Literal["public", "all"] | None = None
    ) -> Iterator[Json]:
        """The public bots with their ratings, newest first. `scope="all"` needs an admin key."""
        page: Json = {"more": True, "next": None}
        while page["more"]:
            page = self._transport.json("GET", api_path("bots"), kind=kind, scope=scope, cursor=page["next"])
            yield from page["bots"]

    def bot(self, bot_id: str, token: str | None = None) -> RemoteBot:
        """Return a handle on a bot, without making a request. It needs the bot's token or an admin key."""
        return RemoteBot(self._transport, bot_id, token)

    def feed(
        self,
        *,
        kind: str | None = None,
        tags: Sequence[str] | None = None,
        types: Sequence[str] | None = None,
    ) -> RemoteFeed:
        """Return a handle on the changes to all games, without making a request. It needs an admin key.

        It keeps the games that have each of `tags`, and the changes that have any of `types`.
        """
        return RemoteFeed(self._transport, kind, tags, types)

    def create_tournament(
        self,
        kind: str,
        entrants: Sequence[Mapping[str, Any]] = (),
        options: Mapping[str, Any] | None = None,
        *,
        format: Literal["round_robin", "gauntlet", "ladder"] | None = None,
        name: str | None = None,
        seats: int | None = None,
        rounds: int | None = None,
        games_per_hour: float | None = None,
        concurrency: int | None = None,
        move_seconds: float | None = None,
        visibility: Literal["public", "unlisted", "private"] | None = None,
        tags: Sequence[str] | None = None,
        rated: bool | None = None,
    ) -> Json:
        """Start a tournament, and return `tournament` and `host_token`. An entrant is like a seat."""
        body = without_none(
            kind=kind, entrants=entrants, options=options, format=format, name=name, tags=tags
        )
        body |= without_none(seats=seats, rounds=rounds, games_per_hour=games_per_hour, rated=rated)
        body |= without_none(concurrency=concurrency, move_seconds=move_seconds, visibility=visibility)
        return self._transport.json("POST", api_path("tournaments"), body=body)

    def tournaments(
        self,
        kind: str | None = None,
        status: str | None = None,
        *,
        scope: Literal["public", "all"] | None = None,
    ) -> Iterator[Json]:
        """The public tournaments, newest first. `scope="all"` needs an admin key."""
        page: Json = {"more": True, "next": None}
        while page["more"]:
            page = self._transport.json(
                "GET", api_path("tournaments"), kind=kind, status=status, scope=scope, cursor=page["next"]
            )
            yield from page["tournaments"]

    def tournament(self, tournament_id: str, token: str | None = None) -> RemoteTournament:
        """Return a handle on a tournament, without making a request. `token` is the host's or a bot's."""
        return RemoteTournament(self._transport, tournament_id, token)

    def close(self) -> None:
        self._transport.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Client {self.url}>"
