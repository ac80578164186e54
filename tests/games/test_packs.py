import hashlib
from typing import Literal

import msgspec
import pytest

from schemas.fields import load
from schemas.kinds import schemas_of
from treering.games import KINDS
from treering.games.packs import MAX_FAULTS, BuiltInPacks, ContentPack, PackId, Text, duplicates
from treering.games.records import Value, parse, plain
from treering.games.refusals import Fault, InvalidRequest
from treering.games.voice import Voice
from treering.table.setup import settled_options


class Deck(ContentPack, frozen=True):
    kind: Literal["patience"]
    names: tuple[Text, ...] = ()
    prices: dict[Literal["low", "high", "odd/key"], dict[str, int]] | None = None


class Options(Value, frozen=True):
    pack: PackId | Deck


PACKS = BuiltInPacks(__name__, Deck, "first")
RELEASED = {"mariposas/monarch-1": "dc67b83c86573086", "daybreak/earth": "fb1714818402eac6"}


def deck(**fields):
    return parse({"pack": {"format": 1, "kind": "patience", "id": "mine", **fields}}, Options).pack


def faults_of(attempt):
    with pytest.raises(InvalidRequest) as refusal:
        attempt()
    return refusal.value.faults


def test_a_released_pack_never_changes():
    """Logs name a built-in pack by its id, so a change needs a new one."""
    hashes = {
        f"{kind}/{name}": hashlib.sha256(msgspec.json.encode(read())).hexdigest()[:16]
        for kind, rules in KINDS.items()
        for name, read in rules.packs.items()
    }
    assert hashes == RELEASED


def test_a_sound_whole_pack_stands_for_itself():
    assert PACKS.check(deck(), lambda pack: ()) == deck()


def test_an_unknown_id_is_refused_with_the_known_ones():
    [fault] = faults_of(lambda: PACKS.check("second", lambda pack: ()))
    assert fault.pointer == "/pack"
    assert "first" in fault.detail


def test_a_games_own_faults_point_into_the_options_and_are_limited_in_number():
    faults = faults_of(lambda: PACKS.check(deck(), lambda pack: duplicates(["ace"] * 1000, "cards")))
    assert faults[0] == Fault("/pack/cards/1/id", "'ace' is already used by item 0 of this list")
    assert len(faults) == MAX_FAULTS


def test_a_pack_over_256_kib_is_refused():
    [fault] = faults_of(lambda: PACKS.check(deck(names=[{"en": "é" * 200}] * 700), lambda pack: ()))
    assert fault.pointer == "/pack"
    assert "256 KiB" in fault.detail


@pytest.mark.parametrize(
    ("fields", "where"),
    [
        ({"format": 2}, "/pack/format"),
        ({"kind": "chess"}, "/pack/kind"),
        ({"id": "mine\n"}, "/pack/id"),
        ({"names": [{"en": "ace"}, {"en": "two", "fr": "\x1b[2J"}]}, "/pack/names/1/fr"),
        ({"prices": {"low": {"a": 1}, "high": {"a": 1, "b": "2", "c": "3"}}}, "/pack/prices/high/b"),
        ({"prices": {"odd/key": {"a": None}, "low": {}}}, "/pack/prices/odd~1key/a"),
        ({"prices": {"low": {}, "middle": {}, "high": {}}}, "/pack/prices/middle"),
    ],
)
def test_a_fault_of_shape_has_its_full_path(fields, where):
    assert [fault.pointer for fault in faults_of(lambda: deck(**fields))] == [where]


def test_text_falls_back_on_english():
    assert Text("Quebec", "Québec").say(Voice("fr")) == "Québec"
    assert Text("東京").say(Voice("fr")) == "東京"


def test_every_fault_is_listed_and_names_its_card():
    pack = plain(KINDS["daybreak"].packs["earth"]())
    cards = pack["local_projects"]
    for card in cards:
        card["tags"] = ["magic"]
    faults = faults_of(lambda: settled_options(KINDS["daybreak"], 2, {"pack": pack}))
    assert len(cards) > 50
    assert [fault.detail for fault in faults] == [
        f"there is no tag 'magic' in `tags` (in {card['name']['en']!r})" for card in cards
    ]


@pytest.mark.parametrize(
    "check",
    [
        lambda rules, options: settled_options(rules, 2, options),
        lambda rules, options: load(schemas_of(rules).options(), options, "/options"),
    ],
    ids=["library", "server"],
)
def test_a_fault_of_shape_names_its_card_too(check):
    rules = KINDS["mariposas"]
    pack = plain(rules.packs["monarch-1"]())
    pack["bonus_cards"][2]["spaces"] = "far"
    [fault] = faults_of(lambda: check(rules, {"pack": pack}))
    assert fault.pointer == "/options/pack/bonus_cards/2/spaces"
    assert fault.detail.endswith(" (in 'Tailwind')")


@pytest.mark.parametrize("card", [None, [], {"name": "Ace"}, {"name": {"en": 1}}, {"name": {"en": ""}}])
def test_a_fault_in_a_card_with_no_readable_name_stays_as_it_is(card):
    fault = Fault("/cards/0/name/en", "wrong")
    assert fault.named_in({"cards": [card]}) == fault
