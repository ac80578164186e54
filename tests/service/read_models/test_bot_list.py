import msgspec

from service.root import Service
from service.settings import Settings
from service.storage.records import Bot, RatedResult
from service.storage.redis import keys
from service.tokens import new_id
from tests.harness.api import ok, refused
from tests.harness.hooks import Hook, Registered
from tests.harness.waiting import wait_until


def listed(client, *arguments, **filters):
    return {bot["id"]: bot for bot in client.bots(*arguments, **filters)}


def test_it_lists_public_bots_without_their_urls_and_follows_their_changes(api, admin, client):
    with Hook() as hook:
        bot, private = hook.register(api, public=True, kinds=["solstice"]), Registered(api)
    assert "url" not in listed(client, "solstice")[bot.id]
    assert private.id not in listed(client)
    assert bot.id not in listed(client, "mariposas")
    newest = ok(admin.get("/v1/bots", scope="all", limit=2))["bots"]
    assert [(one["id"], one["url"]) for one in newest] == [(private.id, None), (bot.id, hook.url)]

    client.bot(bot.id, bot.token).update(kinds=["mariposas"])
    assert bot.id in listed(client, "mariposas").keys() - listed(client, "solstice").keys()
    client.bot(bot.id, bot.token).update(public=False)
    client.bot(private.id, private.token).update(public=True)
    assert listed(client).keys() & {bot.id, private.id} == {private.id}
    client.bot(private.id, private.token).delete()
    assert ok(admin.get("/v1/bots", scope="all", limit=1))["bots"][0]["id"] == bot.id


def test_it_shows_ratings_and_when_a_bot_last_answered(server, api, client):
    bot = Registered(api, public=True)
    assert [listed(client)[bot.id][name] for name in ("ratings", "last_answered_at")] == [[], None]
    bot.turns(wait=0)
    players = (f"bot:{bot.id}", f"bot:{new_id()}")
    result = RatedResult(
        game=new_id(), kind="mariposas", time=1, players=players, ranks=(1, 2), names=players
    )
    Service(Settings(redis_url=server.redis_url)).ratings.add(result)
    entry = listed(client)[bot.id]
    assert entry["last_answered_at"] >= entry["created_at"]
    assert [(one["kind"], one["games"], one["wins"]) for one in entry["ratings"]] == [("mariposas", 1, 1)]


def test_pages_cover_the_bots_that_were_stored_without_an_index(api, client, store):
    old = [
        Bot(
            id=new_id(),
            name="Old",
            kinds=("daybreak",),
            public=True,
            created_at=n,
            secret="",
            token="",
            invite="",
        )
        for n in range(1, 4)
    ]
    for bot in old:
        store.set(keys.of_bot(bot.id).record, msgspec.json.encode(bot))
    store.delete(keys.BOTS_INDEXED)
    page, seen = {"more": True, "next": ""}, []
    while page["more"]:
        page = ok(api.get("/v1/bots", kind="daybreak", limit=2, cursor=page["next"]))
        seen += [bot["id"] for bot in page["bots"]]
    assert seen[-3:] == [bot.id for bot in reversed(old)]
    late = msgspec.structs.replace(old[0], id=new_id())
    store.set(keys.of_bot(late.id).record, msgspec.json.encode(late))
    assert late.id not in listed(client)
    store.decrby(keys.BOTS_INDEXED, 2 * 60 * 60 * 1000)
    wait_until(lambda: late.id in listed(client))
    refused(api.get("/v1/bots", cursor="nonsense"), 422, "invalid_request")
