"""Strict marshmallow fields for JSON: `"3"`, `3.0` and `true` are not the integer 3.

A request's schema uses this module's `String`, `List` and `Map`. Unlike marshmallow's own, they check a
length before the content and stop after a few faults, so that no body takes long to check.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from itertools import islice
from typing import Any, ClassVar

from marshmallow import Schema, ValidationError, fields, validate

from treering.games import KINDS
from treering.games.refusals import Fault, InvalidRequest, pointer

AnyField = fields.Field[Any]

MAX_FAULTS = 20
MAX_INTEGER = 2**53 - 1
"""Clients in JavaScript would round anything larger."""

_fault_limit = ContextVar("fault_limit", default=MAX_FAULTS)
"""How many faults the `load` under way reports."""


class ObjectSchema(Schema):
    """A JSON object. Its class name is its name in `openapi.yaml`, and its docstring the description."""

    error_messages: ClassVar[dict[str, str]] = {"type": "Must be an object."}  # type: ignore[misc]
    max_faults: ClassVar[int] = MAX_FAULTS
    """A schema may raise this, and it then holds for the whole of a body that contains such an object."""

    def load(self, data: Any, **kwargs: Any) -> Any:
        if self.max_faults > _fault_limit.get():
            _fault_limit.set(self.max_faults)
        if isinstance(data, dict) and len(data) > (most := len(self.fields) + _fault_limit.get()):
            # The rest are unknown members, each of which marshmallow would make a fault of.
            known = (field.data_key or name for name, field in self.fields.items())
            data = dict(islice(data.items(), most)) | {key: data[key] for key in known if key in data}
        return super().load(data, **kwargs)


class Integer(fields.Integer):
    default_error_messages = {"invalid": "Must be an integer, with no quotes and no decimal point."}  # noqa: RUF012

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(strict=True, **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int:
        if isinstance(value, int | float) and abs(value) >= 10**100:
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


class String(fields.String):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        text = super()._deserialize(value, attr, data, **kwargs)
        _check_length(self, text)
        return text


class List(fields.List[Any]):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list | tuple):
            raise self.make_error("invalid")
        _check_length(self, value)
        return _load_each(enumerate(value), lambda _, item: self.inner.deserialize(item))


class Map(fields.Dict):
    """An object with free keys. A fault in a key or its value is reported at that key."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> dict[Any, Any]:
        if not isinstance(value, Mapping):
            raise self.make_error("invalid")
        _check_length(self, value)
        return dict(_load_each(value.items(), self._load_entry))

    def _load_entry(self, key: str, value: Any) -> tuple[Any, Any]:
        return (
            self.key_field.deserialize(key) if self.key_field else key,
            self.value_field.deserialize(value) if self.value_field else value,
        )


def _check_length(field: AnyField, value: Any) -> None:
    for validator in field.validators:
        if isinstance(validator, validate.Length):
            validator(value)


def _load_each(items: Iterable[tuple[Any, Any]], load_item: Callable[[Any, Any], Any]) -> list[Any]:
    """Load the items of a list or a map, given with their indexes or keys, until enough faults are found."""
    loaded, messages, found = [], {}, 0
    for step, item in items:
        try:
            loaded.append(load_item(step, item))
        except ValidationError as error:
            messages[step] = error.messages
            found += sum(1 for _ in _faults(error.messages, ""))
            if found >= _fault_limit.get():
                break
    if messages:
        raise ValidationError(messages)
    return loaded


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


def choice(*values: str, **kwargs: Any) -> String:
    return String(validate=validate.OneOf(values), **kwargs)


class _OneOfTheKinds(validate.OneOf):
    """It asks the registry each time, since a command imports its schemas before it has read `--rules`."""

    def __init__(self) -> None:
        self.choices, self.error = KINDS, self.default_message

    def _format_error(self, value: object) -> str:
        return f"Must be one of: {', '.join(KINDS)}."


def kind_name(**kwargs: Any) -> String:
    """The kind of a game that this server hosts."""
    return String(validate=_OneOfTheKinds(), **kwargs)


def about(description: str) -> dict[str, Any]:
    """Return the `metadata` that gives a field its description in `openapi.yaml`."""
    return {"description": description}


def load(schema: Schema | AnyField, data: Any, where: str = "") -> Any:
    """Validate `data` and return it, or raise `InvalidRequest` with a pointer under `where` to each fault."""
    before = _fault_limit.set(MAX_FAULTS)
    try:
        return schema.load(data) if isinstance(schema, Schema) else schema.deserialize(data)
    except ValidationError as error:
        faults = islice(_faults(error.messages, ""), _fault_limit.get())
        raise InvalidRequest(*(fault.named_in(data).under(where) for fault in faults)) from None
    finally:
        _fault_limit.reset(before)


def _faults(messages: Any, where: str) -> Iterator[Fault]:
    if isinstance(messages, dict):
        for step, inner in messages.items():
            yield from _faults(inner, where if step == "_schema" else where + pointer(str(step)[:100]))
    elif isinstance(messages, list):
        for message in messages:
            yield from _faults(message, where)
    else:
        yield Fault(where, str(messages))
