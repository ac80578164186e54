from tests.games.photosynthesis.forests import Forest
from treering.ai.games.photosynthesis.evaluation import STAGES, Evaluator, fitted_weights
from treering.ai.games.photosynthesis.features import NAMES, features
from treering.ai.games.photosynthesis.summary import summarise
from treering.games.photosynthesis.events import RoundStarted


def summaries_of(forest):
    return summarise(forest.rules, forest.state, forest.state.turn)


def test_the_light_that_is_forecast_is_the_light_that_comes():
    forest = Forest("""
          .  a1 .  .
        .  b1 .  a3 .
      .  .  a2 b2 .  .
    .  b3 a1 a2 .  b1 .
      .  .  b0 .  .  .
        .  a1 .  b2 .
          .  .  .  .
    """, light=0, round=3)  # fmt: skip
    moved, waiting = summaries_of(forest)
    paid = []
    for _ in range(7):
        paid += [event.light for event in forest.end_turns(2) if isinstance(event, RoundStarted)]
        forest.a.light = forest.b.light = 0
    to_a, to_b = zip(*paid, strict=True)
    assert (moved.turns_left, moved.light, *moved.income) == (15, *to_a)
    assert (waiting.turns_left, waiting.light, *waiting.income) == (16, 0, *to_b[:6])


def test_lit_if_grown_counts_the_rounds_in_which_a_piece_would_be_lit_once_grown():
    a, _ = summaries_of(Forest("b1 a0 b2 a1 a2"))
    assert a.lit_if_grown == (4, 4, 6)


def test_collectable_is_the_best_tokens_that_the_light_can_pay_for():
    _, b = summaries_of(forest := Forest("b3 . b3 b3", round=17))
    assert dict(zip(NAMES, features(b, True), strict=True))["collectable"] == 0
    forest.b.light = 11
    assert dict(zip(NAMES, features(summaries_of(forest)[1], True), strict=True))["collectable"] == 19 + 18


def test_every_feature_has_a_weight_for_each_stage_and_seat_count():
    assert list(fitted_weights()) == [2, 3, 4]
    for weights in fitted_weights().values():
        assert {name: len(by_stage) for name, by_stage in weights.items()} == dict.fromkeys(NAMES, STAGES)


def test_a_long_game_opens_and_ends_with_the_weights_of_a_short_one():
    evaluator = Evaluator(Forest(revolutions=4).rules, fitted_weights()[2])
    assert [evaluator.stage(turns) for turns in range(1, 25)] == [*range(10), *[10] * 7, *range(11, 18)]
