"""For `soak`: the memory of each process and of Redis, and every backlog, at one moment."""

import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import psutil
from prometheus_client.parser import text_string_to_metric_families

MIB = 2**20
DAY_SECONDS = 24 * 60 * 60

BACKLOG_LIMITS = {
    "owed_work": 20,
    "oldest_owed_work_seconds": 5,
    "queue_depth think": 10,
    "queue_depth chores": 10,
    "queue_depth calls": 10,
    "index_backlog": 10,
    "index_lag_seconds": 5,
    "archive_backlog": 10,
    "archive_lag_seconds": 5,
    "feed_subscription_lag_seconds": 5,
    "feed reader's lag in seconds": 5,
    "unrated results": 1,
}
"""Each starts empty, and may hold a few seconds' work. Those with underscores are the server's metrics."""

_RECORDS = "idempotency records, for a day"
_BY_DESIGN = {_RECORDS: r":receipts$|:receipt:", "rated results, for ever": r"\{ratings\}:(results|games)$"}
_OTHERS = {
    "games": r":game:",
    "the feed": r":changes",
    "the ladder": r":tournament:",
    "bots": r":bot:",
    "the rest": r"",
}
_BUFFERS = ("mem_clients_normal", "mem_total_replication_buffers", "mem_aof_buffer", "mem_cluster_links")
"""Redis bounds these itself, and they swing by more than a slow leak would add."""


class Sample(NamedTuple):
    processes: dict[str, float]
    redis: dict[str, float]
    by_design: dict[str, float]
    keys: dict[str, float]
    backlogs: dict[str, float]


def group_of(key):
    return next(group for group, pattern in (_BY_DESIGN | _OTHERS).items() if re.search(pattern, key))


class Gauges:
    def __init__(self, roles, primaries, broker, load):
        self._roles, self._load = roles, load
        self._nodes, self._broker = [primary.client for primary in primaries], broker.client

    def sample(self):
        sizes = Counter()
        for key, size in self._for_each_key(lambda batch, key: batch.memory_usage(key, samples=0)):
            sizes[group_of(key)] += (size or 0) / MIB
        by_design = {group: sizes[group] for group in _BY_DESIGN}
        redis = {
            "The cluster's primaries": sum(map(_mib_used_by, self._nodes)) - sum(by_design.values()),
            "The broker": _mib_used_by(self._broker),
        }
        others = {group: sizes[group] for group in _OTHERS}
        return Sample(dict(self._processes()), redis, by_design, others, self._backlogs())

    def keys_of_games(self):
        found = (key.decode() for node in self._nodes for key in node.scan_iter("*:game:*", count=1000))
        return [key for key in found if group_of(key) == "games"]

    def records_without_expiry(self):
        lives = self._for_each_key(lambda batch, key: batch.ttl(key), "*:receipt*")
        return sum(not 0 <= seconds <= DAY_SECONDS for _, seconds in lives)

    def failures(self):
        """The server's own count of 5xx answers, jobs that failed, and calls that got no good answer."""
        return [
            f"{metric.name} {metric.labels}: {metric.value:.0f}"
            for metric in self._metrics()
            if metric.value
            and (
                metric.labels.get("status", "").startswith("5")
                or metric.labels.get("outcome") in ("failed", "bad_answer", "timeout", "unreachable")
            )
        ]

    def _processes(self):
        """Yield a name and the MiB of each. The name holds the id, so that a restart cannot hide a leak."""
        for role in self._roles:
            named = {f"treering {role.arguments[0]}": role.pid} | role.pids()
            for pool in named.keys() & {"web", "think"}:
                named |= {f"{pool} process {n}": pid for n, pid in enumerate(role.pool_pids(pool), 1)}
            for name, pid in named.items():
                with suppress(psutil.NoSuchProcess):
                    yield f"{name} (pid {pid})", psutil.Process(pid).memory_info().rss / MIB

    def _backlogs(self):
        found = {
            f"{metric.name.removeprefix('treering_')} {metric.labels.get('queue', '')}".strip(): metric.value
            for metric in self._metrics()
        }
        found["feed reader's lag in seconds"] = self._load.feed_lag()
        waiting = self._for_each_key(lambda batch, key: batch.hlen(key), "*:unrated")
        found["unrated results"] = sum(count for _, count in waiting)
        return {name: found[name] for name in BACKLOG_LIMITS}

    def _metrics(self):
        text = self._load.admin.get("/metrics").raise_for_status().text
        return [metric for family in text_string_to_metric_families(text) for metric in family.samples]

    def _for_each_key(self, ask, pattern="*"):
        """Yield each key of the cluster, with the answer to the command that `ask` adds for it."""
        for node in self._nodes:
            keys = [key.decode() for key in set(node.scan_iter(pattern, count=1000))]
            with node.pipeline(transaction=False) as batch:
                for key in keys:
                    ask(batch, key)
                yield from zip(keys, batch.execute(), strict=True)


def _mib_used_by(node):
    memory = node.info("memory")
    return (memory["used_memory"] - sum(memory[buffer] for buffer in _BUFFERS)) / MIB
