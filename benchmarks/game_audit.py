"""For `faults` and `upgrade`: what is wrong with the games and the stores, once play is over."""

from collections import Counter
from contextlib import suppress

from benchmarks.insistent import PATIENCE
from tests.harness.waiting import wait_until
from treering.games.refusals import Refusal
from treering.table.importing import import_log


def move_faults(game, confirmed):
    """Seats 0 and 1 must have made exactly the `confirmed` moves, with the very events of each answer."""
    logs = [game.events(seat) for seat in (0, 1)]
    kept = {e[0]["seq"] for e in confirmed if logs[e[0]["seat"]][e[0]["seq"] - 1 : e[-1]["seq"]] == e}
    made = {event["seq"] for event in logs[0] if "move" in event and event["seat"] in (0, 1)}
    return {"moves lost": len(confirmed) - len(kept), "moves repeated or never confirmed": len(made - kept)}


def log_faults(game):
    """The game must have finished, and its export must replay to the same scores."""
    document = game.read()
    try:
        imported = import_log(game.get("/export").content)
        result = imported.table.result
        folds = imported.verified and result and list(result.scores) == document["result"]["scores"]
    except Refusal:
        folds = False
    return {
        "games unfinished": int(document["status"] != "finished"),
        "logs that do not fold": int(not folds),
    }


def player_faults(players):
    faults = Counter()
    for player in players:
        for game, confirmed in player.confirmed.items():
            faults.update(move_faults(game, confirmed) | log_faults(game))
    return faults


def store_faults(service, games):
    """The stores must hold as many `games` as were made, and soon all of them in the archive."""
    with suppress(TimeoutError):
        wait_until(lambda: not service.logs.ids(), PATIENCE, interval=0.5)
    return {
        "games made twice": len(list(service.logs.all_ids())) - games,
        "games never archived": len(service.logs.ids()),
    }
