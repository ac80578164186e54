from random import Random

import pytest

from tests.games.solstice.scene import Scene
from treering.games.chance import Chance
from treering.games.records import parse
from treering.games.refusals import InvalidRequest
from treering.games.solstice.cards import SEASONS
from treering.games.solstice.events import CardTurned, DealEnded, DealStarted
from treering.games.solstice.moves import Call, ChooseSeason, Draw, Play
from treering.games.solstice.options import Options
from treering.games.solstice.rules import Solstice


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_seat_gets_seven_cards_and_the_first_seat_opens(seats):
    scene = Scene.opening_on("spring-3", seats, first_seat=1)
    view = scene.view()
    assert (scene.sizes, view.draw_pile, view.discard_pile) == ([7] * seats, 107 - 7 * seats, 1)
    assert (view.deal, view.turn, view.top, view.season, view.direction) == (1, 1, "spring-3", "spring", 1)


def test_a_turned_sleep_costs_the_opener_its_turn():
    scene = Scene.opening_on("spring-sleep")
    assert (scene.turn, scene.sizes) == (1, [7, 7, 7])


@pytest.mark.parametrize("stacking", [False, True])
def test_a_turned_shower_makes_the_opener_draw_two_and_miss_its_turn(stacking):
    scene = Scene.opening_on("spring-shower", stacking=stacking)
    assert (scene.turn, scene.sizes, scene.view().pending_draw) == (1, [9, 7, 7], 0)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_turned_whirlwind_reverses_play_and_the_seat_before_opens(seats):
    scene = Scene.opening_on("spring-whirlwind", seats)
    assert (scene.turn, scene.state.direction) == (seats - 1, -1)


def test_a_turned_rainbow_does_not_block_play_since_the_opener_names_the_season_and_goes_on():
    scene = Scene.opening_on("rainbow")
    assert scene.moves(0) == [ChooseSeason(season) for season in SEASONS]
    assert "choose the season first" in scene.refusal(0, Draw())
    assert "choose the season first" in scene.refusal(0, Play("summer-1"))
    scene.move(0, ChooseSeason("summer"))
    scene.play(0, "summer-1")


def test_a_storm_is_never_turned():
    class LastCard(Chance):
        def pick(self, pool):
            assert pool[-1] == "rainbow"
            return pool[-1]

    rules = Solstice(2, Options())
    state = rules.initial()
    assert CardTurned("rainbow") in rules.start(state, LastCard(Random(0)))
    assert "storm" in state.draw_pile


def test_the_last_card_scores_the_other_hands_and_the_next_deal_starts_at_once():
    scene = Scene("spring-1", "winter-7 rainbow", "summer-sleep autumn-0")
    scene.play(0, "spring-1")
    assert scene.events[1:3] == [DealEnded(0, 77, (0, 57, 20)), DealStarted(2, 1)]
    assert (scene.scores, scene.sizes, scene.rules.result(scene.state)) == ((77, 0, 0), [7, 7, 7], None)


def test_the_opening_passes_round_the_table_whoever_won():
    rules, rng = Solstice(3, Options(target=10_000), first_seat=2), Random(1)
    state, chance = rules.initial(), Chance(rng)
    events = rules.start(state, chance)
    while state.deal < 4:
        events += rules.play(state, state.turn, rules.legal_moves(state, state.turn)[0], chance)
    assert [event.opener for event in events if isinstance(event, DealStarted)] == [2, 0, 1, 2]


def test_a_new_deal_runs_in_seat_order_with_no_call_standing():
    scene = Scene("spring-sleep spring-1", "winter-7")
    scene.state.direction = -1
    scene.move(0, Call())
    scene.play(0, "spring-sleep")
    scene.play(0, "spring-1")
    view = scene.view()
    assert (view.deal, view.direction, view.discards, view.players[0].called) == (2, 1, {}, False)


@pytest.mark.parametrize(
    ("move", "drawing", "points"),
    [
        (Play("rainbow", "winter"), "", 7),
        (Play("spring-sleep"), "", 7),
        (Play("spring-whirlwind"), "", 7),
        (Play("spring-shower"), "summer-1 rainbow", 58),
        (Play("storm", "winter"), "summer-1 summer-2 summer-3 summer-sleep", 33),
    ],
)
def test_any_last_card_ends_the_deal_and_the_cards_that_it_deals_score(move, drawing, points):
    scene = Scene(move.card, "winter-7")
    scene.move(0, move, drawing)
    assert (scene.scores, scene.state.deal) == ((points, 0), 2)


@pytest.mark.parametrize(("target", "won"), [(107, True), (108, False)])
def test_the_game_ends_when_the_winner_of_a_deal_has_reached_the_target(target, won):
    scene = Scene("spring-1", "winter-7", target=target)
    scene.state.players[0].score = 100
    scene.play(0, "spring-1")
    assert (scene.rules.result(scene.state) is not None, scene.turn is None) == (won, won)


def test_the_result_ranks_by_score_and_leaves_no_move():
    scene = Scene("spring-1", "winter-7 winter-8", "storm", target=60)
    scene.state.players[2].score = 59
    scene.play(0, "spring-1")
    result = scene.rules.result(scene.state)
    assert (result.scores, result.ranks, result.winners) == ((65, 0, 59), (1, 3, 2), (0,))
    assert result.reason == "target_reached"
    assert [scene.moves(seat) for seat in range(3)] == [[], [], []]


def test_a_deal_won_for_no_points_does_not_reach_even_a_target_of_one():
    scene = Scene("spring-1", "winter-0", target=1)
    scene.play(0, "spring-1")
    assert (scene.scores, scene.state.deal) == ((0, 0), 2)


@pytest.mark.parametrize("target", [0, 10_001, 1.5, "500"])
def test_the_target_is_a_whole_number_from_1_to_10_000(target):
    with pytest.raises(InvalidRequest, match="/target"):
        parse({"target": target}, Options)
