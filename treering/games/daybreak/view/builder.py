"""Building the view: the state, the figures derived from it, and the text of the visible cards."""

from collections.abc import Callable
from functools import cache, partial

from treering.games.daybreak import climate
from treering.games.daybreak.actions import obstacle
from treering.games.daybreak.influences import bonus_tags, cards_to_draw, growth
from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.pack.effects import AddCount, AnyEffect, DrawCards, RemoveCount, ReplaceCount
from treering.games.daybreak.pack.format import LocalProject
from treering.games.daybreak.state import State
from treering.games.daybreak.terms import DECKS, EMISSIONS, RESILIENCES, CardId
from treering.games.daybreak.view.records import (
    Affected,
    CardFace,
    ChallengeView,
    CrisisView,
    Forecast,
    GlobalProjectView,
    PlayerView,
    StackView,
    Threat,
    TrackView,
    View,
    Wording,
)
from treering.games.daybreak.words.cards import describe, describe_harm, describe_track
from treering.games.voice import Voice


def _in_both_languages(tell: Callable[[Voice], str]) -> Wording:
    return Wording(tell(Voice("en")), tell(Voice("fr")))


class ViewBuilder:
    """Builds views for one pack. It caches the texts of cards, which depend on the pack alone."""

    def __init__(self, content: Content) -> None:
        self.content = content
        # Both take the id of a card's first copy, since all its copies read the same.
        self._face = cache(self._make_face)
        self._harm = cache(self._tell_harm)
        self._tags = {tag: _in_both_languages(name.say) for tag, name in content.pack.tags.items()}
        self._track_texts = {
            name: _in_both_languages(partial(describe_track, content, track))
            for name, track in content.pack.tracks.items()
        }

    def view(self, state: State) -> View:
        content, pack, planet = self.content, self.content.pack, state.planet
        return View(
            round=state.round,
            rounds=pack.rounds,
            phase=state.phase,
            temperature=climate.temperature(content, planet["thermometer"]),
            losing_temperature=climate.temperature(
                content, pack.thermometer.bands * content.seating.cubes_in_band
            ),
            losing_communities=len(pack.draws),
            thermometer=planet["thermometer"],
            cubes_in_band=content.seating.cubes_in_band,
            bands=pack.thermometer.bands,
            drawdown=state.drawdown,
            ending=state.ending,
            trees=planet["trees"],
            oceans=planet["oceans"],
            air_capture=planet["air_capture"],
            recent_emissions=planet["recent_emissions"],
            forecast=self._forecast(state),
            players=tuple([self._player(state, seat) for seat in range(content.seats)]),
            chooser=state.chooser,
            offer=state.offer,
            global_projects=tuple(
                GlobalProjectView(
                    card,
                    under,
                    content.global_projects[card].asks.places(content.seats),
                    card in state.complete,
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
            decks={deck: len(content.decks[deck]) - len(state.out_of(deck)) for deck in DECKS},
            discards=dict(state.discards),
            tags=dict(self._tags),
            cards={card: self._face(content.cards[card].id) for card in _visible_cards(state)},
        )

    def _forecast(self, state: State) -> Forecast:
        emitted, capacity = climate.emitted(state), climate.capacity(state)
        net = emitted - capacity
        temperature = climate.temperature(self.content, state.planet["thermometer"] + net)
        return Forecast(emitted, capacity, net, temperature, net <= climate.drawdown_threshold(self.content))

    def _player(self, state: State, seat: int) -> PlayerView:
        content, player = self.content, state.players[seat]
        board, bonus = player.board, bonus_tags(content, state, seat)
        stacks = []
        for stack in player.stacks:
            tags = content.tags_of(stack, bonus)
            stacks.append(StackView(stack, dict(tags), obstacle(content, state, player, stack[0], tags)))
        return PlayerView(
            power=content.powers[seat],
            demand=board["demand"],
            dirty_energy=board["dirty_energy"],
            clean_energy=board["clean_energy"],
            emissions={kind: board[kind] for kind in EMISSIONS},
            resilience={kind: board[kind] for kind in RESILIENCES},
            communities_in_crisis=board["communities_in_crisis"],
            shelter=board["shelter"],
            extra_uses=board["extra_uses"],
            growth=growth(content, state, seat),
            draws=cards_to_draw(content, state, seat),
            emitting=climate.emissions(player),
            unmet_demand=climate.unmet_demand(player),
            hand=player.hand,
            stacks=tuple(stacks),
            done=player.done,
            question=player.question,
        )

    def _crisis(self, state: State, card: CardId) -> CrisisView:
        content, crisis = self.content, self.content.crises[card]
        threats = tuple(self._threat(state, card, seat) for seat in climate.at_risk(content, state, card))
        tied = crisis.strikes is not None and len(threats) > 1
        return CrisisView(card, state.crises[card], crisis.asks.places(content.seats), threats, tied)

    def _threat(self, state: State, card: CardId, seat: int) -> Threat:
        severity = climate.severity(self.content, state, card, seat)
        changes: dict[Affected, int] = {}
        for effect in self.content.crises[card].effects if severity else ():
            for affected, by in _changes(effect):
                changes[affected] = changes.get(affected, 0) + by * severity
        return Threat(seat, severity, changes, self._harm(self.content.crises[card].id, severity))

    def _tell_harm(self, card: CardId, severity: int) -> Wording:
        return _in_both_languages(partial(describe_harm, self.content, self.content.crises[card], severity))

    def _make_face(self, card: CardId) -> CardFace:
        printed = self.content.cards[card]
        tags = printed.tags if isinstance(printed, LocalProject) else ()
        return CardFace(
            _in_both_languages(printed.name.say),
            _in_both_languages(partial(describe, self.content, printed)),
            tags,
        )


def _visible_cards(state: State) -> list[CardId]:
    cards = [*state.offer, *state.global_projects, *state.crises, *state.challenges]
    for player in state.players:
        cards += player.hand
        cards += [stack[0] for stack in player.stacks]
        if player.question and player.question.ask == "recover":
            cards += player.stacks[player.question.stack]
    return cards


def _changes(effect: AnyEffect) -> list[tuple[Affected, int]]:
    match effect:
        case AddCount():
            return [(effect.what, effect.amount)]
        case RemoveCount():
            return [(effect.what, -effect.amount)]
        case ReplaceCount():
            return [(effect.what, -effect.amount), (effect.substitute, effect.amount)]
        case _:
            return [("cards", effect.amount if isinstance(effect, DrawCards) else -effect.amount)]
