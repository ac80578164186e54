from collections import Counter
from random import Random

import pytest

from tests.games.solstice.scene import Scene
from treering.ai.budget import Budget
from treering.ai.games.solstice.opponent import SolsticeOpponent
from treering.ai.levels import choose, opponent_for
from treering.games.chance import Chance
from treering.games.solstice.moves import Call, Catch, ChooseSeason, Draw, Keep, Play
from treering.table.seats import LEVELS

OTHER = "winter-1 winter-2 summer-3 summer-4 autumn-6"


def choice(level, scene, seat=0, seed=0, iterations=40):
    return choose(level, scene.rules, scene.observation(seat), Random(seed), Budget(iterations=iterations))


def choices(level, scene, seat=0, times=200):
    return Counter(choice(level, scene, seat, seed) for seed in range(times))


def hints(scene, seat=0, iterations=60):
    return opponent_for(scene.rules).rank(scene.observation(seat), Random(0), Budget(iterations=iterations))


def lapse():
    scene = Scene("spring-1 autumn-1", f"spring-9 {OTHER}", "autumn-7 autumn-8 autumn-9")
    scene.play(0, "spring-1")
    return scene


def test_random_plays_any_card_that_fits_and_draws_only_when_none_does():
    made = choices("random", Scene("spring-1 winter-5 rainbow autumn-9", OTHER))
    assert {move.card for move in made} == {"spring-1", "winter-5", "rainbow"}
    assert len(made) == 6
    assert choice("random", Scene("autumn-9", OTHER)) == Draw()


def test_easy_leaves_its_wild_card_until_nothing_else_fits_and_names_its_longest_season():
    assert set(choices("easy", Scene("spring-1 rainbow autumn-9", OTHER), times=20)) == {Play("spring-1")}
    assert choice("easy", Scene("rainbow autumn-9 autumn-8 winter-9", OTHER)) == Play("rainbow", "autumn")


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_opener_gives_a_turned_rainbow_the_season_that_it_holds(level):
    assert choice(level, Scene.opening_on("rainbow")) == ChooseSeason("summer")


@pytest.mark.parametrize("level", ["random", "easy", "medium"])
def test_the_levels_below_hard_sometimes_forget_to_call_and_do_not_make_up_for_it(level):
    made = choices(level, Scene("spring-1 autumn-1", OTHER), times=400)
    assert 40 < made[Play("spring-1")] < made[Call()]
    assert set(choices(level, lapse(), times=20)) == {None}


def test_hard_always_calls_even_for_a_seat_that_it_took_over():
    assert set(choices("hard", Scene("spring-1 autumn-1", OTHER), times=8)) == {Call()}
    assert choice("hard", lapse()) == Call()


def test_a_medium_that_never_forgets_can_be_built():
    scene = Scene("spring-1 autumn-1", OTHER)
    medium = SolsticeOpponent(scene.rules, medium_forgets=0).medium
    assert {medium(scene.observation(0), Random(seed)) for seed in range(200)} == {Call()}
    assert medium(lapse().observation(0), Random(0)) == Call()


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_calls_before_a_draw(level):
    assert choice(level, Scene("winter-9 autumn-1", OTHER)) == Draw()


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seat", [1, 2])
def test_every_level_catches_before_it_plays_and_out_of_turn(level, seat):
    assert choice(level, lapse(), seat) == Catch(0)


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_hand_that_can_be_run_out_is_played_in_the_order_that_does_it(level):
    scene = Scene("spring-sleep spring-shower winter-sleep winter-9", "summer-9", target=1)
    while scene.turn == 0:
        scene.move(0, choice(level, scene))
    assert scene.sizes[0] == 0


@pytest.mark.parametrize("lacked", ["autumn", "summer"])
def test_medium_returns_to_the_season_on_which_its_rival_had_to_draw(lacked):
    scene = Scene("rainbow autumn-5 summer-5 winter-8 winter-9", "spring-5 winter-2 winter-3")
    scene.play(0, "rainbow", lacked)
    scene.move(1, Draw(), drawing="rainbow")
    scene.play(1, "rainbow", "spring")
    scene.move(0, Draw(), drawing="winter-7")
    scene.move(0, Keep())
    scene.play(1, "spring-5")
    assert choice("medium", scene) == Play(f"{lacked}-5")


def test_medium_answers_a_total_rather_than_draw_it():
    scene = Scene(f"spring-shower {OTHER}", "winter-shower autumn-1 autumn-2", stacking=True)
    scene.play(0, "spring-shower")
    assert choice("medium", scene, 1) == Play("winter-shower")


def test_medium_turns_play_away_from_a_seat_on_its_last_card_and_never_towards_it():
    hand, long = "spring-whirlwind spring-7 autumn-1 autumn-2", f"{OTHER} autumn-7 autumn-8"
    assert choice("medium", Scene(hand, "summer-9", long)) == Play("spring-whirlwind")
    assert choice("medium", Scene(hand, long, "summer-9")) == Play("spring-7")


def test_hard_counts_the_cards_and_overrules_medium():
    # Every autumn card, 5 and wild card is accounted for, so nothing can follow autumn-5.
    hand = "autumn-5 autumn-9 winter-5 winter-8 winter-9"
    gone = [f"autumn-{symbol}" for symbol in [*"1234678", "sleep", "whirlwind", "shower"]] * 2
    gone += ["autumn-0", "autumn-5", "autumn-9", "spring-5", "winter-5", *["summer-5"] * 2]
    scene = Scene(hand, "winter-1", discards=" ".join(gone + ["rainbow", "storm"] * 4), target=1)
    assert choice("medium", scene) == Play("winter-5")
    assert choice("hard", scene, iterations=300) == Play("autumn-5")


def test_hard_does_not_think_over_a_forced_move():
    def clock():
        raise AssertionError("it began to think")

    scene = Scene("autumn-9", OTHER)
    assert choose("hard", scene.rules, scene.observation(0), Random(0), Budget(clock=clock)) == Draw()


@pytest.mark.parametrize("level", LEVELS)
def test_the_other_seats_secrets_make_no_difference(level):
    made = []
    for hand, drawing in [("winter-1 winter-2", "winter-3"), ("storm autumn-7", "summer-8")]:
        scene = Scene("spring-1 spring-sleep spring-9 autumn-1 rainbow summer-1", hand)
        scene.play(0, "spring-1")
        scene.move(1, Draw(), drawing)
        scene.move(1, Keep())
        made.append([choice(level, scene, seed=seed, iterations=10) for seed in range(4)])
    assert made[0] == made[1]


@pytest.mark.parametrize("stacking", [False, True])
@pytest.mark.parametrize("levels", [LEVELS[::3], LEVELS[1:], LEVELS])
def test_the_levels_play_a_whole_game_and_hints_cover_every_move_on_the_way(levels, stacking):
    scene = Scene.opening_on("rainbow", len(levels), target=40, stacking=stacking)
    scene.chance, rng = Chance(len(levels)), Random(0)
    while scene.turn is not None:
        seat = rng.choice([scene.turn, *scene.rules.reacting(scene.state)])
        estimates = hints(scene, seat, iterations=1)
        assert Counter(estimate.move for estimate in estimates) == Counter(scene.moves(seat))
        values = [estimate.value for estimate in estimates]
        assert [1, *values, 0] == sorted([1, *values, 0], reverse=True)
        if move := choice(levels[seat], scene, seat, rng.random(), iterations=2):
            scene.move(seat, move)
    assert max(scene.scores) >= 40


def test_hints_put_the_call_above_the_play_that_would_be_caught():
    call, *others = hints(Scene("spring-1 rainbow", "winter-1 winter-2", target=1))
    assert call.move == Call()
    assert call.value > max(other.value for other in others) + 0.05


def test_hints_put_a_catch_first():
    scene = Scene("spring-1 autumn-1", "spring-9 winter-1 rainbow", target=1)
    scene.play(0, "spring-1")
    catch, *others = hints(scene, seat=1, iterations=150)
    assert catch.move == Catch(0)
    assert catch.value > others[0].value + 0.05


def test_a_hint_is_a_chance_of_winning_the_game_and_not_the_deal():
    last, early = (hints(Scene("spring-1", "winter-9", target=target))[0] for target in (1, 500))
    assert last.move == early.move == Play("spring-1")
    assert 0.5 < early.value < 0.55 < 0.95 < last.value
