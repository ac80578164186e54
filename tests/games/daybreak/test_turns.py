"""The moves of the local phase, and seats that make them at once."""

import pytest

from tests.games.daybreak.scene import Scene, acting, add, crisis, project, treaty
from treering.games.refusals import NotYourTurn

CLEAN = add("clean_energy")
SUN = project("sun", CLEAN, tags=["solar"], copies=4)


def test_every_seat_is_to_move_until_it_is_done():
    game = Scene(4).local()
    assert game.to_move == (0, 1, 2, 3)
    game.play(2, "done")
    assert game.to_move == (0, 1, 3)
    with pytest.raises(NotYourTurn):
        game.play(2, "done")


def test_a_started_card_can_be_used_at_once_with_its_own_tags_and_those_that_it_covers():
    farm = project("farm", add("clean_energy", per="solar"), tags=["solar"], needs={"solar": 2})
    game = Scene(2, [SUN, farm]).local("farm").stack("sun")
    game.play(0, "start", card="farm", stack=0)
    game.play(0, "use", stack=0)
    assert game.players[0].stacks[0] == ("farm", "sun")
    assert game.board()["clean_energy"] == 2 + 2


def test_a_supporting_card_adds_its_tags_and_leaves_the_action_alone():
    game = acting(CLEAN, needs={"solar": 1}, hand="sun", others=[SUN])
    assert game.refusal(0, "use", stack=0) == "top needs 1 of the tag 'solar' in its stack, which has 0"
    game.play(0, "support", card="sun", stack=0)
    assert game.play(0, "use", stack=0)[0].card == "top"


def test_tags_count_in_their_own_stack_alone():
    game = acting(CLEAN, needs={"solar": 1}, others=[SUN]).stack("sun", number=1)
    assert "needs 1 of the tag" in game.refusal(0, "use", stack=0)


def test_a_cost_is_paid_a_card_at_a_time_before_the_effect():
    game = acting(CLEAN, cost=2, hand="blank0 blank1 blank2")
    game.play(0, "use", stack=0)
    assert game.refusal(0, "done") == "first `discard` a card from your hand, to pay for the action"
    game.play(0, "discard", card="blank2")
    assert game.board()["clean_energy"] == 2
    game.play(0, "discard", card="blank0")
    assert (game.board()["clean_energy"], game.players[0].hand) == (3, ("blank1",))
    assert game.state.discards["local_projects"] == ("blank2", "blank0")


def test_a_cost_that_takes_the_whole_hand_asks_nothing():
    game = acting(CLEAN, cost=1, hand="blank0")
    game.play(0, "use", stack=0)
    assert (game.board()["clean_energy"], game.players[0].hand) == (3, ())


def test_an_action_that_cannot_be_paid_for_spends_nothing():
    game = acting(CLEAN, cost=2, hand="blank0")
    assert game.refusal(0, "use", stack=0) == "top costs 2 from your hand, which holds 1"


def test_an_action_without_a_limit_goes_on_while_there_are_cards():
    game = acting(CLEAN, cost=1, limit=None, hand="blank0 blank1 blank2")
    for name in ("blank0", "blank1"):
        game.play(0, "use", stack=0)
        game.play(0, "discard", card=name)
    game.play(0, "use", stack=0)
    assert game.board()["clean_energy"] == 5


def test_a_limit_counts_for_each_card_in_each_round():
    game = Scene(2, [SUN]).local("sun:2").stack("sun")
    game.play(0, "use", stack=0)
    assert game.refusal(0, "use", stack=0) == "sun has reached its limit of 1 a round"
    game.play(0, "start", card="sun:2", stack=0)
    game.play(0, "use", stack=0)
    game.end_round()
    game.local().play(0, "use", stack=0)
    assert game.board()["clean_energy"] == 5


def test_a_card_that_is_taken_back_and_started_again_keeps_its_count():
    game = Scene(2, [SUN, project("salvage", {"type": "recover"})]).local("salvage").stack("sun")
    game.play(0, "use", stack=0)
    game.play(0, "start", card="salvage", stack=0)
    game.play(0, "use", stack=0)
    game.play(0, "start", card="sun", stack=1)
    assert "limit" in game.refusal(0, "use", stack=1)


@pytest.mark.parametrize(
    ("move", "fields", "reason"),
    [
        ("start", {"card": "blank9", "stack": 0}, "'blank9' is not in your hand"),
        ("discard", {"card": "blank0"}, "nothing asks that of you now"),
        ("use", {"stack": 0, "to": 1}, "top takes no `to`"),
        ("use", {"stack": 0, "kind": "waste"}, "top takes no `kind` now"),
        ("keep", {"project": "talks1"}, "a global project is only chosen in the global phase"),
        ("contribute", {"card": "blank0", "project": "talks1"}, "'talks1' is not a global project in play"),
        ("mitigate", {"card": "blank0", "crisis": "calm1"}, "'calm1' is not a face-up crisis"),
        ("mitigate", {"card": "blank0", "crisis": "calm0"}, "calm0 takes no cards"),
    ],
)
def test_a_wrong_move_gets_its_reason(move, fields, reason):
    assert acting(CLEAN, hand="blank0").refusal(0, move, **fields) == reason


def test_a_global_project_helps_every_seat_once_it_has_the_cards_that_it_asks_for():
    pact = treaty("pact", {"tags": ["solar", "wind"], "cards_per_seat": 1}, once=[CLEAN])
    game = Scene(2, [SUN], [pact]).local("sun blank0", "sun:2")
    reason = game.refusal(0, "contribute", card="blank0", project="pact")
    assert reason == "pact asks for a card with the tag 'solar' or 'wind'"
    game.play(0, "contribute", card="sun", project="pact")
    assert game.board(0)["clean_energy"] == 2
    game.play(1, "contribute", card="sun:2", project="pact")
    assert [game.board(seat)["clean_energy"] for seat in (0, 1)] == [3, 3]


@pytest.mark.parametrize(("move", "field"), [("contribute", "project"), ("mitigate", "crisis")])
def test_of_two_seats_that_reach_for_the_last_place_the_second_is_told_why_not(move, field):
    game = Scene(2, treaties=[treaty("project")], crises=[crisis("crisis", asks={"cards": 1})])
    game.local("blank0", "blank1").play(1, move, card="blank1", **{field: field})
    assert (
        game.refusal(0, move, card="blank0", **{field: field})
        == f"the last place under {field} has been taken"
    )


def test_another_seat_may_move_while_one_is_paying():
    game = acting(CLEAN, cost=1, hand="blank0 blank1")
    game.play(0, "use", stack=0)
    game.play(1, "done")
    game.play(0, "discard", card="blank1")
    assert (game.board()["clean_energy"], game.to_move) == (3, (0,))


@pytest.mark.parametrize("gift", [{"type": "give"}, {"type": "draw", "who": "other"}])
def test_a_seat_that_is_done_is_asked_again_when_it_gets_a_card(gift):
    game = acting(gift, hand="blank0")
    game.play(1, "done")
    game.play(0, "use", stack=0, to=1)
    assert game.to_move == (0, 1)


def test_a_seat_that_is_done_is_asked_again_when_it_gets_an_extra_use():
    game = acting(add("extra_uses", who="other"), others=[SUN]).stack("sun", seat=1)
    game.play(1, "use", stack=0)
    game.play(1, "done")
    game.play(0, "use", stack=0, to=1)
    assert game.to_move == (0, 1)


def test_a_seat_that_is_done_is_asked_again_when_a_global_project_unlocks_its_action():
    game = Scene(2, [project("locked", CLEAN, needs={"wind": 1})], [treaty("pact", tags=["wind"])])
    game.local("blank0", "").stack("locked", seat=1).play(1, "done")
    game.play(0, "contribute", card="blank0", project="pact")
    assert game.to_move == (0, 1)


@pytest.mark.parametrize(("tag", "to_move"), [("wind", (0, 1)), ("solar", (0,))])
def test_a_seat_that_is_done_is_asked_again_when_a_new_tag_gives_its_idle_action_an_effect(tag, to_move):
    idle = project("idle", add("clean_energy", per="wind", every=2), tags=["wind"])
    game = Scene(2, [idle], [treaty("pact", tags=[tag])])
    game.local("blank0", "").stack("idle", seat=1).play(1, "done")
    game.play(0, "contribute", card="blank0", project="pact")
    assert game.to_move == to_move


def test_help_that_opens_nothing_leaves_a_seat_done():
    game = acting(add("clean_energy", who="other"))
    game.play(1, "done")
    game.play(0, "use", stack=0, to=1)
    assert game.to_move == (0,)
