from playwright.sync_api import expect

from tests.page.visitor import PHONE


def test_a_game_is_set_up_played_resigned_and_replayed_by_touch_on_a_phone(new_visitor, language):
    visitor = new_visitor(**PHONE, is_mobile=True, locale=language)
    page, say = visitor.page, visitor.say

    def tap(control):
        """Nothing may be too small for a finger, or push the page wider than the phone."""
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 24
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
        control.tap()

    page.goto("/")
    tap(page.get_by_role("button", name="Photosynthesis"))
    page.get_by_label(say("Clock", "Pendule")).select_option(index=5)
    tap(visitor.button(say("Start", "Commencer")))
    for _ in range(2):
        assert visitor.awaits_turn()
        with visitor.moving():
            tap(page.locator(".hex.target").last)

    tap(visitor.button(say("Rules", "Règles")))
    tap(visitor.button(say("Close", "Fermer")))
    tap(visitor.button(say("Resign", "Abandonner")))
    tap(page.get_by_role("dialog").get_by_role("button", name=say("Resign", "Abandonner")))
    tap(visitor.button(say("Watch the replay", "Revoir la partie")))
    tap(visitor.button(say("Step forward", "Avancer")))

    expect(page.locator(".standing")).to_have_count(1)
