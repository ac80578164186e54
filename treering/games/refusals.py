"""Why a request is turned down. A refusal changes nothing and reveals no secret."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from treering.games.voice import Voice


class Reason(str):
    """The `detail` of a refusal, which can also be told to a player in English or French.

    `en` and `fr` are templates for `str.format`, `en` defaults to the detail, and `fr` to `en`. Each of
    `names` is a value, or a function that names something in a voice.

    >>> reason = Reason("seat 1 is safe", en="{who} is safe", fr="{who} a crié", who=seat_names(1))
    >>> reason, reason.told(Voice("fr", ["Ash", "Elm"]))
    ('seat 1 is safe', 'Elm a crié.')
    """

    _en: str | None
    _fr: str | None
    _names: dict[str, Any]

    def __new__(
        cls, detail: str, *, fr: str | None = None, en: str | None = None, **names: object
    ) -> "Reason":
        reason = super().__new__(cls, detail)
        reason._en, reason._fr, reason._names = en, fr, names
        return reason

    def told(self, voice: Voice) -> str:
        """A whole sentence, in the voice's language and with its names."""
        template = voice.say(self._en or self.replace("{", "{{").replace("}", "}}"), self._fr)
        names = {key: name(voice) if callable(name) else name for key, name in self._names.items()}
        return (template[0].upper() + template[1:]).format_map(names) + "."

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        # Its names may be functions, which cannot be sent to another process.
        return str, (str(self),)


def seat_names(*seats: int) -> Callable[[Voice], str]:
    """A name for a `Reason`: these seats, as a voice calls them."""
    return lambda voice: voice.join([voice.name(seat) for seat in seats]) or voice.say("nobody", "personne")


class Refusal(Exception):
    """A `code` for programs, and a `detail` that tells a person what to do."""

    code: ClassVar[str]

    def __init__(self, detail: str) -> None:
        self.detail, self._reason = str(detail), detail
        super().__init__(self.detail)

    def told(self, voice: Voice) -> str:
        """The `detail` in the voice's language and with its names, if it was given as a `Reason`."""
        return self._reason.told(voice) if isinstance(self._reason, Reason) else self.detail


class Fault(NamedTuple):
    """One thing wrong in a document, at a JSON Pointer such as `/options/target`."""

    pointer: str
    detail: str

    def under(self, parent: str) -> "Fault":
        return Fault(parent + self.pointer, self.detail)

    def named_in(self, document: object) -> "Fault":
        """This fault, saying which card or other named part of a pack it lies in, if it lies in one.

        `document` is the JSON data that the pointer points into.
        """
        part, name = document, None
        for step in self.pointer.split("/")[1:]:
            if isinstance(part, dict):
                part = part.get(step.replace("~1", "/").replace("~0", "~"))
            elif isinstance(part, list | tuple) and step.isdecimal() and int(step) < len(part):
                match part := part[int(step)]:
                    case {"name": {"en": str(english)}} if english:
                        name = english
            else:
                break
        return Fault(self.pointer, f"{self.detail} (in {name[:200]!r})") if name else self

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


class RulesChanged(Refusal):
    """Today's rules would turn a log into another game than the one that was played."""

    code = "invalid_log"

    @classmethod
    def of(cls, kind: str, sign: str) -> "RulesChanged":
        return cls(f"the rules of {kind} have changed since this game was played: {sign}")
