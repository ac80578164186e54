"""What one viewer sees of a game. The map is not repeated here: it is in the pack."""

from collections.abc import Callable
from functools import lru_cache, partial
from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from treering.games.mariposas.events import Tally
from treering.games.mariposas.fold import without
from treering.games.mariposas.grid import Space
from treering.games.mariposas.legality.choices import Step, step_of
from treering.games.mariposas.moves import ButterflyId, FlightLength
from treering.games.mariposas.pack.content import Content
from treering.games.mariposas.pack.format import SEASONS, Area, Season
from treering.games.mariposas.state import Butterfly, Hatching, Player, State, Turn, Visit, in_supply
from treering.games.mariposas.words import descriptions
from treering.games.packs import Id
from treering.games.records import SeatNumber, Value
from treering.games.viewer import Viewer
from treering.games.voice import Voice

Markers = Annotated[tuple[int, ...], Meta(description="Markers of generations 1 to 4")]


class Description(Value, frozen=True):
    """What a part of the pack does, in words made from its data."""

    en: str
    fr: str


class LineView(Value, frozen=True):
    """One way to score on a goal."""

    text: Description
    immediate: bool
    spaces: Annotated[tuple[Space, ...] | None, Meta(description="Those that it counts; null if anywhere")]


class GoalView(Value, frozen=True):
    """A goal that has been revealed."""

    id: Id
    season: Season
    lines: tuple[LineView, ...]


class AbilityView(Value, frozen=True):
    """The ability that a whole life cycle gives in this game."""

    life_cycle: Id
    ability: Id
    text: Description


class PlayerView(Value, frozen=True):
    """All that a seat has."""

    score: Annotated[int, Meta(description="Its points from goals so far and, at the end, its total")]
    hand: Annotated[
        tuple[Id, ...] | None, Meta(description="Action cards; null unless the viewer may see them")
    ]
    hand_size: int
    shown: Annotated[tuple[Id, ...], Meta(description="Cards in its hand that everyone saw in a swap")]
    played: Annotated[tuple[Id, ...], Meta(description="Action cards played this season")]
    bonus_cards: tuple[Id, ...]
    bonus_played: tuple[Id, ...]
    life_cycle_cards: tuple[Id, ...]
    abilities: tuple[Id, ...]
    flowers: dict[str, int]
    butterflies: tuple[Butterfly, ...]
    supply: Markers
    on_goals: Markers
    hatchings: Annotated[tuple[Hatching, ...], Meta(description="This season's")]
    lines_scored: Annotated[tuple[int, ...], Meta(description="Lines of this season's goal, once a scoring")]
    hatch_sites: Annotated[tuple[Space, ...], Meta(description="Between seasons, where it may hatch free")]
    tally: Annotated[Tally | None, Meta(description="The final scoring")]


class TurnView(Value, frozen=True):
    """The turn in progress."""

    seat: SeatNumber
    step: Annotated[Step | None, Meta(description="What the seat is to decide; null as its turn ends")]
    swapped: bool
    card: Id | None
    flights: Annotated[tuple[FlightLength, ...], Meta(description="The lengths of those left")]
    forages: Annotated[bool, Meta(description="Whether the next flight also takes a neighbouring flower")]
    chosen: Annotated[ButterflyId | None, Meta(description="The butterfly that must make the next flight")]
    landed: Annotated[ButterflyId | None, Meta(description="The last to fly, until it breeds or declines")]
    foraging: Annotated[bool, Meta(description="Whether that butterfly has yet to forage")]
    flowers_owed: int
    visits: tuple[Visit, ...]
    new_bonus_cards: Annotated[tuple[Id, ...], Meta(description="Gained this turn, so not yet usable")]


class View(Value, frozen=True):
    """A game of Mariposas."""

    season: Season
    round: Annotated[int, Meta(description="Which turn of the season this is, from 1")]
    rounds: Annotated[int, Meta(description="How many turns a seat has this season")]
    opener: SeatNumber
    turn: TurnView | None
    players: tuple[PlayerView, ...]
    goals: Annotated[tuple[GoalView, ...], Meta(description="Those revealed so far, in order of season")]
    abilities: tuple[AbilityView, ...]
    waystations: Annotated[dict[str, Id], Meta(description="By city, the tokens that have been turned")]
    deck: Annotated[int, Meta(description="How many action cards are left to draw")]
    discards: tuple[Id, ...]
    supply: Annotated[dict[str, int], Meta(description="The copies left of life cycle and bonus cards")]
    cards: Annotated[dict[str, Description], Meta(description="What each action and bonus card does")]


def view_of(content: Content, state: State, viewer: Viewer) -> View:
    turn = state.turn
    return View(
        season=state.season,
        round=state.round,
        rounds=content.pack.season(state.season).turns,
        opener=state.opener,
        turn=TurnView(step=step_of(content, turn, state.players[turn.seat]), **asdict(turn))
        if turn
        else None,
        players=tuple(_player_view(player, viewer.sees(seat)) for seat, player in enumerate(state.players)),
        goals=tuple(
            _goal_view(content, season, state.goals[season]) for season in SEASONS if season in state.goals
        ),
        abilities=_ability_views(content, state.abilities),
        waystations=dict(state.waystations),
        deck=len(state.deck),
        discards=state.discards,
        supply={card: in_supply(content, state, card) for card in (*content.stages, *content.bonuses)},
        cards=dict(_card_texts(content)),
    )


def _player_view(player: Player, sees_hand: bool) -> PlayerView:
    fields = asdict(player.copy())
    fields["hand"] = player.hand if sees_hand else None
    return PlayerView(hand_size=len(player.hand), **fields)


def _in_both_languages(describe: Callable[[Voice], str]) -> Description:
    en, fr = describe(Voice("en")), describe(Voice("fr"))
    return Description(en[0].upper() + en[1:], fr[0].upper() + fr[1:])


@lru_cache(maxsize=128)
def _goal_view(content: Content, season: Season, goal: str) -> GoalView:
    lines = [
        LineView(
            text=_in_both_languages(partial(descriptions.goal_line, content, line)),
            immediate=line.immediate,
            spaces=None if line.where == Area() else content.board.spaces_in(line.where),
        )
        for line in content.goals[goal].lines
    ]
    return GoalView(goal, season, tuple(lines))


@lru_cache(maxsize=128)
def _ability_views(content: Content, dealt: tuple[str, ...]) -> tuple[AbilityView, ...]:
    return tuple(
        AbilityView(
            cycle.id, ability, _in_both_languages(partial(descriptions.ability, content.abilities[ability]))
        )
        for cycle, ability in zip(content.pack.life_cycles, dealt, strict=False)
    )


@lru_cache(maxsize=32)
def _card_texts(content: Content) -> dict[str, Description]:
    cards = (*content.pack.action_cards, *content.pack.bonus_cards)
    return {card.id: _in_both_languages(partial(descriptions.card, card)) for card in cards}


def sample(content: Content, view: View, rng: Random) -> State:
    known = [seen.shown if seen.hand is None else seen.hand for seen in view.players]
    placed = [card for seen, hand in zip(view.players, known, strict=True) for card in seen.played + hand]
    unseen = list(without(content.deck, [*placed, *view.discards]))
    rng.shuffle(unseen)

    players = []
    for seen, hand in zip(view.players, known, strict=True):
        dealt = [unseen.pop() for _ in range(seen.hand_size - len(hand))]
        fields = {name: getattr(seen, name) for name in Player.__struct_fields__}
        fields["hand"] = tuple(sorted([*hand, *dealt]))
        players.append(Player(**fields).copy())
    return State(
        players=players,
        opener=view.opener,
        deck=tuple(sorted(unseen)),
        face_down=without(tuple(sorted(content.pack.waystations)), view.waystations.values()),
        waystations=dict(view.waystations),
        goals={goal.season: goal.id for goal in view.goals},
        season=view.season,
        round=view.round,
        turn=Turn(*(getattr(view.turn, name) for name in Turn.__struct_fields__)) if view.turn else None,
        discards=view.discards,
        abilities=tuple(dealt.ability for dealt in view.abilities),
    )
