"""The game as clients see it. Nothing is hidden, so a view also gives back the whole state."""

from typing import Annotated, Literal

from msgspec import Meta

from treering.games.daybreak.actions import Obstacle
from treering.games.daybreak.events import Question
from treering.games.daybreak.state import Player, State
from treering.games.daybreak.terms import (
    BoardCount,
    CardId,
    Cards,
    Deck,
    Emission,
    Ending,
    Phase,
    PlanetCount,
    Power,
    Resilience,
    Track,
)
from treering.games.packs import Id
from treering.games.records import SeatNumber, Value

Affected = Literal[BoardCount, PlanetCount, "any_emission", "any_resilience", "cards"]


class Wording(Value, frozen=True):
    """The same words in both languages."""

    en: str
    fr: str


class CardFace(Value, frozen=True):
    """What is printed on a card. The text is generated from the card's data."""

    name: Wording
    text: Wording
    tags: Annotated[tuple[Id, ...], Meta(description="Those of a local project")]


class StackView(Value, frozen=True):
    """One of a seat's five stacks."""

    cards: Annotated[Cards, Meta(description="The top card first")]
    tags: Annotated[dict[Id, int], Meta(description="With those from global projects and challenges")]
    obstacle: Annotated[Obstacle | None, Meta(description="Why its action cannot be used now, if it cannot")]


class PlayerView(Value, frozen=True):
    """A power's board and its open hand."""

    power: Power
    demand: int
    dirty_energy: int
    clean_energy: int
    emissions: dict[Emission, int]
    resilience: dict[Resilience, int]
    communities_in_crisis: int
    shelter: Annotated[int, Meta(description="It softens every crisis of this round")]
    extra_uses: Annotated[int, Meta(description="Uses beyond an action's limit, for this round")]
    growth: Annotated[int, Meta(description="What demand gains at the end of the round")]
    draws: Annotated[int, Meta(description="The cards that it draws in a round, as things stand")]
    emitting: Annotated[int, Meta(description="Its dirty energy and emissions together")]
    unmet_demand: Annotated[int, Meta(description="The communities that it would gain for want of energy")]
    hand: Cards
    stacks: tuple[StackView, ...]
    done: bool
    question: Question | None


class Threat(Value, frozen=True):
    """What a face-up crisis would do to one seat."""

    seat: SeatNumber
    severity: Annotated[int, Meta(description="After resilience, shelter and the cards under the crisis")]
    changes: Annotated[
        dict[Affected, int],
        Meta(description="How far each count would rise or fall, though none goes below 0"),
    ]
    text: Wording


class CrisisView(Value, frozen=True):
    """A face-up crisis."""

    card: CardId
    under: Cards
    places: int
    threats: Annotated[tuple[Threat, ...], Meta(description="For each seat that it could strike now")]
    tied: Annotated[bool, Meta(description="Whether it would strike just one of them, picked at random")]


class GlobalProjectView(Value, frozen=True):
    """A global project in play."""

    card: CardId
    under: Cards
    places: int
    complete: bool


class ChallengeView(Value, frozen=True):
    """A challenge, and the seats that it affects."""

    card: CardId
    seats: tuple[SeatNumber, ...]


class TrackView(Value, frozen=True):
    """A track of the planetary die. It ends at its last tipping point."""

    position: int
    tipping_points: tuple[int, ...]
    text: Annotated[Wording, Meta(description="What a tipping point does")]


class Forecast(Value, frozen=True):
    """What the emissions phase would bring if the round ended now."""

    emitted: Annotated[int, Meta(description="With the cubes that wait in recent emissions")]
    capacity: Annotated[int, Meta(description="Trees, oceans and air capture")]
    net_emissions: int
    temperature: float
    drawdown: bool


class View(Value, frozen=True):
    """A game of Daybreak."""

    round: Annotated[int, Meta(description="0 before the game starts")]
    rounds: int
    phase: Phase
    temperature: Annotated[float, Meta(description="In °C")]
    losing_temperature: float
    losing_communities: Annotated[int, Meta(description="The communities in crisis at which all lose")]
    thermometer: Annotated[int, Meta(description="The cubes on it")]
    cubes_in_band: int
    bands: Annotated[int, Meta(description="How many the thermometer has")]
    drawdown: bool
    ending: Ending | None
    trees: int
    oceans: int
    air_capture: int
    recent_emissions: Annotated[int, Meta(description="Cubes that wait for the next emissions phase")]
    forecast: Forecast
    players: tuple[PlayerView, ...]
    chooser: Annotated[SeatNumber, Meta(description="The seat that chooses this round's global project")]
    offer: Annotated[Cards, Meta(description="The global projects that it is choosing between")]
    global_projects: tuple[GlobalProjectView, ...]
    crises: Annotated[tuple[CrisisView, ...], Meta(description="The face-up ones, in the order of striking")]
    face_down_crises: int
    crises_dealt: Annotated[int, Meta(description="How many the temperature has called for this round")]
    rolls: Annotated[int, Meta(description="How often the planetary die has been rolled this round")]
    tracks: dict[Track, TrackView]
    challenges: tuple[ChallengeView, ...]
    uses: Annotated[dict[CardId, int], Meta(description="How often each card has been used this round")]
    decks: Annotated[dict[Deck, int], Meta(description="The cards left in each")]
    discards: dict[Deck, Cards]
    tags: Annotated[dict[Id, Wording], Meta(description="The name of each tag")]
    cards: Annotated[
        dict[CardId, CardFace],
        Meta(description="Each card whose face shows or can be chosen. Covered cards are in the pack"),
    ]


def state_of(view: View) -> State:
    return State(
        players=[_player_of(seen) for seen in view.players],
        planet={
            "trees": view.trees,
            "oceans": view.oceans,
            "air_capture": view.air_capture,
            "recent_emissions": view.recent_emissions,
            "thermometer": view.thermometer,
            "face_down_crises": view.face_down_crises,
        },
        tracks={name: track.position for name, track in view.tracks.items()},
        discards=dict(view.discards),
        crises={crisis.card: crisis.under for crisis in view.crises},
        global_projects={project.card: project.under for project in view.global_projects},
        complete=tuple(project.card for project in view.global_projects if project.complete),
        offer=view.offer,
        challenges={challenge.card: challenge.seats for challenge in view.challenges},
        uses=dict(view.uses),
        round=view.round,
        phase=view.phase,
        chooser=view.chooser,
        crises_dealt=view.crises_dealt,
        rolls=view.rolls,
        drawdown=view.drawdown,
        ending=view.ending,
    )


def _player_of(seen: PlayerView) -> Player:
    player = Player(
        {"demand": seen.demand, "dirty_energy": seen.dirty_energy, "clean_energy": seen.clean_energy},
        [stack.cards for stack in seen.stacks],
        seen.hand,
        seen.done,
        seen.question,
    )
    board = player.board
    board.update(seen.emissions.items())
    board.update(seen.resilience.items())
    board["communities_in_crisis"] = seen.communities_in_crisis
    board["shelter"], board["extra_uses"] = seen.shelter, seen.extra_uses
    return player
