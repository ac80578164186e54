"""How far behind the index and the archive are."""

from collections.abc import Iterator

from prometheus_client.core import GaugeMetricFamily, Metric

from service.clock import now
from service.settings import Settings
from service.storage.redis.archive_queues import ArchiveQueues


class ArchiveMetrics:
    def __init__(self, queues: ArchiveQueues, settings: Settings) -> None:
        self._queues = queues
        self._settings = settings

    def collect(self) -> Iterator[Metric]:
        index, archive = self._queues.lags(now() - round(self._settings.archive_after_seconds * 1000))
        gauges = {
            "index_backlog": ("Changes that the index lacks", index.size),
            "index_lag_seconds": ("The age of the oldest of them", index.oldest_ms / 1000),
            "archive_backlog": ("Games that are due to be archived", archive.size),
            "archive_lag_seconds": ("How long the oldest has been due", archive.oldest_ms / 1000),
        }
        for name, (about, value) in gauges.items():
            yield GaugeMetricFamily(f"treering_{name}", about, value)
