"""A route is declared once: the declaration both checks requests and describes them in `openapi.yaml`."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, TypeVar

from flask import Response
from marshmallow import Schema

from schemas.fields import AnyField
from schemas.queries import Query
from service.settings import Gate

Handler = TypeVar("Handler", bound=Callable[..., Response])

AdminKey = Literal["required", "accepted", "unused"]

BYTES = "application/octet-stream"


class Media(NamedTuple):
    """A body that is not one JSON document."""

    type: str
    description: str
    schema: Mapping[str, object] | None = None
    """What tools get by parsing it, if that is not just text."""

    @property
    def is_file(self) -> bool:
        """Client generators know no such type, so the same bytes may also travel as `BYTES`."""
        return not self.type.startswith("text/")


Content = type[Schema] | AnyField | Media


class Endpoint(NamedTuple):
    method: str
    path: str
    """As OpenAPI writes it: `/v1/games/{game_id}`."""
    tag: str
    handler: Callable[..., Response]
    """It takes an `ApiRequest`, the path's parameters and, by keyword, the parts of the service that it uses.

    Its name and docstring are the operation's.
    """
    answers: Mapping[int, Content | str]
    """By status. A string describes an answer without a body."""
    query: Schema
    body: Content | None
    checker: Schema | AnyField | None
    """The schema or field that loads `body`. None if the route takes no JSON."""
    body_required: bool
    token: Literal["none", "optional", "required"]
    """Whether it takes a bearer token. This documents the route; the handler does the checking."""
    ignores_unknown_token: bool
    """Whether it may answer without checking the token, so that success does not show that one works."""
    gate: Gate | None
    """If set, the request needs an API key, unless this is local mode or `--open` lists the gate."""
    token_opens_gate: bool
    """Whether a token may do in place of that key. The route then checks the gate itself."""
    admin: AdminKey
    """Whether it needs an admin key, or accepts one in place of its token or API key, or does neither."""
    errors: tuple[int, ...]
    """The statuses of its problems, beyond those that follow from the rest of its declaration."""


class Routes:
    """The `@route` decorator of one module. `tag` is its heading in the API reference."""

    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.endpoints: list[Endpoint] = []

    def __call__(
        self,
        route: str,
        answers: Mapping[int, Content | str],
        *,
        query: type[Query] = Query,
        body: Content | None = None,
        body_required: bool = True,
        token: Literal["none", "optional", "required"] = "none",
        ignores_unknown_token: bool = False,
        gate: Gate | None = None,
        token_opens_gate: bool = False,
        admin: AdminKey | None = None,
        errors: tuple[int, ...] = (),
    ) -> Callable[[Handler], Handler]:
        method, path = route.split()
        checker = body() if isinstance(body, type) else None if isinstance(body, Media) else body

        def declare(handler: Handler) -> Handler:
            self.endpoints.append(
                Endpoint(
                    method,
                    path,
                    self.tag,
                    handler,
                    answers,
                    query(),
                    body,
                    checker,
                    body_required,
                    token,
                    ignores_unknown_token or token == "none",
                    gate,
                    token_opens_gate,
                    admin or ("accepted" if gate or token != "none" else "unused"),
                    errors,
                )
            )
            return handler

        return declare
