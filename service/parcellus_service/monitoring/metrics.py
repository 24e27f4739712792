"""Prometheus metrics. They are served only on a port of their own, and only if the host sets one."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy.exc import SQLAlchemyError

from ..storage.store import Store
from .status import status_of

_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics(Collector):
    def __init__(self, store: Store) -> None:
        self._store = store
        self.registry = registry = CollectorRegistry()
        labels = ("method", "route")
        self._requests = Counter("parcellus_requests", "Requests answered.", (*labels, "status"), registry=registry)
        about = "Time to answer, leaving out requests that asked to wait."
        self._latency = Histogram("parcellus_request_seconds", about, labels, buckets=_BUCKETS, registry=registry)
        ProcessCollector(registry=registry)
        registry.register(self)

    def count_request(self, method: str, route: str, status: int, seconds: float | None) -> None:
        self._requests.labels(method, route, status).inc()
        if seconds is not None:
            self._latency.labels(method, route).observe(seconds)

    def collect(self) -> Iterator[Metric]:
        store = self._store
        yield CounterMetricFamily("parcellus_moves", "Actions that this node has stored.", store.moves_made)
        yield GaugeMetricFamily("parcellus_waiters", "Long polls waiting at this node.", store.wakeups.polls)
        try:
            with store.read() as tx:
                status = status_of(tx)
        except SQLAlchemyError:
            status = None
        yield GaugeMetricFamily("parcellus_database_up", "Whether the database answers.", status is not None)
        if status is None:
            return
        depth = GaugeMetricFamily("parcellus_outbox_depth", "Notices not yet sent.", labels=["channel"])
        age = GaugeMetricFamily("parcellus_outbox_age_seconds", "The age of the oldest of them.", labels=["channel"])
        for channel, backlog in status.outbox.items():
            depth.add_metric([channel], backlog.depth)
            age.add_metric([channel], backlog.oldest_seconds)
        yield from (depth, age)
        for name, about in {
            "open_games": "Games that are waiting or being played.",
            "notices_set_aside": "Notices that were given up, and can be retried.",
            "overdue_clocks": "Reminders and deadlines over 30 seconds late.",
            "overdue_house_moves": "Turns of house:hard and house:master that have waited over 30 seconds.",
            "overdue_seasons": "Seasons whose next round, end or news is over 30 seconds late.",
            "reviews_waiting": "Reviews that were asked for and are not yet worked out.",
            "seconds_since_clocks_ran": "Grows while clocks are held or no node runs them.",
        }.items():
            yield GaugeMetricFamily(f"parcellus_{name}", about, getattr(status, name))
