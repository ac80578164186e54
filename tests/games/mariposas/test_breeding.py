import pytest

from tests.games.mariposas.meadow import Scene
from treering.games.mariposas.events import ButterflyHatched
from treering.games.mariposas.moves import Breed, DeclineBreeding, Fly

STAR = "blazing-star"


def landed(generation, scene=None, **flowers):
    """A butterfly has taken the blazing star on B4, beside milkweed, and two flights are left."""
    return (scene or Scene()).stand(f"{generation}:A4").give(**flowers).play("flutter").do(Fly(0, "B4"))


@pytest.mark.parametrize(("generation", "alike"), [(1, 2), (2, 3), (3, 4)])
def test_a_parent_pays_a_set_alike_for_the_next_generation_on_its_space(generation, alike):
    scene = landed(generation, aster=alike).do(Breed(("aster",) * alike))
    assert scene.standing() == [f"{generation}:B4", f"{generation + 1}:B4"]
    assert scene.flowers == {STAR: 1}


@pytest.mark.parametrize(("generation", "price"), [(1, 3), (2, 4), (3, 5), (4, 5)])
def test_or_it_pays_one_more_of_any_kinds_in_any_order(generation, price):
    paid = (STAR, "lantana", "goldenrod", "coneflower", "aster")[:price]
    assert landed(generation, **dict.fromkeys(paid[1:], 1)).do(Breed(paid)).flowers == {}
    too_few = landed(generation, **dict.fromkeys(paid[2:], 1))
    assert f"alike or any {price}; you have too few" in too_few.refusal(Breed(paid))


def test_a_generation_4_doubles_once_with_no_marker_and_flies_as_one():
    scene = landed(4, aster=8)
    scene.me.supply = (0, 0, 0, 0)
    assert scene.do(Breed(("aster",) * 4), Fly(0, "C3")).standing() == ["4x:C3"]
    assert scene.refusal(Breed(("aster",) * 4)) == "that butterfly is already doubled"


@pytest.mark.parametrize(
    ("paid", "reason"),
    [
        (
            ("aster", STAR),
            "a generation 1 breeds for 2 flowers alike or any 3; that pays 1 aster and 1 blazing-star",
        ),
        (("aster",), "that pays 1 aster"),
        (("aster",) * 4, "that pays 4 aster"),
        ((STAR, STAR), "that pays 2 blazing-star; you have 1"),
        (("rose", "rose"), "rose is not one of the flowers"),
    ],
)
def test_a_wrong_payment_is_refused_with_the_reason(paid, reason):
    assert reason in landed(1, aster=4).refusal(Breed(paid))


def test_breeding_needs_milkweed():
    scene = Scene().stand("1:A1").give(aster=2).play("flutter").do(Fly(0, "B1"))
    assert scene.refusal(Breed(("aster", "aster"))) == "there is no milkweed beside B1"


@pytest.mark.parametrize("answer", [Breed(("aster", "aster")), DeclineBreeding()])
def test_a_landing_gives_one_chance_to_breed(answer):
    assert "once a landing" in landed(1, aster=4).do(answer).refusal(Breed(("aster", "aster")))


def test_a_landing_that_yields_nothing_still_allows_breeding():
    scene = Scene().stand("1:B4").give(lantana=2).play("flutter").do(Fly(0, "A4"), Fly(0, "B4"))
    assert scene.do(Breed(("lantana", "lantana"))).flowers == {"aster": 1}


def test_a_newborn_may_take_the_flights_left_and_began_the_turn_where_it_hatched():
    scene = landed(1, lantana=2).do(Breed(("lantana", "lantana")), Fly(1, "A4"), Fly(1, "B4"))
    assert scene.flowers == {STAR: 1, "aster": 1}


def test_markers_come_off_the_goal_first_then_from_the_supply_and_then_there_is_no_breeding():
    pay = Breed(("lantana", "lantana"))
    scene = Scene().stand("1:C3").give(lantana=6).play("flutter")
    scene.do(Fly(0, "B4"), pay, Fly(0, "C3"), pay)
    assert [hatched.marker for hatched in scene.happened(ButterflyHatched)] == ["goal", "supply"]
    scene.state.turn.flights = (1, 1)
    assert scene.do(Fly(0, "B4")).refusal(pay) == "you have no marker of generation 2 left"


@pytest.mark.parametrize(
    ("parent", "season", "left"), [(1, "summer", (0, 1, 0, 0)), (2, "autumn", (0, 0, 1, 0))]
)
def test_a_goal_is_revealed_when_the_last_marker_of_all_seats_leaves_it(parent, season, left):
    for rivals_markers, revealed in ((left, False), ((0, 0, 0, 0), True)):
        scene = Scene()
        scene.me.on_goals, scene.rival.on_goals = left, rivals_markers
        landed(parent, scene, aster=3).do(Breed(("aster",) * (parent + 1)))
        assert (season in [goal.season for goal in scene.view().goals]) == revealed
