"""The tools. A model reads their docstrings, and what they return."""

import time
from itertools import islice
from typing import Annotated, Any, Literal
from urllib.parse import parse_qs, urlsplit

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field, StrictInt

from treering.client.client import Client
from treering.client.problems import Problem
from treering.client.remote_game import STALE_CODES
from treering.mcp import answers
from treering.mcp.seats import HeldSeat, Seats
from treering.wire import Document, Move

WAIT_SECONDS = 20
_MOST_LISTED = 10

GameId = Annotated[str | None, Field(description="The game's id. By default, the one that you last used")]
Kind = Annotated[str, Field(description="A kind of game from list_games, such as photosynthesis")]
Name = Annotated[str, Field(description="Your name at the table")]
# Many clients give up on a call after a minute.
Seconds = Annotated[float, Field(ge=0, le=50, description="How long to wait at most")]
Opponent = Literal["random", "easy", "medium", "hard", "open"]


class Tools:
    def __init__(self, client: Client, seats: Seats) -> None:
        self._client, self._seats = client, seats

    def list_games(self) -> str:
        """List the kinds of game that you can start, your own games, and public ones with an open seat."""
        lines = ["Kinds:", *map(answers.kind_line, self._client.kinds())]
        if mine := self._seats.ids()[:_MOST_LISTED]:
            lines += ["", f"Your games, latest first: {', '.join(mine)}"]
        if waiting := list(islice(self._client.lobby(status="waiting"), _MOST_LISTED)):
            lines += ["", "Open to join:", *(f"{game['id']}: {game['kind']}" for game in waiting)]
        return "\n".join(lines)

    def read_rules(self, kind: Kind) -> str:
        """Read the rules and the options of a kind of game."""
        return answers.rules(self._client.kind(kind))

    def start_game(
        self,
        kind: Kind,
        opponents: Annotated[
            tuple[Opponent, ...],
            Field(max_length=15, description="Each other seat: a built-in AI's level, or open for a person"),
        ] = ("medium",),
        options: Annotated[dict[str, Any] | None, Field(description="As read_rules lists them")] = None,
        name: Name = "Assistant",
        public: Annotated[bool, Field(description="List it in the lobby, where anyone can join")] = False,
    ) -> str:
        """Start a game in which you are seat 0. Each open seat gets an invite link to pass on."""
        others = [{"type": "open"} if one == "open" else {"type": "ai", "level": one} for one in opponents]
        made = self._client.create_game(
            kind,
            [{"type": "human", "name": name}, *others],
            options,
            visibility="public" if public else None,
            # The pause before an AI's move is for people to follow it.
            ai_delay_ms=None if "open" in opponents else 0,
        )
        game_id = made["game"]["id"]
        held = self._seats.hold(game_id, 0, made["seat_tokens"]["0"])
        links = [
            f"Invite for seat {seat}: {self._client.url}/play/{game_id}#invite={invite}"
            for seat, invite in made["invites"].items()
        ]
        return "\n".join([*links, self._after_command(held, None, 0 if links else WAIT_SECONDS)])

    def join_game(
        self,
        game: Annotated[str, Field(description="An invite link, or a game's id")],
        invite: Annotated[str | None, Field(description="With an id, unless the game is public")] = None,
        name: Name = "Assistant",
        seat: Annotated[int | None, Field(description="Which seat, if it matters")] = None,
    ) -> str:
        """Take an open seat in a game, or take back a seat that you held before a restart."""
        game_id, invite = _id_and_invite(game, invite)
        if game_id in self._seats.ids():
            return self.look(game_id)
        saved = self._seats.saved(game_id)
        if seat not in saved:
            try:
                joined = self._client.game(game_id).join(invite, name=name, seat=seat)
            except Problem as problem:
                if seat is not None or not saved or problem.status >= 429:
                    raise
            else:
                assert joined["token"], "only a player's token joins without getting one"
                held = self._seats.hold(game_id, joined["seat"], joined["token"])
                return self._after_command(held, None, 0)
            if len(saved) > 1:
                raise ToolError(f"the seats {sorted(saved)} were played from here; say which `seat` is yours")
            (seat,) = saved
        self._seats.hold(game_id, seat, saved[seat])
        return self.look(game_id)

    def look(
        self,
        game: GameId = None,
        page: Annotated[int, Field(ge=1, description="Which page of a long list of moves")] = 1,
    ) -> str:
        """See what has happened, the table as your seat sees it, and your moves with their numbers."""
        held = self._seats.get(game)
        document = held.game.get(text="en")
        if page > (pages := answers.pages_of(document)):
            raise ToolError(f"there is no page {page} of moves; the last is {pages}")
        return self._show(held, document, page)

    def play(
        self,
        move: Annotated[
            StrictInt | str, Field(description="Its number in the latest list, or its exact text")
        ],
        game: GameId = None,
    ) -> str:
        """Make one of the listed moves. It waits a little for your next turn, and answers as look does."""
        held = self._seats.get(game)
        chosen, decision, version = _listed_move(held.shown, move)
        try:
            played = held.game.play(
                chosen, decision=decision, expected_version=None if decision else version, text="en"
            )
        except Problem as problem:
            if problem.code not in STALE_CODES | {"illegal_move"}:
                raise
            # Its detail may hold names, which `look` shows marked as data.
            raise ToolError("the game has moved on, so that move was not made; call look") from None
        return self._after_command(held, played["game"], WAIT_SECONDS)

    def wait_for_turn(self, game: GameId = None, seconds: Seconds = 45) -> str:
        """Wait until you have a move or the game ends, and answer as look does."""
        held = self._seats.get(game)
        return self._show(held, _awaited(held, held.game.get(text="en"), seconds))

    def resign(self, game: GameId = None) -> str:
        """Give up the game. It cannot be undone."""
        held = self._seats.get(game)
        held.game.resign()
        return self._after_command(held, None, 0)

    def read_analysis(self, game: GameId = None, seconds: Seconds = 45) -> str:
        """Once a game has ended, see how well each seat played, and your mistakes with the better moves."""
        remote = self._seats.get(game).game
        # It waits behind live games, and `analyse` would take that for a server with no worker.
        remote.analyse(wait=0)
        return answers.analysis(remote.analysis(wait=seconds, text="en"), remote.get())

    def _after_command(self, held: HeldSeat, game: Document | None, seconds: float) -> str:
        """Show the game. The command has been carried out, so no failure here may look like a refusal."""
        try:
            return self._show(held, _awaited(held, game or held.game.get(text="en"), seconds))
        except (Problem, ConnectionError):
            held.shown = None
            return f"That is done, but game {held.game.id} could not then be read. Call look."

    def _show(self, held: HeldSeat, game: Document, page: int = 1) -> str:
        after = max(held.shown["version"] if held.shown else 0, game["version"] - answers.MOST_EVENTS)
        events = list(islice(held.game.events(after, text="en"), max(game["version"] - after, 0)))
        held.shown = game
        return answers.position(game, events, page)


def _awaited(held: HeldSeat, game: Document, seconds: float) -> Document:
    """The game once it has ended, wants a move or offers a new one out of turn, or the time is up."""
    until, seen = time.monotonic() + seconds, held.shown["version"] if held.shown else 0
    while (you := game["you"]) and not answers.has_ended(game) and (left := until - time.monotonic()) > 0:
        if you["decision"] or (you["legal_moves"] and game["version"] > seen):
            break
        game = held.game.get(after=game["version"], wait=round(left, 3), text="en")
    return game


def _listed_move(shown: Document | None, move: int | str) -> tuple[Move, str | None, int]:
    """The move that the model means, with the decision and the version that it was listed for."""
    if shown is None or (you := shown["you"]) is None or not you["legal_moves"]:
        raise ToolError("no moves are listed for you, so nothing was played; call look or wait_for_turn")
    numbered = list(enumerate(you["move_texts"]))
    indexes = {text.casefold(): index for index, text in numbered}
    indexes |= {str(index + 1): index for index, _ in numbered}
    if (index := indexes.get(str(move).strip().casefold())) is None:
        raise ToolError(f"that is not a listed move, so nothing was played; choose from 1 to {len(numbered)}")
    return you["legal_moves"][index], you["decision"], shown["version"]


def _id_and_invite(game: str, invite: str | None) -> tuple[str, str | None]:
    """Read a link. Its host is not used, so the API key goes only to the server that was configured."""
    try:
        link = urlsplit(game.strip())
    except ValueError:
        raise ToolError("that is neither an invite link nor a game's id") from None
    if not (game_id := link.path.rstrip("/").rpartition("/")[2]):
        raise ToolError("that is neither an invite link nor a game's id")
    return game_id, invite or next(iter(parse_qs(link.fragment).get("invite", [])), None)
