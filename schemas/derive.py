"""marshmallow schemas derived from typed records, so that the two cannot disagree.

They load what they have checked as those records, so nothing need check it again.
"""

import inspect as source
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from typing import Any, ClassVar

import msgspec
from marshmallow import ValidationError, fields, validate
from msgspec import Struct, inspect

from schemas.fields import (
    AnyField,
    Boolean,
    Either,
    Integer,
    List,
    Map,
    Number,
    ObjectSchema,
    String,
    Tagged,
    choice,
)
from treering.games import KINDS, packs
from treering.games.declarations import parts_of, pascal_case, published_records
from treering.games.protocol import AnyRules
from treering.games.records import Move, plain

_COLLECTIONS = {
    inspect.ListType: list,
    inspect.VarTupleType: tuple,
    inspect.SetType: set,
    inspect.FrozenSetType: frozenset,
}
_in_pack = ContextVar("in_pack", default=False)


class RecordSchema(ObjectSchema):
    """Loads an object as its record."""

    record: ClassVar[type[Struct]]

    def load(self, data: Any, **kwargs: Any) -> Any:
        if not (_in_pack.get() or issubclass(self.record, packs.ContentPack)):
            return self._load_members(data, **kwargs)
        # A pack has thousands of values, over which marshmallow would hold up other requests. So msgspec
        # reads each part that is sound, and marshmallow finds every fault of the rest.
        with suppress(msgspec.ValidationError):
            return msgspec.convert(data, self.record)
        outside = _in_pack.set(True)
        try:
            return self._load_members(data, **kwargs)
        finally:
            _in_pack.reset(outside)

    def _load_members(self, data: Any, **kwargs: Any) -> Struct:
        members, record = super().load(data, **kwargs), self.record
        names = zip(record.__struct_fields__, record.__struct_encode_fields__, strict=True)
        try:
            return record(**{name: members[key] for name, key in names if key in members})
        except (TypeError, ValueError) as error:  # How a `__post_init__` refuses, as with msgspec.
            raise ValidationError(str(error)) from None


def field_for(annotation: Any, **kwargs: Any) -> AnyField:
    """The field that checks a value of this type."""
    return _field(inspect.type_info(annotation), **kwargs)


@cache
def schema_for(record: type[Struct]) -> type[ObjectSchema]:
    name = title_of(record) + ("Move" if issubclass(record, Move) else "")
    members = members_of(record)
    config = record.__struct_config__
    if config.tag_field:
        members = {config.tag_field: choice(str(config.tag), required=True), **members}
    schema = new_schema(name, record.__doc__, members, RecordSchema)
    assert issubclass(schema, RecordSchema)
    schema.record = record
    if issubclass(record, packs.ContentPack):
        schema.max_faults = packs.MAX_FAULTS
    return schema


def new_schema(
    name: str, doc: str | None, members: Mapping[str, AnyField], base: type[ObjectSchema] = ObjectSchema
) -> type[ObjectSchema]:
    # The members get made-up attribute names, since a record's could be any of a Schema's own.
    attributes: dict[str, Any] = {"__doc__": doc and source.cleandoc(doc), "__module__": __name__}
    for key, member in members.items():
        member.data_key = member.attribute = key
        attributes[f"member_{key}"] = member
    return type(name, (base,), attributes)


def members_of(record: type[Struct]) -> dict[str, AnyField]:
    described = inspect.type_info(record)
    assert isinstance(described, inspect.StructType)
    members = {}
    for member in described.fields:
        members[member.encode_name] = field = _field(member.type, required=member.required)
        if member.default is not msgspec.NODEFAULT and not isinstance(member.default, Struct):
            field.metadata = {**field.metadata, "default": plain(member.default)}
    return members


def title_of(record: type[Any]) -> str:
    """Return the record's name in `openapi.yaml`: its class name, prefixed with its game's if it has one."""
    packages = record.__module__.split(".")
    if packages[0] != "treering" and (kind := _plugin_of(record)):
        # A game's document, moves and events have the kind's name with these endings.
        taken = record.__name__ in ("Game", "GameResult", "You", "Move", "Event")
        return pascal_case(kind) + record.__name__.lstrip("_") + "Record" * taken
    in_a_game = packages[:2] == ["treering", "games"] and len(packages) > 3
    return (pascal_case(packages[2]) if in_a_game else "") + record.__name__.lstrip("_")


def _plugin_of(record: type[Any]) -> str | None:
    """The kind of the first plugin that publishes this record."""
    return next((rules.kind for rules in KINDS.plugins() if record in _records_of(rules)), None)


@cache
def _records_of(rules: type[AnyRules]) -> set[type]:
    shapes = [shape for record in published_records(rules) for _, shape in parts_of(record)]
    return {shape.cls for shape in shapes if isinstance(shape, inspect.StructType)}


def _field(described: inspect.Type, spelling: str | None = None, **kwargs: Any) -> AnyField:
    match described:
        case inspect.Metadata():
            kwargs["metadata"] = {**(described.extra_json_schema or {}), **kwargs.get("metadata", {})}
            return _field(described.type, (described.extra or {}).get("spelling"), **kwargs)
        case inspect.UnionType():
            return _union(described, **kwargs)
        case inspect.StructType():
            return fields.Nested(lambda: schema_for(described.cls)(), **kwargs)
        case inspect.BoolType():
            return Boolean(**kwargs)
        case inspect.IntType():
            return Integer(validate=_range(described), **kwargs)
        case inspect.FloatType():
            return Number(validate=_range(described), post_load=float, **kwargs)
        case inspect.StrType():
            wanted = f"Must be {spelling}." if spelling else None
            pattern = [validate.Regexp(described.pattern, error=wanted)] if described.pattern else []
            return String(validate=_length(described) + pattern, **kwargs)
        case inspect.LiteralType():
            return _one_of(described.values, **kwargs)
        case inspect.EnumType():
            return _one_of(tuple(member.value for member in described.cls), post_load=described.cls, **kwargs)
        case inspect.CollectionType():
            collection = _COLLECTIONS[type(described)]
            return List(
                _field(described.item_type), validate=_length(described), post_load=collection, **kwargs
            )
        case inspect.TupleType():
            return _tuple([_field(item) for item in described.item_types], **kwargs)
        case inspect.NamedTupleType():
            items = [_field(item.type) for item in described.fields]
            return _tuple(items, post_load=lambda loaded: described.cls(*loaded), **kwargs)
        case inspect.DictType():
            key = _field(described.key_type)
            keys = key if isinstance(key, fields.String) else None  # JSON's keys are always strings.
            return Map(keys, _field(described.value_type), validate=_length(described), **kwargs)
        case inspect.AnyType():
            kwargs["allow_none"] = True
            return fields.Raw(**kwargs)
    raise TypeError(f"no marshmallow field is known for {described}")


def _union(described: inspect.UnionType, **kwargs: Any) -> AnyField:
    kwargs["allow_none"] = described.includes_none
    members = [member for member in described.types if not isinstance(member, inspect.NoneType)]
    if len(members) == 1:
        return _field(members[0], **kwargs)

    records = [
        bare for member in members if isinstance(bare := _without_metadata(member), inspect.StructType)
    ]
    if len(records) == len(members):
        return _tagged(records, **kwargs)
    choices = {_json_type(field := _field(member)): field for member in members}
    if len(records) > 1:
        choices[dict] = _tagged(records)
    if int in choices and float in choices:
        del choices[int]
        if len(choices) == 1:
            choices[float] = _field(members[-1], **kwargs)
        choices[float].post_load = []  # 5 stays 5, not 5.0.
        return Either(choices, **kwargs) if len(choices) > 1 else choices[float]
    return Either(choices, **kwargs) if len(choices) > 1 else _field(members[-1], **kwargs)


def _without_metadata(described: inspect.Type) -> inspect.Type:
    return described.type if isinstance(described, inspect.Metadata) else described


def _tagged(records: list[inspect.StructType], **kwargs: Any) -> Tagged:
    choices = {str(record.tag): fields.Nested(lambda cls=record.cls: schema_for(cls)()) for record in records}  # type: ignore[misc]
    return Tagged(str(records[0].tag_field), choices, **kwargs)


def _json_type(field: AnyField) -> type:
    known = {
        fields.String: str,
        Integer: int,
        Number: float,
        Boolean: bool,
        fields.List: list,
        fields.Tuple: list,
    }
    return next((json_type for kind, json_type in known.items() if isinstance(field, kind)), dict)


def _one_of(values: tuple[Any, ...], **kwargs: Any) -> AnyField:
    kind = String if isinstance(values[0], str) else Integer
    return kind(validate=validate.OneOf(values), **kwargs)


def _tuple(items: list[AnyField], **kwargs: Any) -> AnyField:
    return fields.Tuple(items, error_messages={"invalid": f"Must be a list of {len(items)}."}, **kwargs)


def _range(bounds: inspect.IntType | inspect.FloatType) -> list[Any]:
    least = bounds.ge if bounds.gt is None else bounds.gt
    most = bounds.le if bounds.lt is None else bounds.lt
    if least is None and most is None:
        return []
    return [validate.Range(least, most, min_inclusive=bounds.gt is None, max_inclusive=bounds.lt is None)]


def _length(bounds: inspect.StrType | inspect.CollectionType | inspect.DictType) -> list[Any]:
    if bounds.min_length is None and bounds.max_length is None:
        return []
    return [validate.Length(bounds.min_length, bounds.max_length)]
