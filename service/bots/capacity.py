"""`max_games`: the most running games that a bot sits in."""

from collections.abc import Callable, Collection
from contextlib import suppress

from service.refusals import BotBusy
from service.storage.errors import StorageError
from service.storage.records import Bot
from service.storage.redis.bots import BotStore
from service.storage.redis.slots import GameSlots
from treering.games.refusals import Fault, InvalidRequest, Reason
from treering.table.refusals import Forbidden
from treering.table.table import Table


class BotCapacity:
    def __init__(self, store: BotStore, slots: GameSlots) -> None:
        self._store = store
        self._slots = slots

    def append_within_limits(
        self, game_id: str, before: Table | None, after: Table, append: Callable[[], bool]
    ) -> bool:
        """Make an append, unless it would hold a bot beyond its limit, and count each bot's games."""
        if before is None or before.status == "waiting":
            return append() if after.ended else self._seat(game_id, before, after, append)
        if after.paused and not before.paused:
            self._require_pausable(after)
        stored = append()
        if stored and after.ended:
            with suppress(StorageError):  # The game has ended all the same.
                for bot_id in _bots_at(after):
                    self._slots.of(bot_id).release(game_id)
        return stored

    def room(self, bot: Bot, promised: Collection[str] = ()) -> int | None:
        """Return how many more games it can take beside those `promised`, or None if it has no limit."""
        if bot.max_games is None:
            return None
        return max(bot.max_games - len(self._slots.of(bot.id).holders().union(promised)), 0)

    def recount(self, game_id: str, table: Table) -> None:
        """Count a game that was stored in another way, such as from a backup."""
        for bot_id in _bots_at(table) if table.status == "running" else ():
            self._slots.of(bot_id).take(game_id, None)

    def _require_pausable(self, table: Table) -> None:
        if any(bot.max_games for bot in self._store.find_all(_bots_at(table))):
            raise Forbidden(
                Reason(
                    "a game with a bot that has `max_games` cannot be paused, since others wait for the bot",
                    fr="une partie contre un robot aux places limitées ne se met pas en pause",
                )
            )

    def _seat(self, game_id: str, before: Table | None, after: Table, append: Callable[[], bool]) -> bool:
        bots = self._store.find_all(_bots_at(after)) if _bots_at(after) else []
        if any(bot.max_games for bot in bots):
            _require_clocks(after)
        if after.status == "waiting":  # It holds no bot until it starts, since it may never start.
            for bot in bots:
                if not (before and bot.id in _bots_at(before)) and self.room(bot) == 0:
                    raise _busy(bot)
            return append()
        stored = False
        try:
            for bot in bots:
                if not self._slots.of(bot.id).take(game_id, bot.max_games):
                    raise _busy(bot)
            stored = append()
        finally:
            for bot in [] if stored else bots:
                self._slots.of(bot.id).release_unless_running(game_id)
        return stored


def _bots_at(table: Table) -> list[str]:
    return sorted({seat_state.occupant.bot for seat_state in table.seats if seat_state.occupant.bot})


def _require_clocks(table: Table) -> None:
    for seat, seat_state in enumerate(table.seats):
        has_clock = table.move_seconds(seat) or table.time_bank(seat)
        if seat_state.occupant.type in ("human", "open") and not has_clock:
            why = f"a bot at this table has `max_games`, so seat {seat} needs `move_seconds` or `time_bank`"
            raise InvalidRequest(Fault("/move_seconds", why))


def _busy(bot: Bot) -> BotBusy:
    return BotBusy(
        Reason(
            f"bot {bot.id} is in as many games as its `max_games` allows; try again when one has ended",
            en="that bot is in as many games as it can play at once; try again in a moment",
            fr="ce robot joue déjà autant de parties qu’il le peut ; réessayez dans un instant",
        )
    )
