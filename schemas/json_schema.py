"""Turning marshmallow schemas into JSON Schema, through apispec."""

import inspect
from collections.abc import Iterator
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, fields

from schemas.fields import AnyField, AnyOf, Either, Tagged
from treering.version import __version__

Json = dict[str, Any]

COMPONENTS = "#/components/schemas/"


class _Converter(OpenAPIConverter):
    """Adds the unions and tuples that apispec does not describe."""

    def field2property(self, field: AnyField) -> Json:
        described: Json = super().field2property(field)
        if isinstance(field, fields.Tuple):
            described |= self._tuple(field)
        elif isinstance(field, Tagged | Either | AnyOf):
            union = self._union(field)
            described.pop("type", None)
            described |= {"anyOf": [union, {"type": "null"}]} if field.allow_none else union
        elif type(field) is fields.Raw:
            described.pop("type", None)
        elif field.allow_none and "enum" in described and None not in described["enum"]:
            described["enum"] = [*described["enum"], None]
        return described

    def schema2jsonschema(self, schema: Any) -> Json:
        described: Json = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        doc = (type(schema) if isinstance(schema, Schema) else schema).__doc__
        return {"description": inspect.cleandoc(doc), **described} if doc else described

    def _tuple(self, field: fields.Tuple) -> Json:
        items = [self.field2property(item) for item in field.tuple_fields]
        # Client generators understand `items` far more often than `prefixItems`.
        alike = all(item == items[0] for item in items)
        return {
            "type": ["array", "null"] if field.allow_none else "array",
            **({"items": items[0]} if alike else {"prefixItems": items}),
            "minItems": len(items),
            "maxItems": len(items),
        }

    def _union(self, field: Tagged | Either | AnyOf) -> Json:
        if isinstance(field, Either):
            return {"anyOf": [self.field2property(one) for one in field.choices.values()]}
        if isinstance(field, AnyOf):
            union: Json = {"anyOf": [self.field2property(one) for one in field.choices()]}
        else:
            refs = {tag: self.field2property(one)["$ref"] for tag, one in field.choices.items()}
            union = {
                "oneOf": [{"$ref": ref} for ref in refs.values()],
                "discriminator": {"propertyName": field.tag, "mapping": refs},
            }
        if field.title is None:
            return union
        if field.title not in self.spec.components.schemas:
            self.spec.components.schema(field.title, union)
        return {"$ref": COMPONENTS + field.title}


class _Plugin(MarshmallowPlugin):
    Converter = _Converter


class JsonSchemaBuilder:
    """Turns fields into JSON Schema, and collects the named schemas that they refer to."""

    def __init__(self) -> None:
        self._plugin = _Plugin(schema_name_resolver=lambda schema: _class_of(schema).__name__)
        self._spec = APISpec("Treering", __version__, "3.1.0", plugins=[self._plugin])

    def describe(self, schema: type[Schema] | AnyField) -> Json:
        assert self._plugin.converter is not None
        field = schema if isinstance(schema, fields.Field) else fields.Nested(schema)
        described: Json = self._plugin.converter.field2property(field)
        return described

    def components(self, inputs: object) -> dict[str, Json]:
        """Return the named schemas. Only those of `inputs` forbid unknown members: answers may gain some."""
        named: dict[str, Json] = self._spec.to_dict().get("components", {}).get("schemas", {})
        closed = reachable(inputs, named)
        for name, schema in named.items():
            if name not in closed and schema.get("additionalProperties") is False:
                del schema["additionalProperties"]
        return dict(sorted(named.items()))


def reachable(root: object, named: dict[str, Json]) -> set[str]:
    found: set[str] = set()
    pending = [root]
    while pending:
        for name in set(_references(pending.pop())) - found:
            found.add(name)
            pending.append(named[name])
    return found


def standalone(root: Json, named: dict[str, Json]) -> Json:
    """Return a self-contained JSON Schema: `root`, with the schemas that it refers to in `$defs`."""
    definitions = {name: named[name] for name in sorted(reachable(root, named))}
    whole = {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": definitions}
    moved: Json = _with_local_references(whole)
    return moved


def _references(node: object) -> Iterator[str]:
    if isinstance(node, dict | list):
        for part in node.values() if isinstance(node, dict) else node:
            yield from _references(part)
    elif isinstance(node, str) and node.startswith(COMPONENTS):
        yield node.removeprefix(COMPONENTS)


def _with_local_references(node: Any) -> Any:
    if isinstance(node, dict):
        # `discriminator` is OpenAPI's own word, which strict JSON Schema validators refuse.
        return {key: _with_local_references(part) for key, part in node.items() if key != "discriminator"}
    if isinstance(node, list):
        return [_with_local_references(part) for part in node]
    return node.replace(COMPONENTS, "#/$defs/") if isinstance(node, str) else node


def _class_of(schema: Any) -> type:
    return schema if isinstance(schema, type) else type(schema)
