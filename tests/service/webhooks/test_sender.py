"""Single calls, to a receiver on loopback."""

import gzip
import ssl
import subprocess

import pytest

from service.root import Service
from service.settings import Settings
from service.webhooks.certificates import tls_context
from service.webhooks.sender import Message
from tests.harness.hooks import Hook

PING = Message.of("ping", {}, "a ping", 0)
BAD_BODIES = {
    "too long": lambda _: (200, b" " * 100_000),
    "too long once unpacked": lambda _: (200, gzip.compress(b" " * 100_000), {"Content-Encoding": "gzip"}),
    "not gzip": lambda _: (200, b"OK", {"Content-Encoding": "gzip"}),
    "cut short": lambda _: lambda socket: socket.write(b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nOK"),
}


@pytest.fixture
def send(redis_url):
    sender = Service(Settings(redis_url=redis_url, local=False, webhook_networks=("127.0.0.1/32",))).sender
    return lambda hook, **more: sender.send(hook.url, hook.secret, PING, 30, **more)


@pytest.mark.parametrize("fault", BAD_BODIES)
def test_a_body_counts_only_where_an_answer_is_needed(send, fault):
    with Hook(ping=BAD_BODIES[fault]) as hook:
        assert send(hook).failure is None
        assert send(hook, asks=True).failure


def test_a_bot_that_will_answer_later_needs_no_body(send):
    with Hook(ping=lambda _: (202, b" " * 100_000)) as hook:
        assert send(hook, asks=True).failure is None


@pytest.fixture
def private(tmp_path, monkeypatch):
    """A receiver whose authority was made in the usual quick way, with no `keyUsage`."""
    request = "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    for own in (
        "-subj /CN=authority -out ca.pem -keyout ca.key",
        "-subj /CN=bot -out bot.pem -keyout bot.key -CA ca.pem -CAkey ca.key"
        " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run(f"{request} {own}".split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "bot.pem", tmp_path / "bot.key")
    tls_context.cache_clear()
    with Hook(tls=context) as hook:
        yield hook, lambda: monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    tls_context.cache_clear()


def test_an_unknown_authority_is_refused_with_the_way_to_trust_it(send, private):
    assert "SSL_CERT_FILE" in send(private[0]).failure


def test_an_authority_in_ssl_cert_file_is_trusted(send, private):
    hook, trust = private
    trust()
    tls_context().verify_flags &= ~ssl.VERIFY_X509_STRICT
    assert send(hook).failure is None


def test_a_certificate_that_fails_the_strict_checks_is_refused_with_the_reason(send, private):
    hook, trust = private
    trust()
    tls_context().verify_flags |= ssl.VERIFY_X509_STRICT  # As Python does from 3.13.
    failure = send(hook).failure
    assert "key usage" in failure
    assert "3.13" in failure
