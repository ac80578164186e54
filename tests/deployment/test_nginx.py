"""Two web roles behind the manual's nginx, over HTTPS."""

import json

import httpx
import pytest
from playwright.sync_api import expect

from tests.deployment import nginx
from tests.deployment.programs import program
from tests.deployment.scenes import place
from tests.harness.api import HUMAN, Api, ai, ok, refused
from tests.harness.hooks import Hook
from tests.harness.processes import Server, Web
from tests.harness.waiting import wait_until
from tests.page.conftest import browser  # noqa: F401
from tests.page.visitor import Visitor

pytestmark = pytest.mark.deployment


@pytest.fixture(scope="module")
def webs():
    settings = {"local": False, "open": ["games"], "trusted_proxies": ["127.0.0.1"], "cors_origins": ["*"]}
    with Server(**settings) as first, Web(first.redis_url, **settings) as second:
        yield first, second


@pytest.fixture(scope="module")
def api(webs, tmp_path_factory):
    with nginx.proxying(
        program("nginx"), tmp_path_factory.mktemp("nginx"), [web.port for web in webs]
    ) as url:
        yield Api(url)


def test_each_event_of_a_stream_comes_through_as_it_happens(api):
    game = api.create()
    with game.stream(0, after=game.read()["version"]) as frames:
        for seat, cell in enumerate([[3, 0], [-3, 0]]):
            for event in ok(place(game, seat, cell))["events"]:
                assert next(frames).id == event["seq"]


def test_the_log_has_the_proxys_request_id_and_the_clients_own_address(api, webs):
    transport = httpx.HTTPTransport(verify=False, local_address="127.0.0.2")
    with httpx.Client(transport=transport, headers={"X-Forwarded-For": "192.0.2.1"}) as client:
        request_id = client.get(f"{api.url}/v1/kinds").headers["x-request-id"]
    (line,) = [json.loads(line) for web in webs for line in web.log.splitlines() if request_id in line]
    assert (len(request_id), line["client"]) == (32, "127.0.0.2")


def test_a_large_import_reaches_the_server(api):
    lines = {"Content-Type": "application/x-ndjson"}
    refused(api.post("/v1/games/import", content=b"x" * (2 << 20), headers=lines), 422, "invalid_log")


def test_the_page_plays_and_follows_and_another_sites_page_can_call(api, browser):  # noqa: F811
    game, visitor = api.create(seats=[HUMAN, ai()]), Visitor(browser, api.url, ignore_https_errors=True)
    page = visitor.sit(game)
    with visitor.moving():
        page.locator('.hex[data-cell="3,0"]').click(force=True)
    version = game.wait_for(lambda document: document["to_move"] == [0] and document["version"] > 2)[
        "version"
    ]
    visitor.sees_beyond(version - 1)
    expect(page.locator(".status.yours")).to_be_visible()
    assert visitor.faults == []

    with Hook() as site:  # It has no page, but its error will do as another origin's.
        page.goto(site.url)
        ask = """async ([url, token]) => {
            const headers = { Authorization: `Bearer ${token}`, "Idempotency-Key": "k" };
            const answer = await fetch(url, { method: "POST", headers });
            return [answer.status, answer.headers.has("X-Request-Id")];
        }"""
        assert page.evaluate(ask, [f"{api.url}{game.path}/resign", game.tokens[0]]) == [200, True]


def test_no_request_fails_while_a_web_role_is_replaced(api, webs):
    game = api.create("solstice")
    webs[1].stop()
    game.play(10)
    webs[1].start()
    assert game.play(10)["version"] > 20


def test_an_event_source_comes_back_after_a_502_and_a_503(api, webs, browser):  # noqa: F811
    game, page = api.create(), browser.new_page(ignore_https_errors=True)
    page.goto(f"{api.url}/healthz")
    follow = """url => {
        Object.assign(window, { seen: [], breaks: 0, source: new EventSource(url) });
        source.onmessage = (message) => seen.push(Number(message.lastEventId));
        source.onerror = () => breaks++;
    }"""
    page.evaluate(follow, f"{game.path}/stream")
    page.wait_for_function("seen.length > 0")

    for web in webs:
        web.stop()
    page.wait_for_function("breaks >= 3")
    assert game.get("/stream").status_code == 502
    webs[1].start()  # Redis is still down.
    wait_until(lambda: game.get("/stream").status_code == 503, interval=0.5)
    page.wait_for_function("more => breaks >= more", arg=page.evaluate("breaks") + 2)
    webs[0].start()

    version = ok(place(game, 0, [3, 0]))["game"]["version"]
    page.wait_for_function("version => seen.includes(version)", arg=version)
    assert page.evaluate("seen") == list(range(1, version + 1))
