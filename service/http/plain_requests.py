"""Reads the usual API request in one step, which takes a tenth of a move's CPU less than gunicorn's parser.

A request is plain if it is short, has come whole and alone, and can be read in only one way. Nothing is
refused here: every other request is left to gunicorn.
"""

import io
import re
from functools import lru_cache
from wsgiref.types import WSGIEnvironment

_LONGEST = 4000
_HEAD = re.compile(
    r"(GET|POST) (/v1/[\w/-]*)(?:\?([\w=&%.,:+-]*))? HTTP/1\.1((?:\r\n[A-Za-z0-9-]+: [ -~]*){1,50})", re.ASCII
)
_LEFT_TO_GUNICORN = {"HTTP_TRANSFER_ENCODING", "HTTP_EXPECT", "HTTP_UPGRADE"}
_OF_THE_CONNECTION = (
    "REMOTE_ADDR",
    "SCRIPT_NAME",
    "SERVER_NAME",
    "SERVER_PORT",
    "gunicorn.socket",
    "wsgi.errors",
    "wsgi.input_terminated",
    "wsgi.multiprocess",
    "wsgi.multithread",
    "wsgi.run_once",
    "wsgi.url_scheme",
    "wsgi.version",
)


def of_the_connection(environ: WSGIEnvironment) -> WSGIEnvironment:
    """Return the part of a request's environment that also holds for the next on its connection."""
    return {key: environ[key] for key in _OF_THE_CONNECTION}


def plain_request(received: bytes, connection: WSGIEnvironment) -> WSGIEnvironment | None:
    """Return the environment of a request, or None if what was received is not exactly one plain request."""
    head, blank_line, body = received.partition(b"\r\n\r\n")
    match = _HEAD.fullmatch(head.decode("latin-1")) if blank_line and len(received) <= _LONGEST else None
    if match is None:
        return None
    method, path, query, fields = match.groups("")
    lines = fields.split("\r\n")[1:]
    headers = dict(map(_header, lines))
    if (
        len(headers) != len(lines)
        or not _LEFT_TO_GUNICORN.isdisjoint(headers)
        or headers.get("CONTENT_LENGTH", "0") != str(len(body))
        or headers.get("HTTP_CONNECTION", "keep-alive").lower() != "keep-alive"
    ):
        return None
    return {
        **connection,
        **headers,
        "REQUEST_METHOD": method,
        "PATH_INFO": path,
        "QUERY_STRING": query,
        "SERVER_PROTOCOL": "HTTP/1.1",
        "wsgi.input": io.BytesIO(body),
    }


def _header(line: str) -> tuple[str, str]:
    name, _, value = line.partition(":")
    return _key_for(name), value.strip()


@lru_cache(maxsize=256)
def _key_for(name: str) -> str:
    key = name.upper().replace("-", "_")
    return key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
