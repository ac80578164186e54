"""Daybreak's words."""

from tests.games.daybreak.scene import EARTH, Scene
from treering.games.daybreak.events import CardsDrawn
from treering.games.daybreak.moves import Start
from treering.games.daybreak.rules import Daybreak
from treering.games.voice import Voice


def test_copies_of_a_card_share_its_name():
    game = Scene().local("blank0:3 blank1:2", "")
    assert (
        game.rules.tell_event(CardsDrawn(0, ("blank0:3", "blank1:2")), Voice())
        == "Seat 0 draws blank0 and blank1."
    )
    assert "In hand: blank0: " in game.rules.tell_view(game.view, Voice())


def test_a_label_says_which_copy_only_if_the_seat_has_another_to_choose():
    game = Scene().local("blank0:3 blank1:2 blank0:7", "")
    labels = [game.rules.tell_move(game.view, 0, Start(card, 0), Voice()) for card in game.players[0].hand]
    assert [label.partition(" over")[0] for label in labels] == [
        "Start blank0",
        "Start blank1",
        "Start blank0 (copy 2)",
    ]


def test_the_rules_say_how_communities_in_crisis_cut_the_draw():
    assert EARTH.draws == (5,) * 4 + (4,) * 4 + (3,) * 4
    assert (
        "5 cards a round, but 4 with four to seven communities in crisis, and 3 with eight"
        in Daybreak.tell_rules(Voice())
    )
