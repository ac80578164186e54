"""The connections to one webhook URL, with a receiver on loopback that keeps them open."""

import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from service.settings import Settings
from service.webhooks.addresses import AddressGuard
from service.webhooks.connections import Connections
from tests.harness.waiting import wait_until


class KeepingAlive(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.rfile.read(int(self.headers["content-length"]))
        self.server.called_on.append(self.connection)
        self.wfile.write(b"HTTP/1.1 204 No Content\r\n\r\n")


@pytest.fixture
def receiver():
    with ThreadingHTTPServer(("127.0.0.1", 0), KeepingAlive) as server:
        server.called_on = []
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def test_a_connection_is_used_again_until_the_receiver_closes_it(receiver, monkeypatch):
    monkeypatch.setattr("service.webhooks.connections._IDLE_SECONDS", 600)
    guard = AddressGuard.of(Settings(local=True))
    connections = Connections(guard, f"http://127.0.0.1:{receiver.server_port}/hook")

    def call():
        """Return the receiver's end of the connection, and ours."""
        with connections.post({}, b"{}") as response:
            assert (response.status, response.read()) == (204, b"")
        return receiver.called_on[-1], response.extensions["network_stream"]

    theirs, ours = call()
    assert call() == (theirs, ours)
    theirs.shutdown(socket.SHUT_RDWR)
    wait_until(lambda: ours.get_extra_info("is_readable"))
    replacement = call()
    assert replacement[0] is not theirs
    assert ours.get_extra_info("socket").fileno() == -1
    assert call() == replacement
    replacement[1].close()
