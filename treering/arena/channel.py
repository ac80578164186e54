"""JSON messages between the arena and a function's process, over plain pipes, which every system has."""

import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

import msgspec

_START = b"\x1e"
"""Opens a message, so that whatever Python prints as it starts is passed over."""


class Channel:
    """A thread reads the messages, since Windows cannot wait for a pipe with a time limit."""

    def __init__(
        self, incoming: IO[bytes], outgoing: IO[bytes], on_end: Callable[[], None] = lambda: None
    ) -> None:
        self._outgoing = outgoing
        self._received: SimpleQueue[bytes | None] = SimpleQueue()
        threading.Thread(target=self._read, args=[incoming, on_end], daemon=True).start()

    def _read(self, incoming: IO[bytes], on_end: Callable[[], None]) -> None:
        with incoming:
            for line in incoming:
                if _START in line and line.endswith(b"\n"):
                    self._received.put(line.rpartition(_START)[2])
        self._received.put(None)
        on_end()

    def send(self, message: object) -> None:
        self._outgoing.write(_START + msgspec.json.encode(message) + b"\n")
        self._outgoing.flush()

    def receive(self, timeout: float | None = None) -> Any:
        """Return the next message. Raise `queue.Empty` after `timeout`, or `EOFError` if none can come."""
        if (message := self._received.get(timeout=timeout)) is None:
            raise EOFError
        return msgspec.json.decode(message)

    @property
    def closed(self) -> bool:
        return self._outgoing.closed

    def close(self) -> None:
        with suppress(OSError):  # The other end may have gone, with a message unsent.
            self._outgoing.close()
