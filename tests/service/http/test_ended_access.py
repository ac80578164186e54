"""A request that is still open gets nothing more once its token or key has ended."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis

from service.http.app import create_app
from service.refusals import Unauthorized
from service.root import Service
from service.settings import Settings
from service.storage.redis import keys
from tests.harness.api import HUMAN, ok, refused
from tests.harness.hooks import Registered
from tests.harness.players import Person
from tests.harness.tournaments import Tournament, entrant
from tests.harness.waiting import wait_until
from tests.workers.conftest import idle

__all__ = ["idle"]


def test_a_bulk_export_breaks_off(server, api):
    north = Person(api)
    phone = north.add_token()
    for _ in range(2):
        ok(north.create(HUMAN, visibility="private").post("/resign", north.token))
    wait_until(lambda: api.get("/v1/games/export", north.token, player=north.id).text.count("\n") == 2)
    # In this process no socket's buffer takes the second line before the first has been read.
    client = create_app(Service(Settings(redis_url=server.redis_url, local=True))).test_client()
    headers = {"Authorization": f"Bearer {phone['token']}"}
    lines = client.get(f"/v1/games/export?player={north.id}", headers=headers).iter_encoded()
    assert north.id.encode() in next(lines)
    north.end_token(phone["id"])
    with pytest.raises(Unauthorized):
        next(lines)


def test_a_wait_for_a_private_tournament_is_refused(api, store):
    bot = Registered(api)
    ladder = Tournament.start(api, [entrant(bot)], format="ladder", visibility="private")
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(api.get, ladder.path, bot.token, after=ladder.read()["version"], wait=60)
        wait_until(lambda: store.pubsub_numsub(keys.tournament_channel(ladder.id))[0][1])
        ok(api.request("DELETE", bot.path, bot.token), 204)
        ladder.cancel()
        refused(poll.result(timeout=30), 401, "unauthorized")


def test_a_wait_for_an_analysis_is_refused(idle, redis_url):
    api, _ = idle
    north = Person(api)
    phone, game = north.add_token(), north.create(HUMAN)
    game.play(1)
    ok(game.post("/resign", north.token))
    ok(game.post("/analysis", north.token), 202)
    with ThreadPoolExecutor(1) as pool, Redis.from_url(redis_url) as store:
        poll = pool.submit(game.get, "/analysis", phone["token"], wait=2)
        wait_until(lambda: store.pubsub_numsub(keys.game_channel(game.id))[0][1])
        north.end_token(phone["id"])
        refused(poll.result(timeout=30), 401, "unauthorized")
