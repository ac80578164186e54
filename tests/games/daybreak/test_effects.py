"""Each word of the vocabulary."""

import pytest

from tests.games.daybreak.scene import Scene, acting, add, of_type, project, remove, treaty
from treering.games.daybreak.decide.effects import MAX_FACE_DOWN, deck
from treering.games.daybreak.events import DeckRefilled
from treering.games.daybreak.moves import Use
from treering.games.daybreak.terms import BOARD_COUNTS, PLANET_COUNTS

SUN = project("sun", add("clean_energy"), tags=["solar"], copies=5)


def uses(game):
    return [move for move in game.rules.legal_moves(game.state, 0) if isinstance(move, Use)]


@pytest.mark.parametrize("what", [*BOARD_COUNTS, *PLANET_COUNTS])
@pytest.mark.parametrize(("effect", "after"), [(add, 5), (remove, 1)])
def test_every_count_can_be_raised_and_lowered(what, effect, after):
    game = acting(effect(what, 2))
    counts = game.planet if what in PLANET_COUNTS else game.board()
    counts[what] = 3
    game.play(0, "use", stack=0)
    assert counts[what] == after


def test_no_count_falls_below_zero():
    game = acting(remove("dirty_energy", 9), remove("trees", 9))
    game.play(0, "use", stack=0)
    assert (game.board()["dirty_energy"], game.planet["trees"]) == (0, 0)


def test_replace_adds_only_as_many_as_it_took():
    game = acting({"type": "replace", "what": "transport", "with": "demand", "amount": 3})
    game.play(0, "use", stack=0)
    assert (game.board()["transport"], game.board()["demand"]) == (0, 5 + 2)


@pytest.mark.parametrize(("every", "trees"), [(1, 10), (2, 4), (6, 0)])
def test_an_amount_grows_with_whole_sets_of_a_tag(every, trees):
    game = acting(
        add("trees", 2, per="solar", every=every), under="sun sun:2 sun:3 sun:4 sun:5", others=[SUN]
    )
    game.play(0, "use", stack=0)
    assert game.planet["trees"] == 4 + trees


def test_any_emission_is_one_that_the_seat_has():
    game = acting(remove("any_emission"))
    game.board()["waste"] = 1
    assert [use.kind for use in uses(game)] == ["transport", "waste"]
    assert game.refusal(0, "use", stack=0, kind="industry") == "top needs a `kind`: one of transport, waste"
    game.play(0, "use", stack=0, kind="waste")
    assert (game.board()["waste"], game.board()["transport"]) == (0, 2)


def test_with_no_emission_left_the_rest_of_the_action_still_happens():
    game = acting(remove("any_emission"), add("trees"))
    game.board()["transport"] = 0
    game.play(0, "use", stack=0)
    assert game.planet["trees"] == 5


def test_any_resilience_is_the_seats_choice_and_outlasts_the_payment():
    game = acting(add("any_resilience"), cost=1, hand="blank0 blank1")
    assert [use.kind for use in uses(game)] == ["social", "ecological", "infrastructure"]
    game.play(0, "use", stack=0, kind="ecological")
    game.play(0, "discard", card="blank0")
    assert game.board()["ecological"] == 1


@pytest.mark.parametrize(("who", "to", "social"), [("other", {"to": 2}, [0, 0, 1]), ("all", {}, [1, 1, 1])])
def test_an_effect_can_reach_another_seat_or_all(who, to, social):
    game = acting(add("social", who=who), seats=3)
    game.play(0, "use", stack=0, **to)
    assert [game.board(seat)["social"] for seat in range(3)] == social


@pytest.mark.parametrize("to", [{}, {"to": 0}, {"to": 2}])
def test_help_must_name_another_seat_of_the_game(to):
    assert (
        acting(add("social", who="other")).refusal(0, "use", stack=0, **to)
        == "top needs another seat in `to`"
    )


def test_alone_there_is_nobody_to_help():
    game = acting(add("social", who="other"), seats=1)
    assert game.refusal(0, "use", stack=0) == "top helps another seat, and there is none"


def test_draw_takes_cards_from_the_deck():
    game = acting({"type": "draw", "amount": 2})
    game.play(0, "use", stack=0)
    assert len(game.players[0].hand) == 2


def test_an_empty_deck_is_refilled_from_its_discards():
    game = acting({"type": "draw", "amount": 3})
    last, *others = deck(game.rules.content, game.state, "local_projects")
    game.state.discards["local_projects"] = tuple(others)
    events = game.play(0, "use", stack=0)
    assert of_type(events, DeckRefilled) == [DeckRefilled("local_projects")]
    assert game.players[0].hand == (last, *others[:2])


def test_with_no_deck_and_no_discards_a_draw_falls_short():
    game = acting({"type": "draw", "amount": 3})
    last, *others = deck(game.rules.content, game.state, "local_projects")
    game.players[1].hand = tuple(others)
    game.play(0, "use", stack=0)
    assert game.players[0].hand == (last,)


def test_give_passes_the_card_that_the_seat_picks():
    game = acting({"type": "give"}, hand="blank0 blank1")
    game.play(0, "use", stack=0, to=1)
    game.play(0, "give", card="blank1")
    assert [player.hand for player in game.players] == [("blank0",), ("blank1",)]


def test_recover_takes_a_covered_card_and_never_the_top_one():
    game = acting({"type": "recover"}, under="blank0 blank1")
    game.play(0, "use", stack=0)
    assert "from under the top" in game.refusal(0, "recover", card="top")
    assert "blank1" in game.view.cards
    game.play(0, "recover", card="blank1")
    assert (game.players[0].hand, game.players[0].stacks[0]) == (("blank1",), ("top", "blank0"))


def test_reveal_turns_up_as_many_crises_as_are_face_down():
    game = acting({"type": "reveal", "amount": 5})
    game.play(0, "use", stack=0)
    assert (len(game.view.crises), game.view.face_down_crises) == (3, 0)


def test_effects_pile_up_only_so_many_crises():
    game = acting(add("face_down_crises", 20), add("face_down_crises", 20))
    game.play(0, "use", stack=0)
    assert game.view.face_down_crises == MAX_FACE_DOWN


def test_an_extra_use_passes_a_limit_once_but_cannot_buy_another():
    game = acting(add("extra_uses"), others=[SUN]).stack("sun", number=1)
    game.play(0, "use", stack=0)
    assert "limit" in game.refusal(0, "use", stack=0)
    game.play(0, "use", stack=1)
    game.play(0, "use", stack=1)
    assert "limit" in game.refusal(0, "use", stack=1)


def test_shelter_and_extra_uses_last_for_the_round():
    game = acting(add("extra_uses"), add("shelter"))
    game.play(0, "use", stack=0)
    game.end_round()
    assert (game.board()["extra_uses"], game.board()["shelter"]) == (0, 0)


def completed(**influence):
    game = Scene(2, treaties=[treaty("pact", **influence)]).local("blank0", "")
    game.play(0, "contribute", card="blank0", project="pact")
    return game


@pytest.mark.parametrize(("when", "trees"), [("once", [6, 6]), ("each_round", [6, 8])])
def test_an_influence_acts_for_each_seat_once_or_in_each_round(when, trees):
    game = completed(**{when: [add("trees")]})
    first = game.planet["trees"]
    game.board()["waste"] = 3
    game.end_round()
    assert [first, game.local().planet["trees"]] == trees


def test_an_influence_can_add_tags_to_every_stack():
    game = completed(tags=["wind", "wind"])
    assert all(stack.tags == {"wind": 2} for player in game.view.players for stack in player.stacks)


def test_an_influence_can_change_the_draw_and_the_growth():
    game = completed(draw=1, growth=-2)
    game.end_round()
    assert [(len(player.hand), player.demand) for player in game.local().view.players] == [(6, 5), (6, 5)]
