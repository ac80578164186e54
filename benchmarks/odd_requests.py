"""Requests that are as costly as the limits allow, generated for every operation in `openapi.yaml`."""

import gzip
import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from service.settings import Settings

Json = dict[str, Any]

_ROOM = Settings().max_body_bytes - 2048
_IMPORT_BYTES = Settings().max_import_bytes
_JSON = {"Content-Type": "application/json"}
_DEEPEST = 3
_HOLE = "\0hole"


class Odd(NamedTuple):
    """How a request differs from the plainest one of its operation."""

    name: str
    body: bytes = b""
    headers: Mapping[str, str] = _JSON
    query: Mapping[str, object] = {}
    raw_headers: bytes = b""


def _array(item: bytes, room: int = _ROOM) -> bytes:
    return b"[%b]" % b",".join([item] * (room // (len(item) + 1)))


_VALUES = {
    "objects": _array(b"{}"),
    "numbers": _array(b"0"),
    "members": b"{%b}" % b",".join(b'"%x":0' % n for n in range(_ROOM // 10)),
    "a long string": b'"%b"' % ("e\u0301\u202e ".encode() * (_ROOM // 7)),
}
_FITTING = {"array": ("objects", "numbers"), "object": ("members",), "string": ("a long string",)}
_DOCUMENTS = _VALUES | {
    "nested lists": _array(b"[" * 30 + b"]" * 30),
    "endless nesting": b"[" * _ROOM,
    "fractions": _array(b"1e-9"),
    "long numbers": _array(b"9" * 4000),
    "one number": b"9" * _ROOM,
    "escapes": _array(b'"\\u00e9"'),
}


def odd_requests(operation: Json, specification: Json) -> Iterator[Odd]:
    """Those that do not depend on what the path names."""
    for name in ("Accept", "Content-Type", "If-None-Match", "X-Forwarded-For", "Authorization"):
        value = {"If-None-Match": '"a",', "Content-Type": "a/b;c=d;"}.get(name, "a/b;q=0.5,")
        line = f"{name}: {value * (8100 // len(value))}\r\n".encode()
        yield Odd(f"long {name}", headers={}, raw_headers=line * (1 if name == "Content-Type" else 90))
    content = operation.get("requestBody", {}).get("content", {})
    if "application/json" in content:
        yield from _json_bodies(content["application/json"], specification)
    elif content:
        yield from _files(next(iter(content)))


def plain_requests(operation: Json) -> Iterator[Odd]:
    """Valid ones that ask for all that they can, with and without words."""
    content = operation.get("requestBody", {}).get("content", {})
    media_type, described = next(iter(content.items()), ("application/json", {}))
    examples = [one["value"] for one in described.get("examples", {}).values()]
    schemas = {
        one["name"]: one["schema"] for one in operation.get("parameters", []) if one.get("in") == "query"
    }
    most = {"limit": schemas["limit"]["maximum"]} if "limit" in schemas else {}
    choices = {name: schema["enum"][-1] for name, schema in schemas.items() if "enum" in schema}
    bodies = [(body if isinstance(body, str) else json.dumps(body)).encode() for body in examples[:1]]
    for body in [*bodies, b"{}"] if examples else [b""]:
        yield Odd("every choice", body, {"Content-Type": media_type}, most | choices)
        if choices:
            yield Odd("no choice", body, {"Content-Type": media_type}, most)


def _json_bodies(described: Json, specification: Json) -> Iterator[Odd]:
    for name, document in _DOCUMENTS.items():
        yield Odd(f"a body of {name}", document)
    yield Odd(
        "chunks of a byte", b"1\r\n \r\n" * 100_000 + b"0\r\n\r\n", _JSON | {"Transfer-Encoding": "chunked"}
    )
    seen = set()
    for example in described["examples"].values():
        for *path, shape in _paths(described["schema"], example["value"], specification):
            if (key := (*path, shape, example["value"].get("kind") if len(path) > 1 else None)) not in seen:
                seen.add(key)
                around = json.dumps(_with(example["value"], path)).encode()
                for name in _FITTING[shape]:
                    pointer = "/".join(map(str, path))
                    yield Odd(
                        f"{name} at /{pointer}", around.replace(json.dumps(_HOLE).encode(), _VALUES[name])
                    )


def _paths(schema: Json, example: Any, specification: Json, depth: int = 0) -> Iterator[tuple[Any, ...]]:
    """The path of every list, object and free string that a body may hold, followed by its type."""
    if "$ref" in schema:
        schema = specification["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    for choice in (*schema.get("oneOf", ()), *schema.get("anyOf", ()), *schema.get("allOf", ())):
        yield from _paths(choice, example, specification, depth)
    types = schema.get("type", ())
    if depth and not {"enum", "const"} & schema.keys():
        yield from ((shape,) for shape in _FITTING if shape in types)
    members = schema.get("properties", {}) | ({0: schema["items"]} if schema.get("items") else {})
    kind = members.get("kind", {}).get("const")
    if depth < _DEEPEST and not (kind and isinstance(example, dict) and example.get("kind", kind) != kind):
        for name, member in members.items():
            yield from ((name, *rest) for rest in _paths(member, None, specification, depth + 1))


def _with(value: Any, path: list[str | int]) -> Any:
    if not path:
        return _HOLE
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        first, *others = value if isinstance(value, list) and value else [None]
        return [_with(first, rest), *others]
    members = value if isinstance(value, dict) else {}
    return members | {step: _with(members.get(step), rest)}


def _files(media_type: str) -> Iterator[Odd]:
    plain = {"Content-Type": media_type}
    packed = plain | {"Content-Encoding": "gzip"}
    yield Odd("over the limit", bytes(_IMPORT_BYTES + 1), plain)
    yield Odd("blank lines", b"\n" * _IMPORT_BYTES, plain)
    yield Odd("a bad last byte", "é".encode().rjust(_IMPORT_BYTES - 1).replace(b" ", b"\n") + b"\xff", plain)
    yield Odd("one endless object", b'{"a":%b' % _array(b"[]", _IMPORT_BYTES - 9), plain)
    for name, item in (("lists", b"[[]]"), ("numbers", b"0")):
        yield Odd(f"one object of {name}", b'{"a":%b}' % _array(item, 4 << 20), plain)
    yield Odd("gzip that unpacks over the limit", gzip.compress(bytes(_IMPORT_BYTES + 1), 1), packed)
    yield Odd("many empty gzip files", gzip.compress(b"") * 100_000, packed)
