"""The crisis phase: the planetary die, tipping points and crises."""

import pytest

from tests.games.daybreak.scene import Scene, add, bare_pack, crisis, of_type, remove
from treering.games.daybreak.events import CrisisResolved, DeckRefilled, DieRolled, TippingPointReached

HARM = add("communities_in_crisis")


def warmed(cubes, **more):
    """Two seats whose emissions bring the thermometer to so many cubes, at 10 a band."""
    game = Scene(**more).local()
    game.planet["thermometer"] = cubes - 2
    return game


def communities(game):
    return [player.communities_in_crisis for player in game.view.players]


@pytest.mark.parametrize(("cubes", "rolls"), [(9, 0), (10, 1), (39, 3)])
def test_the_die_is_rolled_once_for_each_full_band(cubes, rolls):
    assert len(of_type(warmed(cubes).end_round(), DieRolled)) == rolls


def test_a_roll_short_of_a_tipping_point_only_advances_its_track():
    game = warmed(10)
    assert not of_type(game.end_round("permafrost"), TippingPointReached)
    assert game.view.tracks["permafrost"].position == 1


@pytest.mark.parametrize(
    ("track", "changes"),
    [
        ("weather_systems", {"crises": 5}),
        ("desertification", {"trees": 2}),
        ("amazon_dieback", {"trees": 2, "recent_emissions": 2}),
        ("arctic_sea_ice", {"thermometer": 14}),
        ("permafrost", {"recent_emissions": 4}),
        ("ocean_acidification", {"oceans": 2}),
    ],
)
def test_each_tipping_point_has_its_effect(track, changes):
    game = warmed(10)
    game.state.tracks[track] = 1
    crises = len(of_type(game.end_round(track), CrisisResolved))
    unharmed = {"trees": 4, "oceans": 4, "recent_emissions": 0, "thermometer": 10, "crises": 3}
    assert {name: (game.planet | {"crises": crises})[name] for name in unharmed} == unharmed | changes


def test_a_finished_track_repeats_its_last_tipping_point():
    game = warmed(10)
    game.state.tracks["desertification"] = 3
    game.end_round("desertification")
    assert (game.view.tracks["desertification"].position, game.view.trees) == (3, 2)


def test_a_band_gained_meanwhile_adds_a_roll_and_its_crises():
    game = warmed(18)
    game.state.tracks["arctic_sea_ice"] = 1
    events = game.end_round("arctic_sea_ice", "permafrost")
    assert (len(of_type(events, DieRolled)), len(of_type(events, CrisisResolved))) == (2, 4)


def test_a_band_gained_from_emissions_brings_its_crises_in_the_same_round():
    assert len(of_type(warmed(20).end_round("permafrost"), CrisisResolved)) == 4


def test_cubes_added_to_recent_emissions_wait_for_the_next_round():
    game = Scene(crises=[crisis("leak", add("recent_emissions", 3))])
    game.end_round()
    assert (game.view.thermometer, game.view.recent_emissions) == (2, 6)
    game.end_round()
    assert (game.view.thermometer, game.view.recent_emissions) == (10, 0)


def test_resilience_and_shelter_soften_a_crisis_and_resilience_is_not_spent():
    game = Scene(3, crises=[crisis("heat", HARM, severity=3, softened_by=["social"])]).local()
    game.board(0).update(social=1, ecological=5, shelter=1)
    game.board(1).update(social=4)
    threats = game.view.crises[0].threats
    assert [threat.changes for threat in threats] == [{HARM["what"]: 1}, {}, {HARM["what"]: 3}]
    assert threats[2].text.en == "Add 3 communities in crisis."
    game.end_round()
    assert (communities(game), game.board(1)["social"]) == ([1, 0, 3], 4)


def test_cards_under_a_crisis_soften_it_for_all_and_are_discarded_with_it():
    game = Scene(crises=[crisis("storm", HARM, severity=3, asks={"cards": 2}, relief=2)]).local("blank0")
    game.play(0, "mitigate", card="blank0", crisis="storm")
    game.end_round()
    assert communities(game) == [1, 1]
    assert (game.view.discards["local_projects"], game.view.discards["crises"][0]) == (("blank0",), "storm")


@pytest.mark.parametrize(
    ("has", "of", "struck"),
    [
        ("most", "waste", 1),
        ("least", "demand", 2),
        ("most", "emissions", 1),
        ("most", "resilience", 2),
        ("least", "cards", 0),
    ],
)
def test_a_crisis_with_a_criterion_strikes_the_seat_that_meets_it(has, of, struck):
    game = Scene(3, crises=[crisis("aimed", HARM, strikes={"has": has, "of": of})]).local("")
    game.board(1)["waste"] = game.board(2)["demand"] = game.board(2)["social"] = 1
    assert ([threat.seat for threat in game.view.crises[0].threats], game.view.crises[0].tied) == (
        [struck],
        False,
    )
    game.end_round()
    assert communities(game) == [int(seat == struck) for seat in range(3)]


def test_the_forecast_counts_the_communities_that_unmet_demand_will_add_first():
    famine = crisis("famine", HARM, strikes={"has": "most", "of": "communities_in_crisis"})
    game = Scene(crises=[famine]).local()
    game.board(0)["communities_in_crisis"], game.board(1)["demand"] = 1, 7
    assert [threat.seat for threat in game.view.crises[0].threats] == [1]
    game.end_round()
    assert communities(game) == [1, 3]


@pytest.mark.parametrize("lot", [0, 2])
def test_a_tie_is_broken_at_random_among_the_tied(lot):
    game = Scene(3, crises=[crisis("aimed", HARM, strikes={"has": "least", "of": "social"})]).local()
    game.board(1)["social"] = 1
    assert ([threat.seat for threat in game.view.crises[0].threats], game.view.crises[0].tied) == (
        [0, 2],
        True,
    )
    game.end_round(lot)
    assert communities(game) == [int(seat == lot) for seat in range(3)]


def test_seats_with_a_choice_of_cards_to_lose_are_asked_at_once_and_the_phase_waits():
    game = Scene(3, crises=[crisis("theft", {"type": "discard"})]).local(
        "blank0 blank1", "blank2", "blank3 blank4"
    )
    game.end_round()
    assert (game.view.phase, game.to_move, game.players[1].hand) == ("crisis", (0, 2), ())
    game.play(2, "discard", card="blank4")
    assert game.view.face_down_crises == 2
    game.play(0, "discard", card="blank0")
    assert (game.view.round, game.players[0].hand) == (2, ("blank1",))


def test_a_seat_is_asked_which_resilience_to_lose_only_if_it_has_a_choice():
    game = Scene(3, crises=[crisis("cuts", remove("any_resilience"), severity=2)]).local()
    game.board(0).update(social=2, ecological=1)
    game.board(1).update(social=3)
    game.board(2).update(social=1, infrastructure=1)
    game.end_round()
    assert game.to_move == (0,)
    assert "a resilience that you have" in game.refusal(0, "lose", resilience="infrastructure")
    game.play(0, "lose", resilience="social")
    game.play(0, "lose", resilience="ecological")
    assert [sum(player.resilience.values()) for player in game.view.players] == [1, 1, 0]


def test_once_one_kind_of_resilience_is_left_the_rest_is_lost_without_asking():
    game = Scene(1, crises=[crisis("cuts", remove("any_resilience"), severity=3)]).local()
    game.board().update(social=3, ecological=1)
    game.end_round()
    game.play(0, "lose", resilience="ecological")
    assert (game.state.round, game.players[0].question, game.board()["social"]) == (2, None, 1)


def test_the_crises_and_global_projects_are_refilled_from_their_discards():
    pack = bare_pack() | {"crises": [crisis("calm", copies=5)]}
    game = Scene(pack=pack)
    for player in game.players:
        player.board["clean_energy"] = 30
    for _ in range(3):
        game.end_round()
    assert {event.deck for event in of_type(game.events, DeckRefilled)} == {"crises", "global_projects"}
    assert len(game.view.offer) == 2
