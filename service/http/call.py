"""One request, as a route sees it. Each part is checked when it is first asked for."""

import hashlib
from collections.abc import Mapping
from typing import Any

import msgspec
from flask import Request

from schemas.fields import load
from schemas.json_text import MalformedRequest, read_json
from service.access import Caller
from service.games import Visit
from service.http.endpoint import Endpoint
from service.pacing import Pacer
from service.refusals import TooLarge, Unauthorized, UnsupportedMediaType
from service.retries import Attempt, slot_of
from service.root import Service
from service.tokens import digest
from treering.games.refusals import Fault, InvalidRequest

_LONGEST_KEY = 255
_CANONICAL = msgspec.json.Encoder(order="sorted")


class Call:
    def __init__(self, service: Service, endpoint: Endpoint, request: Request) -> None:
        self.service = service
        self.games = service.games
        self.request = request
        self._endpoint = endpoint
        self.content: object = None
        self.query = self._query()

    def header(self, name: str) -> str | None:
        value: str | None = self.request.environ.get("HTTP_" + name.upper().replace("-", "_"))
        return value

    @property
    def token(self) -> str | None:
        credentials = self.header("Authorization")
        if credentials is None:
            return None
        scheme, _, token = credentials.partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise Unauthorized("the Authorization header must read `Bearer <token>`")
        return token.strip()

    def caller(self, token: str | None = None) -> Caller:
        token = token or self.token
        bot = self.service.bots.holder_of(token) if token else None
        return Caller(digest(token) if token else None, bot.id if bot else None, self.query.get("seat"))

    def visit(self, game: str, token: str | None = None) -> Visit:
        """The latest state of a game, read along with the receipt of this request's idempotency key."""
        return self.games.visit(game, self.caller(token), slot=self.slot())

    def slot(self) -> str | None:
        """Where the receipt of this request's idempotency key is kept, if it has one."""
        key = self._idempotency_key()
        return key and slot_of(key, self._scope())

    def body(self) -> Any:
        """The JSON body, as the endpoint's schema loads it."""
        assert self._endpoint.checker is not None
        data = self.read(self.service.settings.max_body_bytes)
        media_type = self.request.mimetype
        if not data and not self._endpoint.body_required:
            self.content = {}
        elif media_type != "application/json" and not media_type.endswith("+json"):
            raise UnsupportedMediaType(
                "send the body as JSON, with the header `Content-Type: application/json`"
            )
        elif not data:
            raise MalformedRequest("the body is empty; send a JSON object")
        else:
            self.content = read_json(data, self.request.mimetype_params.get("charset"))
        return load(self._endpoint.checker, self.content)

    def read(self, most: int) -> bytes:
        """The body as it came, if it is no longer than `most`."""
        declared = self.request.content_length
        chunks: list[bytes] = []
        size, hashed, pause = 0, hashlib.sha256(), Pacer()
        while max(size, declared or 0) <= most:
            if size == declared or not (chunk := self.request.stream.read(1 << 16)):
                self.content = hashed.hexdigest()
                return b"".join(chunks)
            chunks.append(chunk)
            size += len(chunk)
            hashed.update(chunk)
            pause()
        raise TooLarge(f"the body is over the limit of {most} bytes")

    def attempt(self) -> Attempt | None:
        """This request under its idempotency key, if it has one. Read the body first."""
        key = self._idempotency_key()
        if key is None:
            return None
        asked = [self.request.path, {**self.query, "text": None}, self.content]
        return Attempt(key, slot_of(key, self._scope()), digest(_CANONICAL.encode(asked)))

    def _scope(self) -> str:
        """Whose idempotency keys these are."""
        return self.token or (self._endpoint.gate and self.header("X-API-Key")) or ""

    def _idempotency_key(self) -> str | None:
        key = self.header("Idempotency-Key")
        if key is None or self.request.method != "POST":
            return None
        key = key[1:-1] if len(key) > 1 and key[0] == key[-1] == '"' else key
        if not 0 < len(key) <= _LONGEST_KEY:
            raise InvalidRequest(Fault("Idempotency-Key", f"a key has 1 to {_LONGEST_KEY} characters"))
        return key

    def _query(self) -> Mapping[str, Any]:
        schema = self._endpoint.query
        if not self.request.query_string:
            return {name: field.load_default for name, field in schema.fields.items()}
        try:
            query: Mapping[str, Any] = load(schema, self.request.args.to_dict())
        except UnicodeDecodeError:
            raise MalformedRequest("the query string is not valid UTF-8") from None
        except InvalidRequest as refusal:
            raise InvalidRequest(*(Fault(at.removeprefix("/"), why) for at, why in refusal.faults)) from None
        return query
