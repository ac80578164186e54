"""Mariposas in numbers, sized by its pack. `docs/encodings.md` describes each field."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from typing import get_args

from treering.games.mariposas import moves
from treering.games.mariposas.legality.choices import Step
from treering.games.mariposas.pack.format import (
    LAST_GENERATION,
    SEASONS,
    BoostCard,
    CopyCard,
    FlightsCard,
    ForageCard,
    Pack,
    RepeatCard,
)
from treering.games.mariposas.rules import Mariposas
from treering.games.mariposas.view import PlayerView, TurnView, View
from treering.pettingzoo.encodings import Encoding, Field, Record, count_into, numbered, starting_at

_SEASON, _STEP = numbered(SEASONS), numbered(get_args(Step))
_GOAL_LINES = numbered(range(4))


def longest_flight(pack: Pack) -> int:
    """The longest flight that a card or an ability gives, with every boost added to it."""
    lengths, boosts = [length for ability in pack.abilities for length in ability.flights], 0
    for card in (*pack.action_cards, *pack.bonus_cards):
        if isinstance(card, BoostCard):
            boosts += card.spaces
        else:
            lengths += card.flights if isinstance(card, FlightsCard) else [card.flight]
    return max(lengths) + boosts


class MariposasEncoding(Encoding[Mariposas, View]):
    version = 0
    _layout_options = ("pack",)

    def __init__(self, rules: Mariposas) -> None:
        content, pack = rules.content, rules.content.pack
        self._space, self._flower = numbered(content.board.points), numbered(content.flowers)
        self._action, self._bonus = numbered(content.actions), numbered(content.bonuses)
        self._card = numbered([*content.actions, *content.bonuses])
        self._stage, self._ability = numbered(content.stages), numbered(content.abilities)
        self._supplied = numbered([*content.stages, *content.bonuses])
        self._goal, self._city = numbered(content.goals), numbered(content.cities)
        self._token = numbered(pack.waystations)
        self._cycle = numbered(cycle.id for cycle in pack.life_cycles)
        self._butterfly = numbered(range(sum(plan.markers for plan in pack.generations)))
        self._length = numbered(range(1, longest_flight(pack) + 1))
        super().__init__(rules)

    def _fields(self) -> list[Field]:
        pack, seats, generations = self._rules.content.pack, self.seats, LAST_GENERATION
        spaces, butterflies = len(self._space), len(self._butterfly)
        actions, bonuses, abilities = len(self._action), len(self._bonus), len(self._ability)
        turns, deck = max(pack.season(season).turns for season in SEASONS), len(self._rules.content.deck)
        return [
            Field("own_space", (butterflies, spaces)),
            Field("own_generation", (butterflies, generations)),
            Field("own_doubled", (butterflies,)),
            Field("hand", (actions,), pack.hand),
            Field("butterflies", (seats, generations, spaces), 12),
            Field("hatchings", (seats, generations, spaces), 6),
            Field("score", (seats,), 500, -500),
            Field("flowers", (seats, len(self._flower)), 50),
            Field("hand_size", (seats,), pack.hand),
            Field("shown", (seats, actions), pack.hand),
            Field("played", (seats, actions), turns),
            Field("bonus_cards", (seats, bonuses)),
            Field("bonus_played", (seats, bonuses), turns),
            Field("life_cycle_cards", (seats, len(self._stage))),
            Field("abilities", (seats, abilities)),
            Field("markers", (seats, generations), 6),
            Field("markers_on_goals", (seats, generations), 6),
            Field("lines_scored", (seats, len(_GOAL_LINES)), 24),
            Field("goals", (len(self._goal),)),
            Field("cycle_abilities", (len(self._cycle), abilities)),
            Field("waystations", (len(self._city), len(self._token))),
            Field("supply", (len(self._supplied),), 60),
            Field("discards", (actions,), max(card.copies for card in pack.action_cards)),
            Field("deck", (), deck),
            Field("season", (len(SEASONS),)),
            Field("round", (), turns),
            Field("opener", (seats,)),
            Field("turn", (seats,)),
            Field("step", (len(_STEP),)),
            Field("card", (len(self._card),)),
            Field("flights", (len(self._length),), 12),
            Field("chosen", (butterflies,)),
            Field("landed", (butterflies,)),
            Field("visits", (butterflies, spaces)),
            Field("new_bonus_cards", (bonuses,)),
            Field("flowers_owed", (), 20),
            Field("swapped"),
            Field("forages"),
            Field("foraging"),
        ]

    def _write(self, view: View, seat: int, record: Record) -> None:
        for butterfly in view.players[seat].butterflies:
            record["own_space"][butterfly.id, self._space[butterfly.space]] = 1
            record["own_generation"][butterfly.id, butterfly.generation - 1] = 1
            record["own_doubled"][butterfly.id] = butterfly.doubled
        count_into(record["hand"], self._action, view.players[seat].hand or ())
        for place, player in enumerate(starting_at(seat, view.players)):
            self._write_player(player, place, record)

        count_into(record["goals"], self._goal, [goal.id for goal in view.goals])
        for dealt in view.abilities:
            record["cycle_abilities"][self._cycle[dealt.life_cycle], self._ability[dealt.ability]] = 1
        for city, token in view.waystations.items():
            record["waystations"][self._city[city], self._token[token]] = 1
        record["supply"] = [view.supply[card] for card in self._supplied]
        count_into(record["discards"], self._action, view.discards)
        record["deck"], record["round"] = view.deck, view.round
        record["season"][_SEASON[view.season]] = 1
        self._mark_seat(record["opener"], view.opener, seat)
        if view.turn:
            self._mark_seat(record["turn"], view.turn.seat, seat)
            self._write_turn(view.turn, record)

    def _write_player(self, player: PlayerView, place: int, record: Record) -> None:
        for butterfly in player.butterflies:
            at = place, butterfly.generation - 1, self._space[butterfly.space]
            record["butterflies"][at] += 1 + butterfly.doubled
        for hatching in player.hatchings:
            record["hatchings"][place, hatching.generation - 1, self._space[hatching.space]] += 1
        record["score"][place], record["hand_size"][place] = player.score, player.hand_size
        record["flowers"][place] = [player.flowers[flower] for flower in self._flower]
        count_into(record["shown"][place], self._action, player.shown)
        count_into(record["played"][place], self._action, player.played)
        count_into(record["bonus_cards"][place], self._bonus, player.bonus_cards)
        count_into(record["bonus_played"][place], self._bonus, player.bonus_played)
        count_into(record["life_cycle_cards"][place], self._stage, player.life_cycle_cards)
        count_into(record["abilities"][place], self._ability, player.abilities)
        record["markers"][place], record["markers_on_goals"][place] = player.supply, player.on_goals
        count_into(record["lines_scored"][place], _GOAL_LINES, player.lines_scored)

    def _write_turn(self, turn: TurnView, record: Record) -> None:
        count_into(record["step"], _STEP, [turn.step])
        count_into(record["card"], self._card, [turn.card])
        count_into(record["flights"], self._length, turn.flights)
        count_into(record["chosen"], self._butterfly, [turn.chosen])
        count_into(record["landed"], self._butterfly, [turn.landed])
        for visit in turn.visits:
            record["visits"][visit.butterfly, self._space[visit.space]] = 1
        count_into(record["new_bonus_cards"], self._bonus, turn.new_bonus_cards)
        record["flowers_owed"], record["swapped"] = turn.flowers_owed, turn.swapped
        record["forages"], record["foraging"] = turn.forages, turn.foraging

    def _all_moves(self, seat: int) -> Iterator[moves.AnyMove]:
        pack = self._rules.content.pack
        models = [card.id for card in pack.action_cards if isinstance(card, FlightsCard | ForageCard)]
        mimics = [card.id for card in pack.action_cards if isinstance(card, RepeatCard | CopyCard)]
        boosts = [card.id for card in pack.bonus_cards if isinstance(card, BoostCard)]
        yield from (moves.Swap(card, count) for card, count in product(self._action, (1, 2)))
        yield from (moves.Play(card) for card in self._card if card not in boosts)
        yield from (moves.Play(card, model) for card, model in product(mimics, models))
        yield from (moves.Boost(card, length) for card, length in product(boosts, self._length))
        yield from map(moves.ChooseButterfly, self._butterfly)
        yield from (moves.Fly(butterfly, space) for butterfly, space in product(self._butterfly, self._space))
        yield from map(moves.TakeFlower, self._flower)
        yield from map(moves.Forage, self._space)
        yield from map(moves.Breed, self._payments())
        yield from (moves.DeclineBreeding(), moves.EndTurn())
        yield from map(moves.Hatch, self._space)

    def _payments(self) -> dict[tuple[str, ...], int]:
        payments: list[tuple[str, ...]] = []
        for plan in self._rules.content.pack.generations:
            payments += [(flower,) * plan.alike for flower in self._flower]
            payments += combinations_with_replacement(self._flower, plan.any)
        return numbered(payments)
