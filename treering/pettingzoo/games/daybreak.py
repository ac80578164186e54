"""Daybreak in numbers, sized by its pack. `docs/encodings.md` describes each field."""

from collections.abc import Iterator
from itertools import product
from typing import get_args

from treering.games.daybreak import moves
from treering.games.daybreak.actions import Obstacle
from treering.games.daybreak.legality.choices import accepted
from treering.games.daybreak.rules import Daybreak
from treering.games.daybreak.terms import DECKS, EMISSIONS, POWERS, RESILIENCES, STACKS, TRACKS, Phase
from treering.games.daybreak.view.records import PlayerView, View
from treering.pettingzoo.encodings import Encoding, Field, Record, count_into, numbered, starting_at

_PHASE, _POWER, _OBSTACLE = numbered(get_args(Phase)), numbered(POWERS), numbered(get_args(Obstacle))
_ASK = numbered(("pay", "give", "recover", "discard", "lose"))
_KIND = numbered((*EMISSIONS, *RESILIENCES))
_BOARD = (
    *("demand", "dirty_energy", "clean_energy", "communities_in_crisis", "shelter", "extra_uses"),
    *("growth", "draws", "unmet_demand"),
)
_PLANET = ("trees", "oceans", "air_capture", "recent_emissions")
_MOST = 200
"""The bound of a count that the rules do not limit."""


class DaybreakEncoding(Encoding[Daybreak, View]):
    version = 0
    _layout_options = ("pack", "powers")

    def __init__(self, rules: Daybreak) -> None:
        content = rules.content
        self._card, self._project = (
            numbered(sorted(content.local_projects)),
            numbered(content.global_projects),
        )
        self._crisis, self._challenge = numbered(content.crises), numbered(content.challenges)
        self._tag = numbered(sorted(content.pack.tags))
        super().__init__(rules)

    def _fields(self) -> list[Field]:
        content, seats, cards = self._rules.content, self.seats, len(self._card)
        projects, crises, pack = len(self._project), len(self._crisis), content.pack
        return [
            Field("power", (seats, len(POWERS))),
            Field("board", (seats, len(_BOARD)), _MOST),
            Field("emissions", (seats, len(EMISSIONS)), _MOST),
            Field("resilience", (seats, len(RESILIENCES)), _MOST),
            Field("hand", (seats, cards)),
            Field("stack_top", (seats, STACKS, cards)),
            Field("covered", (seats, cards)),
            Field("stack_tags", (seats, STACKS, len(self._tag)), 50),
            Field("stack_uses", (seats, STACKS), 50),
            Field("stack_obstacle", (seats, STACKS, len(_OBSTACLE))),
            Field("done", (seats,)),
            Field("question", (seats, len(_ASK)), 50),
            Field("question_stack", (STACKS,)),
            Field("question_seat", (seats,)),
            Field("question_kind", (len(_KIND),)),
            Field("offer", (projects,)),
            Field("projects", (projects,)),
            Field("project_places", (projects,), 20),
            Field("project_complete", (projects,)),
            Field("crises", (crises,)),
            Field("crisis_places", (crises,), 20),
            Field("threats", (seats, crises), 50),
            Field("face_down_crises", (), 50),
            Field("challenges", (seats, len(self._challenge))),
            Field("discarded_cards", (cards,)),
            Field("discarded_projects", (projects,)),
            Field("discarded_crises", (crises,)),
            Field("decks", (len(DECKS),), max(cards, projects, crises)),
            Field("planet", (len(_PLANET),), _MOST),
            Field("thermometer", (), pack.thermometer.bands * content.seating.cubes_in_band),
            Field("net_emissions", (), 4 * _MOST, -4 * _MOST),
            Field("tracks", (len(TRACKS),), max(track.tipping_points[-1] for track in pack.tracks.values())),
            Field("drawdown"),
            Field("round", (), pack.rounds),
            Field("phase", (len(_PHASE),)),
            Field("chooser", (seats,)),
        ]

    def _write(self, view: View, seat: int, record: Record) -> None:
        for place, player in enumerate(starting_at(seat, view.players)):
            self._write_player(view, player, place, record)
        if (question := view.players[seat].question) and question.ask in ("pay", "give", "recover"):
            record["question_stack"][question.stack] = 1
            self._mark_seat(record["question_seat"], question.to, seat)
            count_into(record["question_kind"], _KIND, [question.kind])
        self._write_shared_cards(view, seat, record)
        record["planet"] = [getattr(view, count) for count in _PLANET]
        record["thermometer"], record["net_emissions"] = view.thermometer, view.forecast.net_emissions
        record["tracks"] = [view.tracks[track].position for track in TRACKS]
        record["drawdown"], record["round"] = view.drawdown, view.round
        record["phase"][_PHASE[view.phase]] = 1
        self._mark_seat(record["chooser"], view.chooser, seat)

    def _write_player(self, view: View, player: PlayerView, place: int, record: Record) -> None:
        record["power"][place, _POWER[player.power]] = 1
        record["board"][place] = [getattr(player, count) for count in _BOARD]
        record["emissions"][place] = [player.emissions[kind] for kind in EMISSIONS]
        record["resilience"][place] = [player.resilience[kind] for kind in RESILIENCES]
        count_into(record["hand"][place], self._card, player.hand)
        for number, stack in enumerate(player.stacks):
            record["stack_top"][place, number, self._card[stack.cards[0]]] = 1
            count_into(record["covered"][place], self._card, stack.cards[1:])
            for tag, count in stack.tags.items():
                record["stack_tags"][place, number, self._tag[tag]] = count
            record["stack_uses"][place, number] = view.uses.get(stack.cards[0], 0)
            count_into(record["stack_obstacle"][place, number], _OBSTACLE, [stack.obstacle])
        record["done"][place] = player.done
        if player.question:
            record["question"][place, _ASK[player.question.ask]] = player.question.left

    def _write_shared_cards(self, view: View, seat: int, record: Record) -> None:
        count_into(record["offer"], self._project, view.offer)
        for project in view.global_projects:
            number = self._project[project.card]
            record["projects"][number], record["project_complete"][number] = 1, project.complete
            record["project_places"][number] = project.places - len(project.under)
        for crisis in view.crises:
            number = self._crisis[crisis.card]
            record["crises"][number], record["crisis_places"][number] = 1, crisis.places - len(crisis.under)
            for threat in crisis.threats:
                record["threats"][(threat.seat - seat) % self.seats, number] = threat.severity
        record["face_down_crises"] = view.face_down_crises
        for challenge in view.challenges:
            for affected in challenge.seats:
                record["challenges"][(affected - seat) % self.seats, self._challenge[challenge.card]] = 1
        count_into(record["discarded_cards"], self._card, view.discards["local_projects"])
        count_into(record["discarded_projects"], self._project, view.discards["global_projects"])
        count_into(record["discarded_crises"], self._crisis, view.discards["crises"])
        record["decks"] = [view.decks[deck] for deck in DECKS]

    def _all_moves(self, seat: int) -> Iterator[moves.AnyMove]:
        content, cards, stacks = self._rules.content, tuple(self._card), range(STACKS)
        for project in self._project:
            yield from (moves.Keep(project, old) for old in (None, *self._project) if old != project)
        for stack, to, kind in product(stacks, (None, *self._others(seat)), (None, *_KIND)):
            yield moves.Use(stack, to, kind)
        yield from (moves.Start(card, stack) for card, stack in product(cards, stacks))
        yield from (moves.Support(card, stack) for card, stack in product(cards, stacks))
        for project, printed in content.global_projects.items():
            yield from (
                moves.Contribute(card, project) for card in accepted(content, cards, printed.asks, ())
            )
        for crisis, hazard in content.crises.items():
            yield from (moves.Mitigate(card, crisis) for card in accepted(content, cards, hazard.asks, ()))
        for answer in (moves.Discard, moves.Give, moves.Recover):
            yield from map(answer, cards)
        yield from map(moves.Lose, RESILIENCES)
        yield moves.Done()
