"""All that a game of your own needs. The names in `__all__` are public.

`docs/adding-a-game.md` is the tutorial, and `docs/sdk.md` the reference.
"""

from typing import TypeVar

from msgspec import Meta, Struct, field

from treering.ai.budget import Budget
from treering.ai.observation import Observation
from treering.ai.opponent import Estimate, Opponent
from treering.ai.search import Playout
from treering.games import KINDS
from treering.games.chance import Chance
from treering.games.plugins import PluginError
from treering.games.protocol import AnyRules, Rules
from treering.games.records import Event, Move, NoOptions, PublicEvent, SeatNumber, Value
from treering.games.refusals import Fault, InvalidRequest, Reason
from treering.games.result import Result, ranked
from treering.games.simple import SimpleRules
from treering.games.viewer import Viewer
from treering.games.voice import Voice

__all__ = [
    "Budget",
    "Chance",
    "Estimate",
    "Event",
    "Fault",
    "InvalidRequest",
    "Meta",
    "Move",
    "NoOptions",
    "Observation",
    "Opponent",
    "Playout",
    "PluginError",
    "PublicEvent",
    "Reason",
    "Result",
    "Rules",
    "SeatNumber",
    "SimpleRules",
    "Struct",
    "Value",
    "Viewer",
    "Voice",
    "field",
    "ranked",
    "register",
]

_RulesT = TypeVar("_RulesT", bound=AnyRules)


def register(rules: type[_RulesT]) -> type[_RulesT]:
    """Make a game playable in this process, or raise `PluginError`. It also works as a decorator."""
    KINDS.register(rules)
    return rules
