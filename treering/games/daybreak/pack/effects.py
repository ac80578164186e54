"""The effects that a card can have. `decide.effects` applies them, and `words.cards` describes them."""

from typing import Annotated, Literal

from msgspec import Meta, field

from treering.games.daybreak.terms import BoardCount, PlanetCount
from treering.games.packs import Id
from treering.games.records import Value

Amount = Annotated[int, Meta(ge=1, le=20)]
Tags = Annotated[tuple[Id, ...], Meta(max_length=6)]
Who = Annotated[
    Literal["self", "other", "all"],
    Meta(description="In an action: the seat that acts, another that it chooses, or every seat"),
]


class Effect(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    """One thing that a card does."""

    amount: Amount = 1
    per: Annotated[Id | None, Meta(description="In an action: multiply by this tag in the stack")] = None
    every: Annotated[int, Meta(ge=1, le=9, description="How many `per` tags count as one")] = 1
    who: Who = "self"


class AddCount(Effect, frozen=True, tag="add"):
    """Raise a count, on a seat's board or on the planet."""

    what: Literal[BoardCount, PlanetCount, "any_resilience"]


class RemoveCount(Effect, frozen=True, tag="remove"):
    """Lower a count, never below zero."""

    what: Literal[BoardCount, PlanetCount, "any_emission", "any_resilience"]


class ReplaceCount(Effect, frozen=True, tag="replace"):
    """Lower a count on a seat's board, and raise another by as many as went."""

    what: Literal[BoardCount, "any_emission"]
    substitute: BoardCount = field(name="with")


class DrawCards(Effect, frozen=True, tag="draw"):
    """Draw local projects."""


class GiveCards(Effect, frozen=True, tag="give"):
    """In an action: pass cards from the hand to another seat."""


class RecoverCards(Effect, frozen=True, tag="recover"):
    """In an action: take cards from under the top of this stack into the hand."""


class DiscardCards(Effect, frozen=True, tag="discard"):
    """In a crisis: lose cards from the hand."""


class RevealCrises(Effect, frozen=True, tag="reveal"):
    """Turn face-down crises up."""


CountEffect = AddCount | RemoveCount | ReplaceCount
AnyEffect = CountEffect | DrawCards | GiveCards | RecoverCards | DiscardCards | RevealCrises
Effects = Annotated[tuple[AnyEffect, ...], Meta(max_length=4)]


class Action(Value, frozen=True, omit_defaults=True):
    """What a project does while it is on top of a stack."""

    effects: Annotated[tuple[AnyEffect, ...], Meta(min_length=1, max_length=4)]
    needs: Annotated[dict[Id, Amount], Meta(max_length=3, description="Tags that the stack must hold")] = (
        field(default_factory=dict)
    )
    cost: Annotated[int, Meta(ge=0, le=5, description="Cards to discard from the hand")] = 0
    limit: Annotated[int, Meta(ge=1, le=9, description="Uses a round")] | None = None


class Request(Value, frozen=True, omit_defaults=True):
    """The cards that may go under a global project or a crisis."""

    tags: Annotated[Tags, Meta(description="A card needs one of these. With none, any card will do")] = ()
    cards: Annotated[int, Meta(ge=0, le=8)] = 0
    cards_per_seat: Annotated[int, Meta(ge=0, le=3)] = 0

    def places(self, seats: int) -> int:
        return self.cards + self.cards_per_seat * seats


class Influence(Value, frozen=True, omit_defaults=True):
    """What a complete global project, or a challenge, does for each seat that it affects."""

    once: Effects = ()
    each_round: Effects = ()
    tags: Annotated[Tags, Meta(description="Counted in every stack")] = ()
    draw: Annotated[int, Meta(ge=-3, le=3, description="Added to the cards drawn each round")] = 0
    growth: Annotated[int, Meta(ge=-3, le=3, description="Added to the growth of demand")] = 0


class Criterion(Value, frozen=True):
    """Which seat a crisis strikes."""

    has: Literal["most", "least"]
    of: Literal[BoardCount, "emissions", "resilience", "cards"]


def offers_kinds(effect: AnyEffect) -> bool:
    """Whether the seat chooses the kind of emission or resilience."""
    return isinstance(effect, CountEffect) and effect.what in ("any_emission", "any_resilience")


def is_loss(effect: AnyEffect) -> bool:
    """Whether, in a crisis, the seat chooses what it loses."""
    return isinstance(effect, DiscardCards) or (
        isinstance(effect, RemoveCount) and effect.what == "any_resilience"
    )


def helps_another(action: Action) -> bool:
    """Whether the seat that acts must name another."""
    return any(effect.who == "other" or isinstance(effect, GiveCards) for effect in action.effects)


def grants_uses(action: Action) -> bool:
    return any(
        (isinstance(effect, AddCount) and effect.what == "extra_uses")
        or (isinstance(effect, ReplaceCount) and effect.substitute == "extra_uses")
        for effect in action.effects
    )
