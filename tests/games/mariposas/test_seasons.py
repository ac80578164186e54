from collections import Counter

import pytest

from tests.games.mariposas.meadow import HOME, Scene
from treering.games.mariposas.events import GoalRevealed, SeasonStarted, TurnStarted
from treering.games.mariposas.moves import Hatch
from treering.games.result import Result

BY_BUTTERFLY = [{"count": "butterflies", "points": 1}]


def test_a_seat_starts_with_one_butterfly_at_home_two_cards_and_three_markers_on_goals():
    view = Scene(seats=3).view(seat=0)
    me = view.players[0]
    assert [(b.generation, b.space) for b in me.butterflies] == [(1, HOME)]
    assert (me.on_goals, me.supply, len(me.hand), view.deck) == ((0, 1, 2, 0), (0, 1, 1, 4), 2, 30)
    assert [goal.season for goal in view.goals] == ["spring"]
    assert [dealt.life_cycle for dealt in view.abilities] == ["amber", "jade", "amethyst"]
    assert len({dealt.ability for dealt in view.abilities}) == 3


def test_the_seasons_have_4_5_and_6_turns_a_seat():
    turns = Counter()
    for event in Scene(seats=3, first_seat=2).finish().events:
        if isinstance(event, SeasonStarted):
            season = event.season
        elif isinstance(event, TurnStarted):
            turns[season, event.seat] += 1
    lengths = {"spring": 4, "summer": 5, "autumn": 6}
    assert turns == {(season, seat): lengths[season] for season in lengths for seat in range(3)}


def test_a_seasons_end_reveals_the_next_goal_returns_its_markers_and_discards_the_cards_played():
    scene = Scene().reach("summer")
    assert [revealed.season for revealed in scene.happened(GoalRevealed)] == ["spring", "summer"]
    assert (scene.me.on_goals, scene.me.supply) == ((0, 0, 2, 0), (0, 1, 1, 4))
    assert (scene.me.played, len(scene.state.discards)) == ((), 8)


def test_a_goal_that_is_already_face_up_is_not_drawn_again():
    scene = Scene()
    scene.rules.fold(scene.state, GoalRevealed("summer", "summer"))
    assert len(scene.reach("summer").happened(GoalRevealed)) == 1


@pytest.mark.parametrize(("counts", "opener"), [((1, 2, 3), 0), ((1, 2, 1), 2), ((1, 1, 1), 1)])
def test_the_fewest_points_open_and_among_equals_the_first_from_the_present_opener(counts, opener):
    scene = Scene(seats=3, first_seat=1, spring=BY_BUTTERFLY)
    for seat, count in enumerate(counts):
        scene.stand(*["2:A1"] * count, seat=seat)
    assert scene.reach("summer").seat == opener


def test_a_generation_leaves_after_its_goal_is_scored_and_the_next_hatches_free_in_its_place():
    scene = Scene(spring=BY_BUTTERFLY).stand("1:E1").reach("summer")
    assert (scene.me.score, scene.standing()) == (1, ["2:E1"])
    assert scene.reach("autumn").standing() == ["3:E1"]


def test_the_seat_chooses_which_leaving_butterflys_place_the_free_one_takes():
    scene = Scene().reach("summer").stand("2:A1", "2:E5")
    scene.idle(lambda: scene.view().turn.step == "hatch")
    assert scene.moves() == [Hatch("A1"), Hatch("E5")]
    assert "A1, E5" in scene.refusal(Hatch("B1"))
    assert (scene.do(Hatch("E5")).standing(), scene.state.season) == (["3:E5"], "autumn")


def test_the_free_butterfly_needs_a_marker():
    scene = Scene().stand("1:A1", "2:E5", "2:E5")
    scene.me.supply, scene.me.on_goals = (0, 0, 1, 4), (0, 0, 2, 0)
    assert scene.reach("summer").standing() == ["2:E5", "2:E5"]


@pytest.mark.parametrize(("home", "points"), list(enumerate([0, 3, 7, 12, 17, 21, 24, 24, 24])))
def test_generation_4_at_home_scores_by_the_table_and_a_doubled_one_counts_as_two(home, points):
    scene = Scene().reach("autumn")
    scene.stand(*[f"4x:{HOME}"] * (home // 2), *[f"4:{HOME}"] * (home % 2), "4x:C6", f"3:{HOME}")
    assert scene.finish().me.score == points


def test_the_final_score_adds_autumns_goal_and_a_point_for_each_life_cycle_card():
    scene = Scene(autumn=BY_BUTTERFLY).reach("autumn").stand(f"4x:{HOME}")
    scene.me.life_cycle_cards = ("jade-egg", "amber-adult")
    assert scene.rules.result(scene.finish().state) == Result((2 + 7 + 2, 1), (1, 2), (0,), "end_of_autumn")


def test_a_tie_is_shared():
    scene = Scene().finish()
    assert scene.rules.result(scene.state).winners == (0, 1)


def test_a_hand_is_seen_only_by_its_seat():
    scene = Scene().hold("echo", "soar")
    assert [scene.view(seat).players[0].hand for seat in (0, 1, None)] == [("echo", "soar"), None, None]
