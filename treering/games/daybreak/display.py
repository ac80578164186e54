"""Drawing up the view: the state, the sums that follow from it, and the faces of the cards in sight."""

from collections.abc import Callable
from functools import cache, partial

from treering.games.daybreak import climate
from treering.games.daybreak.actions import obstacle
from treering.games.daybreak.box import Box
from treering.games.daybreak.influences import bonus_tags, cards_to_draw, growth
from treering.games.daybreak.names import DECKS, EMISSIONS, RESILIENCES, CardId
from treering.games.daybreak.pack import LocalProject
from treering.games.daybreak.state import State
from treering.games.daybreak.view import (
    CardFace,
    ChallengeView,
    CrisisView,
    Forecast,
    GlobalProjectView,
    PlayerView,
    StackView,
    Stake,
    Threat,
    TrackView,
    View,
    Wording,
)
from treering.games.daybreak.vocabulary import AddCount, AnyEffect, DrawCards, RemoveCount, ReplaceCount
from treering.games.daybreak.words.cards import describe, describe_harm, describe_track
from treering.games.voice import Voice


def _in_both(tell: Callable[[Voice], str]) -> Wording:
    return Wording(tell(Voice("en")), tell(Voice("fr")))


class Display:
    """It keeps the words that it has made, which depend on the box alone."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self._face = cache(self._make_face)
        self._harm = cache(self._tell_harm)
        self._tags = {tag: _in_both(name.say) for tag, name in box.pack.tags.items()}
        self._track_texts = {
            name: _in_both(partial(describe_track, box, track)) for name, track in box.pack.tracks.items()
        }

    def view(self, state: State) -> View:
        box, pack, planet = self.box, self.box.pack, state.planet
        return View(
            round=state.round,
            rounds=pack.rounds,
            phase=state.phase,
            temperature=climate.temperature(box, planet["thermometer"]),
            losing_temperature=climate.temperature(box, pack.thermometer.bands * box.seating.cubes_in_band),
            losing_communities=len(pack.draws),
            thermometer=planet["thermometer"],
            cubes_in_band=box.seating.cubes_in_band,
            bands=pack.thermometer.bands,
            drawdown=state.drawdown,
            ending=state.ending,
            trees=planet["trees"],
            oceans=planet["oceans"],
            air_capture=planet["air_capture"],
            recent_emissions=planet["recent_emissions"],
            forecast=self._forecast(state),
            players=tuple([self._player(state, seat) for seat in range(box.seats)]),
            chooser=state.chooser,
            offer=state.offer,
            global_projects=tuple(
                GlobalProjectView(
                    card, under, box.global_projects[card].asks.places(box.seats), card in state.complete
                )
                for card, under in state.global_projects.items()
            ),
            crises=tuple([self._crisis(state, card) for card in state.crises]),
            face_down_crises=planet["face_down_crises"],
            crises_dealt=state.crises_dealt,
            rolls=state.rolls,
            tracks={
                name: TrackView(position, pack.tracks[name].tipping_points, self._track_texts[name])
                for name, position in state.tracks.items()
            },
            challenges=tuple(ChallengeView(card, seats) for card, seats in state.challenges.items()),
            uses=dict(state.uses),
            decks={deck: len(box.decks[deck]) - len(state.out_of(deck)) for deck in DECKS},
            discards=dict(state.discards),
            tags=dict(self._tags),
            cards={card: self._face(card) for card in _in_sight(state)},
        )

    def _forecast(self, state: State) -> Forecast:
        emitted, capacity = climate.emitted(state), climate.capacity(state)
        net = emitted - capacity
        temperature = climate.temperature(self.box, state.planet["thermometer"] + net)
        return Forecast(emitted, capacity, net, temperature, net <= climate.drawdown_at(self.box))

    def _player(self, state: State, seat: int) -> PlayerView:
        box, player = self.box, state.players[seat]
        board, bonus = player.board, bonus_tags(box, state, seat)
        stacks = []
        for stack in player.stacks:
            tags = box.tags_of(stack, bonus)
            stacks.append(StackView(stack, dict(tags), obstacle(box, state, player, stack[0], tags)))
        return PlayerView(
            power=box.powers[seat],
            demand=board["demand"],
            dirty_energy=board["dirty_energy"],
            clean_energy=board["clean_energy"],
            emissions={kind: board[kind] for kind in EMISSIONS},
            resilience={kind: board[kind] for kind in RESILIENCES},
            communities_in_crisis=board["communities_in_crisis"],
            shelter=board["shelter"],
            extra_uses=board["extra_uses"],
            growth=growth(box, state, seat),
            draws=cards_to_draw(box, state, seat),
            emitting=climate.emissions(player),
            unmet_demand=climate.unmet_demand(player),
            hand=player.hand,
            stacks=tuple(stacks),
            done=player.done,
            question=player.question,
        )

    def _crisis(self, state: State, card: CardId) -> CrisisView:
        box, crisis = self.box, self.box.crises[card]
        threats = tuple(self._threat(state, card, seat) for seat in climate.exposed(box, state, card))
        tied = crisis.strikes is not None and len(threats) > 1
        return CrisisView(card, state.crises[card], crisis.asks.places(box.seats), threats, tied)

    def _threat(self, state: State, card: CardId, seat: int) -> Threat:
        severity = climate.severity(self.box, state, card, seat)
        changes: dict[Stake, int] = {}
        for effect in self.box.crises[card].effects if severity else ():
            for stake, by in _changes(effect):
                changes[stake] = changes.get(stake, 0) + by * severity
        return Threat(seat, severity, changes, self._harm(card, severity))

    def _tell_harm(self, card: CardId, severity: int) -> Wording:
        return _in_both(partial(describe_harm, self.box, self.box.crises[card], severity))

    def _make_face(self, card: CardId) -> CardFace:
        printed = self.box.cards[card]
        tags = printed.tags if isinstance(printed, LocalProject) else ()
        return CardFace(_in_both(printed.name.say), _in_both(partial(describe, self.box, printed)), tags)


def _in_sight(state: State) -> list[CardId]:
    cards = [*state.offer, *state.global_projects, *state.crises, *state.challenges]
    for player in state.players:
        cards += player.hand
        cards += [stack[0] for stack in player.stacks]
        if player.question and player.question.ask == "recover":
            cards += player.stacks[player.question.stack]
    return cards


def _changes(effect: AnyEffect) -> list[tuple[Stake, int]]:
    match effect:
        case AddCount():
            return [(effect.what, effect.amount)]
        case RemoveCount():
            return [(effect.what, -effect.amount)]
        case ReplaceCount():
            return [(effect.what, -effect.amount), (effect.substitute, effect.amount)]
        case _:
            return [("cards", effect.amount if isinstance(effect, DrawCards) else -effect.amount)]
