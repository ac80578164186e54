"""The image's health check, for either role: `python -m cli.launcher.health_check`.

It runs beside the launcher, and learns the port and the Redis from the same variables.
"""

import http.client
import os
import sys
from contextlib import closing

from cli.launcher.failure import CannotStart
from cli.launcher.given_redis import facts_about
from service.settings import Settings, variable


def complaint() -> str | None:
    """Return what is wrong, or None if this container is healthy."""
    host = os.environ.get(variable("host"), "")
    if host in ("", "0.0.0.0", "::"):
        host = "127.0.0.1"
    port = int(os.environ.get(variable("port")) or 8000)
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=5)) as connection:
            connection.request("GET", "/readyz")
            status = connection.getresponse().status
            return None if status == http.HTTPStatus.OK else f"/readyz answered {status}"
    except ConnectionRefusedError:
        # The web role holds its port even while gunicorn is down, so this is a worker.
        return _workers_complaint(Settings.from_environment())
    except (OSError, http.client.HTTPException) as error:
        return f"/readyz did not answer: {error}"


def _workers_complaint(settings: Settings) -> str | None:
    try:
        facts_about(settings.redis_url)
    except CannotStart as error:
        return error.message
    return None


if __name__ == "__main__":
    sys.exit(complaint())
