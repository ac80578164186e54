"""A small map with the built-in cards, and a game on it that a test can arrange and whose luck it names."""

from random import Random

import pytest

from treering.games.chance import Chance
from treering.games.mariposas.moves import DeclineBreeding, EndTurn, Play
from treering.games.mariposas.pack.format import PACKS
from treering.games.mariposas.rules import Mariposas
from treering.games.mariposas.state import Butterfly
from treering.games.records import plain
from treering.games.refusals import IllegalMove
from treering.games.viewer import Viewer
from treering.table.setup import settled_options

# Beside milkweed are B3, C3 and B4, and B6. Home is C7.
MAP = [
    "Na  Nb  N#  Nc  Na",
    "  Nb  Na  ..  Nb  Nc",
    "Nc  N#  Na  Nb  N#",
    "  Sa  Sb^ Sc  Sa  Sb",
    "Sc  Sa  S#  Sg  Sl",
    "  ..  Sb_ Sa",
    "..  ..  @@",
]
CITIES = {"northby": "C1", "weston": "B3", "easton": "E3", "ashby": "C5"}
HOME = "C7"
NEVER = {"count": "life_cycle_cards", "at_least": 20, "points": 1}


def built_in():
    return plain(PACKS["monarch-1"]())


def meadow(spring=(NEVER,), summer=(NEVER,), autumn=(NEVER,), ability=None, **changes):
    """A pack with one goal a season, given by its lines. The amber life cycle is dealt `ability`."""
    pack = built_in() | {
        "id": "meadow",
        "map": MAP,
        "cities": [{"id": c, "name": {"en": c.title()}, "space": space} for c, space in CITIES.items()],
        "abilities": [
            {"id": f"gift-{n}", "name": {"en": "Gift"}, **(ability or {"points": 1})} for n in range(3)
        ],
    }
    for season, lines in {"spring": spring, "summer": summer, "autumn": autumn}.items():
        pack[season]["goals"] = [{"id": season, "name": {"en": "Goal"}, "lines": list(lines)}]
    return pack | changes


class Luck(Chance):
    """It gives the outcomes named, each as soon as it is on offer, and otherwise the first of a pool."""

    def __init__(self, *outcomes):
        self.outcomes = list(outcomes)

    def index(self, pool):
        return pool.index(self.outcomes.pop(0)) if self.outcomes and self.outcomes[0] in pool else 0


class Scene:
    def __init__(self, seats=2, first_seat=0, **pack):
        self.rules = Mariposas(seats, settled_options(Mariposas, seats, {"pack": meadow(**pack)}), first_seat)
        self.state = self.rules.initial()
        self.events = self.rules.start(self.state, Luck())
        self.me, self.rival = self.state.players[:2]

    @property
    def seat(self):
        return self.state.turn.seat

    @property
    def flowers(self):
        return {flower: held for flower, held in self.me.flowers.items() if held}

    def view(self, seat=None):
        return self.rules.view(self.state, Viewer(seat))

    def stand(self, *butterflies, seat=0):
        """Replace a seat's butterflies with ones such as `2:B3`, or `4x:B3` if doubled, numbered from 0."""
        player = self.state.players[seat]
        player.butterflies = tuple(
            Butterfly(number, int(text[0]), text[-2:], "x" in text) for number, text in enumerate(butterflies)
        )
        return self

    def standing(self, seat=0):
        return [f"{b.generation}{'x' * b.doubled}:{b.space}" for b in self.state.players[seat].butterflies]

    def give(self, **flowers):
        self.me.flowers |= flowers
        return self

    def hold(self, *cards):
        """Give the seat to move these cards, and deal the rest of the unplayed ones back as they lay."""
        state, mover = self.state, self.state.players[self.seat]
        others = [player for player in state.players if player is not mover]
        pool = [
            *state.discards,
            *(card for player in others for card in player.hand),
            *state.deck,
            *mover.hand,
        ]
        for card in cards:
            pool.remove(card)
        mover.hand = tuple(sorted(cards))
        state.discards = tuple(sorted(pool.pop(0) for _ in state.discards))
        for player in others:
            player.hand = tuple(sorted(pool.pop(0) for _ in player.hand))
        state.deck = tuple(sorted(pool))
        return self

    def play(self, card, acts_as=None):
        return self.hold(card, "dart").do(Play(card, acts_as))

    def do(self, *moves, luck=()):
        chance, self.last = Luck(*luck), []
        for move in moves:
            assert move in self.moves()
            self.rules.check(self.state, self.seat, move)
            self.last += self.rules.play(self.state, self.seat, move, chance)
        self.events += self.last
        return self

    def moves(self, move_type=object):
        return [move for move in self.rules.legal_moves(self.state, self.seat) if isinstance(move, move_type)]

    def refusal(self, move):
        assert move not in self.moves()
        with pytest.raises(IllegalMove) as refused:
            self.rules.check(self.state, self.seat, move)
        return refused.value.detail

    def happened(self, event_type):
        return [event for event in self.events if isinstance(event, event_type)]

    def idle(self, until):
        """Have every seat do as little as it can until the condition holds."""
        while not until():
            moves = self.moves()
            self.do(next((m for m in moves if isinstance(m, EndTurn | DeclineBreeding)), moves[0]))
        return self

    def next_turn(self):
        """Go on to the next turn of the seat to move."""
        seat = self.seat
        return self.idle(lambda: self.seat != seat).idle(lambda: self.seat == seat)

    def reach(self, season):
        return self.idle(lambda: self.state.season == season)

    def finish(self):
        return self.idle(lambda: self.state.finished)


def random_game(rules, seed):
    """The states of a game of random moves, one at each decision. It is one object, changed in place."""
    rng = Random(seed)
    state, chance = rules.initial(), Chance(rng)
    rules.start(state, chance)
    while not rules.result(state):
        yield state
        [seat] = rules.to_move(state)
        rules.play(state, seat, rng.choice(rules.legal_moves(state, seat)), chance)
