"""What a game says about itself."""

from msgspec import inspect

from tests.conformance.cases import CASES, EVERY_COMBINATION, each, each_game
from treering.games.records import plain, type_of
from treering.table.events import TABLE_EVENT_TYPES
from treering.table.setup import settled_options


@each_game
def test_every_event_type_declares_who_sees_it(rules):
    for event_type in rules.event_types:
        assert hasattr(event_type, "secret"), f"{event_type.__name__} needs `secret`, or to be a PublicEvent"
        assert {*event_type.secret, *event_type.chance} <= set(event_type.__struct_fields__)
        assert "seat" not in event_type.secret


@each_game
def test_no_two_events_or_moves_share_a_name_even_with_those_of_the_table(rules):
    for types in ([*TABLE_EVENT_TYPES, *rules.event_types], rules.move_types):
        names = [type_of(each_type) for each_type in types]
        assert sorted(names) == sorted(set(names))


@each_game
def test_the_suite_has_a_value_to_try_for_every_option(rules):
    tried = {case.label.partition("=")[0] for case in CASES if case.rules is rules}
    options = {field.encode_name for field in inspect.type_info(rules.options_type).fields}
    assert options <= tried, "give the option `Meta(examples=[...])`"


@each(EVERY_COMBINATION)
def test_settled_options_stay_as_they_are(case):
    settled = settled_options(case.rules, case.seats, case.options)
    assert settled_options(case.rules, case.seats, plain(settled)) == settled
