"""A round robin between webhook bots that answer at once: `python -m benchmarks.tournament`.

A game of a long one must cost no more than one of a short one, and a person must not wait behind it. Cost is
the CPU time of all the server's processes. A short one is played before the long one and another after it.
"""

import random
import time

import click

from benchmarks.meters import HERE, Targets, cpu_seconds
from tests.harness.api import HUMAN, Api, ai, ok
from tests.harness.hooks import Hook
from tests.harness.processes import Server
from tests.harness.tournaments import SHORT, Tournament, entrant

BOTS = 5
GAMES_IN_A_ROUND = BOTS * (BOTS - 1)
GAMES = {"nim": {"kind": "nim"}, "solstice": SHORT}
"""Nim has so few moves that it hides least of what the tournament itself costs."""


def play_round_robin(server, bots, game, games):
    """Return the CPU milliseconds for a game, and the forfeits."""
    before, started = cpu_seconds(server), time.monotonic()
    entrants, rounds = list(map(entrant, bots)), games // GAMES_IN_A_ROUND
    cup = Tournament.start(Api(server.url), entrants, rounds=rounds, move_seconds=None, **game)
    while (last := cup.read())["status"] == "running":
        time.sleep(0.5)
    cost = 1000 * (cpu_seconds(server) - before) / last["games"]["finished"]
    click.echo(f"{games} games in {time.monotonic() - started:.0f} s, {cost:.0f} ms of CPU each")
    return cost, sum(row["forfeits"] for row in last["standings"]) + last["games"]["aborted"]


def answers_to_a_person(api, opponent, count=15):
    """Return the milliseconds from the start of each of some games to the opponent's first move."""
    waits = []
    for _ in range(count):
        game = api.create(seats=[opponent, HUMAN | {"move_seconds": 600}], first_seat=0)
        started = time.monotonic()
        game.wait_for(lambda document: document["to_move"] == [1])
        waits.append(1000 * (time.monotonic() - started))
        ok(game.post("/abort", "host"))
    return sorted(waits)


@click.command()
@click.option("--games", default=1000, show_default=True, help="Of the long one. A short one has a tenth")
@click.option("--game", type=click.Choice(list(GAMES)), default="nim", show_default=True)
def main(games, game):
    with (
        Targets() as targets,
        Server(rules=f"{HERE.parent / 'examples/nim.py'}:Nim") as server,
        Hook(turn_requested=lambda call: (200, {"move": random.choice(call.legal_moves)})) as hook,
    ):
        api = Api(server.url)
        bots = [hook.register(api, kinds=[*GAMES, "photosynthesis"]) for _ in range(BOTS)]
        play_round_robin(server, bots, GAMES[game], GAMES_IN_A_ROUND)  # To warm up.
        runs = []
        for count in (games // 10, games, games // 10):
            runs.append(play_round_robin(server, bots, GAMES[game], count))
            hook.calls.clear()
        (first, _), (long, _), (last, _) = runs
        targets.at_most("forfeits", sum(forfeits for _, forfeits in runs), 0)
        targets.at_most("the cost of a game, long over short", long / ((first + last) / 2), 1.2)

        opponents = {"easy": ai("easy"), "one of its bots": bots[0].seat()}
        idle = {name: answers_to_a_person(api, seat) for name, seat in opponents.items()}
        cup = Tournament.start(api, [*map(entrant, bots), ai("easy")], rounds=1000, concurrency=64)
        cup.wait_for(lambda now: now["games"]["finished"])
        for name, seat in opponents.items():
            waits = answers_to_a_person(api, seat)
            click.echo(f"{name} answers a person in {waits[7]:.0f} ms (median); idle, {idle[name][7]:.0f} ms")
            targets.at_most("  the worst of 15, in ms, beside 64 games at once", waits[-1], 200)


if __name__ == "__main__":
    main()
