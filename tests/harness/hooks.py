"""A webhook receiver on loopback, which checks each call with the Standard Webhooks project's verifier."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook, WebhookVerificationError

from tests.harness.api import ok
from tests.harness.waiting import wait_until
from treering.client.signing import new_secret
from treering.games import KINDS


class Received(NamedTuple):
    id: str
    type: str
    data: dict
    signed: bool
    body: dict

    @property
    def legal_moves(self):
        return self.data["game"]["you"]["legal_moves"]


def first_legal_move(call):
    return 200, {"move": call.legal_moves[0]}


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class Hook:
    """Answers each type of call with the function given for it, as `turn_requested=...`, and else 204.

    A function gives a status, a body and perhaps headers, or a function that writes to the socket.
    It keeps every call in `calls`. A long run can save that memory with `remember=False`.
    """

    def __init__(self, *, port=0, tls=None, remember=True, **answers):
        self.answers = {"turn_requested": first_legal_move} | answers
        self.secret = new_secret()
        self.calls = []
        self._remember = remember
        self.closing = threading.Event()
        self._server = _Server(("127.0.0.1", port), self._handler())
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}/hook"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        if not self.closing.is_set():
            self.closing.set()
            self._server.shutdown()
            self._server.server_close()

    def hang(self, _call):
        self.closing.wait(120)
        return 204, None

    def of_type(self, kind):
        return [call for call in self.calls if call.type == kind]

    def wait_for(self, kind, count=1):
        return wait_until(lambda: len(calls := self.of_type(kind)) >= count and calls, 60)

    def register(self, api, **more):
        return Registered(api, **{"url": self.url, "secret": self.secret} | more)

    def _handler(self):
        hook = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                call = hook._note(self.rfile.read(int(self.headers["content-length"])), dict(self.headers))
                answer = hook.answers.get(call.type.replace(".", "_"), lambda _: (204, None))(call)
                with suppress(OSError):  # The server may have hung up.
                    answer(self.wfile) if callable(answer) else self._write(*answer)

            def _write(self, status, body, headers=()):
                content = (
                    body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
                )
                head = "".join(f"{name}: {value}\r\n" for name, value in dict(headers).items())
                start = f"HTTP/1.0 {status} -\r\nContent-Length: {len(content)}\r\n{head}\r\n"
                self.wfile.write(start.encode() + content)

        return Handler

    def _note(self, raw, headers):
        try:
            signed = bool(Webhook(self.secret).verify(raw, headers))
        except WebhookVerificationError:
            signed = False
        body = json.loads(raw)
        call = Received(headers["webhook-id"], body["type"], body["data"], signed, body)
        if self._remember:
            self.calls.append(call)
        return call


class Registered:
    """A bot, as its owner knows it."""

    def __init__(self, api, **request):
        self.api = api
        self.answer = ok(api.post("/v1/bots", {"name": "Test bot", "kinds": list(KINDS)} | request), 201)
        self.id, self.token, self.invite = (self.answer[name] for name in ("id", "token", "invite"))
        self.path = f"/v1/bots/{self.id}"

    def seat(self, move_seconds=60, **more):
        """A seat for it. The clock is long, so that a busy machine does not run it out."""
        return {"type": "bot", "bot": self.id, "invite": self.invite, "move_seconds": move_seconds} | more

    def turns(self, wait=30):
        return ok(self.api.get(f"{self.path}/turns", self.token, wait=wait))["turns"]

    def resign_once_all_have_moved(self, game):
        """Lose a game against built-in AIs, late enough for it to be rated."""
        while True:
            mine = game.wait_for(lambda document: document["you"]["decision"], self.token)
            if len({event["seat"] for event in game.events() if "move" in event}) == len(mine["seats"]):
                break
            ok(game.move(self.token, mine["you"]["legal_moves"][0]))
        ok(game.post("/resign", self.token))

    def deliveries(self, kind="turn.requested", count=1):
        """The deliveries of one type, oldest first, once there are `count`."""

        def logged():
            latest = ok(self.api.get(f"{self.path}/deliveries", self.token))["deliveries"]
            found = [delivery for delivery in reversed(latest) if delivery["type"] == kind]
            return len(found) >= count and found

        return wait_until(logged, 60)
