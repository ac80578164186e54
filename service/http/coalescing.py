"""gunicorn writes an answer's head and its body separately. Joined, they cost one packet."""

from socket import socket
from typing import Any


class CoalescingSocket:
    """A socket that holds back the first thing written to it until the second comes."""

    __slots__ = ("_head", "_socket", "_started")

    def __init__(self, connection: socket) -> None:
        self._socket = connection
        self._head = b""
        self._started = False

    def sendall(self, data: bytes) -> None:
        if self._started:
            data, self._head = self._head + data, b""
            # One `send` nearly always takes it all, and gevent's `sendall` costs a system call more.
            if (sent := self._socket.send(data)) < len(data):
                self._socket.sendall(data[sent:])
        else:
            self._started, self._head = True, data

    def __enter__(self) -> "CoalescingSocket":
        return self

    def __exit__(self, *_: object) -> None:
        self._flush()

    def _flush(self) -> None:
        if self._head:
            self.sendall(b"")

    def __getattr__(self, name: str) -> Any:
        self._flush()
        return getattr(self._socket, name)
