"""A derived schema loads the very record that msgspec would, so that it is checked only once."""

from enum import Enum
from typing import Annotated

import msgspec
import pytest
from msgspec import Meta, field

from schemas.derive import schema_for
from schemas.fields import load
from schemas.kinds import load_move
from treering.games import KINDS
from treering.games.records import Move, Value
from treering.games.refusals import Fault, InvalidRequest


class Suit(Enum):
    OAK = "oak"


class Pile(Value, frozen=True):
    suits: frozenset[Suit]


class Deal(Move, frozen=True):
    piles: tuple[Pile, ...]
    source: tuple[int, int] = field(name="from")
    counts: dict[Suit, list[int]]
    share: float
    seconds: int | Annotated[float, Meta(ge=0)]
    note: str | int | float | None = "none"

    def __post_init__(self):
        if self.share > 1:
            raise ValueError("a share is at most 1")


DEAL = {"type": "deal", "piles": [{"suits": ["oak"]}], "from": [1, 2], "counts": {"oak": [3]}}
DEAL |= {"share": 1, "seconds": 5}


@pytest.mark.parametrize("more", [{}, {"note": None}, {"note": 2}, {"note": 2.0, "seconds": 0.5}], ids=str)
def test_each_member_gets_its_declared_type(more):
    assert repr(load(schema_for(Deal)(), DEAL | more)) == repr(msgspec.convert(DEAL | more, Deal))


def test_a_record_may_refuse_its_members():
    with pytest.raises(InvalidRequest) as refusal:
        load(schema_for(Deal)(), DEAL | {"share": 2}, "/move")
    assert refusal.value.faults == (Fault("/move", "a share is at most 1"),)


def test_a_move_is_checked_by_marshmallow_alone(monkeypatch):
    monkeypatch.delattr(msgspec, "convert")
    move = load_move(KINDS["mariposas"], {"type": "breed", "flowers": ["yarrow", "aster", "yarrow"]})
    assert move.flowers == ("aster", "yarrow", "yarrow")
