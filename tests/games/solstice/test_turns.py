import pytest

from tests.games.solstice.scene import Scene
from treering.games.records import parse
from treering.games.refusals import InvalidRequest, NotYourTurn
from treering.games.solstice.cards import SEASONS
from treering.games.solstice.moves import AnyMove, ChooseSeason, Draw, Keep, Play

SPARE = "autumn-1 autumn-2 autumn-3"
OTHER = "winter-1 winter-2 winter-3"
THIRD = "summer-1 summer-2 summer-3"


def test_a_card_goes_on_its_season_or_its_number_and_a_wild_card_on_anything():
    scene = Scene("spring-9 winter-5 winter-6 summer-sleep rainbow storm", OTHER, top="spring-5")
    assert scene.playable(0) == {"spring-9", "winter-5", "rainbow", "storm"}
    assert scene.refusal(0, Play("winter-6")) == (
        "winter-6 matches neither the season, spring, nor the top card's 5"
    )


def test_an_action_card_goes_on_its_symbol_and_on_no_other():
    scene = Scene("winter-sleep winter-shower winter-whirlwind", OTHER, top="spring-sleep")
    assert scene.playable(0) == {"winter-sleep"}


def test_a_played_card_sets_the_season_and_passes_the_turn():
    scene = Scene(f"winter-5 {SPARE}", OTHER, THIRD)
    assert scene.play(0, "winter-5") == ["card_played", "turn_started"]
    assert (scene.state.top, scene.state.season, scene.turn) == ("winter-5", "winter", 1)


def test_twin_cards_are_one_move_and_a_wild_card_is_four():
    scene = Scene("spring-1 spring-1 rainbow rainbow", OTHER)
    assert scene.moves(0) == [Play("spring-1"), *(Play("rainbow", season) for season in SEASONS), Draw()]


def test_sleep_makes_the_next_seat_miss_its_turn():
    scene = Scene(f"spring-sleep {SPARE}", OTHER, THIRD)
    scene.play(0, "spring-sleep")
    assert (scene.turn, scene.sizes) == (2, [3, 3, 3])


def test_a_whirlwind_turns_play_around_until_the_next_one():
    scene = Scene(f"spring-whirlwind {SPARE}", f"spring-whirlwind {OTHER}", f"spring-1 {THIRD}")
    scene.play(0, "spring-whirlwind")
    assert (scene.turn, scene.state.direction) == (2, -1)
    scene.play(2, "spring-1")
    scene.play(1, "spring-whirlwind")
    assert (scene.turn, scene.state.direction) == (2, 1)


@pytest.mark.parametrize("card", ["spring-whirlwind", "spring-sleep", "spring-shower"])
def test_with_two_seats_a_whirlwind_like_any_action_card_lets_the_same_seat_play_again(card):
    scene = Scene(f"{card} {SPARE}", OTHER)
    scene.play(0, card)
    assert scene.turn == 0


@pytest.mark.parametrize(("move", "drawn"), [(Play("spring-shower"), 2), (Play("storm", "autumn"), 4)])
def test_a_shower_or_storm_makes_the_next_seat_draw_and_miss_its_turn_whatever_it_holds(move, drawn):
    scene = Scene(f"{move.card} spring-1 spring-2", "winter-shower storm storm", THIRD)
    assert scene.move(0, move) == ["card_played", "cards_drawn", "turn_missed", "turn_started"]
    assert (scene.sizes, scene.turn) == ([2, 3 + drawn, 3], 2)


def test_against_seat_order_a_shower_falls_on_the_seat_before():
    scene = Scene(f"spring-shower {SPARE}", OTHER, THIRD)
    scene.state.direction = -1
    scene.play(0, "spring-shower")
    assert (scene.sizes, scene.turn) == ([3, 3, 5], 1)


def test_the_named_season_must_be_followed():
    scene = Scene(f"rainbow {SPARE}", "spring-5 winter-1 summer-1")
    scene.play(0, "rainbow", "winter")
    assert scene.playable(1) == {"winter-1"}
    assert scene.refusal(1, Play("spring-5")) == "spring-5 does not match the season that was named, winter"


def test_the_named_season_outlasts_a_draw_and_a_refill():
    scene = Scene("storm spring-1 winter-9", OTHER, pile="summer-4", rest_in="discards")
    assert "pile_refilled" in scene.play(0, "storm", "winter")
    scene.move(0, Draw(), drawing="spring-8")
    scene.move(0, Keep())
    assert (scene.state.top, scene.state.season) == ("storm", "winter")
    assert scene.playable(1) == set(OTHER.split())


def test_a_seat_may_draw_although_it_could_play_and_may_then_play_only_that_card():
    scene = Scene(f"spring-1 {SPARE}", OTHER)
    scene.move(0, Draw(), drawing="spring-9")
    assert scene.moves(0) == [Play("spring-9"), Keep()]
    assert "only the card that you drew, spring-9" in scene.refusal(0, Play("spring-1"))
    scene.play(0, "spring-9")
    assert (scene.turn, scene.sizes) == (1, [4, 3])


def test_a_seat_is_asked_after_drawing_even_if_it_can_only_keep():
    scene = Scene(SPARE, OTHER)
    assert scene.move(0, Draw(), drawing="winter-9") == ["cards_drawn"]
    assert scene.moves(0) == [Keep()]
    assert "matches neither" in scene.refusal(0, Play("winter-9"))
    scene.move(0, Keep())
    assert (scene.turn, scene.sizes) == (1, [4, 3])


def test_a_seat_cannot_draw_twice_in_a_turn_but_can_in_the_turn_that_a_sleep_gives_it():
    scene = Scene(SPARE, OTHER)
    scene.move(0, Draw(), drawing="spring-sleep")
    assert "already drawn this turn" in scene.refusal(0, Draw())
    scene.play(0, "spring-sleep")
    assert scene.moves(0) == [Draw()]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Play("spring-9"), "you do not hold spring-9"),
        (Play("rainbow"), "a rainbow names the season: add `season`, one of spring, summer, autumn, winter"),
        (Play("spring-1", "spring"), "only a rainbow or a storm names the season"),
        (Keep(), "you have drawn no card to keep"),
        (ChooseSeason("winter"), "only chosen when a deal opens on a rainbow"),
    ],
)
def test_a_bad_move_is_refused_with_the_reason(move, reason):
    assert reason in Scene("spring-1 rainbow winter-9", OTHER).refusal(0, move)


def test_a_refusal_does_not_say_where_a_card_is():
    held, unheld = Scene(SPARE, "spring-9 spring-9"), Scene(SPARE, OTHER)
    assert held.refusal(0, Play("spring-9")) == unheld.refusal(0, Play("spring-9"))


@pytest.mark.parametrize("move", [Play("spring-1"), Draw(), Keep()])
def test_only_the_seat_on_turn_plays_draws_or_keeps(move):
    assert "waiting for seat 0" in Scene(SPARE, f"spring-1 {OTHER}").refusal(1, move, NotYourTurn)


@pytest.mark.parametrize(
    ("data", "where"),
    [
        ({"type": "play", "card": "spring-10"}, "/card"),
        ({"type": "play", "card": "rainbow", "season": "monsoon"}, "/season"),
        ({"type": "catch", "target": -1}, "/target"),
    ],
)
def test_a_card_season_or_seat_that_cannot_exist_is_an_invalid_request(data, where):
    with pytest.raises(InvalidRequest) as refused:
        parse(data, AnyMove)
    assert refused.value.faults[0].pointer == where


def test_an_empty_pile_is_refilled_with_the_discards_less_the_top_card():
    scene = Scene(SPARE, OTHER, rest_in="discards")
    assert scene.move(0, Draw()) == ["pile_refilled", "cards_drawn"]
    view = scene.view()
    assert (view.top, view.discard_pile, view.draw_pile) == ("spring-5", 1, 108 - 1 - 7)


def test_a_penalty_takes_the_rest_of_the_pile_before_the_refill():
    scene = Scene(f"spring-shower {SPARE}", OTHER, pile="rainbow", rest_in="discards")
    assert scene.play(0, "spring-shower")[1:4] == ["cards_drawn", "pile_refilled", "cards_drawn"]
    assert scene.sizes == [3, 5]
    assert "rainbow" in scene.state.players[1].hand


def test_when_both_piles_run_out_a_seat_draws_what_there_is():
    scene = Scene(f"storm {SPARE}", OTHER, "", pile="winter-9", rest_in=2)
    scene.play(0, "storm", "winter")
    assert scene.state.players[1].hand == ["spring-5", *OTHER.split(), "winter-9"]
    assert scene.turn == 2


def test_empty_piles_do_not_deadlock_since_a_seat_passes_unless_it_can_play_and_then_it_must():
    scene = Scene(SPARE, "", rest_in=1)
    assert scene.move(0, Draw()) == ["turn_passed", "turn_started"]
    assert "you must play" in scene.refusal(1, Draw())
    scene.play(1, "spring-9")
    assert scene.move(0, Draw()) == ["pile_refilled", "cards_drawn"]
