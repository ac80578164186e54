"""A deal of Solstice laid out by hand, with a draw pile that gives the cards a test asks for."""

from collections import Counter

import pytest

from treering.ai.observation import Observation
from treering.games.chance import Chance
from treering.games.records import type_of
from treering.games.refusals import IllegalMove
from treering.games.solstice.cards import DECK, SEASON, in_order
from treering.games.solstice.moves import Play
from treering.games.solstice.options import Options
from treering.games.solstice.rules import Solstice
from treering.games.solstice.state import Player, State
from treering.games.viewer import Viewer, seen_by


class Rigged(Chance):
    """It gives the cards in `coming`, and after those the first of the pool."""

    def __init__(self):
        super().__init__(0)
        self.coming = []

    def index(self, pool):
        return pool.index(self.coming.pop(0)) if self.coming else 0


class Scene:
    """Seat 0 is on turn. Cards that are not named are in the draw pile, or in the place `rest_in` says."""

    def __init__(self, *hands, top="spring-5", season=None, pile="", discards="", rest_in="pile", **options):
        self.rules = Solstice(len(hands), Options(**options))
        self.chance, self.events = Rigged(), []
        places = {"pile": pile, "discards": discards, **dict(enumerate(hands))}
        places = {place: cards.split() for place, cards in places.items()}
        named = Counter([top, *(card for cards in places.values() for card in cards)])
        places[rest_in] += (Counter(DECK) - named).elements()
        players = [Player(in_order(places[seat])) for seat in range(len(hands))]
        self.state = State(players, places["pile"], places["discards"], 1, 0, top, season or SEASON[top])
        assert self.rules.audit(self.state) is None

    @classmethod
    def opening_on(cls, card, seats=3, first_seat=0, **options):
        scene = cls(*["winter-1"] * 2)
        scene.rules = Solstice(seats, Options(**options), first_seat)
        scene.state = scene.rules.initial()
        scene.chance.coming = [*DECK[25 : 25 + 7 * seats], card]
        scene.events = scene.rules.start(scene.state, scene.chance)
        return scene

    def move(self, seat, move, drawing=""):
        """Make a move that must be listed and accepted, and return the names of its events."""
        assert move in self.moves(seat)
        self.rules.check(self.state, seat, move)
        self.chance.coming = drawing.split()
        events = self.rules.play(self.state, seat, move, self.chance)
        self.events += events
        assert self.rules.audit(self.state) is None
        return [type_of(event) for event in events]

    def play(self, seat, card, season=None, drawing=""):
        return self.move(seat, Play(card, season), drawing)

    def refusal(self, seat, move, kind=IllegalMove):
        """Why a move is refused, which must not be listed and must change nothing."""
        before = self.state.copy()
        with pytest.raises(kind) as refused:
            self.rules.check(self.state, seat, move)
        assert move not in self.moves(seat)
        assert self.state == before
        return refused.value.detail

    def moves(self, seat):
        return self.rules.legal_moves(self.state, seat)

    def playable(self, seat):
        return {move.card for move in self.moves(seat) if isinstance(move, Play)}

    def view(self, seat=None):
        return self.rules.view(self.state, Viewer(seat))

    def observation(self, seat):
        events = [seen_by(Viewer(seat), event) for event in self.events]
        return Observation(seat, self.view(seat), self.moves(seat), events, seat != self.turn)

    @property
    def turn(self):
        return self.state.turn

    @property
    def sizes(self):
        return [len(player.hand) for player in self.state.players]

    @property
    def scores(self):
        return self.rules.scores(self.state)
