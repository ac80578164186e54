"""HTTP requests with retries. Each POST has an idempotency key, so all are safe to repeat."""

import logging
import random
import secrets
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import quote

import httpx
import msgspec

from treering.arguments import encode_json, json_data, number, refuse, seconds, timeout_seconds
from treering.client.problems import Unreachable, problem_from, unexpected_answer
from treering.version import __version__
from treering.wire import Json

log = logging.getLogger("treering.client")

RETRY_STATUSES = frozenset({429, 502, 503, 504})
"""The statuses that ask for another attempt. Two of them are what a proxy says during a restart."""
FIRST_PAUSE, MAX_PAUSE = 0.1, 2.0
LOOPBACK = ("localhost", "127.0.0.1", "::1")
_FOR_EVER = 1e6
"""Seconds. A socket refuses a timeout that is much longer."""

_jitter = random.SystemRandom()  # A retry must not disturb a program that has seeded `random`.


def api_path(*steps: str | int) -> str:
    return "/v1/" + "/".join(quote(str(step), safe="").replace(".", "%2E") for step in steps)


def without_none(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


class Backoff:
    """Exponential backoff with jitter, for up to `patience` seconds."""

    def __init__(self, url: str, patience: float) -> None:
        self.url, self.patience = url, patience
        self.reset()

    def reset(self) -> None:
        self._since: float | None = None
        self._pause = FIRST_PAUSE
        self._warned = False

    def wait(self, cause: httpx.Response | Exception) -> None:
        """Sleep until the next attempt, or raise the failure if that would exceed `patience`."""
        self._since = self._since or time.monotonic()
        waited = time.monotonic() - self._since
        pause = self._pause * _jitter.uniform(0.5, 1)
        self._pause = min(2 * self._pause, MAX_PAUSE)
        failure: Exception
        if isinstance(cause, httpx.Response):
            pause, failure = max(pause, _retry_after(cause)), problem_from(cause)
        else:
            failure = Unreachable(f"cannot reach {self.url}: {str(cause) or type(cause).__name__}")
        if waited + pause > self.patience:
            raise failure from None
        if waited + pause > 1 and not self._warned:
            self._warned = True
            log.warning("%s; trying again", failure)
        time.sleep(pause)


class Transport:
    def __init__(self, url: str, api_key: str | None, timeout: float | None, patience: float | None) -> None:
        if not isinstance(url, str):
            raise ValueError(f"a server's URL is a string, such as http://127.0.0.1:8000, not {url!r}")
        if not isinstance(api_key, str | bytes | None):
            refuse("api_key", "a string", api_key)
        try:
            base = httpx.URL(url.strip())
            base.raw_host.decode().encode("idna")  # As a socket will, which refuses an empty or long label.
        except (httpx.InvalidURL, UnicodeError) as error:
            raise ValueError(f"{url!r} is not a URL: {error}") from None
        if base.scheme not in ("http", "https") or not base.host or not 0 <= (base.port or 0) < 1 << 16:
            raise ValueError(f"{url!r} is not a server's URL, such as http://127.0.0.1:8000")
        self.url = str(base.copy_with(userinfo=b"")).rstrip("/")
        self._timeout, self.patience = timeout_seconds(timeout, "timeout"), seconds(patience, "patience")
        self.http = httpx.Client(
            base_url=base,
            headers=without_none(**{"user-agent": f"treering/{__version__}", "x-api-key": api_key}),
            limits=httpx.Limits(max_connections=None),  # Each stream and long poll holds one.
            trust_env=base.host not in LOOPBACK,  # A proxy's loopback is not ours.
        )

    def timeout(self, *, wait: float = 0, read: float | None = None) -> httpx.Timeout:
        """The limits of one attempt. Its answer may take `wait` seconds longer, or else `read` seconds."""
        limits = self._timeout, self._timeout + wait if read is None else read
        each, reading = (None if limit > _FOR_EVER else limit for limit in limits)
        return httpx.Timeout(each, read=reading)

    def backoff(self) -> Backoff:
        return Backoff(self.url, self.patience)

    def json(
        self, method: str, path: str, token: str | None = None, body: object = None, **query: Any
    ) -> Json:
        """Send `body` as JSON, and return the decoded answer."""
        content = None if body is None else _encoded(body)
        return json_body(self.send(method, path, token, query, content))

    def send(
        self,
        method: str,
        path: str,
        token: str | None = None,
        query: Mapping[str, Any] | None = None,
        content: bytes | None = None,
        media_type: str = "application/json",
    ) -> httpx.Response:
        """Return a successful response, or raise `Problem` or `Unreachable`."""
        params, headers = parameters(query or {}), bearer(token)
        if method == "POST":
            # Every attempt has the same key, so the server applies the request once.
            headers["idempotency-key"] = secrets.token_urlsafe(24)
        if content is not None:
            headers["content-type"] = media_type
        timeout = self.timeout(wait=max(number(params.get("wait", 0), "wait"), 0))
        request = self.http.build_request(
            method, path, params=params or None, headers=headers, content=content, timeout=timeout
        )
        backoff, may_have_arrived = self.backoff(), False
        while True:
            try:
                response = self.http.send(request)
            except httpx.LocalProtocolError:
                raise ValueError("a token or an API key holds characters that a header cannot") from None
            except httpx.TransportError as error:
                may_have_arrived |= not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
                backoff.wait(error)
                continue
            if response.status_code in RETRY_STATUSES:
                backoff.wait(response)
            elif response.is_success:
                return response
            elif method == "DELETE" and may_have_arrived and response.status_code in (401, 404):
                return httpx.Response(204)  # An earlier attempt deleted it, and its token with it.
            else:
                raise problem_from(response)


def parameters(query: Mapping[str, object]) -> dict[str, Any]:
    return {name: json_data(value, name) for name, value in query.items() if value is not None}


def _encoded(body: object) -> bytes:
    if isinstance(body, dict):  # Member by member, so that an error names the argument.
        return encode_json({name: json_data(value, name) for name, value in body.items()})
    return encode_json(json_data(body, ""))


def bearer(token: str | None) -> dict[str, str]:
    if not isinstance(token, str | None):
        refuse("token", "a string", token)
    return {"authorization": f"Bearer {token.strip()}"} if token else {}


def json_body(response: httpx.Response) -> Json:
    try:
        return msgspec.json.decode(response.content or b"{}", type=Json)
    except ValueError:
        raise unexpected_answer(response) from None


def _retry_after(response: httpx.Response) -> float:
    """Read `Retry-After`, which holds seconds or a date, as seconds from now."""
    text = response.headers.get("retry-after", "0")
    try:
        return int(text) if text.isdecimal() else parsedate_to_datetime(text).timestamp() - time.time()
    except ValueError:
        return 0
