"""Set-up, the phases of a round, and the endings."""

import pytest

from tests.games.daybreak.scene import Scene, acting, add, challenge, crisis, of_type, project, remove, treaty
from treering.games.daybreak.events import CrisisResolved, FateSealed, PhaseBegan
from treering.games.daybreak.terms import POWERS


def test_a_round_opens_with_one_crisis_face_up_and_a_choice_of_two_global_projects():
    game = Scene()
    assert (game.view.round, game.view.phase, game.view.temperature) == (1, "global", 1.2)
    assert (len(game.view.crises), game.view.face_down_crises) == (1, 2)
    assert (game.to_move, game.view.offer) == ((0,), ("talks0", "talks1"))
    assert game.refusal(0, "done") == "first `keep` one of the global projects on offer"
    game.play(0, "keep", project="talks1")
    assert [project.card for project in game.view.global_projects] == ["talks1"]
    assert game.view.discards["global_projects"] == ("talks0",)


def test_the_phases_follow_in_order():
    phases = [event.phase for event in of_type(Scene().end_round(), PhaseBegan)]
    assert phases == ["emissions", "crisis", "growth"]


def test_the_choice_of_global_project_passes_from_seat_to_seat():
    game, choosers = Scene(3), []
    for _ in range(4):
        choosers += game.to_move
        for player in game.players:
            player.board["clean_energy"] = 30
        game.end_round()
    assert choosers == [0, 1, 2, 0]


def test_a_fifth_global_project_replaces_the_one_that_the_chooser_names():
    game = Scene(treaties=[treaty("pact", tags=["wind"])]).local("blank0")
    assert len(game.play(0, "contribute", card="blank0", project="pact")) == 2
    for player in game.players:
        player.board["clean_energy"] = 30
    for _ in range(4):
        game.end_round()
    new = game.view.offer[0]
    assert "there is no room" in game.refusal(0, "keep", project=new)
    game.play(0, "keep", project=new, replacing="pact")
    assert len(game.view.global_projects) == 4
    assert game.view.players[0].stacks[0].tags == {}
    assert "blank0" in game.view.discards["local_projects"]


def test_while_there_is_room_no_global_project_is_replaced():
    game = Scene()
    game.end_round()
    assert "there is room" in game.refusal(1, "keep", project=game.view.offer[0], replacing="talks0")


@pytest.mark.parametrize(("communities", "cards"), [(0, 5), (3, 5), (4, 4), (7, 4), (8, 3), (11, 3)])
def test_communities_in_crisis_shrink_the_draw(communities, cards):
    game = Scene()
    game.board()["communities_in_crisis"] = communities
    assert [len(player.hand) for player in game.local().players] == [cards, 5]


def test_unplayed_cards_are_kept():
    game = Scene()
    game.end_round()
    assert len(game.local().players[0].hand) == 10


def test_unmet_demand_puts_communities_in_crisis():
    game = Scene().local()
    game.board()["demand"] = 8
    assert [player.unmet_demand for player in game.view.players] == [3, 0]
    game.end_round()
    assert [player.communities_in_crisis for player in game.view.players] == [3, 0]


def test_what_is_not_absorbed_goes_on_the_thermometer_as_the_forecast_said():
    game = Scene().local()
    game.board()["waste"] = 9
    game.planet.update(air_capture=3, recent_emissions=2)
    forecast = game.view.forecast
    assert (forecast.emitted, forecast.capacity, forecast.net_emissions) == (21, 11, 10)
    game.end_round()
    assert (game.view.thermometer, game.view.recent_emissions) == (10, 0)
    assert game.view.temperature == forecast.temperature == 1.3


@pytest.mark.parametrize(("before", "after"), [(7, 4), (2, 0)])
def test_unused_capacity_cools_the_planet_but_not_below_the_start(before, after):
    game = Scene().local()
    game.planet.update(air_capture=5, thermometer=before)
    game.end_round()
    assert game.view.thermometer == after


def test_demand_grows_by_power():
    game = Scene(4)
    game.end_round()
    growth = {player.power: player.demand - 5 for player in game.view.players}
    assert growth == {"china": 2, "europe": 1, "majority_world": 3, "united_states": 1}


@pytest.mark.parametrize(
    ("rule", "captured", "won"),
    [("net_zero", 1, False), ("net_zero", 2, True), ("net_negative", 2, False), ("net_negative", 3, True)],
)
def test_drawdown_wins_the_game_for_all(rule, captured, won):
    game = Scene(drawdown=rule).local()
    game.planet["air_capture"] = captured
    assert game.view.forecast.drawdown == won
    events = game.end_round()
    assert len(of_type(events, CrisisResolved)) == 3
    assert (game.result and (game.result.winners, game.result.reason)) == (
        ((0, 1), "drawdown") if won else None
    )


@pytest.mark.parametrize(
    ("harm", "reason"), [(remove("trees", 9), "drawdown"), (add("communities_in_crisis", 12), "communities")]
)
def test_drawdown_stands_through_the_crises_unless_the_team_loses_first(harm, reason):
    game = Scene(crises=[crisis("blow", harm)]).local()
    game.planet["air_capture"] = 2
    game.end_round()
    assert (game.view.drawdown, game.result.reason) == (True, reason)


@pytest.mark.parametrize(("cubes", "ending"), [(77, None), (78, "temperature")])
def test_all_lose_at_two_degrees(cubes, ending):
    game = Scene().local()
    game.planet["thermometer"] = cubes
    events = game.end_round(*["weather_systems"] * 7)
    assert game.view.ending == ending
    if ending:
        assert (game.view.temperature, game.result.winners, game.to_move) == (2.0, (), ())
        assert not of_type(events, CrisisResolved)


def test_all_lose_the_moment_that_a_seat_has_twelve_communities_in_crisis():
    game = acting(add("communities_in_crisis"), remove("communities_in_crisis"))
    game.board()["communities_in_crisis"] = 11
    assert game.play(0, "use", stack=0)[-1] == FateSealed("communities")
    assert (game.result.winners, game.to_move) == ((), ())


def test_all_lose_after_six_rounds_without_drawdown():
    game = Scene()
    for player in game.players:
        player.board["clean_energy"] = 30
    for _ in range(6):
        assert game.result is None
        game.end_round()
    assert (game.result.reason, game.result.winners, game.view.round) == ("time", (), 6)


@pytest.mark.parametrize("power", POWERS)
def test_solo_play_takes_any_power_with_the_solo_values_and_projects(power):
    game = Scene(1, powers=[power], pack="earth")
    player = game.view.players[0]
    assert (player.power, player.growth, player.stacks[0].cards) == (power, 2, ("solo_auctions",))
    assert player.demand == game.rules.content.pack.solo.counts["demand"]


def test_cards_that_are_not_for_solo_play_are_left_out():
    friendly = project("friendly", add("social"), solo=False)
    assert ["friendly" in Scene(seats, [friendly]).rules.content.cards for seats in (1, 2)] == [False, True]


TWISTS = [
    challenge("gift", "green", once=[add("clean_energy")]),
    challenge("curse", "red", "one", each_round=[add("waste")]),
    challenge("bargain", "mixed", draw=1, growth=1),
]


def test_a_green_challenge_helps_every_seat_once():
    game = Scene(twists=TWISTS, challenges={"green": 1})
    game.end_round()
    assert [player.clean_energy for player in game.local().view.players] == [3, 3]


def test_a_red_challenge_burdens_the_one_seat_that_the_lot_picks():
    game = Scene(3, twists=TWISTS, challenges={"red": 1}, wishes=[2])
    game.end_round()
    assert [player.emissions["waste"] for player in game.local().view.players] == [0, 0, 2]


def test_a_mixed_challenge_cuts_both_ways():
    game = Scene(twists=TWISTS, challenges={"mixed": 1})
    game.end_round()
    assert (len(game.players[0].hand), game.board()["demand"]) == (6, 5 + 2 + 1)


def test_challenges_can_be_named():
    game = Scene(twists=TWISTS, challenges=["bargain", "gift"])
    assert [(each.card, each.seats) for each in game.view.challenges] == [
        ("bargain", (0, 1)),
        ("gift", (0, 1)),
    ]


def test_no_challenge_ends_a_game_before_its_first_move():
    game = Scene(twists=[challenge("doom", once=[add("communities_in_crisis", 20)])], challenges=["doom"])
    assert game.to_move == (0,)
    assert game.local().result.reason == "communities"
