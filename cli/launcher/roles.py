"""The command line of each process that a server is made of."""

import os
import resource
import sys
from collections.abc import Collection, Mapping
from contextlib import suppress

from cli.launcher.child import Child
from cli.launcher.listener import BACKLOG, Listener
from service.settings import Settings, variable
from workers.fair_queue import SLOTS

WORKER_PARTS = ("dispatcher", "think", "chores", "calls")

# -P keeps the working directory off the import path.
_PYTHON = (sys.executable, "-P")
# Under root each Celery would bury the banner in advice to use --uid, a flag that we do not have.
_NO_ROOT_WARNING = ("-W", "ignore:You're running the worker with superuser privileges")
_CONNECTIONS = 10_000


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def web_child(
    listener: Listener, processes: int, settings: Settings, environment: Mapping[str, str]
) -> Child:
    _allow_open_files(2 * _CONNECTIONS)
    command = [
        *_PYTHON,
        *("-m", "gunicorn"),
        f"--bind=fd://{listener.fileno()}",
        f"--backlog={BACKLOG}",
        f"--workers={processes}",
        "--worker-class=service.http.gunicorn_worker.GracefulWorker",
        f"--worker-connections={_CONNECTIONS}",
        # Longer than clients and proxies keep an idle connection, so that they are the ones to close it.
        "--keep-alive=75",
        # Long enough for the slowest request, a bot's ping, and shorter than the supervisor's patience.
        "--graceful-timeout=7",
        "--logger-class=service.http.gunicorn_worker.Log",
        # Every gunicorn of one user would otherwise claim the same socket.
        "--no-control-socket",
        f"--log-level={_library_log_level(settings)}",
        "service.http.wsgi:app",
    ]
    return Child("web", command, environment=environment, descriptors=[listener.fileno()])


def worker_children(
    parts: Collection[str], thinkers: int, settings: Settings, environment: Mapping[str, str]
) -> list[Child]:
    def celery(queue: str, pool: str, size: int, prefetch: int) -> list[str]:
        return [
            *_PYTHON,
            *_NO_ROOT_WARNING,
            *("-m", "celery", "--app=workers.app:app", "--quiet", "worker"),
            f"--queues={queue}",
            f"--hostname={queue}-{os.getpid()}@%h",
            f"--pool={pool}",
            f"--concurrency={size}",
            f"--prefetch-multiplier={prefetch}",
            f"--loglevel={_library_log_level(settings)}",
            *("--without-gossip", "--without-mingle", "--without-heartbeat"),
        ]

    _allow_open_files(2 * _CONNECTIONS)
    commands = {
        "dispatcher": [*_PYTHON, "-m", "workers.dispatcher"],
        # Thinking takes all the CPU that it is given, and must not slow the answer to a request.
        "think": ["nice", "-n", "10", *celery("think", "prefork", thinkers, prefetch=1)],
        # Both pools are larger than their lanes can fill, so a job that has no lane never waits for those.
        "chores": celery("chores", "threads", 12, prefetch=0),
        "calls": celery("calls", "gevent", 2 * SLOTS, prefetch=0),
    }
    # Celery lets CELERY_BROKER_URL and its like, exported for some other project, overrule our settings.
    ours = {name: value for name, value in environment.items() if not name.startswith("CELERY_")}
    ours[variable("thinkers")] = str(thinkers)
    return [Child(part, commands[part], environment=ours) for part in WORKER_PARTS if part in parts]


def _library_log_level(settings: Settings) -> str:
    """At `info`, Celery would log two lines for every task, and gunicorn would bury the banner."""
    return "warning" if settings.log_level == "info" else settings.log_level


def _allow_open_files(wanted: int) -> None:
    """Children inherit the limit, which starts at 256 on macOS and often at 1,024 on Linux."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    possible = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < possible:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (possible, hard))
