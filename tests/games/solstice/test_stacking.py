from tests.games.solstice.scene import Scene
from treering.games.solstice.moves import Draw, Keep, Play


def stacking(*hands, **layout):
    spares = [f"autumn-{seat + 1} winter-{seat + 1}" for seat in range(len(hands))]
    return Scene(*map(" ".join, zip(hands, spares, strict=True)), stacking=True, **layout)


def test_a_shower_is_answered_by_any_shower_or_a_storm_and_by_nothing_else():
    scene = stacking("spring-shower", "winter-shower storm rainbow spring-1")
    scene.play(0, "spring-shower")
    assert scene.playable(1) == {"winter-shower", "storm"}
    assert "a total of 2 cards: answer with a shower or a storm" in scene.refusal(1, Play("spring-1"))


def test_a_storm_is_answered_only_by_a_storm():
    scene = stacking("storm", "winter-shower storm rainbow")
    scene.play(0, "storm", "winter")
    assert scene.playable(1) == {"storm"}
    assert "a total of 4 cards: answer with a storm," in scene.refusal(1, Play("winter-shower"))


def test_a_stack_adds_up_and_the_seat_that_draws_takes_it_all_and_misses_its_turn():
    scene = stacking("spring-shower storm", "winter-shower", "storm")
    totals = []
    for seat, card, season in [
        (0, "spring-shower", None),
        (1, "winter-shower", None),
        (2, "storm", "spring"),
    ]:
        scene.play(seat, card, season)
        totals.append(scene.view().pending_draw)
    scene.play(0, "storm", "autumn")
    assert [*totals, scene.view().pending_draw] == [2, 4, 8, 12]

    scene.move(1, Draw())
    assert (scene.sizes, scene.turn, scene.view().pending_draw) == ([2, 14, 2], 2, 0)
    assert scene.playable(2) == {"autumn-3"}
    assert "no card to keep" in scene.refusal(2, Keep())


def test_a_total_that_was_drawn_is_not_counted_again():
    scene = stacking("spring-shower winter-shower", "")
    scene.play(0, "spring-shower")
    scene.move(1, Draw())
    scene.play(0, "winter-shower")
    assert scene.view().pending_draw == 2


def test_a_seat_facing_a_total_is_asked_whether_or_not_it_could_answer():
    armed, unarmed = stacking("spring-shower", "storm"), stacking("spring-shower", "summer-9")
    assert armed.play(0, "spring-shower") == unarmed.play(0, "spring-shower")
    assert armed.view(0) == unarmed.view(0)
    assert unarmed.moves(1) == [Draw()]
    assert Draw() in armed.moves(1)


def test_a_last_card_deals_the_whole_total_with_no_answer_and_those_cards_score():
    scene = Scene("spring-shower storm autumn-1", "winter-shower", stacking=True, target=1)
    scene.play(0, "spring-shower")
    scene.play(1, "winter-shower", drawing="summer-1 summer-2 summer-3 summer-4")
    assert scene.scores == (0, 50 + 1 + 10)
    assert scene.view().pending_draw == 0


def test_a_total_larger_than_the_piles_gives_what_there_is():
    scene = stacking("storm", "", "", rest_in=2)
    scene.play(0, "storm", "winter")
    scene.move(1, Draw())
    assert (scene.sizes[1], scene.turn, scene.view().pending_draw) == (3, 2, 0)
