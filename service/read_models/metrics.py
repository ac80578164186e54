"""The whole deployment's metrics, in the Prometheus format."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import accumulate, product
from typing import NamedTuple, get_args

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric

from schemas.webhooks import WEBHOOKS
from service.bots.deliveries import DeliveryOutcome
from service.feed.subscriptions import FeedSubscriptions
from service.read_models.archive_metrics import ArchiveMetrics
from service.storage.errors import StorageError
from service.storage.records import JobType
from service.storage.redis.broker import QUEUES, Broker
from service.storage.redis.counters import BUCKET_NAMES, Counters, Series
from service.storage.redis.outbox import Outbox

_COUNTERS = {
    "http_requests": ("Answers", ["operation", "status"]),
    "work": ("Attempts at jobs", ["job", "outcome"]),
    "webhook_calls": ("Calls to bots and subscriptions", ["type", "outcome"]),
    "bot_deliveries": ("What came of calls to bots, as their delivery logs have it", ["type", "outcome"]),
}
_HISTOGRAMS = {
    "http_request_duration_seconds": ("Time until an answer begins, long polls aside", ["operation"]),
    "webhook_duration_seconds": ("How long a call took", ["type"]),
}
_FAILURE_STATUSES = ("500", "503")


class _Collected(NamedTuple):
    metrics: list[Metric]

    def collect(self) -> list[Metric]:
        return self.metrics


class Metrics:
    def __init__(
        self,
        counters: Counters,
        outbox: Outbox,
        broker: Broker,
        feed_subscriptions: FeedSubscriptions,
        archive: ArchiveMetrics,
    ) -> None:
        self._archive = archive
        self._counters = counters
        self._outbox = outbox
        self._broker = broker
        self._feed_subscriptions = feed_subscriptions

    def as_text(self, operations: Iterable[str]) -> bytes:
        return generate_latest(_Collected(list(self._collect(operations))))

    def _collect(self, operations: Iterable[str]) -> Iterator[Metric]:
        totals: defaultdict[str, dict[Series, float]] = defaultdict(dict)
        for name, series in _known_from_the_start(operations).items():
            totals[name] = dict.fromkeys(series, 0)
        for (name, *labels), total in self._counters.totals().items():
            totals[name][tuple(labels)] = total
        yield from (_counter(name, totals[name]) for name in _COUNTERS)
        yield from (_histogram(name, totals[name]) for name in _HISTOGRAMS)

        backlog = self._outbox.backlog()
        yield GaugeMetricFamily("treering_owed_work", "Jobs that are due and not yet done", backlog.size)
        yield GaugeMetricFamily(
            "treering_oldest_owed_work_seconds", "How long the oldest has been due", backlog.oldest_ms / 1000
        )
        depths = GaugeMetricFamily("treering_queue_depth", "Tasks that wait for a worker", labels=["queue"])
        with suppress(StorageError):  # With the broker down, the rest matters all the more.
            for queue in QUEUES:
                depths.add_metric([queue], self._broker.depth(queue))
        yield depths
        yield self._feed_lags()
        yield from self._archive.collect()

    def _feed_lags(self) -> Metric:
        about = "The age of the oldest change that a subscription to the feed has not passed"
        lags = GaugeMetricFamily("treering_feed_subscription_lag_seconds", about, labels=["subscription"])
        for subscription in self._feed_subscriptions.all():
            lags.add_metric([subscription.id], self._feed_subscriptions.lag_seconds(subscription))
        return lags


def _known_from_the_start(operations: Iterable[str]) -> dict[str, Iterable[Series]]:
    """Prometheus sees no increase in a series that first appears at 1, so it would miss a first failure."""
    return {
        "http_requests": product(operations, _FAILURE_STATUSES),
        "work": product(map(str, JobType), ("done", "put_off", "failed")),
        "webhook_calls": product(WEBHOOKS, ("answered", "bad_answer", "timeout", "unreachable")),
        "bot_deliveries": product(WEBHOOKS, get_args(DeliveryOutcome)),
    }


def _counter(name: str, totals: Mapping[Series, float]) -> Metric:
    about, labels = _COUNTERS[name]
    family = CounterMetricFamily(f"treering_{name}", about, labels=labels)
    for values, total in totals.items():
        family.add_metric(values, total)
    return family


def _histogram(name: str, totals: Mapping[Series, float]) -> Metric:
    about, labels = _HISTOGRAMS[name]
    family = HistogramMetricFamily(f"treering_{name}", about, labels=labels)
    for values in dict.fromkeys(series[:-1] for series in totals):
        counts = accumulate(totals.get((*values, bucket), 0) for bucket in BUCKET_NAMES)
        family.add_metric(
            values, list(zip(BUCKET_NAMES, counts, strict=True)), totals.get((*values, "sum"), 0)
        )
    return family
