"""Packs and options that are refused, and why those that pass are safe."""

from functools import reduce
from operator import getitem
from random import Random

import msgspec
import pytest

from tests.games.daybreak.scene import Scene, add, bare_pack, challenge, crisis, project, remove, treaty
from treering.games.chance import Chance
from treering.games.daybreak.rules import Daybreak
from treering.games.daybreak.terms import BOARD_COUNTS, PLANET_COUNTS
from treering.games.records import plain
from treering.games.refusals import InvalidRequest
from treering.games.viewer import SPECTATOR
from treering.games.voice import Voice
from treering.table.setup import settled_options

CLEAN = add("clean_energy")
ACTION = "/local_projects/0/action"


def first_fault(seats=2, **options):
    with pytest.raises(InvalidRequest) as caught:
        settled_options(Daybreak, seats, options)
    return caught.value.faults[0]


def changed(path, value):
    pack = bare_pack(challenges=[challenge("twist")])
    *parents, last = [int(step) if step.isdigit() else step for step in path.split("/")[1:]]
    reduce(getitem, parents, pack)[last] = value
    return pack


@pytest.mark.parametrize(
    ("path", "value", "below", "says"),
    [
        ("/local_projects/0/tags", ["solar", "magic"], "/1", "no tag 'magic'"),
        (f"{ACTION}/needs", {"magic": 1}, "/magic", "no tag 'magic'"),
        (f"{ACTION}/effects", [add("trees", per="magic")], "/0/per", "no tag 'magic'"),
        ("/global_projects/0/asks/tags", ["magic"], "/0", "no tag 'magic'"),
        ("/crises/0/asks", {"tags": ["magic"]}, "/tags/0", "no tag 'magic'"),
        ("/challenges/0/influence", {"tags": ["magic"]}, "/tags/0", "no tag 'magic'"),
        (f"{ACTION}/effects", [{"type": "wish"}], "/0/type", "wish"),
        (f"{ACTION}/effects", [add("gold")], "/0/what", "gold"),
        (f"{ACTION}/effects", [add("trees", 10**9)], "/0/amount", "<= 20"),
        (f"{ACTION}/effects", [add("trees", every=2)], "/0/every", "goes with `per`"),
        (f"{ACTION}/effects", [add("trees", who="all")], "/0/who", "can reach others"),
        (f"{ACTION}/effects", [{"type": "discard"}], "/0/type", "`cost`"),
        (f"{ACTION}/effects", [{"type": "give"}, {"type": "recover"}], "", "at most one"),
        (f"{ACTION}/effects", [remove("any_emission"), add("any_resilience")], "", "at most one"),
        (ACTION, {"effects": [CLEAN]}, "/limit", "without end"),
        *(
            (ACTION, {"cost": 1, "effects": [effect]}, "/limit", "without end")
            for effect in ({"type": "draw"}, {"type": "give"}, {"type": "recover"}, add("extra_uses"))
        ),
        ("/local_projects", [project("one", CLEAN, copies=9)], "", "too few cards"),
        ("/local_projects", [project(f"p{n}", CLEAN, copies=9, solo=False) for n in range(3)], "", "solo"),
        ("/local_projects", [project(f"p{n}", CLEAN, copies=9) for n in range(45)], "", "too many"),
        ("/global_projects", [treaty(f"t{n}") for n in range(5)], "", "too few cards"),
        ("/crises", [crisis("one")], "", "too few cards"),
        ("/crises/0/effects", [add("face_down_crises")], "/0/what", "without end"),
        ("/crises/0/effects", [{"type": "discard"}, CLEAN], "/0", "only the last effect"),
        ("/crises/0/effects", [{"type": "give"}], "/0/type", "only the action"),
        ("/crises/0/effects", [add("trees", per="land")], "/0", "for the actions"),
        ("/crises/0/id", "blank0", "", "already the id of /local_projects/0"),
        ("/global_projects/0/asks", {}, "", "at least one card"),
        ("/global_projects/0/influence", {"once": [add("any_resilience")]}, "/once/0", "can ask"),
        ("/solo/projects/0/copies", 2, "", "no copies"),
        ("/solo/projects/0/solo", False, "", "solo play starts with"),
        ("/solo/counts/communities_in_crisis", 12, "", "lost at once"),
        ("/seatings/1/powers", ["china"], "", "one power a seat"),
        ("/seatings/1/crises", [3], "", "for each band"),
        ("/sinks", [], "", "solo play"),
        ("/powers", {}, "", "china is missing"),
        ("/tracks", {}, "", "weather_systems is missing"),
        ("/tracks/permafrost/tipping_points", [2, 2], "", "beyond"),
        ("/tracks/weather_systems/effects", [CLEAN], "/0", "for_each_seat"),
    ],
)
def test_a_faulty_pack_is_refused_with_the_path_of_the_fault(path, value, below, says):
    fault = first_fault(pack=changed(path, value))
    assert fault.pointer == f"/options/pack{path}{below}"
    assert says in fault.detail


@pytest.mark.parametrize("crises", [[], [crisis("shared", solo=False)]])
def test_a_pack_that_deals_no_crises_still_needs_one_for_the_weather_to_bring(crises):
    pack = bare_pack()
    for seating in pack["seatings"]:
        seating["crises"] = [0] * 8
    assert first_fault(pack=pack | {"crises": crises}).pointer == "/options/pack/crises"
    game = Scene(1, pack=pack | {"crises": [crisis("squall", CLEAN)]}).local()
    game.planet["face_down_crises"] = 2
    game.end_round()
    assert (game.state.round, game.board()["clean_energy"]) == (2, 2 + 2)


@pytest.mark.parametrize(
    ("seats", "options", "pointer", "says"),
    [
        (2, {"powers": ["china"]}, "/powers", "one power a seat: 2, not 1"),
        (2, {"powers": ["china", "china"]}, "/powers/1", "already used"),
        (2, {"challenges": ["gridlock", "nope"]}, "/challenges/1", "no challenge 'nope'"),
        (2, {"challenges": ["gridlock", "gridlock"]}, "/challenges/1", "already used"),
        (1, {"challenges": ["fortress"]}, "/challenges/0", "not for solo play"),
        (1, {"challenges": {"mixed": 8}}, "/challenges/mixed", "only 7"),
        (2, {"pack": "mars"}, "/pack", "no such built-in pack"),
    ],
)
def test_faulty_options_are_refused(seats, options, pointer, says):
    fault = first_fault(seats, **options)
    assert fault.pointer == f"/options{pointer}"
    assert says in fault.detail


def wild_effect(rng):
    kind = rng.choice(["add", "add", "remove", "replace", "draw", "give", "recover", "discard", "reveal"])
    effect = {"type": kind, "amount": rng.choice([1, 1, 2, 20])}
    if kind in ("add", "remove", "replace"):
        effect["what"] = rng.choice([*BOARD_COUNTS, *PLANET_COUNTS, *["any_emission", "any_resilience"] * 3])
    if kind == "replace":
        effect["with"] = rng.choice(BOARD_COUNTS)
    return effect | rng.choice([{}, {}, {}, {"per": "land"}, {"who": "other"}, {"who": "all"}])


def wild_options(rng, seats):
    """A small pack of cards made up at random, less those that the checks turn down."""

    def effects():
        return [wild_effect(rng) for _ in range(rng.randint(1, 2))]

    pack = bare_pack(
        [project(f"p{n}", *effects(), tags=["land"], cost=n % 3, limit=n % 2 or None) for n in range(60)],
        [treaty(f"t{n}", once=effects(), each_round=effects()[:1]) for n in range(20)],
        [crisis(f"c{n}", *effects(), asks={"cards": 1}) for n in range(20)],
    )
    del pack["local_projects"][3:15], pack["crises"][-3:]
    while True:
        try:
            return settled_options(Daybreak, seats, {"pack": pack})
        except InvalidRequest as refusal:
            faulty = {tuple(fault.pointer.split("/")[3:5]) for fault in refusal.faults}
            for deck, index in sorted(faulty, key=lambda where: -int(where[1])):
                del pack[deck][int(index)]


@pytest.mark.parametrize("seed", range(8))
def test_a_pack_that_passes_neither_crashes_nor_jams(seed):
    rng, seats = Random(seed), seed % 4 + 1
    rules = Daybreak(seats, wild_options(rng, seats))
    for _ in range(4):
        state, voice = rules.initial(), Voice(rng.choice(["en", "fr"]))
        rules.start(state, Chance(rng))
        while to_move := rules.to_move(state):
            seat = rng.choice(to_move)
            moves = rules.legal_moves(state, seat)
            move = rng.choice(rng.choice([moves, moves[:3]]))
            assert rules.refusal(state, seat, move) is None
            assert all(rules.tell_event(event, voice) for event in rules.play(state, seat, move, Chance(rng)))
            assert rules.audit(state) is None
        view = rules.view(state, SPECTATOR)
        assert msgspec.convert(plain(view), rules.view_type) == view
        assert rules.result(state)
