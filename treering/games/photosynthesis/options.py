"""The options that a game is created with."""

from typing import Annotated, Literal

from msgspec import Meta

from treering.games.records import Value


class Options(Value, frozen=True):
    """The variants of Photosynthesis."""

    revolutions: Annotated[Literal[3, 4], Meta(description="Turns of the sun, each of six rounds")] = 3
    shade_blocks: Annotated[
        Literal["none", "opponents", "unlit"],
        Meta(
            description="Which shadows stop a piece from growing or being planted from: none, those of "
            "other seats' trees, or those of any tree at least as high"
        ),
    ] = "none"
    corner_start: Annotated[bool, Meta(description="Whether set-up trees may stand on corners")] = True
    light_scores: Annotated[bool, Meta(description="Whether each 3 light left scores a point")] = True
    tie_break: Annotated[
        Literal["shared", "pieces"],
        Meta(description="Whether a tie is shared, or goes to the most pieces on the board"),
    ] = "shared"
