"""Strict marshmallow fields for JSON: `"3"`, `3.0` and `true` are not the integer 3."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from marshmallow import Schema, ValidationError, fields, validate

from treering.games.refusals import Fault, InvalidRequest, pointer

AnyField = fields.Field[Any]

MAX_FAULTS = 50
MAX_INTEGER = 2**53 - 1
"""Clients in JavaScript would round anything larger."""


class ObjectSchema(Schema):
    """A JSON object. Its class name is its name in `openapi.yaml`, and its docstring the description."""

    error_messages: ClassVar[dict[str, str]] = {"type": "Must be an object."}  # type: ignore[misc]


class Integer(fields.Integer):
    default_error_messages = {"invalid": "Must be an integer, with no quotes and no decimal point."}  # noqa: RUF012

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(strict=True, **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int:
        if isinstance(value, float) and math.isinf(value):
            raise self.make_error("too_large")
        number: int = super()._deserialize(value, attr, data, **kwargs)
        if not self.validators and abs(number) > MAX_INTEGER:
            raise self.make_error("too_large")
        return number


class Number(fields.Float):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid", input=value)
        number = super()._deserialize(value, attr, data, **kwargs)
        return value if isinstance(value, int) else number


class Boolean(fields.Boolean):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid", input=value)
        return value


class Map(fields.Dict):
    """An object with free keys. A fault in a key or its value is reported at that key."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        try:
            return super()._deserialize(value, attr, data, **kwargs)  # type: ignore[no-untyped-call]
        except ValidationError as error:
            if not isinstance(error.messages, dict):
                raise
            at_keys = {key: parts.get("key") or parts["value"] for key, parts in error.messages.items()}
            raise ValidationError(at_keys) from None


class Either(fields.Field[Any]):
    """One of several fields, chosen by the JSON type of the value."""

    def __init__(self, choices: Mapping[type, AnyField], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.choices = choices

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        json_type = float if type(value) is int and int not in self.choices else type(value)
        if json_type not in self.choices:
            raise ValidationError(f"Must be {' or '.join(_JSON_TYPES[known] for known in self.choices)}.")
        return self.choices[json_type].deserialize(value)


_JSON_TYPES: dict[type, str] = {
    str: "a string",
    int: "an integer",
    float: "a number",
    bool: "a boolean",
    list: "a list",
    dict: "an object",
}


class Tagged(fields.Field[Any]):
    """One of several objects, chosen by a member such as `type`. With a `title`, it is a named schema."""

    def __init__(
        self, tag: str, choices: Mapping[str, fields.Nested], title: str | None = None, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.tag, self.choices, self.title = tag, choices, title

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError("Must be an object.")
        tag = value.get(self.tag)
        if not isinstance(tag, str) or tag not in self.choices:
            raise ValidationError({self.tag: [f"Must be one of: {', '.join(self.choices)}."]})
        return self.choices[tag].deserialize(value)


class AnyOf(fields.Raw):
    """A value whose schema depends on the kind of the game, and is checked once that is known."""

    def __init__(self, title: str, choices: Callable[[], Sequence[AnyField]], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.title, self.choices = title, choices


def choice(*values: str, **kwargs: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(values), **kwargs)


def about(description: str) -> dict[str, Any]:
    """Return the `metadata` that gives a field its description in `openapi.yaml`."""
    return {"description": description}


def load(schema: Schema | AnyField, data: Any, where: str = "") -> Any:
    """Validate `data` and return it, or raise `InvalidRequest` with a pointer under `where` to each fault."""
    try:
        return schema.load(data) if isinstance(schema, Schema) else schema.deserialize(data)
    except ValidationError as error:
        faults = [fault for fault, _ in zip(_faults(error.messages, where), range(MAX_FAULTS), strict=False)]
        raise InvalidRequest(*faults) from None


def _faults(messages: Any, where: str) -> Iterator[Fault]:
    if isinstance(messages, dict):
        for step, inner in messages.items():
            yield from _faults(inner, where if step == "_schema" else where + pointer(str(step)[:100]))
    elif isinstance(messages, list):
        for message in messages:
            yield from _faults(message, where)
    else:
        yield Fault(where, str(messages))
