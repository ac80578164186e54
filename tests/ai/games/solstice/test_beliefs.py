from random import Random

import pytest

from tests.games.solstice.scene import Scene
from treering.ai.games.solstice.beliefs import Beliefs, HandSampler, lacking
from treering.games.solstice.cards import SEASON
from treering.games.solstice.moves import Draw, Keep
from treering.games.viewer import Viewer


def guesses(scene, events=None):
    """Hands that seat 0 thinks seat 1 may hold."""
    observation, rng = scene.observation(0), Random(0)
    sampler = HandSampler(observation.view, Beliefs(observation.events if events is None else events, 2))
    state, hands = scene.rules.sample(observation.view, 0, rng), []
    for _ in range(300):
        sampler.redeal(state, rng)
        hands.append(state.players[1].hand)
    assert scene.rules.audit(state) is None
    assert scene.rules.view(state, Viewer(0)) == observation.view
    return [card for hand in hands for card in hand]


def share(cards, season):
    return sum(SEASON[card] == season for card in cards) / len(cards)


@pytest.fixture
def scene():
    """Seat 1 has drawn on spring and kept the card."""
    scene = Scene.opening_on("spring-3", seats=2)
    scene.move(0, Draw(), drawing="spring-shower")
    scene.move(0, Keep())
    scene.move(1, Draw(), drawing="winter-1")
    scene.move(1, Keep())
    return scene


def test_a_seat_that_drew_is_unlikely_to_hold_the_season_but_may(scene):
    assert 0 < share(guesses(scene), "spring") < 0.03
    assert lacking(scene.events, 2) == ["spring", "spring"]


def test_with_no_events_to_go_on_every_unseen_card_is_as_likely(scene):
    assert 0.2 < share(guesses(scene, events=[]), "spring") < 0.3


def test_cards_drawn_later_may_be_anything(scene):
    scene.move(0, Draw(), drawing="spring-shower")
    scene.play(0, "spring-shower")
    assert 0.03 < share(guesses(scene), "spring") < 0.08
    assert lacking(scene.events, 2)[1] is None


def test_a_seat_is_likely_to_hold_the_season_that_it_names(scene):
    scene.move(0, Draw(), drawing="winter-9")
    scene.move(0, Keep())
    scene.move(1, Draw(), drawing="rainbow")
    scene.play(1, "rainbow", "autumn")
    cards = guesses(scene)
    assert share(cards, "autumn") > 1.3 * share(cards, "winter")


def test_what_was_learnt_in_an_earlier_deal_is_forgotten(scene):
    fresh = Scene.opening_on("winter-3", seats=2)
    assert guesses(fresh, scene.events + fresh.events) == guesses(fresh)


@pytest.mark.parametrize("start", range(11))
def test_a_memory_that_begins_anywhere_or_repeats_itself_still_gives_whole_hands(scene, start):
    events = scene.observation(0).events[start:]
    assert len(HandSampler(scene.view(0), Beliefs(events + events[-5:], 2)).hidden[1]) == 8
