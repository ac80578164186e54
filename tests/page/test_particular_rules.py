"""Rules says what a game's options and pack make of it."""

import pytest
from playwright.sync_api import expect

from tests.games.mariposas.meadow import built_in
from tests.harness.api import HUMAN, ai
from tests.page.test_daybreak import workshop


def short_year():
    pack = built_in()
    return pack | {"spring": pack["spring"] | {"turns": 2}, "homecoming": [41, 42]}


CASES = {
    "photosynthesis": (
        lambda: {"revolutions": 4, "shade_blocks": "opponents", "light_scores": False, "tie_break": "pieces"},
        {
            "en": ["24 rounds", "shadow of an opponent’s tree", "Only tokens score", "the most pieces"],
            "fr": ["24 manches", "arbre adverse", "Seuls les jetons", "le plus de pièces"],
        },
    ),
    "solstice": (
        lambda: {"target": 77, "stacking": True},
        {"en": ["77 points", "Stacking:", "3.7 seconds"], "fr": ["77 points", "Cumul", "3,7 s"]},
    ),
    "mariposas": (
        lambda: {"pack": short_year()},
        {"en": ["2, 5, and 6 turns", "2 → 42"], "fr": ["2, 5 et 6 tours", "2 → 42"]},
    ),
    "daybreak": (
        lambda: {
            "pack": workshop() | {"draws": [6, 6, 2]},
            "drawdown": "net_negative",
            "challenges": {"red": 1},
        },
        {
            "en": ["equal is not enough", "has 3 communities", "6 cards, 2 from 2 comm", "Challenge for"],
            "fr": ["l’égalité ne suffit pas", "a 3 communautés", "6 cartes, 2 à partir de 2", "Défi ("],
        },
    ),
}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("kind", CASES)
def test_rules_are_those_of_this_game(api, new_visitor, kind, language):
    options, phrases = CASES[kind]
    game = api.create(kind, [HUMAN, ai()], options=options(), ai_delay_ms=2200, seed=1)
    visitor = new_visitor(locale=language)
    page = visitor.sit(game)

    visitor.button({"en": "Rules", "fr": "Règles"}[language]).click()

    for phrase in phrases[language]:
        expect(page.locator("dialog[open]")).to_contain_text(phrase)
