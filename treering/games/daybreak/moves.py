"""What a seat can do. Cards are named by id, so a move means the same whoever moves first."""

from typing import Annotated

from msgspec import Meta

from treering.games.daybreak.terms import CardId, Kind, Resilience, StackNumber
from treering.games.records import Move, SeatNumber

Helped = Annotated[SeatNumber | None, Meta(description="The other seat, for an action that names one")]
Chosen = Annotated[Kind | None, Meta(description="The emission or resilience, for an action with a choice")]


class Keep(Move, frozen=True):
    """In the global phase, keep one of the global projects on offer."""

    project: CardId
    replacing: Annotated[CardId | None, Meta(description="The one that leaves, when there is no room")] = None


class Use(Move, frozen=True):
    """Use the action on top of a stack. If there is a choice in paying its cost, `discard` moves follow."""

    stack: StackNumber
    to: Helped = None
    kind: Chosen = None


class Start(Move, frozen=True):
    """Cover a stack with a card from the hand. The older cards keep giving their tags."""

    card: CardId
    stack: StackNumber


class Support(Move, frozen=True):
    """Slide a card from the hand under the top card of a stack, for its tags."""

    card: CardId
    stack: StackNumber


class Contribute(Move, frozen=True):
    """Put a card from the hand under a global project that asks for it."""

    card: CardId
    project: CardId


class Mitigate(Move, frozen=True):
    """Put a card from the hand under a face-up crisis that asks for it."""

    card: CardId
    crisis: CardId


class Discard(Move, frozen=True):
    """When asked, give up a card from the hand: for an action's cost, or to a crisis."""

    card: CardId


class Give(Move, frozen=True):
    """When asked, pass a card from the hand to the seat that the action named."""

    card: CardId


class Recover(Move, frozen=True):
    """When asked, take a card from under the top of the stack whose action was used."""

    card: CardId


class Lose(Move, frozen=True):
    """When a crisis asks, give up one resilience."""

    resilience: Resilience


class Done(Move, frozen=True):
    """End this seat's local phase. Its unplayed cards are kept."""

    ends_turn = True


Answer = Discard | Give | Recover | Lose
AnyMove = Keep | Use | Start | Support | Contribute | Mitigate | Answer | Done
