"""How each event changes the state."""

from collections.abc import Iterable
from typing import TypeVar, get_args

from treering.games.mariposas import events as e
from treering.games.mariposas.pack.format import LAST_GENERATION
from treering.games.mariposas.state import WAITS_ON, Butterfly, Hatching, Player, State, Turn, Visit

T = TypeVar("T", str, int)

_TABLE_EVENTS = frozenset(get_args(e.TableEvent))


def fold(state: State, event: e.AnyEvent) -> None:
    if type(event) in _TABLE_EVENTS:
        _fold_table(state, event)
    elif state.turn is None:
        raise ValueError("this event belongs inside a turn")
    else:
        _fold_turn(state, state.turn, state.players[state.turn.seat], event)


def _fold_turn(state: State, turn: Turn, player: Player, event: e.AnyEvent) -> None:
    match event:
        case e.ButterflyFlew():
            number = event.butterfly
            player.butterflies = tuple(
                [
                    Butterfly(number, b.generation, event.target, b.doubled) if b.id == number else b
                    for b in player.butterflies
                ]
            )
            if event.flower:
                player.flowers[event.flower] += 1
            turn.flights = without(turn.flights, [event.flight])
            turn.visits += (Visit(number, event.source), Visit(number, event.target))
            turn.landed, turn.chosen = number, None
            turn.foraging, turn.forages = turn.forages, False
        case e.CardPlayed():
            turn.card, turn.flights, turn.forages = event.card, tuple(sorted(event.flights)), event.forages
            if event.bonus:
                _use_bonus(player, event.card)
            else:
                _give_up(player, [event.card])
                player.played += (event.card,)
        case e.BreedingDeclined():
            turn.landed = None
        case e.ButterflyHatched():
            _breed(turn, player, event.paid, Hatching(event.generation, event.space))
            player.butterflies += (Butterfly(event.butterfly, event.generation, event.space),)
            if event.marker == "goal":
                player.on_goals = _changed(player.on_goals, event.generation, -1)
            else:
                player.supply = _changed(player.supply, event.generation, -1)
        case e.ButterflyDoubled():
            _breed(turn, player, event.paid, Hatching(LAST_GENERATION, event.space))
            doubled = Butterfly(event.butterfly, LAST_GENERATION, event.space, doubled=True)
            player.butterflies = tuple([doubled if b.id == doubled.id else b for b in player.butterflies])
        case e.FlowerForaged():
            player.flowers[event.flower] += 1
            turn.visits += (Visit(event.butterfly, event.space),)
            turn.foraging = False
        case e.FlowerTaken():
            player.flowers[event.flower] += 1
            turn.flowers_owed -= event.by == "choice"
        case e.FlowersOffered():
            turn.flowers_owed += event.count
        case e.WaystationTurned():
            state.face_down = without(state.face_down, [event.token])
            state.waystations[event.city] = event.token
        case e.CardGained(bonus=True):
            player.bonus_cards += (event.card,)
            turn.new_bonus_cards += (event.card,)
        case e.CardGained():
            player.life_cycle_cards += (event.card,)
        case e.AbilityGained():
            player.abilities += (event.ability,)
            turn.flights = _with(turn.flights, event.flights)
        case e.FlightBoosted():
            _use_bonus(player, event.card)
            turn.flights = _with(without(turn.flights, [event.flight]), [event.flight + event.spaces])
        case e.ButterflyChosen():
            turn.chosen = event.butterfly
        case e.PairShown():
            turn.swapped = True
            player.shown += (event.card,) * (2 - player.shown.count(event.card))
        case e.CardsDiscarded():
            _give_up(player, event.cards)
            state.discards = _with(state.discards, event.cards)


def _fold_table(state: State, event: e.AnyEvent) -> None:
    match event:
        case e.TurnStarted():
            state.turn, state.round = Turn(event.seat), event.round
        case e.TurnEnded():
            state.turn = None
        case e.CardsDrawn():
            player = state.players[event.seat]
            player.hand = _with(player.hand, event.cards or ())
            state.deck = without(state.deck, event.cards or ())
        case e.DeckRefilled():
            state.deck, state.discards = _with(state.deck, state.discards), ()
        case e.GoalScored():
            player = state.players[event.seat]
            player.score += event.points
            player.lines_scored += (event.line,)
        case e.GoalRevealed():
            state.goals[event.season] = event.goal
            for generation, season in WAITS_ON.items():
                for player in state.players if season == event.season else ():
                    waiting = player.on_goals[generation - 1]
                    player.on_goals = _changed(player.on_goals, generation, -waiting)
                    player.supply = _changed(player.supply, generation, waiting)
        case e.SeasonStarted():
            state.season, state.round = event.season, 0
            for player in state.players:
                player.hatchings, player.lines_scored = (), ()
        case e.SeasonEnded():
            state.opener = event.opener
            for player in state.players:
                state.discards = _with(state.discards, player.played)
                player.played, player.bonus_played = (), ()
        case e.GenerationLeft():
            for player, sites in zip(state.players, event.hatch_sites, strict=True):
                player.butterflies = tuple(b for b in player.butterflies if b.generation != event.generation)
                player.hatch_sites = sites
        case e.HatchOffered():
            state.turn = Turn(event.seat)
        case e.FreeButterflyHatched():
            player = state.players[event.seat]
            player.butterflies += (Butterfly(event.butterfly, event.generation, event.space),)
            player.supply = _changed(player.supply, event.generation, -1)
            player.hatch_sites, state.turn = (), None
        case e.AbilitiesDealt():
            state.abilities = event.abilities
        case e.MigrationEnded():
            for player, tally in zip(state.players, event.tallies, strict=True):
                player.tally = tally
                player.score += tally.points


def without(pool: tuple[T, ...], taken: Iterable[T]) -> tuple[T, ...]:
    """`pool` with one item fewer for each of `taken`."""
    left = list(pool)
    for item in taken:
        left.remove(item)
    return tuple(left)


def _with(pool: tuple[T, ...], added: Iterable[T]) -> tuple[T, ...]:
    return tuple(sorted(pool + tuple(added)))


def _changed(markers: tuple[int, ...], generation: int, change: int) -> tuple[int, ...]:
    return (*markers[: generation - 1], markers[generation - 1] + change, *markers[generation:])


def _give_up(player: Player, cards: Iterable[str]) -> None:
    for card in cards:
        player.hand = without(player.hand, [card])
        if card in player.shown:
            player.shown = without(player.shown, [card])


def _use_bonus(player: Player, card: str) -> None:
    player.bonus_cards = without(player.bonus_cards, [card])
    player.bonus_played += (card,)


def _breed(turn: Turn, player: Player, paid: tuple[str, ...], hatching: Hatching) -> None:
    for flower in paid:
        player.flowers[flower] -= 1
    player.hatchings += (hatching,)
    turn.landed = None
