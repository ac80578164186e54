"""What can happen to a game at its end: abort, delete and rematch."""

from msgspec.structs import replace

from service.access import Caller, no_such_game, standing_of
from service.bots.registry import Bots
from service.clock import now
from service.creation import Draft, fresh_seed, prepare
from service.games import Games, Visit
from service.lobby import Lobby
from service.new_game import opening
from service.projections import Unloadable, encode
from service.refusals import NotFound, Unavailable
from service.retries import Attempt, Receipt
from service.store.logs import Append, Head
from service.tokens import new_id
from service.work import Job, Work, expiry_work
from treering.table.document import Origin
from treering.table.events import GameAborted
from treering.table.log import Entry
from treering.table.refusals import Forbidden, GameNotRunning


def abort_unloadable(games: Games, head: Head, attempt: Attempt | None) -> Entry:
    """End a game whose log no longer folds, by appending to it blind."""
    if attempt and (receipt := attempt.earlier(head.receipt, now())):
        return _aborted(receipt.last, receipt.time)
    if head.ended:
        raise GameNotRunning(f"the game has ended: it is {head.status}")
    game, seq = head.metadata.id, head.length + 1
    last = games.logs.events(game, head.length - 1, head.length) if head.length else []
    time = max([now(), *(event.time for event in last)])
    entry = _aborted(seq, time)
    owed = {Work(Job.LOBBY, game, mark=str(seq)): time}
    append = Append(
        game=game, version=head.length, now=time, events=[encode(entry)], status="aborted", owed=owed
    )
    if attempt:
        append.receipt = attempt.slot, Receipt(attempt.request, time, first=seq, last=seq)
        append.receipt_seen = head.receipt
    if not games.logs.append(append):
        raise Unavailable("the game changed meanwhile; try again")
    return entry


def _aborted(seq: int, time: int) -> Entry:
    return Entry(seq, seq, time, GameAborted("host"), to_move=())


def delete(games: Games, lobby: Lobby, game: str, caller: Caller) -> None:
    try:
        head = games.visit(game, caller).head
    except Unloadable as refusal:
        head = refusal.head
    standing_of(caller, head, None).require_host()
    if not head.ended:
        raise GameNotRunning(
            f"only a game that has ended can be deleted; this one is {head.status}: abort it"
        )
    # The lobby goes first, so that a retry after a crash still finds the game. It goes again afterwards
    # in case a worker listed it in between.
    lobby.remove(game)
    games.logs.delete(game)
    lobby.remove(game)
    games.projections.forget(game)


def rematch(games: Games, bots: Bots, visit: Visit) -> Visit:
    """The one rematch of a game, made by whoever asks first.

    The two games may live on different nodes, so no one script can make both changes. Agreeing on the id
    comes first; every later step can be repeated, by anyone.
    """
    table = visit.table
    if not table.ended:
        raise GameNotRunning(f"a rematch needs a game that has ended; this one is {table.status}")
    origin = visit.metadata.origin
    if origin and origin.at == table.version:
        # Its seats are only names from another table: nobody holds their tokens, and no bot was invited.
        raise Forbidden(
            "this game was played elsewhere, so it has no rematch; fork it from its start instead"
        )
    game = visit.metadata.rematch
    if game is None:
        _require_bots(bots, visit)
        game = games.logs.propose(visit.id, "rematch_id", new_id())
        if game is None:
            raise no_such_game()
        append, _ = prepare(game, _rematch_draft(visit), games.logs.tokens(visit.id))
        append.owed |= expiry_work(game, games.settings, append.now)
        games.logs.append(append)
        games.logs.propose(visit.id, "rematch", game)
        games.logs.announce(visit.id)
    try:
        opened = next(games.entries(games.visit(game), upto=1)).commit
    except NotFound:
        raise NotFound("the one rematch of this game has been deleted; create a new game") from None
    made = games.visit(game, visit.caller, at=opened)
    games.confirm(made)
    return made


def _require_bots(bots: Bots, visit: Visit) -> None:
    """Otherwise rematches could hold a bot to one game after another, against its owner's will."""
    for number, seat_state in enumerate(visit.table.seats):
        if not seat_state.occupant.bot:
            continue
        bot = bots.find(seat_state.occupant.bot)
        if bot is None or visit.table.setup.kind not in bot.kinds:
            raise Forbidden(f"the bot in seat {number} has been deleted, or no longer plays this game")
        if not bot.welcomes_back(visit.metadata.created_at):
            raise Forbidden(f"the bot in seat {number} now needs its current invite; create a game with that")


def _rematch_draft(visit: Visit) -> Draft:
    table, seed = visit.table, fresh_seed()
    setup = replace(
        table.setup,
        seats=tuple(seat_state.occupant for seat_state in table.seats),
        first_seat=(table.setup.first_seat + 1) % len(table.seats),
        seeded=False,
        rated=table.rated,
    )
    origin = Origin("rematch", visit.id)
    return Draft(entries=opening(setup, seed), seed=seed, visibility=visit.metadata.visibility, origin=origin)
