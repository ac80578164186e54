"""Adding a device by a link or its QR code, and signing one out."""

import segno
from playwright.sync_api import expect

from service.http.qr_codes import LONGEST_LINK
from tests.harness.api import HUMAN, ok, refused
from tests.harness.players import Person
from tests.page.people import person_at, player_of, plays_as, region
from tests.page.visitor import PHONE

_DRAWN = """(code) => {
    const places = [...Array(code.viewBox.baseVal.width).keys()];
    const isDark = (x, y) => code.firstChild.isPointInFill(new DOMPoint(x + 0.5, y + 0.5));
    return places.map((y) => places.map((x) => Number(isDark(x, y))));
}"""


def signs_out(visitor, row):
    label = visitor.say("Sign out", "Déconnecter")
    row.get_by_role("button", name=label).click()
    visitor.page.get_by_role("dialog").get_by_role("button", name=label).click()


def test_a_link_adds_a_device_once_and_signing_it_out_ends_it(api, speaker, new_visitor):
    page, say, phone = speaker.page, speaker.say, new_visitor(**PHONE)
    north, addresses = person_at(speaker, api), []
    game = north.create(HUMAN)
    for visitor in (speaker, phone):
        visitor.context.on("request", lambda request: addresses.append(request.url.partition("#")[0]))
    page.goto("/")
    page.get_by_role("link", name=say("Your name and devices", "Votre nom et vos appareils")).click()
    speaker.button(say("Add a device", "Ajouter un appareil")).click()
    link = page.get_by_label(say("Scan the code", "Scannez le code")).input_value()
    wanted = [list(row) for row in segno.make_qr(link, error="m").matrix_iter()]
    assert page.locator(".qr-code").evaluate(_DRAWN) == wanted
    assert north.token not in link

    phone.page.goto(link)
    expect(phone.page.get_by_role("dialog")).to_contain_text("Play as North on this device?")
    assert player_of(phone) is None
    phone.button("Continue").click()
    region(phone, "Your games").locator(f"a[href$='{game.id}']").click()
    plays_as(phone, "North")

    phone.tolerate("status of 401")
    phone.page.goto(link)
    expect(phone.page.get_by_role("alert")).to_have_text("This link has been used or ended.")
    page.keyboard.press("Escape")
    devices = region(speaker, "Devices", "Appareils").get_by_role("listitem")
    expect(devices).to_contain_text([say("This device", "Cet appareil"), "Chrome"])
    signs_out(speaker, devices.last)
    expect(devices).to_have_count(1)

    phone.page.reload()
    expect(region(phone, "Your games").locator("em")).to_have_text("No longer available")
    assert player_of(phone) is None
    assert not [address for address in addresses if "trp_" in address]


def test_a_link_warns_before_it_replaces_a_player_whose_open_games_stay(api, visitor):
    north, south = person_at(visitor, api), Person(api, "South")
    game = north.create(HUMAN)
    page = visitor.sit(game, None)

    page.goto(f"/#player={south.id}&device={south.add_token()['token']}")
    expect(page.get_by_role("dialog")).to_contain_text("stops being North")
    visitor.button("Continue").click()

    expect(page.locator(".masthead .own")).to_have_text("South")
    region(visitor, "Your games").get_by_role("link").click()
    plays_as(visitor, "North")


def test_a_player_renames_themselves_and_signs_this_device_out(api, new_visitor):
    visitor = new_visitor(**PHONE)
    north = person_at(visitor, api)
    page = visitor.sit(north.create(HUMAN), None)
    page.goto(f"/players/{north.id}")
    page.get_by_label("Your name").fill("N" * 100)
    visitor.button("Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("N" * 100)
    assert visitor.fits_its_window()

    signs_out(visitor, region(visitor, "Devices"))

    page.wait_for_url(f"{api.url}/")
    assert north.token not in str(visitor.context.storage_state())
    refused(api.get(f"{north.path}/turns", north.token), 401, "unauthorized")


def test_a_qr_code_takes_a_player_and_a_link_of_limited_length_and_is_never_cached(api):
    token = Person(api).token
    longest = api.post("/qr-code", token=token, content=b"\xff" * LONGEST_LINK)

    assert ok(longest)["rows"]
    assert "no-store" in longest.headers["Cache-Control"]
    assert api.post("/qr-code", token=token, content=b"x" * (LONGEST_LINK + 1)).status_code == 413
    for other in (None, token + "x", api.create().tokens[0]):
        refused(api.post("/qr-code", token=other, content=b"x"), 401, "unauthorized")
