"""The options that a game is created with."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from treering.games.daybreak.pack.checks import find_faults
from treering.games.daybreak.pack.format import PACKS, Pack, Powers
from treering.games.daybreak.terms import COLOURS
from treering.games.packs import Id, PackId, duplicates
from treering.games.records import Value
from treering.games.refusals import Fault, InvalidRequest, pointer

HowMany = Annotated[int, Meta(ge=0, le=8)]


class ChallengeDraw(Value, frozen=True):
    """How many challenges of each colour to draw."""

    green: HowMany = 0
    red: HowMany = 0
    mixed: HowMany = 0


class Options(Value, frozen=True):
    """The variants of Daybreak."""

    powers: Annotated[Powers | None, Meta(description="One a seat. The pack gives the default")] = None
    challenges: Annotated[
        Annotated[tuple[Id, ...], Meta(max_length=24)] | ChallengeDraw,
        Meta(description="Their ids, or how many to draw. Green ones ease the game and red ones harden it"),
    ] = ()
    drawdown: Annotated[
        Literal["net_zero", "net_negative"],
        Meta(description="With `net_negative`, some capacity to absorb must be left unused"),
    ] = "net_zero"
    pack: Annotated[PackId | Pack, Meta(description="A built-in pack's id, or a whole pack")] = "earth"


def resolve_options(options: Options, seats: int) -> Options:
    pack = PACKS.check(options.pack, find_faults)
    powers = options.powers or pack.seatings[seats - 1].powers
    if faults := [*_power_faults(powers, seats), *_challenge_faults(options, pack, seats)]:
        raise InvalidRequest(*faults)
    return replace(options, powers=powers)


def _power_faults(powers: Powers, seats: int) -> Iterator[Fault]:
    if len(powers) != seats:
        yield Fault("/powers", f"give one power a seat: {seats}, not {len(powers)}")
    yield from duplicates(powers, "powers", field=None)


def _challenge_faults(options: Options, pack: Pack, seats: int) -> Iterator[Fault]:
    playable = {card.id: card for card in pack.challenges if card.solo or seats > 1}
    if isinstance(options.challenges, ChallengeDraw):
        for colour in COLOURS:
            there = sum(card.colour == colour for card in playable.values())
            if getattr(options.challenges, colour) > there:
                yield Fault(pointer("challenges", colour), f"the pack has only {there} for this game")
        return
    yield from duplicates(options.challenges, "challenges", field=None)
    for index, wanted in enumerate(options.challenges):
        if wanted not in playable:
            known = any(card.id == wanted for card in pack.challenges)
            detail = f"{wanted!r} is not for solo play" if known else f"the pack has no challenge {wanted!r}"
            yield Fault(pointer("challenges", index), detail)
