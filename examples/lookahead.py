"""A bot for any game. It tries each move, plays on at random, and keeps the move that turns out best.

treering bot examples/lookahead.py:choose --play photosynthesis
treering arena solstice --seat examples/lookahead.py:choose --seat random --games 20
"""

import random

from treering import Game, Move, Turn

MOST_MOVES = 20
DEPTH = 40


def choose(turn: Turn, playouts: int = 60) -> Move | None:
    you = turn["game"]["you"]
    moves = random.sample(you["legal_moves"], min(len(you["legal_moves"]), MOST_MOVES, playouts))
    if len(moves) == 1:
        return moves[0]

    totals = [0.0] * len(moves)
    for _ in range(playouts // len(moves)):
        guess = Game.sample(turn)  # One way that the unseen cards might lie
        for index, move in enumerate(moves):
            game = guess.copy()
            game.play(move, you["seat"])
            totals[index] += play_on(game, you["seat"])
    return moves[totals.index(max(totals))]


def play_on(game: Game, seat: int) -> float:
    """Make a few random moves, and say how good the game then looks for `seat`."""
    for _ in range(DEPTH):
        if result := game.result:
            return 100 if seat in result["winners"] else -100
        game.play(random.choice(game.legal_moves()))
    scores = game.scores
    return scores[seat] - sum(scores) / len(scores) / 2  # Our points, less half of the average
