"""At many points of a recorded game, a board's figures are the document's, and it fits a phone."""

import re
from pathlib import Path

import pytest

from tests.harness.api import Game, ok
from tests.page.layout import layout_faults

RECORDED = Path(__file__).parent.parent / "conformance" / "recorded"
POINTS = 30

_TEXTS = """selectors => selectors.map(
    selector => [...document.querySelectorAll(`.stage ${selector}`)].map(part => part.textContent).join(" ")
)"""


def photosynthesis(document, _events):
    state, result = document["state"], document["result"]
    players = state["players"]
    heights = {"small": 1, "medium": 2, "large": 3}
    by_row = sorted(state["board"], key=lambda piece: piece["cell"][::-1])
    return {
        ".sky h2": [state["round"], state["rounds"]] if state["round"] else [],
        ".points": result["scores"] if result else [player["score"] for player in players],
        ".income .light": [player["light"] for player in players],
        ".stock": [ready for player in players for ready in player["available"].values()],
        ".prices": [price for player in players for prices in player["store"].values() for price in prices],
        ".piles b": [pile["tokens"][0] for pile in state["piles"] if pile["tokens"]],
        ".piles small": [len(pile["tokens"]) for pile in state["piles"]],
        ".height": [heights[piece["piece"]] for piece in by_row if piece["piece"] != "seed"],
    }


def solstice(document, _events):
    state = document["state"]
    return {
        ".about > small": [player["score"] for player in state["players"]],
        ".held b": [player["cards"] for player in state["players"]],
        ".pile small": [state["draw_pile"]],
        ".season small": [state["deal"], document["options"]["target"]],
    }


def mariposas(document, _events):
    state = document["state"]
    players = state["players"]

    def flying(player, generation):
        return sum(1 + each["doubled"] for each in player["butterflies"] if each["generation"] == generation)

    return {
        ".season.present summary small": [state["round"], state["rounds"]],
        ".keeper .score": [player["score"] for player in players],
        ".keeper .flowers b": [held for player in players for held in player["flowers"].values()],
        ".keeper .generations b": [flying(player, number) for player in players for number in (1, 2, 3, 4)],
        ".almanac > p": [state["deck"]],
    }


def daybreak(document, events):
    state = document["state"]
    player, emissions = state["players"][0], state["forecast"]
    if state["phase"] in ("crisis", "growth"):
        emissions = [event["data"] for event in events if event["type"] == "emissions_settled"][-1]
    passing = [player[count] for count in ("shelter", "extra_uses") if player[count]]
    return {
        ".dawn h2": [state["round"], state["rounds"]],
        ".reading": [state["temperature"]],
        ".cubes": [state["thermometer"], state["bands"] * state["cubes_in_band"]],
        ".forecast strong": [emissions["emitted"], emissions["capacity"]],
        ".outlook b": [emissions["emitted"] - emissions["capacity"]],
        ".sinks b:not(:has(+ .of-recent_emissions))": [
            state[sink] for sink in ("trees", "oceans", "air_capture")
        ],
        ".totals b": [
            each[count] for each in state["players"] for count in ("emitting", "communities_in_crisis")
        ],
        ".energy p b": [player["clean_energy"], player["dirty_energy"], player["demand"]],
        ".token b": [*player["emissions"].values(), *player["resilience"].values(), *passing],
        ".unknown b": [state["face_down_crises"]] if state["face_down_crises"] else [],
        ".dock h3 small": [len(player["hand"])],
    }


def numbers_in(text):
    return [
        float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-").replace(",", "."))
    ]


@pytest.mark.parametrize("figures", [photosynthesis, solstice, mariposas, daybreak])
def test_a_board_shows_the_documents_figures_and_fits_a_phone(api, new_visitor, figures):
    recording = next(RECORDED.glob(f"{figures.__name__}-*.jsonl")).read_bytes()
    imported = api.post(
        "/v1/games/import", content=recording, headers={"Content-Type": "application/x-ndjson"}
    )
    game = Game(api, ok(imported, 201))
    events = game.events()
    steps = sorted({event["commit"] for event in events})
    endings = {
        e["commit"] for e in events if e["type"] in ("deal_ended", "season_ended", "emissions_settled")
    }
    visitor = new_visitor(locale="fr", viewport={"width": 390, "height": 844})
    page = visitor.page
    page.goto(f"/replay/{game.id}")

    for at in sorted({*steps[:: len(steps) // POINTS], *endings, steps[-1]}):
        page.get_by_role("slider").fill(str(steps.index(at)))
        visitor.sees_beyond(at - 1)
        expected = figures(game.read(at=at), events[:at])
        shown = dict(zip(expected, map(numbers_in, page.evaluate(_TEXTS, list(expected))), strict=True))
        assert shown == expected, f"at event {at}"
        assert layout_faults(visitor) == [], f"at event {at}"
