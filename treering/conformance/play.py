"""Moves: a game can always go on, and what is listed is exactly what is accepted."""

import time
from random import Random
from typing import Any

import msgspec

from treering.conformance.cases import Case
from treering.conformance.checks import Broken, require, require_same
from treering.conformance.sample_game import SampleGame
from treering.conformance.wrong_moves import moves_to_try, verdict
from treering.games.chance import Chance
from treering.games.protocol import AnyRules
from treering.games.records import Move, parse, plain
from treering.games.refusals import Refusal
from treering.games.viewer import Viewer
from treering.table import commands
from treering.table.log import move_shape

NEVER_MOVES = 200_000
NEVER_SECONDS = 60
"""A game that goes on for longer than either, in CPU time, is taken to have no end."""

Moves = list[tuple[int, Move]]


def play_on(rules: AnyRules, state: Any, rng: Random, most: int, made: Moves) -> None:
    """Make so many uniformly random moves, or fewer if the game ends, and add each to `made`."""
    chance, until = Chance(rng), time.process_time() + NEVER_SECONDS
    for number in range(most):
        if not (waiting_for := rules.to_move(state)):
            break
        seat = rng.choice(waiting_for)
        legal = rules.legal_moves(state, seat)
        require(legal, f"seat {seat} is to move, but has no legal move")
        made.append((seat, move := rng.choice(legal)))
        try:
            rules.check(state, seat, move)
            rules.play(state, seat, move, chance)
        except Refusal as refusal:
            raise Broken(f"{move} is listed for seat {seat}, but is refused: {refusal}") from None
        if number % 16 == 0:
            _require_sound(rules, state)
            if time.process_time() > until:
                break
    _require_sound(rules, state)


def _require_sound(rules: AnyRules, state: Any) -> None:
    if complaint := rules.audit(state):
        raise Broken(f"`audit` says: {complaint}")


def random_play_ends(case: Case, seed: int, made: Moves) -> None:
    """In random play every listed move is accepted, and the game ends with a result."""
    table = SampleGame(case, seed).table
    rules, state, seats = table.rules, table.state, range(case.seats)
    play_on(rules, state, Random(f"{case}:{seed}"), NEVER_MOVES, made)
    if (result := rules.result(state)) is None:
        require(rules.to_move(state), "nobody is to move, but the game has no result")
        advice = "end it with a draw or a limit of turns, or set `short_options`"
        raise Broken(f"the game has not ended after {len(made):,} moves; {advice}")
    require(result.reason in rules.reasons, f"add {result.reason!r} to `reasons`")
    lists = (result.scores, result.ranks, rules.scores(state), rules.scores(rules.initial()))
    require(all(len(each) == case.seats for each in lists), f"each seat needs one score and rank: {result}")
    if rules.cooperative:
        require(result.winners in ((), tuple(seats)), f"all win together, or none: {result}")
    else:
        first = tuple(seat for seat in seats if result.ranks[seat] == 1)
        require(result.winners == first != (), f"the winners are the seats of rank 1: {result}")
    require(not any(rules.moves_open_to(state, seat) for seat in seats), "a seat can move after the end")


def always_a_move(game: SampleGame) -> None:
    """A running game always has a move, every listed move can be made, and `audit` stays quiet."""
    for _, _, table in game.steps:
        _require_sound(game.rules, table.state)
        running = game.rules.result(table.state) is None
        require(
            bool(table.to_move) == running, "`to_move` must be empty once there is a result, and only then"
        )
        in_order = tuple(seat for seat in game.seats if seat in table.to_move)
        require_same(table.to_move, in_order, "`to_move` must be a tuple of seats, each once and in order")
        scores = game.rules.scores(table.state)
        require(
            [type(score) for score in scores] == [int] * len(game.seats), f"scores are integers: {scores}"
        )
        for seat in table.to_move:
            require(table.legal_moves(seat), f"seat {seat} is to move, but has no legal move")


def listed_moves_are_distinct(game: SampleGame) -> None:
    """The listed moves are distinct, in a stable order, and can be posted back as JSON."""
    rules, shape = game.rules, move_shape(game.case.rules)
    for table, _, _ in game.samples:
        for seat in game.seats:
            moves = table.legal_moves(seat)
            require(
                len(set(map(msgspec.json.encode, moves))) == len(moves), f"a move is listed twice: {moves}"
            )
            require_same(rules.moves_open_to(rules.copy(table.state), seat), moves, "a copy has other moves")
            require_same([parse(plain(move), shape) for move in moves], moves, "JSON changes a move")


def listed_moves_are_accepted(game: SampleGame) -> None:
    """Every listed move is accepted, and its first event has the mover as its `seat`."""
    for table, _, _ in game.samples:
        for seat in game.seats:
            for move in table.legal_moves(seat):
                where = f"{move}, for seat {seat} at version {table.version},"
                try:
                    first, *_ = commands.play(table, seat, move, Chance(table.version), table.time).entries
                except Refusal as refusal:
                    raise Broken(f"{where} is listed but is refused: {refusal}") from None
                require(first.seat == seat, f"{where} begins with {first.event}")


def other_moves_are_refused(game: SampleGame) -> int:
    """A move is refused if and only if it is not listed, and a refusal changes nothing."""
    rng, refused = Random(0), 0
    for table, _, _ in game.samples:
        before, moves = msgspec.json.encode(table.state), moves_to_try(game, table, rng)
        for seat in game.seats:
            legal = table.legal_moves(seat)
            for move in moves:
                if refusal := verdict(table, seat, move):
                    require(
                        move not in legal, f"{move} is listed for seat {seat}, but is refused: {refusal[1]}"
                    )
                    refused += 1
                else:
                    require(move in legal, f"{move} is not listed for seat {seat}, but is accepted")
        require(msgspec.json.encode(table.state) == before, "listing or refusing a move changed the state")
    return refused


def samples_fit_their_view(game: SampleGame) -> None:
    """A state from `sample` looks the same to its seat as the real one, and can be played on."""
    rules, rng = game.rules, Random(0)
    for table, _, _ in game.samples:
        for seat in game.seats:
            view = rules.view(table.state, Viewer(seat))
            before = msgspec.json.encode(view)
            state = rules.sample(view, seat, rng)
            require_same(rules.view(state, Viewer(seat)), view, "the sample has another view")
            require_same(rules.to_move(state), table.to_move, "the sample waits for other seats")
            require_same(rules.moves_open_to(state, seat), table.legal_moves(seat), "it has other moves")
            _require_sound(rules, state)
            play_on(rules, state, rng, 10, [])
            require(msgspec.json.encode(view) == before, "the sample shares a list or a dict with the view")


CHECKS = (
    always_a_move,
    listed_moves_are_distinct,
    listed_moves_are_accepted,
    other_moves_are_refused,
    samples_fit_their_view,
)
