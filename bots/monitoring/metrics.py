"""The tally and the health as Prometheus metrics. Labels are platforms, outcomes and states, no more."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric, SummaryMetricFamily
from prometheus_client.registry import Collector

from bots.monitoring.health import Health
from core.tally import Counted, Tally, Timed

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_OUTCOMES = ("answered", "failed", "cancelled")
_MEANINGS: dict[Counted | Timed, str] = {
    Counted.EVENTS: "Events taken into the inbox.",
    Counted.LIMITED: "Events over a person's limit.",
    Counted.FAILED: "Turns that ended in an unexpected error.",
    Counted.SET_ASIDE: "Events given up after several tries.",
    Counted.SENT: "Messages and files sent.",
    Counted.THROTTLED: "Calls answered with 429.",
    Counted.REFUSED: "Replies that the platform would not take.",
    Counted.MODEL_CALLS: "Calls to a model.",
    Timed.TURN: "Time from the start of a turn to its commit.",
    Timed.MODEL_CALL: "Time of a call to a model.",
}


def exposition(tally: Tally, health: Health) -> bytes:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_Snapshot(tally, health))
    return generate_latest(registry)


class _Snapshot(Collector):
    def __init__(self, tally: Tally, health: Health) -> None:
        self._tally, self._health = tally, health

    def collect(self) -> Iterator[Metric]:
        yield from self._counts()
        yield from self._states()

    def _labels(self, what: Counted | Timed) -> tuple[str, tuple[str, ...]]:
        """The label, and the values that start at zero: `rate()` misses the first step of a new series."""
        if what is Counted.MODEL_CALLS or what is Timed.MODEL_CALL:
            return "outcome", _OUTCOMES
        return "platform", tuple(self._health.listening)

    def _counts(self) -> Iterator[Metric]:
        for counted in Counted:
            label, known = self._labels(counted)
            counter = CounterMetricFamily(f"chancery_{counted}", _MEANINGS.get(counted, ""), labels=[label])
            for value, count in (dict.fromkeys(known, 0) | self._tally.counts[counted]).items():
                counter.add_metric([value], count)
            yield counter
        for timed in Timed:
            label, known = self._labels(timed)
            summary = SummaryMetricFamily(
                f"chancery_{timed}_seconds", _MEANINGS.get(timed, ""), labels=[label]
            )
            for value, (count, seconds) in (
                dict.fromkeys(known, (0, 0.0)) | self._tally.times[timed]
            ).items():
                summary.add_metric([value], count, seconds)
            yield summary

    def _states(self) -> Iterator[Metric]:
        health = self._health
        yield _gauge("healthy", "0 while /health answers 503.", health.status != "failing")
        yield _gauge("database_up", "Whether the database takes writes.", health.database in ("ok", "busy"))
        yield _gauge("model_up", "Whether the model's server answers.", health.model == "ok")
        yield _gauge("free_bytes", "Free space in the data folder.", health.free_bytes)
        yield _gauges("listening", "Whether events can reach the bot.", "platform", health.listening)
        if backlog := health.backlog:
            inbox = asdict(backlog.inbox)
            yield _gauge(
                "inbox_oldest_seconds", "Age of the oldest waiting event.", inbox.pop("oldest_seconds")
            )
            yield _gauges("inbox", "Events not yet answered.", "state", inbox)
            yield _gauges("outbox", "Replies not yet delivered.", "state", asdict(backlog.outbox))
            yield _gauges("jobs", "Unfinished jobs.", "state", asdict(backlog.jobs))


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"chancery_{name}", meaning, value=value)


def _gauges(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"chancery_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
