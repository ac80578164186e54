"""A pack indexed for one game: its boards, and each copy of each card under an id of its own."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from treering.games.daybreak.moves import AnyMove, Start, Support
from treering.games.daybreak.options import Options
from treering.games.daybreak.pack.effects import CountEffect, helps_another, offers_kinds
from treering.games.daybreak.pack.format import PACKS, Card
from treering.games.daybreak.terms import STACKS, CardId, Cards, Deck

CardT = TypeVar("CardT", bound=Card)


class Content:
    """The part of a game that never changes, derived from its pack, options and number of seats."""

    def __init__(self, seats: int, options: Options) -> None:
        self.seats = seats
        self.options = options
        self.pack = pack = PACKS.resolve(options.pack)
        self.seating = pack.seatings[seats - 1]
        self.powers = options.powers or self.seating.powers
        self.boards = [pack.solo] if seats == 1 else [pack.powers[power] for power in self.powers]
        playing = sorted(self.powers) if seats > 1 else []
        self.sinks = next(sinks for sinks in pack.sinks if sorted(sinks.powers) == playing)

        starting = {project.id: project for board in self.boards for project in board.projects}
        self.local_projects = starting | self._copies(pack.local_projects)
        self.global_projects = self._copies(pack.global_projects)
        self.crises = self._copies(pack.crises)
        self.challenges = self._copies(pack.challenges)
        self.decks: dict[Deck, Mapping[CardId, Card]] = {
            "local_projects": self.local_projects,
            "global_projects": self.global_projects,
            "crises": self.crises,
        }
        self.cards: dict[CardId, Card] = {
            **self.local_projects,
            **self.global_projects,
            **self.crises,
            **self.challenges,
        }
        names = {card.id: {card.name.en, card.name.fr or card.name.en} for card in self.cards.values()}
        cards_named = Counter(name for both in names.values() for name in both)
        self.shared_names = {name for name, cards in cards_named.items() if cards > 1}

        # Listing moves is the inner loop of every search, so what it asks of each card is worked out once.
        self.placements: dict[CardId, list[AnyMove]] = {
            card: [move(card, stack) for move in (Start, Support) for stack in range(STACKS)]
            for card in self.local_projects
        }
        """By card: starting it on each stack, then supporting each."""
        self.needs_seat = {
            card for card, project in self.local_projects.items() if helps_another(project.action)
        }
        self.needs_kind = {
            card: effect
            for card, project in self.local_projects.items()
            for effect in project.action.effects
            if isinstance(effect, CountEffect) and offers_kinds(effect)
        }
        self.tags_of = lru_cache(maxsize=512)(self._count_tags)

    def _copies(self, cards: Iterable[CardT]) -> dict[CardId, CardT]:
        return {
            card.id if copy == 1 else f"{card.id}:{copy}": card
            for card in cards
            if card.solo or self.seats > 1
            for copy in range(1, card.copies + 1)
        }

    def _count_tags(self, stack: Cards, bonus: tuple[str, ...]) -> Mapping[str, int]:
        return dict(Counter([*(tag for card in stack for tag in self.local_projects[card].tags), *bonus]))
