"""A game's events: in pages, or as they happen."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
from flask import Response
from redis import RedisError

from schemas.answers import EventPage, ScoreHistory
from schemas.fields import load
from schemas.queries import Count, EventsQuery, StreamQuery
from service.games import Visit
from service.http.call import Call
from service.http.endpoint import Media, Routes
from service.http.replies import PRIVATE, empty_reply, game_of, json_reply
from service.http.routes.games import viewer_of
from service.scores import score_changes
from service.watching import follow
from treering.games.refusals import Refusal
from treering.games.viewer import Viewer
from treering.table.document import shown_event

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
def list_events(call: Call, game_id: str) -> Response:
    """Read a page of a game's events."""
    visit = call.visit(game_id)
    viewer, after = viewer_of(call, visit), call.query["after"]
    entries = call.games.entries(visit, after, after + call.query["limit"])
    events = [shown_event(entry, visit.table, viewer, call.query["text"]) for entry in entries]
    last = after + len(events)
    return json_reply({"events": events, "next": last, "more": last < visit.table.version})


@route("GET /v1/games/{game_id}/scores", {200: ScoreHistory}, token="optional")
def list_scores(call: Call, game_id: str) -> Response:
    """Read how the scores changed over the game."""
    visit = call.visit(game_id)
    changes = [change._asdict() for change in score_changes(call.games, visit)]
    return json_reply({"version": visit.table.version, "changes": changes})


@route(
    "GET /v1/games/{game_id}/stream",
    {200: _FRAMES, 204: "The game has ended, and nothing is left to send"},
    query=StreamQuery,
    token="optional",
)
def stream_events(call: Call, game_id: str) -> Response:
    """Follow a game as server-sent events.

    The stream resumes from `Last-Event-ID` or `after`, and ends with the game.
    """
    visit = call.visit(game_id)
    viewer = viewer_of(call, visit)
    resumed = call.header("Last-Event-ID")
    after = load(Count(), resumed, "Last-Event-ID") if resumed else call.query["after"]
    if visit.table.ended and after >= visit.table.version:
        return empty_reply()
    headers = {**PRIVATE, "X-Accel-Buffering": "no"}
    return Response(_frames(call, visit, viewer, after), headers=headers, content_type="text/event-stream")


def _frames(call: Call, visit: Visit, viewer: Viewer, after: int) -> Iterator[bytes]:
    language, with_game = call.query["text"], call.query["include"] == "game"

    def game_frame(visit: Visit) -> bytes:
        return b"event: game\ndata: %b\n\n" % bytes(game_of(visit, viewer, language))

    yield b"retry: 1000\n\n"
    if with_game and after >= visit.table.version:
        yield game_frame(visit)
    heartbeat = call.service.settings.heartbeat_seconds
    # The status line has gone out, so on any trouble the stream just ends. Resuming it gives the reason.
    with suppress(Refusal, RedisError):
        for latest, entries in follow(call.games, call.service.bells, visit, after, heartbeat):
            if visit.caller.bot and not call.service.bots.find(visit.caller.bot):
                return  # Deleting a bot is the one way to end its token.
            frames = [
                b"id: %d\ndata: %b\n\n"
                % (e.seq, msgspec.json.encode(shown_event(e, latest.table, viewer, language)))
                for e in entries
            ]
            if with_game and entries and entries[-1].seq == latest.table.version:
                frames.append(game_frame(latest))
            yield b"".join(frames) or b": heartbeat\n\n"
