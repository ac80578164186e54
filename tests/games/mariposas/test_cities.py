import pytest

from tests.games.mariposas.meadow import HOME, Scene, built_in
from treering.games.mariposas.events import AbilityGained, DieRolled
from treering.games.mariposas.moves import Boost, EndTurn, Fly, TakeFlower

AMBER = ("amber-caterpillar", "amber-chrysalis", "amber-adult")


def visit(scene, *luck):
    """The seat to move flies its butterfly 0 to Ashby, and has a flight left."""
    return scene.play("drift").do(Fly(0, "C5"), luck=luck)


def test_the_first_visitor_turns_the_token_takes_its_card_and_rolls_the_die():
    scene = visit(Scene(), "jade-egg", "lantana")
    assert (scene.me.life_cycle_cards, scene.flowers) == (("jade-egg",), {"lantana": 1})
    assert scene.view().waystations == {"ashby": "jade-egg"}


def test_a_later_visitor_takes_the_card_without_the_die():
    scene = visit(visit(Scene(), "jade-egg").do(EndTurn()))
    assert scene.rival.life_cycle_cards == ("jade-egg",)
    assert [rolled.seat for rolled in scene.happened(DieRolled)] == [0]


def test_the_token_and_the_die_can_each_give_a_flower_of_the_seats_choice():
    scene = visit(Scene(), "any", "any")
    assert len(scene.moves(TakeFlower)) == len(scene.moves()) == 5
    assert "rose is not one of the flowers" in scene.refusal(TakeFlower("rose"))
    assert scene.do(TakeFlower("aster"), TakeFlower("lantana")).flowers == {"aster": 1, "lantana": 1}
    assert scene.moves(Fly)


@pytest.mark.parametrize("token", ["jade-egg", "tailwind"])
def test_a_seat_never_holds_two_of_the_same_card(token):
    scene = visit(Scene().stand(f"1:{HOME}", "2:D5"), token).do(Fly(1, "C5"))
    assert scene.me.life_cycle_cards + scene.me.bonus_cards == (token,)


def test_a_seat_that_has_used_a_bonus_card_may_gain_another():
    scene = visit(Scene().stand(f"1:{HOME}", "2:D5"), "breeze").next_turn().play("drift")
    assert scene.do(Boost("breeze", 2), Fly(1, "C5")).me.bonus_cards == ("breeze",)


def test_a_city_gives_nothing_to_the_butterfly_that_began_the_turn_there():
    scene = Scene().stand("1:C5").play("flutter").do(Fly(0, "D5"), Fly(0, "C5"))
    assert scene.view().waystations == {}


@pytest.mark.parametrize("token", ["amber-egg", "thermal"])
def test_an_empty_supply_gives_nothing(token):
    scarce = {
        name: [part | {"copies": 1} for part in built_in()[name]] for name in ("life_cycles", "bonus_cards")
    }
    scene = visit(visit(Scene(**scarce), token).do(EndTurn()))
    assert scene.rival.life_cycle_cards + scene.rival.bonus_cards == ()


def completing(ability, *butterflies):
    scene = Scene(ability=ability).stand(f"1:{HOME}", *butterflies)
    scene.me.life_cycle_cards = scene.rival.life_cycle_cards = AMBER
    return visit(scene, "amber-egg", "aster")


def test_all_four_cards_of_a_colour_give_its_ability_to_every_seat_that_collects_them():
    scene = visit(completing({"points": 4}).do(EndTurn()))
    assert scene.happened(AbilityGained) == [AbilityGained(seat, "amber", "gift-0", ()) for seat in (0, 1)]


def test_four_cards_of_mixed_colours_give_no_ability():
    scene = Scene()
    scene.me.life_cycle_cards = AMBER
    assert visit(scene, "jade-egg").me.abilities == ()


def test_an_ability_gives_flowers_at_once():
    scene = completing({"flowers": 4}).do(*[TakeFlower("lantana")] * 4)
    assert scene.flowers == {"aster": 1, "lantana": 4}
    assert not scene.moves(TakeFlower)


def test_an_ability_gives_flights_at_once():
    assert completing({"flights": [3, 3]}).state.turn.flights == (2, 3, 3)


@pytest.mark.parametrize(
    ("ability", "points"),
    [
        ({"points": 4}, 4),
        ({"points": 1, "per": "butterfly_home"}, 3),
        ({"points": 2, "per": "butterfly_away"}, 4),
        ({"points": 1, "per": "flower"}, 7),
        ({"points": 1, "per": "flower", "most": 5}, 5),
        ({"points": 2, "per": "life_cycle_card"}, 8),
    ],
)
def test_an_ability_gives_points_at_the_end(ability, points):
    scene = completing(ability, f"4x:{HOME}", f"4:{HOME}", "4x:A1").give(lantana=6)
    assert scene.me.score == 0
    assert scene.finish().me.tally.abilities == points
