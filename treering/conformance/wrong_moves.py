"""Well-formed moves to try where they may not be legal."""

from contextlib import suppress
from random import Random

from treering.conformance.mutations import near, paths_in, value_at, with_value
from treering.conformance.sample_game import SampleGame
from treering.games.records import Move, parse, plain
from treering.games.refusals import InvalidRequest, Refusal
from treering.games.voice import Voice
from treering.table.log import move_shape
from treering.table.table import Table


def near_misses(game: SampleGame, moves: list[Move], rng: Random) -> list[Move]:
    """Each of `moves` with one field changed, to a value nearby or to that of another move of its type."""
    found: list[Move] = []
    for move in moves:
        data = plain(move)
        other = plain(rng.choice(game.made.get(type(move), [move])))
        changed = [data | {field: value} for field, value in other.items()]
        changed += [
            with_value(data, path, new) for path in paths_in(data) for new in near(value_at(data, path))
        ]
        for candidate in changed:
            with suppress(InvalidRequest):
                found.append(parse(candidate, move_shape(type(game.rules))))
    return found


def moves_to_try(game: SampleGame, table: Table, rng: Random) -> list[Move]:
    """Some moves from elsewhere in the game, some that are legal now, and near misses of them."""
    elsewhere = [rng.choice(moves) for moves in game.made.values() for _ in range(2)]
    legal = [rng.choice(moves) for seat in game.seats if (moves := table.legal_moves(seat))]
    return [*elsewhere, *legal, *near_misses(game, [*legal, rng.choice(elsewhere)], rng)]


def verdict(table: Table, seat: int, move: Move) -> tuple[str, ...] | None:
    """The code, the detail and the English and French with which the rules refuse a move, if they do."""
    try:
        table.rules.check(table.state, seat, move)
    except Refusal as refusal:
        return refusal.code, refusal.detail, refusal.told(Voice("en")), refusal.told(Voice("fr"))
    return None
