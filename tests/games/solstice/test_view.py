from random import Random

import pytest

from tests.games.solstice.scene import Scene
from treering.games.solstice.moves import Draw
from treering.games.viewer import ALL_SEEING, SPECTATOR, Viewer, seen_by


@pytest.fixture
def scene():
    """Seat 0 has just drawn a rainbow."""
    scene = Scene("winter-2 spring-1", "storm autumn-3 autumn-4", discards="summer-9 spring-2 summer-9")
    scene.move(0, Draw(), drawing="rainbow")
    return scene


def test_a_seat_sees_its_own_hand_in_order_and_the_size_of_the_others(scene):
    mine, theirs = scene.view(0).players
    assert (mine.hand, theirs.hand, theirs.cards) == (("spring-1", "winter-2", "rainbow"), None, 3)


def test_a_spectator_sees_no_hand_and_a_revealed_view_sees_them_all(scene):
    assert [player.hand for player in scene.view().players] == [None, None]
    assert all(player.hand for player in scene.rules.view(scene.state, ALL_SEEING).players)


def test_everyone_sees_that_a_seat_drew_and_only_that_seat_sees_what(scene):
    views = [scene.view(seat) for seat in (0, 1, None)]
    assert [(view.has_drawn, view.drawn) for view in views] == [(True, "rainbow"), (True, None), (True, None)]
    draws = [seen_by(viewer, scene.events[0]) for viewer in (Viewer(0), Viewer(1), SPECTATOR)]
    assert [(draw.count, draw.cards) for draw in draws] == [(1, ("rainbow",)), (1, None), (1, None)]


def test_everyone_sees_the_discards(scene):
    assert (scene.view().discards, scene.view().discard_pile) == ({"spring-2": 1, "summer-9": 2}, 4)


def test_the_end_of_a_deal_tells_what_a_hand_was_worth_and_not_its_cards():
    one, other = (Scene("spring-1", hand, target=1) for hand in ("winter-3 winter-4", "summer-1 autumn-6"))
    one.play(0, "spring-1")
    other.play(0, "spring-1")
    assert one.observation(0) == other.observation(0)


def test_samples_deal_every_unseen_card_to_the_hidden_hand_and_no_seen_one(scene):
    rng = Random(0)
    samples = [scene.rules.sample(scene.view(1), 1, rng) for _ in range(400)]
    dealt = {card for sample in samples for card in sample.players[0].hand}
    assert len(dealt) == 53
    assert "summer-9" not in dealt
    assert not any(map(scene.rules.audit, samples))


@pytest.mark.parametrize(
    ("spoil", "finding"),
    [
        (lambda state: state.draw_pile.pop(), "the 107 cards"),
        (lambda state: state.discards.append("storm"), "the 109 cards"),
        (lambda state: setattr(state, "season", "winter"), "the season is winter"),
        (lambda state: setattr(state, "pending_draw", 2), "a total is pending"),
        (lambda state: setattr(state, "drawn", "storm"), "the card just drawn"),
        (lambda state: setattr(state, "catchable", 1), "seat 1 can be caught"),
        (lambda state: setattr(state.players[0], "called", True), "has outlasted a draw"),
    ],
)
def test_the_audit_finds_what_cannot_be(scene, spoil, finding):
    spoil(scene.state)
    assert finding in scene.rules.audit(scene.state)
