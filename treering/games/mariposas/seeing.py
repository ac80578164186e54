"""From a state to what one viewer sees of it, and back to a state that fits."""

from collections.abc import Callable
from functools import lru_cache, partial
from random import Random

from msgspec.structs import asdict

from treering.games.mariposas import descriptions
from treering.games.mariposas.box import Box
from treering.games.mariposas.choices import step_of
from treering.games.mariposas.fold import without
from treering.games.mariposas.pack import SEASONS, Area, Season
from treering.games.mariposas.state import Player, State, Turn
from treering.games.mariposas.turns import in_supply
from treering.games.mariposas.view import (
    AbilityView,
    Description,
    GoalView,
    LineView,
    PlayerView,
    TurnView,
    View,
)
from treering.games.viewer import Viewer
from treering.games.voice import Voice


def view_of(box: Box, state: State, viewer: Viewer) -> View:
    turn = state.turn
    return View(
        season=state.season,
        round=state.round,
        rounds=box.pack.season(state.season).turns,
        opener=state.opener,
        turn=TurnView(step=step_of(box, turn, state.players[turn.seat]), **asdict(turn)) if turn else None,
        players=tuple(_player_view(player, viewer.sees(seat)) for seat, player in enumerate(state.players)),
        goals=tuple(
            _goal_view(box, season, state.goals[season]) for season in SEASONS if season in state.goals
        ),
        abilities=_ability_views(box, state.abilities),
        waystations=dict(state.waystations),
        deck=len(state.deck),
        discards=state.discards,
        supply={card: in_supply(box, state, card) for card in (*box.stages, *box.bonuses)},
        cards=dict(_card_texts(box)),
    )


def _player_view(player: Player, sees_hand: bool) -> PlayerView:
    fields = asdict(player.copy())
    fields["hand"] = player.hand if sees_hand else None
    return PlayerView(hand_size=len(player.hand), **fields)


def _in_both_languages(describe: Callable[[Voice], str]) -> Description:
    en, fr = describe(Voice("en")), describe(Voice("fr"))
    return Description(en[0].upper() + en[1:], fr[0].upper() + fr[1:])


@lru_cache(maxsize=128)
def _goal_view(box: Box, season: Season, goal: str) -> GoalView:
    lines = [
        LineView(
            text=_in_both_languages(partial(descriptions.goal_line, box, line)),
            immediate=line.immediate,
            spaces=None if line.where == Area() else box.board.spaces_in(line.where),
        )
        for line in box.goals[goal].lines
    ]
    return GoalView(goal, season, tuple(lines))


@lru_cache(maxsize=128)
def _ability_views(box: Box, dealt: tuple[str, ...]) -> tuple[AbilityView, ...]:
    return tuple(
        AbilityView(
            cycle.id, ability, _in_both_languages(partial(descriptions.ability, box.abilities[ability]))
        )
        for cycle, ability in zip(box.pack.life_cycles, dealt, strict=False)
    )


@lru_cache(maxsize=32)
def _card_texts(box: Box) -> dict[str, Description]:
    cards = (*box.pack.action_cards, *box.pack.bonus_cards)
    return {card.id: _in_both_languages(partial(descriptions.card, card)) for card in cards}


def sample(box: Box, view: View, rng: Random) -> State:
    known = [seen.shown if seen.hand is None else seen.hand for seen in view.players]
    placed = [card for seen, hand in zip(view.players, known, strict=True) for card in seen.played + hand]
    unseen = list(without(box.deck, [*placed, *view.discards]))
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
        face_down=without(tuple(sorted(box.pack.waystations)), view.waystations.values()),
        waystations=dict(view.waystations),
        goals={goal.season: goal.id for goal in view.goals},
        season=view.season,
        round=view.round,
        turn=Turn(*(getattr(view.turn, name) for name in Turn.__struct_fields__)) if view.turn else None,
        discards=view.discards,
        abilities=tuple(dealt.ability for dealt in view.abilities),
    )
