"""Who is looking, and what that lets them see of an event."""

from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from treering.games.records import Event

E = TypeVar("E", bound=Event)


class Viewer(NamedTuple):
    seat: int | None = None
    reveal: bool = False

    def sees(self, seat: int | None) -> bool:
        """Whether the secrets of `seat` are open to this viewer."""
        return self.reveal or (seat is not None and seat == self.seat)


SPECTATOR = Viewer()
ALL_SEEING = Viewer(reveal=True)


def seen_by(viewer: Viewer, event: E) -> E:
    """The event with the secrets of other seats taken out. Every channel goes through here."""
    if not event.secret or viewer.sees(getattr(event, "seat", None)):
        return event
    return replace(event, **dict.fromkeys(event.secret))
