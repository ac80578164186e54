from collections import Counter
from functools import reduce
from operator import getitem
from random import Random

import msgspec
import pytest

from tests.games.mariposas.meadow import MAP, built_in, meadow, random_game
from tests.table.sitting import Sitting
from treering.ai.games.mariposas import OPPONENT
from treering.ai.observation import Observation
from treering.games.mariposas.events import CardPlayed
from treering.games.mariposas.options import Options
from treering.games.mariposas.pack import checks
from treering.games.mariposas.pack.format import PACKS, SEASONS
from treering.games.mariposas.rules import Mariposas
from treering.games.refusals import InvalidRequest
from treering.games.viewer import Viewer
from treering.games.voice import Voice
from treering.table.importing import import_log
from treering.table.setup import settled_options
from treering.table.table import fold_log

LINE = "/spring/goals/0/lines/0"


@pytest.mark.parametrize("name", PACKS)
def test_a_built_in_pack_is_sound(name):
    assert PACKS[name]().id == name
    assert not list(checks.find_faults(PACKS[name](), seats=5))


def test_the_built_in_pack_is_full_size():
    content = Mariposas(2, Options()).content
    board, pack = content.board, content.pack
    assert 140 <= len(board.points) <= 160
    assert 0.45 < len(board.milkweed) / len(board.points) < 0.55
    assert board.distances(board.home)[board.city_space["winnipeg"]] == 14
    assert (len(set(board.region.values())), len(set(board.flower.values())), len(board.city)) == (5, 5, 16)
    assert Counter(pack.waystations) == Counter([*content.stages, *content.bonuses, "any"])
    assert (len(content.deck), len(content.actions), len(content.stages), len(content.abilities)) == (
        36,
        7,
        12,
        6,
    )
    assert [len(pack.season(season).goals) for season in SEASONS] == [5, 10, 5]
    assert {len(goal.lines) for goal in content.goals.values()} == {2, 3}


def changed(pack, path, value):
    *parents, last = [int(step) if step.isdigit() else step for step in path.split("/")[1:]]
    pack = msgspec.json.decode(msgspec.json.encode(pack))
    reduce(getitem, parents, pack)[last] = value
    return pack


def faults(pack, seats=2):
    with pytest.raises(InvalidRequest) as refusal:
        settled_options(Mariposas, seats, {"pack": pack})
    return [str(fault).removeprefix("/options/pack") for fault in refusal.value.faults]


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("/map/6", MAP[6] + " .. Sa", "/map/6: E7 cannot be reached from home"),
        ("/map/0", "Nz Nb N# Nc Na", "/map/0: A1 has the unknown flower 'z'"),
        ("/map/0", "Qa Nb N# Nc Na", "/map/0: A1 lies in the unknown region 'Q'"),
        ("/map/0", "N# Nb N# Nc Na", "/map/0: A1 is drawn as a city"),
        ("/map/0", "Na Nb Na Nc Na", "/cities/0/space: the map has no # on C1"),
        ("/map/0", "Na NbN# Nc Na", "/map/0: B1 is 'NbN#'"),
        ("/map/0", "Na Nb N#" + " Na" * 24, "/map/0: a row has at most 26 hexes"),
        ("/map/6", ".. .. Sa", "/map: a map has one home"),
        ("/map", MAP + ["Sa " * 26] * 15, "/map: a map has 2 to 400 spaces"),
        ("/die/2", "rose", "/die/2: 'rose' is no flower"),
        ("/waystations/3", "dart", "/waystations/3: 'dart' is no life cycle or bonus card"),
        ("/waystations", ["any"], "/waystations: 4 cities need as many tokens"),
        ("/flowers/1/letter", "a", "/flowers/1/letter: 'a' is already used"),
        ("/bonus_cards/0/id", "dart", "/bonus_cards/0/id: 'dart' is already the id of /action_cards/2"),
        ("/summer/goals/0/id", "spring", "/summer/goals/0/id: 'spring' is already the id of"),
        ("/generations/3/on_goal", 1, "/generations/3/on_goal: only generations 2 and 3"),
        ("/generations/1/on_goal", 3, "/generations/1/on_goal: there are only 2 markers"),
        ("/generations/0/alike", 4, "/generations/0/alike: it cannot be more than `any`"),
        ("/abilities", [], "/abilities: each of the 3 life cycles needs an ability"),
        ("/abilities/1/points", 0, "/abilities/1: an ability gives"),
        ("/action_cards/0/flights/1", 99, "/action_cards/0/flights/1: Expected `int` <= 12"),
        (f"{LINE}/where", {"north_of": "paris"}, f"{LINE}/where/north_of: there is no city 'paris'"),
        (f"{LINE}/where", {"regions": ["west"]}, f"{LINE}/where/regions/0: there is no region 'west'"),
        (f"{LINE}/where", {"within": 2}, f"{LINE}/where/within: `within` needs a city"),
        (f"{LINE}/where", {"north_of": "northby"}, f"{LINE}/where: no space meets"),
        (f"{LINE}/immediate", True, f"{LINE}/immediate: an immediate line needs `at_least`"),
    ],
)
def test_a_fault_is_refused_with_its_path(path, value, fault):
    pack = changed(meadow(spring=[{"count": "butterflies", "points": 1}]), path, value)
    assert any(found.startswith(fault) for found in faults(pack)), faults(pack)


@pytest.mark.parametrize(
    ("season", "count", "first"),
    [
        ("spring", "hatchings", 2),
        ("summer", "butterflies", 2),
        ("autumn", "flock", 3),
        ("autumn", "hatchings", 4),
    ],
)
def test_a_goal_counts_only_a_generation_that_its_season_can_have(season, count, first):
    line = {"count": count, "points": 1}
    settled_options(Mariposas, 2, {"pack": meadow(**{season: [line | {"generation": first}]})})
    assert faults(meadow(**{season: [line | {"generation": first - 1}]})) == [
        f"/{season}/goals/0/lines/0/generation: in {season} this counts nothing before generation {first}"
        " (in 'Goal')"
    ]


def test_a_fault_in_one_goal_hides_none_in_another_or_on_the_map():
    lines = [
        {"count": "butterflies", "points": 1, "where": {"north_of": city}} for city in ("paris", "northby")
    ]
    found = faults(changed(meadow(spring=lines), "/map/6", MAP[6] + " .. Sa"))
    assert [fault.partition(":")[0] for fault in found] == [
        f"{LINE}/where/north_of",
        "/map/6",
        "/spring/goals/0/lines/1/where",
    ]


def test_a_goal_for_hatchings_needs_milkweed_in_its_area():
    [fault] = faults(meadow(spring=[{"count": "hatchings", "points": 1, "where": {"north_of": "weston"}}]))
    assert fault.startswith(f"{LINE}/where: nothing can hatch there")


def test_a_pack_needs_an_action_card_for_every_turn_of_the_longest_season():
    pack = changed(meadow(), "/autumn/turns", 8)
    settled_options(Mariposas, 4, {"pack": pack})
    [fault] = faults(pack, seats=5)
    assert fault.startswith("/action_cards: 5 seats need 40 action cards")


def test_a_pack_over_256_kib_is_refused():
    pack, name = meadow(), {"en": "🦋" * 200, "fr": "🦋" * 200}
    for season in SEASONS:
        pack[season]["goals"] = [
            pack[season]["goals"][0] | {"id": f"{season}{n}", "name": name} for n in range(40)
        ]
    pack["action_cards"] = [pack["action_cards"][0] | {"id": f"c{n}", "name": name} for n in range(16)]
    pack["abilities"] = [{"id": f"a{n}", "name": name, "points": 1} for n in range(20)]
    [fault] = faults(pack)
    assert "at most 256 KiB" in fault


def leaves(value, path=""):
    if path:
        yield path, value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], f"{path}/{key}")


def damaged(rng):
    pack = meadow(autumn=[{"count": "flock", "points": 1, "at_least": 2, "where": {"near": "weston"}}])
    for _ in range(2):
        parts = [
            (path, value) for path, value in leaves(pack) if not {"name", "colour"} & set(path.split("/"))
        ]
        path, value = rng.choice([part for part in parts if part[0].count("/") <= rng.choice([1, 3, 6])])
        if isinstance(value, int):
            others = [0, 1, 6, 12]
        elif isinstance(value, list):
            others = [[], value[:1], value[::-1], value * 2]
        else:
            others = [other for _, other in parts if type(other) is type(value)]
        pack = changed(pack, path, rng.choice(others))
    return pack


def test_a_damaged_pack_is_either_refused_or_plays_to_the_end():
    rng, played = Random(0), 0
    while played < 8:
        try:
            rules = Mariposas(2, settled_options(Mariposas, 2, {"pack": damaged(rng)}))
        except InvalidRequest:
            continue
        played += 1
        opponent = OPPONENT(rules)
        for step, state in enumerate(random_game(rules, played)):
            assert rules.audit(state) is None
            if step % 7 == 0:
                seat = state.turn.seat
                observation = Observation(
                    seat, rules.view(state, Viewer(seat)), rules.legal_moves(state, seat)
                )
                assert rules.tell_view(observation.view, Voice("fr"))
                assert opponent.medium(observation, rng) in observation.legal_moves


def test_a_game_on_a_changed_pack_replays_the_same_from_its_log_alone():
    pack = changed(built_in(), "/action_cards/1/flights", [6, 2, 1])
    game = Sitting("mariposas", options={"pack": pack}).play_at_random()
    imported = import_log(game.export())
    assert imported.verified
    assert fold_log(imported.entries).state == game.table.state
    played = [entry.event for entry in imported.entries if isinstance(entry.event, CardPlayed)]
    assert {event.flights for event in played if event.card == "drift"} == {(6, 2, 1)}
