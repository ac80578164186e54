"""The socket that clients connect to.

The launcher owns it and lends it to gunicorn, so while gunicorn restarts clients wait in its queue.
"""

import errno
import http.client
import ipaddress
import socket
from contextlib import closing

from cli.launcher.failure import CannotStart

BACKLOG = 2048


class Listener:
    def __init__(self, host: str, port: int) -> None:
        self._socket = _listen(host.strip("[]"), port)
        bound, self.port = self._socket.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        self.on_loopback = address.is_loopback
        if address.is_unspecified:
            address = ipaddress.ip_address("127.0.0.1" if address.version == 4 else "::1")
        self._authority = f"{address}:{self.port}" if address.version == 4 else f"[{address}]:{self.port}"
        self.url = f"http://{self._authority}"

    def fileno(self) -> int:
        return self._socket.fileno()

    def close(self) -> None:
        self._socket.close()

    def answers(self, path: str) -> bool:
        with closing(http.client.HTTPConnection(self._authority, timeout=1)) as connection:
            try:
                connection.request("GET", path)
                return connection.getresponse().status == http.HTTPStatus.OK
            except (OSError, http.client.HTTPException):
                return False


def _listen(host: str, port: int) -> socket.socket:
    try:
        # IPv4 first: `localhost` has both kinds of address, and most clients try 127.0.0.1.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (socket.gaierror, UnicodeError):
        raise CannotStart(f"Cannot listen on {host!r}: no such address. Choose another --host.") from None
    try:
        return socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
    except OSError as error:
        reasons = {
            errno.EADDRINUSE: "the port is in use. Stop what is using it, or choose another --port",
            errno.EACCES: "this user may not use that port. Choose a --port above 1023",
            errno.EADDRNOTAVAIL: "that is not an address of this machine. Choose another --host",
        }
        reason = reasons.get(error.errno or 0, error.strerror)
        raise CannotStart(f"Cannot listen on {host} port {port}: {reason}.") from None
