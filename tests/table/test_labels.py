import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treering.table.labels import cleaned, competitor_labels, seat_labels

REAL_NAMES = [
    "Zoë O’Neill",
    "Zoe\u0308",
    "Nguyễn Thị Hằng",
    "山田\u3000花子",
    "葛\U000e0100城",
    "김하늘",
    "Алёна",
    "علی\u200cرضا",
    "שָׂרָה",
    "ශ්\u200dරී",
    "น้ำผึ้ง",
    "👩\u200d👩\u200d👧",
    "❤\ufe0f",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "<b>&",
]


def test_real_names_stay_as_they_are():
    assert list(seat_labels(REAL_NAMES)) == REAL_NAMES


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Ash\nElm wins.", "Ash Elm wins."),
        ("Ash\r\n\u2028\x85Elm", "Ash Elm"),
        ("\x1b[2JAsh\x00\x9b", "[2JAsh"),
        ("\u202eAsh\u2066\u200f\u061c", "Ash"),
        ("  Ash \u200b   Elm\t", "Ash Elm"),
    ],
)
def test_a_label_is_one_line_with_no_control_or_direction_characters(name, label):
    assert cleaned(name) == label


@pytest.mark.parametrize("name", [None, " ", "\n", "\u3164", "\u2800", "\u200d \u200c", "\ufe0f", "\u0301"])
def test_a_seat_with_nothing_to_show_is_called_by_its_number(name):
    assert seat_labels(["Ash", name]) == ("Ash", "Seat 1")
    assert seat_labels(["Ash", name], "fr") == ("Ash", "Place 1")


@pytest.mark.parametrize("twin", ["Zoé", "ZOÉ", "Zoe\u0301", "Zo\u200dé", "Z\u043eé", "Ｚoé", "Z0é"])
def test_a_name_that_looks_like_an_earlier_one_is_numbered(twin):
    assert seat_labels(["Zoé", twin]) == ("Zoé", f"{twin} (2)")


@pytest.mark.parametrize("names", [("Zoe", "Zoé"), ("Ali", "Ail"), ("Lia", "Ila"), ("Bot 1", "Bot 2")])
def test_names_that_differ_to_the_eye_are_not_numbered(names):
    assert seat_labels(names) == names


def test_a_name_cannot_take_the_label_of_another_seat():
    assert seat_labels(["Fir", "Fir", "Fir (2)"]) == ("Fir", "Fir (3)", "Fir (2)")
    assert seat_labels(["Seat 2", "Place 2", None], "fr") == ("Seat 2 (2)", "Place 2 (2)", "Place 2")


@given(st.lists(st.none() | st.text(max_size=4) | st.sampled_from(["a", "a (2)", "Seat 1"]), max_size=8))
def test_any_names_give_distinct_labels_that_are_safe_to_show(names):
    labels = seat_labels(names)
    assert len(set(labels)) == len(names)
    for label in labels:
        assert label.strip().splitlines() == [label]
        assert not {unicodedata.bidirectional(one) for one in label} & {"RLO", "LRO", "RLE", "RLI", "B"}


@pytest.mark.parametrize("name", ["hard", "Hard", "h\u0430rd", "ha\u200drd"])
def test_a_bot_cannot_pass_for_a_level_even_one_that_is_not_listed(name):
    assert competitor_labels({"bot:abcdefgh": name}) == {"bot:abcdefgh": f"{name} (bot abcdef)"}


def test_competitors_of_one_name_each_show_enough_of_their_id():
    names = {
        "ai:easy": "easy",
        "bot:aaaaaaaa": "Acorn",
        "bot:aaaaaabb": "Acorn",
        "bot:cccccccc": "Acorn (bot aaaaaaaa)",
        "bot:dddddddd": " ",
        "bot:eeeeeeee": "Beech",
    }
    assert list(competitor_labels(names).values()) == [
        "easy",
        "Acorn (bot aaaaaaaa)",
        "Acorn (bot aaaaaabb)",
        "Acorn (bot aaaaaaaa) (bot cccccc)",
        "bot dddddd",
        "Beech",
    ]
