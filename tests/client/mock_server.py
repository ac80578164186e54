"""A server on loopback that misbehaves on cue."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Request(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def serve(self):
        self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.requests.append(self)
        with suppress(ConnectionError):
            self.server.behaviour(self)

    do_GET = do_POST = do_DELETE = serve  # noqa: N815

    @property
    def json(self):
        return json.loads(self.body)

    def answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def hang(self):
        self.server.closing.wait()

    def log_message(self, *_):
        pass


@contextmanager
def mock_server(*behaviours):
    """Each request is handed to the next behaviour, and to the last one from then on."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Request) as server:
        server.requests, server.closing = [], threading.Event()
        server.behaviour = lambda request: behaviours[min(len(server.requests), len(behaviours)) - 1](request)
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
