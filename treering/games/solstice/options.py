"""The options that a game is created with."""

from typing import Annotated

from msgspec import Meta

from treering.games.records import Value


class Options(Value, frozen=True):
    """The variants of Solstice."""

    target: Annotated[int, Meta(ge=1, le=10_000, description="The score that wins the game")] = 500
    stacking: Annotated[
        bool,
        Meta(description="Whether a shower may be answered with a shower or storm, and a storm with a storm"),
    ] = False
    auto_call: Annotated[
        bool, Meta(description="Whether every seat counts as having called, so that nobody calls or catches")
    ] = False
