import pytest
from playwright.sync_api import expect

from tests.harness.api import HUMAN, ok

_DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "game.jsonl"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def ended(api):
    game = api.create("solstice", seed=4, options={"target": 1, "auto_call": True})
    game.play(choose=lambda moves: next((move for move in moves if move["type"] == "play"), moves[0]))
    return game


def commits(game):
    return sorted({event["commit"] for event in game.events()})


def shows(page, version):
    expect(page.locator(".replay[aria-busy=false]")).to_have_attribute("data-version", str(version))


def test_a_replay_is_scrubbed_stepped_and_played_as_any_seat(ended, visitor):
    page, steps = visitor.page, commits(ended)
    page.goto(f"/replay/{ended.id}")
    shows(page, steps[0])

    page.get_by_role("slider").fill("9")
    shows(page, steps[9])
    visitor.button("Step back").click()
    shows(page, steps[8])
    state = ended.read(at=steps[8], reveal=True)["state"]
    expect(page.locator(".held.open .card")).to_have_count(sum(p["cards"] for p in state["players"]))

    page.get_by_label("Show").select_option(label="What Seat 1 saw")
    expect(page.locator(".held.open")).to_have_count(0)
    hand = page.locator(".hand li").evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert hand == state["players"][1]["hand"]
    expect(page.locator(".chart b")).to_have_text(["0", "0"])

    page.get_by_role("slider").fill(str(len(steps) - 2))
    page.get_by_role("slider").press("Space")
    shows(page, steps[-1])
    page.get_by_role("slider").press("ArrowLeft")
    shows(page, steps[-2])

    page.get_by_role("slider").fill(str(len(steps) - 4))
    page.get_by_label("Speed").select_option(label="×10")
    visitor.button("Play").click()
    shows(page, steps[-1])
    expect(page.locator(".chart b")).to_have_text([str(score) for score in ended.read()["result"]["scores"]])


def test_a_fork_plays_on_from_the_point_shown(api, ended, visitor):
    page, at = visitor.page, commits(ended)[5]
    page.goto(f"/replay/{ended.id}?at={at}")

    visitor.button("Fork from here").click()
    page.get_by_role("dialog").get_by_role("button", name="Start").click()

    expect(page.get_by_role("status")).to_contain_text("Your turn")
    fork = ok(api.get(f"/v1/games/{page.url.rpartition('/')[2]}"))
    assert fork["origin"] == {"type": "fork", "game": ended.id, "at": at}


@pytest.mark.parametrize("seats", [2, 3])
def test_a_fork_from_after_a_resignation_starts_from_the_last_point_that_can_be_played(seats, api, speaker):
    game, say = api.create(seats=[HUMAN] * seats), speaker.say
    before = game.play(seats)["version"]
    ok(game.post("/resign", 0, {}))
    latest = game.wait_for(lambda document: 0 not in document["to_move"])
    page = speaker.page
    page.goto(f"/replay/{game.id}?at={latest['version']}#token={game.tokens[0]}")

    speaker.button(say("Fork from here", "Reprendre d’ici")).click()
    expect(page.get_by_role("dialog")).to_contain_text(say("just before it", "juste avant"))
    fork = ok(api.get(f"/v1/games/{speaker.starts()}"))

    assert fork["origin"]["at"] == before
    with speaker.moving():
        page.locator(".hex.target").first.click(force=True)


def test_a_fork_offers_no_seat_that_has_resigned(api, speaker):
    game, page, say = api.create(seats=[HUMAN] * 3), speaker.page, speaker.say
    ok(game.post("/resign", 0, {}))
    latest = game.wait_for(lambda document: document["to_move"] == [1])
    page.goto(f"/replay/{game.id}?at={latest['version']}")

    speaker.button(say("Fork from here", "Reprendre d’ici")).click()
    expect(page.locator(".seating li").first).to_contain_text(say("Has resigned", "A abandonné"))
    expect(page.locator(".seating select")).to_have_count(2)
    speaker.starts()

    expect(page.get_by_role("status")).to_contain_text(say("Your turn", "À vous"))


def test_an_export_is_dropped_on_the_page_and_a_damaged_one_is_refused(ended, visitor):
    page = visitor.page
    page.goto(f"/replay/{ended.id}")
    with page.expect_download() as saved:
        visitor.button("Export").click()
    export = saved.value.path().read_text()
    assert export == ended.get("/export").text

    page.goto("/")
    expect(page.locator(".shelf")).to_be_visible()
    visitor.tolerate("status of 422")
    page.evaluate(_DROP, "".join(export.splitlines(keepends=True)[:5]))
    expect(page.get_by_role("alert")).to_contain_text("the log is cut short")

    page.evaluate(_DROP, export)
    visitor.button("End").click()
    shows(page, ended.read()["version"])
    assert ended.id not in page.url
