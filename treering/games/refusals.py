"""Why a request is turned down. A refusal changes nothing and reveals no secret."""

from typing import ClassVar, NamedTuple

from treering.games.voice import Voice


class Refusal(Exception):
    """A `code` for programs, and a `detail` that tells a person what to do."""

    code: ClassVar[str]

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.detail = detail

    def told(self, voice: Voice) -> str:
        """The `detail` in the voice's language and with its names, if this refusal has such words."""
        return self.detail


class Fault(NamedTuple):
    """One thing wrong in a document, at a JSON Pointer such as `/options/target`."""

    pointer: str
    detail: str

    def under(self, parent: str) -> "Fault":
        return Fault(parent + self.pointer, self.detail)

    def __str__(self) -> str:
        return f"{self.pointer}: {self.detail}" if self.pointer else self.detail


def pointer(*path: str | int) -> str:
    """Write a path as a JSON Pointer (RFC 6901)."""
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)


class InvalidRequest(Refusal):
    """The input has the wrong shape or contradicts itself, whatever the state of the game."""

    code = "invalid_request"

    def __init__(self, *faults: Fault) -> None:
        more = f" (and {len(faults) - 3} more)" if len(faults) > 3 else ""
        super().__init__("; ".join(map(str, faults[:3])) + more)
        self.faults = faults

    def under(self, parent: str) -> "InvalidRequest":
        return InvalidRequest(*(fault.under(parent) for fault in self.faults))

    def __reduce__(self) -> tuple[type["InvalidRequest"], tuple[Fault, ...]]:
        return type(self), self.faults


class NotYourTurn(Refusal):
    code = "not_your_turn"


class IllegalMove(Refusal):
    """A well-formed move that the rules do not allow now."""

    code = "illegal_move"
