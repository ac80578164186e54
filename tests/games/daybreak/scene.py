"""A game on a bare pack, to which a test adds just the cards that it is about.

Each power starts with a demand of 5, met by 3 dirty and 2 clean energy, and with 2 transport emissions.
Trees and oceans leave 1 cube a seat unabsorbed. The other cards do nothing, and draws take the first cards.
"""

import pytest

from treering.games.chance import Chance
from treering.games.daybreak.moves import Done, Keep
from treering.games.daybreak.pack.format import PACKS
from treering.games.daybreak.rules import Daybreak
from treering.games.daybreak.terms import POWERS
from treering.games.records import parse, plain
from treering.games.refusals import IllegalMove
from treering.games.viewer import SPECTATOR
from treering.table.log import move_shape
from treering.table.setup import settled_options

EARTH = PACKS["earth"]()


def add(what, amount=1, **more):
    return {"type": "add", "what": what, "amount": amount, **more}


def remove(what, amount=1, **more):
    return {"type": "remove", "what": what, "amount": amount, **more}


def card(name, **more):
    return {"id": name, "name": {"en": name}, **more}


def project(name, *effects, tags=(), copies=1, solo=True, **action):
    return card(name, tags=tags, copies=copies, solo=solo, action={"effects": effects, "limit": 1, **action})


def treaty(name, asks=None, **influence):
    return card(name, asks=asks or {"cards": 1}, influence=influence)


def crisis(name, *effects, severity=1, **more):
    return card(name, effects=effects, severity=severity, **more)


def challenge(name, colour="mixed", affects="all", solo=True, **influence):
    return card(name, colour=colour, affects=affects, solo=solo, influence=influence)


def bare_pack(projects=(), treaties=(), crises=(), challenges=()):
    """The added treaties and crises are the first to be drawn, and the added projects the last."""
    pack, idle = plain(EARTH), remove("shelter")
    for name, board in [*pack["powers"].items(), ("solo", pack["solo"])]:
        board["counts"] = {"demand": 5, "dirty_energy": 3, "clean_energy": 2, "transport": 2}
        board["projects"] = [project(f"{name}{stack}", idle, needs={"nuclear": 9}) for stack in range(5)]
    for sinks in pack["sinks"]:
        sinks["trees"] = sinks["oceans"] = 2 * max(len(sinks["powers"]), 1)
    for seating in pack["seatings"]:
        seating["crises"] = [3, 3, 4, 4, 5, 5, 5, 5]
    for track in pack["tracks"].values():
        track["tipping_points"] = [2, 3]
    return pack | {
        "id": "bare",
        "local_projects": [*(project(f"blank{n}", idle, copies=9) for n in range(15)), *projects],
        "global_projects": [*treaties, *(treaty(f"talks{n}", {"cards": 8}) for n in range(7))],
        "crises": [*crises, *(crisis(f"calm{n}", copies=9) for n in range(4))],
        "challenges": list(challenges),
    }


class Loaded(Chance):
    """It gives the next of `wishes` whenever that is in the pool, and otherwise the pool's first."""

    def __init__(self):
        self.wishes = []

    def index(self, pool):
        return pool.index(self.wishes.pop(0)) if self.wishes and self.wishes[0] in pool else 0


class Scene:
    """It opens in the first global phase. `local` goes on to the local phase."""

    def __init__(self, seats=2, projects=(), treaties=(), crises=(), twists=(), wishes=(), **options):
        options.setdefault("pack", bare_pack(projects, treaties, crises, twists))
        if seats > 1:
            options.setdefault("powers", POWERS[:seats])
        self.rules = Daybreak(seats, settled_options(Daybreak, seats, options))
        self.state, self.chance = self.rules.initial(), Loaded()
        self.chance.wishes += wishes
        self.events = self.rules.start(self.state, self.chance)
        self.players, self.planet = self.state.players, self.state.planet

    def local(self, *hands):
        """Keep the first project on offer, and put these hands in place of the cards drawn."""
        seat = self.state.chooser
        self.play(seat, next(m for m in self.rules.legal_moves(self.state, seat) if isinstance(m, Keep)))
        for player, hand in zip(self.players, hands, strict=False):
            player.hand = tuple(hand.split())
        return self

    def stack(self, cards, seat=0, number=0):
        self.players[seat].stacks[number] = tuple(cards.split())
        return self

    def board(self, seat=0):
        return self.players[seat].board

    def play(self, seat, move, **fields):
        """Make a move, given as a record or by its type and fields, and return its events."""
        if isinstance(move, str):
            move = parse({"type": move, **fields}, move_shape(Daybreak))
        self.rules.check(self.state, seat, move)
        assert move in self.rules.legal_moves(self.state, seat)
        events = self.rules.play(self.state, seat, move, self.chance)
        assert self.rules.audit(self.state) is None
        self.events += events
        return events

    def refusal(self, seat, move, **fields):
        before = self.state.copy()
        with pytest.raises(IllegalMove) as caught:
            self.play(seat, move, **fields)
        assert self.state == before
        return caught.value.detail

    def end_round(self, *wishes):
        """Have every seat be done, and return the events."""
        if self.state.phase == "global":
            self.local()
        self.chance.wishes += wishes
        return [event for seat in self.to_move for event in self.play(seat, Done())]

    @property
    def to_move(self):
        return self.rules.to_move(self.state)

    @property
    def view(self):
        return self.rules.view(self.state, SPECTATOR)

    @property
    def result(self):
        return self.rules.result(self.state)


def acting(*effects, seats=2, hand="", under="", others=(), **action):
    """A local phase in which seat 0 has this action on top of its first stack."""
    scene = Scene(seats, [project("top", *effects, **action), *others])
    return scene.local(hand, *[""] * (seats - 1)).stack(f"top {under}")


def of_type(events, kind):
    return [event for event in events if isinstance(event, kind)]
