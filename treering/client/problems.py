"""The client's exceptions."""

from typing import Any

import httpx

from treering.games.refusals import Refusal


class Problem(Refusal):
    """The server turned a request down. `code` is stable, such as `illegal_move`; `detail` is for people."""

    def __init__(
        self, status: int, code: str, detail: str, errors: list[dict[str, str]] | None = None
    ) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code  # type: ignore[misc]
        self.errors = errors or []
        """For `invalid_request`: a `pointer` into the request and a `detail` for each fault."""

    def __str__(self) -> str:
        return f"{self.detail} ({self.status} {self.code})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.status, self.code, self.detail, self.errors)


class Unreachable(ConnectionError):
    """The server did not answer within `patience`. The request may or may not have been applied."""


def problem_from(response: httpx.Response) -> Problem:
    try:
        body = response.json()
        return Problem(response.status_code, body["code"], body["detail"], body.get("errors"))
    except (ValueError, LookupError, TypeError):
        return unexpected_answer(response)


def unexpected_answer(response: httpx.Response) -> Problem:
    """Describe a response that is not Treering's, such as a proxy's error page."""
    said = f"it redirects to {response.headers['location']}" if response.has_redirect_location else None
    detail = f"the answer is not Treering's: {said or repr(response.text[:200])}"
    return Problem(response.status_code, "unexpected_answer", detail)
