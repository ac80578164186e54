"""A position can have 360,000 legal moves. Its answer is built and sent in pieces, with pauses between."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec

from service.pacing import Pacer
from treering.table.log import Json

PIECE_BYTES = 1 << 20
_PIECE_ITEMS = 2000


def encoded_document(document: Json) -> msgspec.Raw:
    you = document["you"]
    if you and len(you["legal_moves"]) > _PIECE_ITEMS:
        pause = Pacer()
        for name in you.keys() & {"legal_moves", "move_texts"}:
            you[name] = _encoded_list(you[name], pause)
            pause()
        encoded = msgspec.json.encode(document)
        pause()
        return msgspec.Raw(encoded)
    return msgspec.Raw(msgspec.json.encode(document))


def in_pieces(data: bytes) -> Iterable[bytes]:
    return [data] if len(data) <= PIECE_BYTES else _paced_pieces(data)


def _paced_pieces(data: bytes) -> Iterator[bytes]:
    pause = Pacer()
    for start in range(0, len(data), PIECE_BYTES):
        yield data[start : start + PIECE_BYTES]
        pause()


def _encoded_list(items: Sequence[object], pause: Pacer) -> msgspec.Raw:
    encoded = bytearray(b"[")
    for start in range(0, len(items), _PIECE_ITEMS):
        encoded += msgspec.json.encode(items[start : start + _PIECE_ITEMS])[1:-1] + b","
        pause()
    encoded[-1:] = b"]"
    return msgspec.Raw(encoded)
