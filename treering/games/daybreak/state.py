"""The state of a game. A deck is not stored: it is the cards that are nowhere else."""

from msgspec import Struct
from msgspec.structs import replace

from treering.games.daybreak.events import Question
from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.terms import (
    BOARD_COUNTS,
    DECKS,
    PLANET_COUNTS,
    RESILIENCES,
    TRACKS,
    BoardCount,
    CardId,
    Cards,
    Deck,
    Ending,
    Phase,
    PlanetCount,
    Resilience,
    Track,
)


class Player(Struct):
    board: dict[BoardCount, int]
    stacks: list[Cards]
    """Each with its top card first."""
    hand: Cards = ()
    done: bool = False
    question: Question | None = None

    def resilience_held(self) -> list[Resilience]:
        return [kind for kind in RESILIENCES if self.board[kind]]

    def copy(self) -> "Player":
        return Player(self.board.copy(), self.stacks[:], self.hand, self.done, self.question)


class State(Struct):
    players: list[Player]
    planet: dict[PlanetCount, int]
    tracks: dict[Track, int]
    discards: dict[Deck, Cards]
    crises: dict[CardId, Cards] = {}
    """The face-up ones, in the order of their turning, with the cards under each."""
    global_projects: dict[CardId, Cards] = {}
    complete: Cards = ()
    offer: Cards = ()
    challenges: dict[CardId, tuple[int, ...]] = {}
    uses: dict[CardId, int] = {}
    round: int = 0
    phase: Phase = "set_up"
    chooser: int = 0
    crises_dealt: int = 0
    rolls: int = 0
    drawdown: bool = False
    ending: Ending | None = None

    def copy(self) -> "State":
        return replace(
            self,
            players=[player.copy() for player in self.players],
            planet=self.planet.copy(),
            tracks=self.tracks.copy(),
            discards=self.discards.copy(),
            crises=self.crises.copy(),
            global_projects=self.global_projects.copy(),
            challenges=self.challenges.copy(),
            uses=self.uses.copy(),
        )

    def out_of(self, deck: Deck) -> list[CardId]:
        """The cards of a deck that are in play or discarded."""
        out = list(self.discards[deck])
        if deck == "crises":
            return [*out, *self.crises]
        if deck == "global_projects":
            return [*out, *self.global_projects, *self.offer]
        for player in self.players:
            out += player.hand
            for stack in player.stacks:
                out += stack
        for under in (*self.crises.values(), *self.global_projects.values()):
            out += under
        return out


def initial_state(content: Content) -> State:
    players = [
        Player(dict.fromkeys(BOARD_COUNTS, 0) | board.counts, [(project.id,) for project in board.projects])
        for board in content.boards
    ]
    planet = dict.fromkeys(PLANET_COUNTS, 0)
    planet["trees"], planet["oceans"] = content.sinks.trees, content.sinks.oceans
    return State(players, planet, dict.fromkeys(TRACKS, 0), dict.fromkeys(DECKS, ()))
