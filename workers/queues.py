"""Celery's settings, and the queue for each job. Long thinking and slow bots hold nothing else up."""

import ssl
from typing import Any
from urllib.parse import quote

from celery import Celery
from kombu.exceptions import KombuError
from redis import OutOfMemoryError, RedisError, SSLConnection

from service.settings import Settings
from service.storage.records import JobType
from service.storage.redis.address import Address, tls_options
from service.storage.redis.broker import CALLS, CHORES, PREFIX, THINK, broker_url

TASK = "treering.do_work"
BROKER_ERRORS = (KombuError, RedisError, OSError)
"""What sending a task raises while the broker is down."""
BROKER_FULL = OutOfMemoryError
"""What a write to the broker raises while its Redis has no room."""

_TIMEOUT_SECONDS = 5

QUEUE_OF = {
    JobType.THINK: THINK,
    JobType.HINT: THINK,
    JobType.ANALYSE: THINK,
    JobType.PLAY: CHORES,
    JobType.CLOCK: CHORES,
    JobType.EXPIRE: CHORES,
    JobType.LOBBY: CHORES,
    JobType.RATE: CHORES,
    JobType.DELETE_PLAYER: CHORES,
    JobType.REPORT: CHORES,
    JobType.ADVANCE: CHORES,
    JobType.PROBE: CALLS,
    JobType.ASK: CALLS,
    JobType.OFFER: CALLS,
    JobType.TELL_START: CALLS,
    JobType.TELL_END: CALLS,
    JobType.SUBSCRIPTION: CALLS,
    JobType.FEED_SUBSCRIPTION: CALLS,
}


def celery_for(settings: Settings) -> Celery:
    url, tls, transport = _in_celerys_terms(Address.of(broker_url(settings)))
    app = Celery("treering", broker=url)
    app.conf.update(
        broker_transport="workers.broker_transport:Transport" if url.startswith("redis://") else None,
        # A Redis that is full, or has been demoted, refuses commands on a connection that stays open.
        broker_channel_error_retry=True,
        broker_use_ssl=tls,
        # The outbox sends a lost job again, so Celery need keep no copy, result or schedule of its own.
        broker_transport_options={"global_keyprefix": PREFIX, "ack_emulation": False, **transport},
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        # Otherwise a thinker that is busy would sit on a task that an idle one could take.
        task_acks_late=True,
        broker_connection_retry_on_startup=True,
        worker_consumer="workers.celery_internals:EagerConsumer",
        worker_cancel_long_running_tasks_on_connection_loss=False,
        task_default_queue=CHORES,
    )
    return app


def _in_celerys_terms(address: Address) -> tuple[str, dict[str, Any] | None, dict[str, Any]]:
    """The broker's URL, its TLS options and its transport's options."""
    options, database = address.options, address.options.get("db", 0)
    login = "{}:{}@".format(*(quote(options.get(part, ""), safe="") for part in ("username", "password")))
    # Without timeouts, a broker whose machine has vanished would hold the dispatcher for many minutes.
    transport: dict[str, Any] = {
        "socket_timeout": _TIMEOUT_SECONDS,
        "socket_connect_timeout": _TIMEOUT_SECONDS,
    }
    if "path" in options:
        return f"redis+socket://{login}{options['path']}?virtual_host={database}", None, transport

    tls = None
    if options.get("ssl") or options.get("connection_class") is SSLConnection:
        # Left to itself, Celery would accept any certificate.
        tls = {"ssl_cert_reqs": ssl.CERT_REQUIRED} | tls_options(options)
        tls.pop("ssl", None)
    scheme, nodes = "sentinel", address.nodes
    if address.topology == "sentinel":
        asking = {"socket_timeout": _TIMEOUT_SECONDS} | address.sentinel_options
        transport |= {"master_name": address.primary, "sentinel_kwargs": asking}
    else:
        scheme, nodes = "redis", ((options.get("host", "localhost"), options.get("port", 6379)),)
    places = (f"[{host}]:{port}" if ":" in host else f"{host}:{port}" for host, port in nodes)
    return ";".join(f"{scheme}://{login}{place}/{database}" for place in places), tls, transport
