"""gunicorn writes an answer's head and its body separately. Joined, they cost one packet."""

from collections.abc import Iterator
from contextlib import contextmanager
from socket import socket
from typing import Any


class _Corked:
    """A socket that holds back the first thing written to it until the second comes."""

    __slots__ = ("_head", "_socket", "_started")

    def __init__(self, connection: socket) -> None:
        self._socket = connection
        self._head = b""
        self._started = False

    def sendall(self, data: bytes) -> None:
        if self._started:
            head, self._head = self._head, b""
            self._socket.sendall(head + data)
        else:
            self._started, self._head = True, data

    def flush(self) -> None:
        if self._head:
            self.sendall(b"")

    def __getattr__(self, name: str) -> Any:
        self.flush()
        return getattr(self._socket, name)


@contextmanager
def corked(connection: socket) -> Iterator[_Corked]:
    held = _Corked(connection)
    try:
        yield held
    finally:
        held.flush()
