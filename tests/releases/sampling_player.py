"""A user's program, which a release's library runs: `python sampling_player.py URL KIND`.

It plays one seat to the end against `easy`, tries each move in a `Game.sample` first, and prints a summary.
"""

import json
import random
import sys

from treering import Client, Game

OPTIONS = {"solstice": {"target": 1}}


def play(url, kind):
    luck, turns = random.Random(1), 0

    def choose(turn):
        nonlocal turns
        you, guess = turn["game"]["you"], Game.sample(turn, seed=1)
        assert _sorted(guess.legal_moves(you["seat"])) == _sorted(you["legal_moves"])
        assert guess.view(you["seat"]) == turn["game"]["state"]
        move = luck.choice([one for one in you["legal_moves"] if one["type"] == "play"] or you["legal_moves"])
        guess.play(move, you["seat"])
        turns += 1
        return move

    with Client(url) as client:
        seats = [{"type": "human"}, {"type": "ai", "level": "easy"}]
        made = client.create_game(kind, seats, OPTIONS.get(kind, {}), seed=7)
        game = client.game(made["game"]["id"], made["seat_tokens"]["0"])
        last = game.autoplay(choose)
        moves = sum(event.get("by") == "player" and event["seat"] == 0 for event in game.events())
    return {"status": last["status"], "turns": turns, "moves": moves}


def _sorted(moves):
    return sorted(json.dumps(move, sort_keys=True) for move in moves)


if __name__ == "__main__":
    print(json.dumps(play(*sys.argv[1:])))
