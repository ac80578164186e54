"""One request, as a route sees it. The query is checked at once, and the rest when it is asked for."""

import hashlib
import io
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, get_args
from urllib.parse import parse_qsl

import msgspec
from flask import Request
from werkzeug.http import parse_options_header

from schemas.fields import load
from schemas.json_text import MalformedRequest, read_json
from schemas.queries import Repeated
from service.api_keys import ApiKeys
from service.games.access import Authenticator, Caller
from service.games.commands import Games
from service.games.loaded import LoadedGame
from service.http.bodies import body_of, small_body_of
from service.http.endpoint import Endpoint
from service.idempotency import IdempotentRequest, idempotency_id
from service.players.creators import Creator
from service.refusals import Unauthorized, UnsupportedMediaType
from service.settings import Settings
from service.tokens import PLAYER_PREFIX, digest
from treering.games.refusals import Fault, InvalidRequest
from treering.games.voice import Language, Voice
from treering.table.words import voice_of

_LONGEST_KEY = 255
_CANONICAL = msgspec.json.Encoder(order="sorted")
_TABLE = "treering.table"


def voice_asked_for(request: Request) -> Voice | None:
    """Return the voice that `?text=` asks for, however wrong the rest of the request is."""
    asked = dict(parse_qsl(request.query_string.decode("latin-1"))).get("text")
    for language in get_args(Language):
        if language == asked:
            table = request.environ.get(_TABLE)
            return voice_of(table, language) if table else Voice(language)
    return None


@lru_cache(maxsize=64)
def _media_type(content_type: str) -> tuple[str, Mapping[str, str]]:
    media_type, parameters = parse_options_header(content_type)
    return media_type.lower(), parameters


class ApiRequest:
    def __init__(
        self,
        endpoint: Endpoint,
        flask: Request,
        *,
        api_keys: ApiKeys,
        authenticator: Authenticator,
        games: Games,
        settings: Settings,
    ) -> None:
        self._authenticator, self._games, self._settings = authenticator, games, settings
        self.flask = flask
        self._endpoint = endpoint
        self._api_keys = api_keys
        self.admin = api_keys.admin(flask.environ.get("HTTP_X_API_KEY"))
        """The fingerprint of the admin key that came with the request, if one did."""
        self.content: object = None
        """The body for the idempotency fingerprint, once read: its parsed JSON, or else its hash."""
        self.query = self._query()

    def header(self, name: str) -> str | None:
        value: str | None = self.flask.environ.get("HTTP_" + name.upper().replace("-", "_"))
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

    def require_admin(self) -> None:
        """For a route that needs an admin key only for some requests. Others say `admin="required"`."""
        self._api_keys.require_admin(self.header("X-API-Key"))

    def caller(self) -> Caller:
        return self._authenticator.caller(self.token, self.query.get("seat"), self.admin)

    def player(self) -> str | None:
        """Return the id of the player whose token came with the request. Any other token is ignored."""
        token = (self.header("Authorization") or "").partition(" ")[2].strip()
        return self.caller().player if token.startswith(PLAYER_PREFIX) else None

    def creator(self) -> Creator:
        """Return who asks for a new game. Without a player's token, they may need an API key."""
        player, key = self.player(), self.header("X-API-Key")
        if player is None:
            self._api_keys.require("games", key)
        return Creator(player, bool(self.admin), self._api_keys.admits("games", key))

    def load_game(self, game_id: str, caller: Caller | None = None) -> LoadedGame:
        """Read the latest version of a game for this caller, along with this request's idempotency record."""
        caller = caller or self.caller()
        return self.note_game(self._games.load(game_id, caller, idempotency_id=self.idempotency_id()))

    def note_game(self, game: LoadedGame) -> LoadedGame:
        """Note which game this request is about, so that a refusal can name its seats."""
        self.flask.environ[_TABLE] = game.table
        return game

    def idempotency_id(self) -> str | None:
        """Return the id of this request's idempotency record, if it has a key."""
        key = self._idempotency_key()
        return key and idempotency_id(key, self._scope())

    def body(self) -> Any:
        """Return the JSON body, as the endpoint's schema loads it."""
        assert self._endpoint.checker is not None
        most = self._settings.max_body_bytes
        data = small_body_of(self.flask, most) or self.read(most)
        media_type, parameters = _media_type(self.flask.environ.get("CONTENT_TYPE", ""))
        if not data and not self._endpoint.body_required:
            self.content = {}
        elif media_type != "application/json" and not media_type.endswith("+json"):
            raise UnsupportedMediaType(
                "send the body as JSON, with the header `Content-Type: application/json`"
            )
        elif not data:
            raise MalformedRequest("the body is empty; send a JSON object")
        else:
            self.content = read_json(data, parameters.get("charset"))
        return load(self._endpoint.checker, self.content)

    def read(self, most: int) -> bytes:
        """Return the body, unpacked, if it is no longer than `most`."""
        body, hashed = io.BytesIO(), hashlib.sha256()
        for piece in body_of(self.flask, most):
            body.write(piece)
            hashed.update(piece)
        self.content = hashed.hexdigest()
        return body.getvalue()

    def idempotent(self) -> IdempotentRequest | None:
        """Return this request's idempotency key and fingerprint, if it has a key. Read the body first."""
        key = self._idempotency_key()
        if key is None:
            return None
        asked = [self.flask.path, {**self.query, "text": None}, self.content]
        return IdempotentRequest(key, idempotency_id(key, self._scope()), digest(_CANONICAL.encode(asked)))

    def _scope(self) -> str:
        """Return the credential that keeps this caller's idempotency keys apart from others'."""
        return self.token or ((self._endpoint.gate or self.admin) and self.header("X-API-Key")) or ""

    def _idempotency_key(self) -> str | None:
        key = self.header("Idempotency-Key")
        if key is None or self.flask.method != "POST":
            return None
        key = key[1:-1] if len(key) > 1 and key[0] == key[-1] == '"' else key
        if not 0 < len(key) <= _LONGEST_KEY:
            raise InvalidRequest(Fault("Idempotency-Key", f"a key has 1 to {_LONGEST_KEY} characters"))
        return key

    def _query(self) -> Mapping[str, Any]:
        schema = self._endpoint.query
        if not self.flask.query_string:
            return {name: field.load_default for name, field in schema.fields.items()}
        try:
            given = {
                name: values if isinstance(schema.fields.get(name), Repeated) else values[0]
                for name, values in self.flask.args.lists()
            }
            query: Mapping[str, Any] = load(schema, given)
        except UnicodeDecodeError:
            raise MalformedRequest("the query string is not valid UTF-8") from None
        except InvalidRequest as refusal:
            raise InvalidRequest(*(Fault(at.removeprefix("/"), why) for at, why in refusal.faults)) from None
        return query
