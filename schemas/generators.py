"""Restating the API's schemas so that client generators read them rightly. What they allow stays the same.

A generator may ignore `discriminator` and take the first alternative whose members it finds. Games share
the names of some events and moves, so the alternatives must be narrowed by kind, or put in the right order.
"""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from schemas.json_schema import COMPONENTS, Json

Named = dict[str, Json]


def for_generators(specification: Json) -> Json:
    named: Named = specification["components"]["schemas"]
    for schema in list(_objects(named)):
        for member in schema["properties"].values():
            _default_in_words(member)
    unknown = _add_unknown_event(named)
    variants = _variants_by_kind(named, unknown)
    for union in (named["Event"], named["Move"]):
        union["anyOf"][:0] = _namesakes(union, named)
    named["Event"]["anyOf"].append(unknown)

    narrowed: Json = _with_variants(specification, {name: list(own) for name, own in variants.items()})
    schemas = narrowed["components"]["schemas"] | {n: s for own in variants.values() for n, s in own.items()}
    narrowed["components"]["schemas"] = dict(sorted(schemas.items()))
    return narrowed


def _reference(name: str) -> Json:
    return {"$ref": COMPONENTS + name}


def _name_in(reference: Json) -> str:
    return str(reference.get("$ref", "")).removeprefix(COMPONENTS)


def _objects(node: object) -> Iterator[Json]:
    if isinstance(node, dict) and node.get("type") == "object" and "properties" in node:
        yield node
    if isinstance(node, dict | list):
        for part in node.values() if isinstance(node, dict) else node:
            yield from _objects(part)


def _default_in_words(member: Json) -> None:
    """openapi-typescript makes a member with a `default` a required one."""
    if (default := member.pop("default", None)) is not None:
        sentences = [member["description"].removesuffix(".")] if "description" in member else []
        member["description"] = ". ".join([*sentences, f"By default `{json.dumps(default)}`"])


def _alternatives(union: Json, named: Named) -> Iterator[tuple[str, str]]:
    """The `type` and the schema's name of each alternative in a union of tagged unions."""
    for tagged in union["anyOf"]:
        for tag, target in named[_name_in(tagged)]["discriminator"]["mapping"].items():
            yield tag, target.removeprefix(COMPONENTS)


def _add_unknown_event(named: Named) -> Json:
    """Add the schema of an event that a later release brings, and return the alternative that leads to it."""
    known = sorted({tag for tag, _ in _alternatives(named["Event"], named)})
    envelope = named["GameStartedEvent"]
    own = {
        "type": {"type": "string", "not": {"enum": known}},
        "data": _reference("UnknownData"),
    }
    named["UnknownData"] = {"type": "object", "additionalProperties": True}
    named["UnknownEvent"] = envelope | {
        "description": "An event of a type that is newer than this description. A client may ignore it.",
        "properties": envelope["properties"] | own,
    }
    # From the mapping TypeScript gets one literal `type`. With `string`, no other event could be narrowed.
    mapping = {"unknown": COMPONENTS + "UnknownEvent"}
    return {
        "oneOf": [_reference("UnknownEvent")],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }


def _namesakes(union: Json, named: Named) -> list[Json]:
    """The alternatives that share their `type` with another game's, the most demanding first."""

    def demands(name: str) -> tuple[int, int]:
        schema = named[name]
        schema = named.get(_name_in(schema["properties"].get("data", {})), schema)
        members = schema.get("properties", {}).values()
        return len(schema.get("required", [])), sum("enum" in member for member in members)

    alternatives = list(_alternatives(union, named))
    uses = Counter(tag for tag, _ in alternatives)
    shared = [name for tag, name in alternatives if uses[tag] > 1]
    return [_reference(name) for name in sorted(shared, key=demands, reverse=True)]


def _variants_by_kind(named: Named, unknown: Json) -> dict[str, Named]:
    """For each object that holds `events` and says of which kind, a variant with each kind's own types."""
    variants: dict[str, Named] = {}
    for name, schema in named.items():
        members = schema.get("properties", {})
        has_game = _name_in(members.get("game", {})) == "Game"
        if _name_in(members.get("events", {}).get("items", {})) != "Event" or not (
            has_game or "kind" in members
        ):
            continue
        for kind, game in named["Game"]["discriminator"]["mapping"].items():
            title = game.removeprefix(COMPONENTS).removesuffix("Game")
            event = {"anyOf": [_reference("TableEvent"), _reference(f"{title}Event"), unknown]}
            own = {"game": {"$ref": game}} if has_game else {"kind": {"type": "string", "enum": [kind]}}
            own["events"] = members["events"] | {"items": event}
            variants.setdefault(name, {})[f"{name}Of{title}"] = schema | {"properties": members | own}
    return variants


def _with_variants(node: Any, variants: dict[str, list[str]]) -> Any:
    if isinstance(node, list):
        return [_with_variants(part, variants) for part in node]
    if not isinstance(node, dict):
        return node
    if (name := _name_in(node)) in variants:
        beside = {key: part for key, part in node.items() if key != "$ref"}
        return beside | {"anyOf": [_reference(one) for one in (*variants[name], name)]}
    return {key: _with_variants(part, variants) for key, part in node.items()}
