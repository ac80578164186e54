"""What a player has to do now: the decisions that they owe, and the challenges that they have not answered.

It reads their unfinished games, so it never lags, and needs no database.
"""

from collections.abc import Iterator
from typing import NamedTuple

from service.clock import now
from service.games.access import Caller
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.games.projections import DamagedGame
from service.games.turns import CALL_TYPES, Turns
from service.pacing import Pacer
from service.players.registry import Players
from service.refusals import NotFound
from service.storage.errors import DatabaseError
from service.storage.player_records import GameList
from service.storage.records import JobType
from service.storage.redis.notifier import Notifier
from service.storage.redis.player_games import PlayerGames
from service.tokens import digest
from service.webhooks.sender import envelope
from treering.games.viewer import SPECTATOR
from treering.games.voice import Language
from treering.table.document import document
from treering.table.log import Json
from treering.table.table import Table


class _Owed(NamedTuple):
    turns: list[tuple[LoadedGame, int]]
    """Each game and seat, most urgent first."""
    challenges: list[LoadedGame]

    @property
    def tag(self) -> str:
        games = [*(game for game, _ in self.turns), *self.challenges]
        return digest(repr([(game.id, game.table.version) for game in games]))[:16]


class PlayerTurns:
    def __init__(
        self, players: Players, player_games: PlayerGames, games: Games, turns: Turns, notifier: Notifier
    ) -> None:
        self._players = players
        self._player_games = player_games
        self._games = games
        self._turns = turns
        self._notifier = notifier

    def pull(
        self, player_id: str, caller: Caller, after: str | None, seconds: float, language: Language | None
    ) -> Json:
        """Return the turns and challenges. It waits while there are none, or while their tag is `after`."""

        def read() -> _Owed:
            self._players.owned(player_id, caller)  # The token may have ended during the wait.
            return self._owed(player_id)

        def ready(owed: _Owed) -> bool:
            return owed.tag != after if after else bool(owed.turns or owed.challenges)

        if seconds > 0:
            with self._notifier.listen_to_player(player_id) as listener:
                owed = listener.poll(read, ready, seconds)
        else:
            owed = read()
        turns, pause = [], Pacer()
        for game, seat in owed.turns:
            turn = self._turns.describe(game, seat, game.table.deadline(seat), None, language)
            turns.append(envelope(CALL_TYPES[JobType.ASK], turn, game.table.seats[seat].asked_at or now()))
            pause()
        challenges = [document(game.metadata, game.table, SPECTATOR, language) for game in owed.challenges]
        return {"turns": turns, "challenges": challenges, "next": owed.tag}

    def _owed(self, player_id: str) -> _Owed:
        turns = [
            (game, seat)
            for game, seats in self._listed(player_id, "seated")
            for seat in seats
            if _owes_a_decision(game.table, seat)
        ]
        turns.sort(key=lambda turn: _urgency(turn[0].table, turn[1]))
        return _Owed(turns, [game for game, _ in self._listed(player_id, "challenged")])

    def _listed(self, player_id: str, name: GameList) -> Iterator[tuple[LoadedGame, tuple[int, ...]]]:
        """Yield each game of a list, with the seats that put it there."""
        pause = Pacer()
        for entry in self._player_games.unfinished(player_id, name):
            try:
                game = self._games.load(entry.game_id)
            except (NotFound, DamagedGame, DatabaseError):  # One that is not in Redis has ended.
                continue
            table = game.table
            seats = table.seats_held_by(player_id) if name == "seated" else table.challenges_to(player_id)
            if not seats:
                self._player_games.remove_if_old(player_id, name, entry)
            elif not table.ended:
                yield game, seats
            pause()


def _owes_a_decision(table: Table, seat: int) -> bool:
    """Not while an AI plays for the seat, or the game is paused."""
    return (
        table.status == "running" and seat in table.to_move and not (table.paused or table.seats[seat].level)
    )


def _urgency(table: Table, seat: int) -> tuple[bool, int]:
    """The nearest deadline comes first, and after all deadlines the longest wait."""
    deadline = table.deadline(seat)
    return deadline is None, deadline or table.seats[seat].asked_at
