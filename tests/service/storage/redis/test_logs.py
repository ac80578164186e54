"""What a failover or a restore can do to a log: put other events in the place of its last ones."""

from service.clock import now
from service.root import Service
from service.settings import Settings
from service.storage.redis import keys
from treering.table import commands


def test_a_command_decided_on_events_that_were_lost_is_decided_again(server, api, store):
    game = api.create()
    games, log = Service(Settings(redis_url=server.redis_url)).games, keys.of_game(game.id).log
    kept = store.dump(log)
    game.move(0, {"type": "place", "cell": [3, 0]})
    stale = games.load(game.id)
    store.restore(log, 0, kept, replace=True)
    game.move(0, {"type": "place", "cell": [-3, 0]})
    assert game.read()["version"] == stale.table.version

    seen = []

    def decide(loaded):
        seen.append(loaded.table.legal_moves(1))
        return commands.play(loaded.table, 1, seen[-1][0], loaded.chance(), now())

    assert games.command(stale, decide).entries
    assert len(seen) == 2
    assert seen[0] != seen[1]
