import pytest

from tests.games.mariposas.meadow import Scene, built_in
from treering.games.mariposas.moves import Fly
from treering.games.mariposas.pack.format import PACKS
from treering.games.mariposas.rules import Mariposas
from treering.games.mariposas.view import Description
from treering.games.voice import Voice


@pytest.mark.parametrize(
    ("line", "en", "fr"),
    [
        (
            {"count": "butterflies", "points": 2, "where": {"north_of": "ashby", "west_of": "easton"}},
            "2 points for each butterfly north of Ashby and west of Easton",
            "2 points par papillon au nord d’Ashby et à l’ouest d’Easton",
        ),
        (
            {"count": "hatchings", "points": 1, "at_least": 2, "immediate": True, "generation": 3},
            "At once: 1 point for at least 2 hatchings (generation 3 only)",
            "Aussitôt : 1 point pour au moins 2 éclosions (génération 3 seulement)",
        ),
        (
            {"count": "spaces", "points": 3, "where": {"near": "weston", "within": 2, "regions": ["north"]}},
            "3 points for each space with a butterfly in the North region and within 2 spaces of Weston",
            "3 points par case avec un papillon dans la région Nord et à 2 cases au plus de Weston",
        ),
    ],
)
def test_a_goal_is_described_from_its_data(line, en, fr):
    assert Scene(spring=[line]).view().goals[0].lines[0].text == Description(en, fr)


def test_an_ability_and_a_card_are_described_from_their_data():
    view = Scene(ability={"flowers": 2, "points": 1, "per": "flower", "most": 5}).view()
    assert view.abilities[0].text == Description(
        "At once, 2 flowers of your choice; at the end, 1 point for each flower left, 5 at most",
        "Aussitôt, 2 fleurs au choix ; à la fin, 1 point par fleur restante, 5 au plus",
    )
    assert view.cards["dart"] == Description("Flights of 1 + 3", "Des vols de 1 + 3")


def test_a_flight_says_what_is_to_be_found():
    scene = Scene().play("drift")
    told = [scene.rules.tell_move(scene.view(0), 0, Fly(0, space), Voice()) for space in ("B6", "C5")]
    assert told == [
        "Fly butterfly 0 (generation 1 on C7) to B6: blazing star, milkweed",
        "Fly butterfly 0 (generation 1 on C7) to Ashby (C5): face down",
    ]


def test_in_french_a_space_comes_before_its_name_so_that_the_preposition_fits():
    scene = Scene().play("drift").do(Fly(0, "C5"))
    assert scene.rules.tell_event(scene.last[0], Voice("fr")).endswith("de C7 (Michoacán) à C5 (Ashby).")


def test_moves_read_differently_even_if_a_pack_gives_its_flowers_one_name():
    flowers = [flower | {"name": {"en": "weed"}} for flower in built_in()["flowers"]]
    scene = Scene(flowers=flowers).play("drift").do(Fly(0, "C5"), luck=["any"])
    assert len({scene.rules.tell_move(scene.view(0), 0, move, Voice()) for move in scene.moves()}) == 5


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_rules_name_the_regions_and_the_bonus_cards_as_the_pack_does(language):
    pack, voice = PACKS["monarch-1"](), Voice(language)
    for part in (*pack.regions, *pack.bonus_cards):
        assert part.name.say(voice) in Mariposas.tell_rules(voice)
