"""The one rematch of a game, made by whoever asks first."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from service.bots.registry import Bots
from service.clock import now
from service.games.access import no_such_game
from service.games.appending import TokenChange
from service.games.changes import rematch_change
from service.games.commands import Games
from service.games.creation import Draft, fresh_seed, store_draft
from service.games.loaded import LoadedGame
from service.games.new_game import opening
from service.refusals import NotFound
from service.storage.records import Bot
from treering.games.refusals import Reason
from treering.table.commands import Commit
from treering.table.document import Origin
from treering.table.events import ClockHeld
from treering.table.held_clocks import can_hold, hold_clock, release_clock
from treering.table.log import Entry
from treering.table.refusals import Forbidden, GameNotRunning
from treering.table.seats import Seat
from treering.table.table import fold_log


def rematch_of(games: Games, bots: Bots, game: LoadedGame, may_create_games: bool) -> LoadedGame:
    """Return the game's rematch as it began for the caller, making it if there is none yet.

    It is rated only if the one who asks first could have created a rated game. A player could, and then the
    rematch counts against their allowance.
    """
    if not game.table.ended:
        raise GameNotRunning(
            Reason(
                f"a rematch needs a game that has ended; this one is {game.table.status}",
                fr="la revanche attend la fin de la partie",
            )
        )
    if game.metadata.was_played_elsewhere(game.table.version):
        # Its seats are only names from another table: nobody holds their tokens, and no bot was invited.
        raise Forbidden(
            Reason(
                "this game was played elsewhere, so it has no rematch; fork it from its start instead",
                fr="cette partie a été jouée ailleurs et n’a pas de revanche ; reprenez-la plutôt du début",
            )
        )
    rematch_id = game.metadata.rematch or _make(games, bots, game, may_create_games)
    try:
        latest = games.load(rematch_id, game.caller)
    except NotFound:
        raise NotFound(
            Reason(
                "the one rematch of this game has been deleted; create a new game",
                fr="la revanche de cette partie a été supprimée ; créez une nouvelle partie",
            )
        ) from None
    rematch = games.load(rematch_id, game.caller, at=_release_clocks(games, latest))
    games.confirm(rematch)
    return rematch


def _callers_seats(game: LoadedGame) -> Sequence[int]:
    """Return the seats for which the caller asks. The host asks for all."""
    return range(len(game.table.seats)) if game.permissions.host else game.permissions.seats


def _release_clocks(games: Games, rematch: LoadedGame) -> int:
    """Start the held clocks of the caller's seats. Return the version at which the rematch began for them."""
    seats = _callers_seats(rematch)

    def release(seat: int, latest: LoadedGame) -> Commit | None:
        table = latest.table
        return release_clock(table, seat, now()) if table.seats[seat].clock_held and not table.ended else None

    for seat in seats:
        rematch = games.command(rematch, partial(release, seat)).game
    opened = next(games.entries(rematch, upto=1)).commit
    holds = takewhile(lambda entry: isinstance(entry.event, ClockHeld), games.entries(rematch, opened))
    return max([opened + len(list(holds)), *(rematch.table.seats[seat].clock_released_at for seat in seats)])


def _make(games: Games, bots: Bots, game: LoadedGame, may_create_games: bool) -> str:
    """Store the rematch, and link the game to it.

    The two games may live on different nodes, so no one script can make both changes. Agreeing on the id
    comes first; every later step can be repeated, by anyone.
    """
    seated_bots = _willing_bots(bots, game)
    rematch_id = games.logs.reserve_rematch(game.id)
    if rematch_id is None:
        raise no_such_game()
    # A held clock may never run, and would keep one of such a bot's places for ever.
    draft = _draft(game, may_create_games, hold_clocks=not any(bot.max_games for bot in seated_bots))
    store_draft(games, rematch_id, draft, lambda _: TokenChange(games.logs.tokens(game.id)))
    games.logs.link_rematch(game.id, rematch_id, rematch_change(game.record, rematch_id))
    return rematch_id


def _willing_bots(bots: Bots, game: LoadedGame) -> list[Bot]:
    """Return the game's bots, or refuse: rematches must not hold a bot against its owner's will."""
    willing = []
    for number, seat_state in enumerate(game.table.seats):
        if not seat_state.occupant.bot:
            continue
        bot = bots.find(seat_state.occupant.bot)
        if bot is None or game.table.setup.kind not in bot.kinds:
            raise Forbidden(
                Reason(
                    f"the bot in seat {number} has been deleted, or no longer plays this game",
                    fr="un des robots a été supprimé, ou ne joue plus à ce jeu",
                )
            )
        if not bot.still_accepts(game.metadata.created_at):
            raise Forbidden(
                Reason(
                    f"the bot in seat {number} now needs its current invite; create a game with that",
                    fr="un des robots demande sa nouvelle invitation ; créez une partie avec elle",
                )
            )
        willing.append(bot)
    return willing


def _draft(game: LoadedGame, may_create_games: bool, *, hold_clocks: bool) -> Draft:
    table, seed, player = game.table, fresh_seed(), game.caller.player
    setup = replace(
        table.setup,
        seats=_seats(game),
        first_seat=(table.setup.first_seat + 1) % len(table.seats),
        seeded=False,
        rated=table.rated and (may_create_games or player is not None),
    )
    origin, metadata = Origin("rematch", game.id), game.metadata
    entries = opening(setup, seed)
    return Draft(
        entries=_with_clocks_held(entries, _callers_seats(game)) if hold_clocks else entries,
        seed=seed,
        visibility=metadata.visibility,
        origin=origin,
        tags=metadata.tags,
        created_by=None if may_create_games else _asking_player(game),
        hosted_by=metadata.hosted_by,
    )


def _seats(game: LoadedGame) -> tuple[Seat, ...]:
    """Return the same seats. The players of a game that never started may have declined, so ask again."""
    never_started = any(one.occupant.type == "open" for one in game.table.seats)
    return tuple(
        replace(one.occupant, type="open")
        if never_started and one.accepted_challenge and one.occupant.player != game.caller.player
        else one.occupant
        for one in game.table.seats
    )


def _asking_player(game: LoadedGame) -> str | None:
    """Return the player who asks: with their own token, or with one that they were handed as the host."""
    permissions, seats = game.permissions, game.table.seats
    handed = permissions.host or any(seats[seat].occupant.host_issued for seat in permissions.seats)
    return game.caller.player or (game.metadata.hosted_by if handed else None)


def _with_clocks_held(entries: list[Entry], present: Sequence[int]) -> list[Entry]:
    """Hold the clock of each other person, who may have left and would lose on time."""
    table = fold_log(entries)
    for seat in range(len(table.seats)):
        if seat not in present and can_hold(table, seat):
            held, table = hold_clock(table, seat, table.time)
            entries = entries + held
    return entries
