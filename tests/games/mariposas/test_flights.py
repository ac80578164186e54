import pytest

from tests.games.mariposas.meadow import HOME, Scene
from treering.games.mariposas.moves import Breed, ChooseButterfly, DeclineBreeding, EndTurn, Fly, Forage, Play


def targets(scene):
    return {move.to for move in scene.moves(Fly)}


def test_a_flight_ends_one_to_its_length_away_and_takes_only_the_flower_where_it_lands():
    scene = Scene().play("drift")
    assert targets(scene) == {"B6", "C6", "B5", "C5", "D5"}
    assert scene.do(Fly(0, "D5")).flowers == {"goldenrod": 1}


def test_a_flight_goes_round_water():
    scene = Scene().stand("1:B2").play("drift")
    assert scene.refusal(Fly(0, "D2")) == "D2 is 3 spaces away; your longest flight is 2"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Fly(0, "C2"), "C2 is not a space on the map"),
        (Fly(0, "A1"), "already on A1"),
        (Fly(5, "B1"), "you have no butterfly 5"),
        (Play("dart"), "you are to fly a butterfly or end your turn"),
        (ChooseButterfly(0), "no need to choose"),
    ],
)
def test_an_illegal_flight_is_refused_with_the_reason(move, reason):
    assert reason in Scene().stand("1:A1").play("drift").refusal(move)


def test_flights_go_to_several_butterflies_in_any_order_and_the_shortest_that_reaches_is_used():
    scene = Scene().stand("1:A1", "2:E5").play("dart")
    assert scene.do(Fly(1, "E4")).state.turn.flights == (3,)
    scene = Scene().stand("1:A1", "2:E5").play("dart")
    assert scene.do(Fly(1, "C4")).state.turn.flights == (1,)
    assert scene.do(Fly(0, "B1")).standing() == ["1:B1", "2:C4"]


def test_any_number_of_butterflies_share_a_space_and_each_takes_its_flower():
    scene = Scene().stand("1:A1", "2:A1").stand("1:B1", seat=1).play("flutter")
    assert scene.do(Fly(0, "B1"), Fly(1, "B1")).flowers == {"blazing-star": 2}


def test_a_butterfly_takes_nothing_where_it_began_the_turn_nor_twice_from_a_space():
    scene = Scene().stand("1:A1").play("flutter").do(Fly(0, "B1"), Fly(0, "A1"), Fly(0, "B1"))
    assert scene.flowers == {"blazing-star": 1}


def test_on_a_later_turn_the_space_gives_its_flower_again():
    scene = Scene().stand("1:A1").play("drift").do(Fly(0, "B1"), Fly(0, "A2"))
    scene.idle(lambda: scene.seat == 0).play("drift").do(Fly(0, "B1"))
    assert scene.flowers == {"blazing-star": 3}


def test_the_turn_ends_after_the_last_flight_and_the_seat_draws_back_to_two_cards():
    scene = Scene().play("soar").do(Fly(0, "D5"), luck=["echo"])
    assert (scene.seat, scene.me.hand, scene.me.played) == (1, ("dart", "echo"), ("soar",))


def test_a_seat_may_give_up_its_flights_but_not_before_it_has_played_a_card():
    scene = Scene()
    assert "you are to play a card" in scene.refusal(EndTurn())
    assert scene.play("flutter").do(EndTurn()).seat == 1


def test_only_generation_4_returns_home_and_there_it_stays():
    scene = Scene().stand("3:C6", "4:C6").play("flutter")
    assert scene.refusal(Fly(0, HOME)) == "only generation 4 may return home"
    assert scene.do(Fly(1, HOME)).refusal(Fly(1, "C6")) == "a butterfly that has come home stays there"


def test_home_has_no_flower_and_no_milkweed_though_a_plant_stands_on_its_corner():
    scene = Scene().stand("4:C6", "3:A1").give(lantana=4).play("flutter").do(Fly(0, HOME))
    assert scene.flowers == {"lantana": 4}
    assert "no milkweed beside C7" in scene.refusal(Breed(("lantana",) * 4))


def test_a_seat_with_nothing_to_fly_plays_its_card_and_is_done():
    assert Scene().stand(f"4:{HOME}").play("flutter").seat == 1


def test_a_foraging_flight_also_takes_one_neighbouring_flower_before_breeding():
    scene = Scene().stand("1:B5").play("forage").do(Fly(0, "B4"))
    assert {move.space for move in scene.moves()} == {"C3", "A4", "C4"}, "not a city, nor where it began"
    assert "C3, A4, C4" in scene.refusal(Forage("B5"))
    scene.give(aster=1).do(Forage("A4"))
    assert scene.moves() == [
        Breed(("aster", "aster")),
        Breed(("aster", "aster", "blazing-star")),
        DeclineBreeding(),
    ]


def test_with_over_400_flights_to_list_the_seat_first_chooses_the_butterfly():
    field = ["@@" + " Sa" * 14] + ["Sa " * 15] * 14
    scene = Scene(map=field, cities=[]).stand(*["2:H8"] * 5).play("soar")
    assert scene.moves() == [*map(ChooseButterfly, range(5)), EndTurn()]
    assert scene.refusal(Fly(3, "H9")) == "choose the butterfly first"
    assert len(scene.do(ChooseButterfly(3)).moves(Fly)) == 90
    assert scene.refusal(Fly(2, "H9")) == "you chose butterfly 3 for this flight"
    assert scene.do(Fly(3, "H9")).standing()[3] == "2:H9"
