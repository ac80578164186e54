"""The built-in pack, and the words that are made from its cards."""

import pytest

from tests.games.daybreak.scene import EARTH, Scene, acting, add, challenge, crisis, project, remove, treaty
from treering.games.daybreak.events import BoardChanged, PlanetChanged
from treering.games.daybreak.pack.checks import find_faults
from treering.games.daybreak.terms import COLOURS
from treering.games.voice import Voice

BOARDS = [*EARTH.powers.values(), EARTH.solo]
STARTING = [card for board in BOARDS for card in board.projects]


def test_the_built_in_pack_passes_the_checks():
    assert list(find_faults(EARTH)) == []


def test_it_has_the_full_size():
    decks = [EARTH.local_projects, STARTING, EARTH.global_projects, EARTH.crises, EARTH.challenges]
    assert [sum(card.copies for card in deck) for deck in decks] == [130, 25, 24, 48, 24]
    assert len(EARTH.tags) == 12
    assert [sum(card.colour == colour for card in EARTH.challenges) for colour in COLOURS] == [8, 8, 8]


def test_its_cards_differ_in_more_than_their_names():
    assert len({repr(card.action) for card in EARTH.local_projects}) >= 60
    assert len({(card.strikes, card.softened_by, card.effects) for card in EARTH.crises}) >= 24
    assert len({card.influence for card in (*EARTH.global_projects, *EARTH.challenges)}) == 48


def test_every_card_has_a_name_of_its_own_in_both_languages():
    cards = [*STARTING, *EARTH.local_projects, *EARTH.global_projects, *EARTH.crises, *EARTH.challenges]
    assert (
        len({card.name.en for card in cards}) == len({card.name.fr for card in cards} - {None}) == len(cards)
    )


@pytest.mark.parametrize(
    ("seats", "powers", "trees", "oceans", "band"),
    [
        (1, {"europe"}, 6, 4, 5),
        (2, {"china", "united_states"}, 11, 7, 10),
        (3, {"majority_world", "europe", "united_states"}, 16, 12, 15),
        (4, {"china", "europe", "majority_world", "united_states"}, 24, 16, 20),
    ],
)
def test_the_set_up_depends_on_the_seats(seats, powers, trees, oceans, band):
    view = Scene(seats, pack="earth", powers=None).view
    assert {player.power for player in view.players} == powers
    assert (view.trees, view.oceans, view.cubes_in_band) == (trees, oceans, band)
    assert all(player.unmet_demand == 0 and len(player.stacks) == 5 for player in view.players)


def test_the_text_of_an_action_follows_its_data():
    effects = add("clean_energy", 2, per="wind", every=2), remove("communities_in_crisis", who="other")
    text = acting(*effects, needs={"grid": 2}, cost=1, limit=2).view.cards["top"].text
    assert text.en == (
        "Needs 2 Grid in this stack. Discard 1 card: add 2 clean energy for every 2 Wind tags; "
        "for another seat, remove 1 community in crisis. Twice a round."
    )
    assert text.fr == (
        "Exige 2 symboles Réseau dans cette pile. Défaussez 1 carte : ajoutez 2 énergies propres par lot "
        "de 2 symboles Éolien ; pour un autre joueur, retirez 1 communauté en crise. 2 fois par manche."
    )


def test_the_texts_of_other_cards_follow_their_data_and_the_seats():
    strikes, asks = {"has": "most", "of": "dirty_energy"}, {"tags": ["sea", "land"], "cards_per_seat": 1}
    cards = Scene(
        3,
        treaties=[treaty("pact", asks, each_round=[add("trees")], tags=["sea", "sea"])],
        crises=[
            crisis("smog", remove("oceans"), severity=3, strikes=strikes, softened_by=["social"], asks=asks)
        ],
        twists=[challenge("slump", affects="one", draw=-1, growth=-2)],
        challenges=["slump"],
    ).view.cards
    assert cards["pact"].text.en == (
        "Needs 3 cards tagged Sea or Land, then helps every seat. Each round: add 1 tree. "
        "Every stack gains 2 Sea."
    )
    assert cards["smog"].text.en == (
        "Strikes the seat with the most dirty energy with severity 3. Each social resilience takes 1 off. "
        "Room for 3 cards tagged Sea or Land, at 1 off a card. For each point left: remove 1 ocean."
    )
    assert cards["smog"].text.fr.startswith(
        "Frappe le joueur qui a le plus d’énergies polluantes, gravité 3."
    )
    assert cards["slump"].text.en == (
        "Affects one seat, picked at random. Draw 1 card fewer at the start of each round. "
        "Demand grows by 2 less each round."
    )


@pytest.mark.parametrize(
    ("event", "told"),
    [
        (BoardChanged(0, "communities_in_crisis", 1), "Terra compte 1 communauté en crise de plus."),
        (PlanetChanged("thermometer", -2), "La planète compte 2 cubes de température de moins."),
    ],
)
def test_in_french_a_change_is_told_without_calling_it_a_gain_or_a_loss(event, told):
    assert Scene().rules.tell_event(event, Voice("fr", ["Terra"])) == told


def test_moves_read_differently_even_if_a_pack_gives_two_cards_one_name():
    twins = [project(name, add("trees")) | {"name": {"en": "Grove"}} for name in ("oak", "ash")]
    game = Scene(2, twins).local("oak ash")
    told = [
        game.rules.tell_move(game.view, 0, move, Voice()) for move in game.rules.legal_moves(game.state, 0)
    ]
    assert len(set(told)) == len(told)
    assert "Start Grove [ash] over china0 (stack 1)" in told
