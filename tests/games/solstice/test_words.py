import pytest

from tests.games.solstice.scene import Scene
from treering.games.solstice.moves import Catch, Draw, Play
from treering.games.voice import Voice

ENGLISH, FRENCH = Voice("en", ["Fox", "Owl"]), Voice("fr", ["Fox", "Owl"])


@pytest.mark.parametrize(
    ("move", "english", "french"),
    [
        (Play("winter-7"), "Play Winter 7", "Jouer 7 d’hiver"),
        (Play("spring-sleep"), "Play Spring Sleep", "Jouer Sommeil de printemps"),
        (Play("summer-whirlwind"), "Play Summer Whirlwind", "Jouer Tourbillon d’été"),
        (Play("autumn-shower"), "Play Autumn Shower +2", "Jouer Averse +2 d’automne"),
        (Play("rainbow", "summer"), "Play Rainbow and name summer", "Jouer Arc-en-ciel et choisir l’été"),
        (Play("storm", "winter"), "Play Storm +4 and name winter", "Jouer Tempête +4 et choisir l’hiver"),
        (Catch(1), "Catch Owl", "Attraper Owl"),
    ],
)
def test_a_move_names_its_card_in_both_languages(move, english, french):
    scene = Scene("spring-1", "spring-2")
    labels = [scene.rules.tell_move(scene.view(0), 0, move, voice) for voice in (ENGLISH, FRENCH)]
    assert labels == [english, french]


def test_the_label_of_a_draw_says_what_it_would_bring():
    facing, exhausted = Scene("storm storm", "spring-2", stacking=True), Scene("winter-1", "", rest_in=1)
    facing.play(0, "storm", "winter")
    labels = [
        scene.rules.tell_move(scene.view(), scene.turn, Draw(), ENGLISH) for scene in (facing, exhausted)
    ]
    assert labels == ["Draw 4 cards", "Pass: there is nothing to draw"]


def test_drawn_cards_are_named_only_to_the_seat_that_drew_them():
    scene = Scene("spring-shower spring-1", "spring-2")
    scene.play(0, "spring-shower", drawing="winter-7 rainbow")
    told = [
        [scene.rules.tell_event(e, ENGLISH) for e in scene.observation(seat).events[:2]] for seat in (0, 1)
    ]
    played = 'Fox plays Spring Shower +2, without calling "Solstice!".'
    assert told == [[played, "Owl has to draw 2 cards."], [played, "Owl has to draw Winter 7 and Rainbow."]]


def test_the_table_is_told_with_the_viewers_hand_alone():
    scene = Scene("storm spring-1", "winter-2 winter-3", stacking=True)
    scene.play(0, "storm", "autumn")
    assert scene.rules.tell_view(scene.view(1), ENGLISH).splitlines() == [
        "Deal 1, playing to 500. Order: Fox → Owl.",
        "Top card: Storm +4. Season: autumn.",
        "Draw pile: 103. Discards: 2.",
        "Fox: 0 points, 1 card, can be caught",
        "Owl: 0 points, 2 cards (Winter 2 and Winter 3)",
        "Owl must stack or draw 4.",
    ]
