import pytest

from tests.games.mariposas.meadow import HOME, Scene
from treering.games.mariposas.moves import Breed, DeclineBreeding, Fly

FLOCK = ("1:A1", "2:A1", "2:B3", "4x:C4", "4:C4", f"4:{HOME}")
PAY = Breed(("lantana", "lantana"))


def spring_points(*lines):
    scene = Scene(spring=lines).stand(*FLOCK).give(aster=3, lantana=1)
    scene.me.life_cycle_cards = ("jade-egg", "amber-egg", "amber-adult")
    return scene.reach("summer").me.score


@pytest.mark.parametrize(
    ("where", "spaces"),
    [
        ({"north_of": "weston"}, "A1 B1 C1 D1 E1 A2 B2 D2 E2"),
        ({"south_of": "ashby"}, "B6 C6 C7"),
        ({"east_of": "easton"}, "E2 E4"),
        ({"west_of": "weston"}, "A1 A2 A3 A4 A5"),
        ({"north_of": "ashby", "south_of": "easton", "east_of": "ashby"}, "C4 D4 E4"),
        ({"near": "northby", "within": 1}, "B1 C1 D1 B2"),
        ({"near": "northby"}, "C1"),
        ({"regions": ["south"], "south_of": "ashby"}, "B6 C6"),
        ({"on": "city"}, "C1 B3 E3 C5"),
        ({"on": "milkweed"}, "B3 C3 B4 B6"),
    ],
)
def test_the_view_lists_the_spaces_that_a_goal_counts_comparing_centres_strictly(where, spaces):
    [goal] = Scene(spring=[{"count": "butterflies", "points": 1, "where": where}]).view().goals
    assert goal.lines[0].spaces == tuple(spaces.split())


@pytest.mark.parametrize(
    ("line", "counted"),
    [
        ({"count": "butterflies"}, 7),
        ({"count": "butterflies", "where": {"north_of": "weston"}}, 2),
        ({"count": "butterflies", "where": {"regions": ["south"]}}, 3),
        ({"count": "butterflies", "generation": 2}, 2),
        ({"count": "spaces"}, 4),
        ({"count": "regions"}, 2),
        ({"count": "flock"}, 3),
        ({"count": "flock", "where": {"regions": ["north"]}}, 2),
        ({"count": "flower_kinds"}, 2),
        ({"count": "life_cycle_cards"}, 3),
    ],
)
def test_a_line_scores_for_each_thing_it_counts_or_once_for_enough(line, counted):
    each = line | {"points": 1}
    enough, too_few = (
        line | {"points": 20, "at_least": counted},
        line | {"points": 40, "at_least": counted + 1},
    )
    assert spring_points(each, enough, too_few) == counted + 20


def test_a_line_may_cost_points():
    assert spring_points({"count": "butterflies", "points": -2, "where": {"on": "city"}}) == -2


def breeder(*lines, **pack):
    return Scene(spring=lines, **pack).stand("1:A4").give(lantana=8).play("flutter")


def test_hatchings_count_where_they_happened_and_only_in_their_season():
    line = {"count": "hatchings", "points": 3, "where": {"north_of": "ashby", "south_of": "weston"}}
    scene = breeder(line, summer=[line]).do(Fly(0, "B4"), PAY, Fly(0, "C3"), PAY, Fly(1, "C4"))
    assert scene.me.score == 0
    assert scene.reach("summer").me.score == 3
    assert scene.reach("autumn").me.score == 3


def test_an_immediate_line_scores_when_it_is_met_and_once_a_seat():
    line = {
        "count": "butterflies",
        "at_least": 1,
        "points": 5,
        "where": {"on": "milkweed"},
        "immediate": True,
    }
    scene = breeder(line).stand("1:A4", seat=1).do(Fly(0, "B4"))
    assert scene.me.score == 5
    scene.do(DeclineBreeding(), Fly(0, "A4"), Fly(0, "B4"), DeclineBreeding()).play("soar").do(Fly(0, "C3"))
    scene.reach("summer")
    assert (scene.me.score, scene.rival.score) == (5, 5)


def test_an_immediate_line_for_each_hatching_scores_every_time():
    scene = breeder({"count": "hatchings", "points": 2, "immediate": True})
    assert scene.do(Fly(0, "B4"), PAY).me.score == 2
    assert scene.do(Fly(0, "C3"), PAY).reach("summer").me.score == 4


def test_doubling_is_a_hatching_and_the_free_butterfly_is_not():
    each = [{"count": "hatchings", "points": 2, "immediate": True}, {"count": "hatchings", "points": 10}]
    scene = Scene(spring=each, summer=each).stand("4:A4").give(lantana=4).play("flutter")
    scene.do(Fly(0, "B4"), Breed(("lantana",) * 4)).reach("autumn")
    assert (scene.me.score, scene.rival.score) == (12, 0)
    assert scene.standing(seat=1) == [f"3:{HOME}"]


def test_an_immediate_line_scores_only_in_its_season_and_at_its_start_if_it_is_already_met():
    line = {"count": "butterflies", "at_least": 1, "points": 5, "generation": 2, "immediate": True}
    scene = Scene(summer=[line]).stand("1:A4").give(lantana=2).play("flutter")
    scene.rival.on_goals = (0, 0, 2, 0)
    assert len(scene.do(Fly(0, "B4"), PAY).view().goals) == 2
    assert scene.me.score == 0
    assert scene.reach("summer").me.score == 5
