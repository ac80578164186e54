import pytest

from tests.games.mariposas.meadow import Scene
from treering.games.mariposas.events import CardsDrawn, DeckRefilled
from treering.games.mariposas.moves import Boost, EndTurn, Fly, Forage, Play, Swap


@pytest.mark.parametrize(
    ("card", "flights"),
    [("flutter", (1, 1, 1)), ("drift", (2, 2)), ("dart", (1, 3)), ("soar", (5,)), ("forage", (4,))],
)
def test_a_card_gives_its_flights(card, flights):
    assert Scene().play(card).state.turn.flights == flights


def test_only_a_card_in_hand_can_be_played():
    assert Scene().hold("dart", "soar").refusal(Play("drift")) == "you do not hold drift"


@pytest.mark.parametrize("card", ["echo", "mimic"])
def test_a_repeat_or_copy_with_nothing_to_name_is_one_flight_of_1(card):
    assert "cannot act as another card" in Scene().hold(card, "dart").refusal(Play(card, "dart"))
    assert Scene().play(card).state.turn.flights == (1,)


def test_a_repeat_names_the_seats_own_card_and_a_copy_another_seats():
    scene = Scene().play("soar").do(EndTurn()).play("flutter").do(EndTurn()).hold("echo", "mimic")
    assert scene.moves() == [Play("echo", "soar"), Play("mimic", "flutter")]
    assert scene.refusal(Play("echo")) == "echo must be played `as` one of soar"
    assert scene.do(Play("mimic", "flutter")).state.turn.flights == (1, 1, 1)


def test_a_copy_of_a_foraging_card_forages():
    scene = Scene().play("forage").do(EndTurn()).play("mimic", "forage").do(Fly(0, "D5"))
    assert scene.moves(Forage)


def test_neither_names_a_repeat_a_copy_or_a_bonus_card():
    scene = Scene()
    scene.rival.bonus_cards = ("thermal",)
    scene.play("mimic").do(EndTurn(), Play("thermal"), EndTurn()).hold("echo", "mimic")
    assert scene.moves() == [Play("echo"), Play("mimic")]


def test_cards_of_an_earlier_season_cannot_be_named():
    assert Scene().reach("summer").hold("echo", "mimic").moves() == [Play("echo"), Play("mimic")]


def test_a_pair_may_be_swapped_or_just_played():
    assert Scene().hold("soar", "soar").moves() == [Play("soar"), Swap("soar", 1), Swap("soar", 2)]
    assert "two identical" in Scene().hold("soar", "dart").refusal(Swap("soar", 1))


def test_a_swap_is_made_once_a_turn():
    scene = Scene().hold("soar", "soar").do(Swap("soar", 2), luck=["echo", "echo"])
    assert (scene.me.hand, scene.state.discards) == (("echo", "echo"), ("soar", "soar"))
    assert scene.refusal(Swap("echo", 1)) == "you have already swapped this turn"


def test_everyone_knows_the_card_kept_from_a_pair_until_it_is_played():
    scene = Scene().hold("soar", "soar").do(Swap("soar", 1))
    assert scene.view().players[0].shown == ("soar",)
    assert scene.do(Play("soar")).view().players[0].shown == ()


def test_replacements_are_drawn_first_and_only_as_many_are_swapped_as_can_be_replaced():
    scene = Scene().hold("soar", "soar")
    scene.state.deck, scene.state.discards = (), ("echo",)
    assert "as can be replaced, which is 1" in scene.refusal(Swap("soar", 2))
    assert scene.do(Swap("soar", 1), luck=["soar"]).me.hand == ("echo", "soar")


def test_an_empty_deck_is_refilled_from_the_discards_in_the_middle_of_a_draw():
    scene = Scene().hold("soar", "soar")
    scene.state.deck, scene.state.discards = ("echo",), ("dart", "mimic")
    assert scene.do(Swap("soar", 2)).me.hand == ("dart", "echo")
    assert [type(event) for event in scene.last[1:4]] == [CardsDrawn, DeckRefilled, CardsDrawn]


def test_five_seats_use_up_the_deck_in_autumn_and_each_still_has_a_card_for_every_turn():
    scene = Scene(seats=5).reach("autumn")
    scene.idle(lambda: scene.state.round == 6 and scene.seat == 4)
    assert (scene.state.deck, scene.state.discards) == ((), ())
    assert len(scene.finish().state.discards) == 30


def test_a_hand_left_short_by_an_empty_deck_is_filled_when_the_next_season_starts():
    cards = [{"type": "flights", "id": "hop", "name": {"en": "Hop"}, "copies": 12, "flights": [1]}]
    scene = Scene(action_cards=cards, hand=3).reach("summer")
    scene.idle(lambda: scene.state.round == 5)
    assert len(scene.rival.hand) == 2
    assert len(scene.reach("autumn").rival.hand) == 3


def with_bonus_cards(*cards):
    scene = Scene()
    scene.me.bonus_cards = cards
    return scene


def test_a_bonus_card_with_flights_is_played_in_place_of_an_action_card():
    scene = with_bonus_cards("thermal").hold("dart", "soar").do(Play("thermal"))
    assert scene.state.turn.flights == (2, 2, 3)
    assert (scene.do(EndTurn()).me.hand, scene.me.bonus_cards) == (("dart", "soar"), ())


def test_a_boost_lengthens_one_flight_once_and_both_may_lengthen_the_same():
    scene = with_bonus_cards("breeze", "tailwind").play("drift")
    assert scene.do(Boost("breeze", 2)).state.turn.flights == (2, 3)
    assert scene.refusal(Boost("breeze", 2)) == "you hold no bonus card breeze"
    assert scene.refusal(Boost("tailwind", 4)) == "you have no flight of 4 left, only 2, 3"
    assert scene.do(Boost("tailwind", 3)).state.turn.flights == (2, 5)


def test_each_kind_of_bonus_card_is_refused_in_the_others_place():
    scene = with_bonus_cards("thermal", "breeze")
    assert "no flights of its own" in scene.refusal(Play("breeze"))
    assert "in place of an action card" in scene.play("drift").refusal(Boost("thermal", 2))


def test_a_boost_waits_for_a_later_turn_than_the_one_it_was_gained_in():
    scene = Scene().play("drift").do(Fly(0, "C5"), luck=["breeze"])
    assert "on the turn in which it was gained" in scene.refusal(Boost("breeze", 2))
    assert scene.next_turn().play("drift").moves(Boost) == [Boost("breeze", 2)]


def test_a_played_bonus_card_returns_to_its_supply_at_the_seasons_end_and_an_unplayed_one_is_kept():
    scene = with_bonus_cards("breeze", "tailwind").play("drift").do(Boost("breeze", 2))
    assert scene.view().supply["breeze"] == 4
    supply = scene.reach("summer").view().supply
    assert (supply["breeze"], supply["tailwind"], scene.me.bonus_cards) == (5, 4, ("tailwind",))
