"""A game's events: in pages, or as they happen."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
from flask import Response

from schemas.answers import EventPage, ScoreHistory
from schemas.fields import load
from schemas.queries import Count, EventsQuery, StreamQuery
from service.games.access import Authenticator
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.games.watching import follow
from service.http.endpoint import Media, Routes
from service.http.large_answers import in_pieces
from service.http.rendering import rendered
from service.http.replies import PRIVATE, BytesReply, empty_reply, json_reply
from service.http.request import ApiRequest
from service.http.routes.games import viewer_of
from service.read_models.scores import Scores
from service.settings import Settings
from service.storage.errors import StorageError
from service.storage.redis.notifier import Notifier
from treering.games.refusals import Refusal
from treering.games.viewer import Viewer
from treering.table.document import shown_event
from treering.table.log import Entry

route = Routes("Events")

_FRAMES = Media(
    "text/event-stream",
    "An `Event` in each frame, with its `seq` as `id`. With `include=game`, also `event: game` frames "
    "that hold a `Game`. Comments are heartbeats.",
    {
        "type": "object",
        "properties": {
            "event": {"enum": ["message", "game"]},
            "id": {"type": "string", "pattern": "^[0-9]+$"},
            "data": {"type": "string", "contentMediaType": "application/json"},
        },
    },
)


@route("GET /v1/games/{game_id}/events", {200: EventPage}, query=EventsQuery, token="optional")
def list_events(request: ApiRequest, game_id: str, *, games: Games) -> Response:
    """Read a page of a game's events."""
    game = request.load_game(game_id)
    viewer, after = viewer_of(request, game), request.query["after"]
    entries = games.entries(game, after, after + request.query["limit"])
    events = [shown_event(entry, game.table, viewer, request.query["text"]) for entry in entries]
    last = after + len(events)
    page = {"events": events, "next": last, "more": last < game.table.version}
    return json_reply({"kind": game.table.setup.kind, **page})


@route("GET /v1/games/{game_id}/scores", {200: ScoreHistory}, token="optional")
def list_scores(request: ApiRequest, game_id: str, *, scores: Scores) -> Response:
    """Read how the scores changed over the game."""
    game = request.load_game(game_id)
    return json_reply({"version": game.table.version, "changes": scores.changes(game)})


@route(
    "GET /v1/games/{game_id}/stream",
    {200: _FRAMES, 204: "The game has ended, and nothing is left to send"},
    query=StreamQuery,
    token="optional",
)
def stream_events(
    request: ApiRequest,
    game_id: str,
    *,
    games: Games,
    settings: Settings,
    notifier: Notifier,
    authenticator: Authenticator,
) -> Response:
    """Follow a game as server-sent events.

    The stream resumes from `Last-Event-ID` or `after`, and ends with the game.
    """
    game = request.load_game(game_id)
    viewer = viewer_of(request, game)
    resumed = request.header("Last-Event-ID")
    after = load(Count(), resumed, "Last-Event-ID") if resumed else request.query["after"]
    if game.table.ended and after >= game.table.version:
        return empty_reply()
    headers = {**PRIVATE, "X-Accel-Buffering": "no"}
    batches = follow(games, notifier, game, after, settings.heartbeat_seconds)
    frames = _frames(request, game, viewer, after, batches, authenticator)
    return BytesReply(frames, headers=headers, content_type="text/event-stream", direct_passthrough=True)


def _frames(
    request: ApiRequest,
    game: LoadedGame,
    viewer: Viewer,
    after: int,
    batches: Iterator[tuple[LoadedGame, list[Entry]]],
    authenticator: Authenticator,
) -> Iterator[bytes]:
    language, with_game = request.query["text"], request.query["include"] == "game"

    def game_frame(game: LoadedGame) -> bytes:
        return b"".join((b"event: game\ndata: ", rendered(game, viewer, language), b"\n\n"))

    yield b"retry: 1000\n\n"
    if with_game and after >= game.table.version:
        yield from in_pieces(game_frame(game))
    # The status line has gone out, so on any trouble the stream just ends. Resuming it gives the reason.
    with suppress(Refusal, StorageError):
        for latest, entries in batches:
            gave_up_a_seat = not set(game.permissions.seats) <= set(latest.permissions.seats)
            if gave_up_a_seat or authenticator.is_revoked(game.caller):
                return
            frames = [
                b"id: %d\ndata: %b\n\n"
                % (e.seq, msgspec.json.encode(shown_event(e, latest.table, viewer, language)))
                for e in entries
            ]
            if with_game and entries and entries[-1].seq == latest.table.version:
                frames.append(game_frame(latest))
            yield from in_pieces(b"".join(frames) or b": heartbeat\n\n")
