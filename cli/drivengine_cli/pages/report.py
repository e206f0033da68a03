"""`drivengine run --report`: what was measured, as one page."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from drivengine import Metrics, RoadEditor, Simulation
from drivengine_cli import files
from drivengine_cli.pages import charts, markup
from drivengine_cli.pages.congestion import congestion_map
from drivengine_cli.pages.markup import element

_MOST_READINGS = 120  # in a chart
_SHORTEST_INTERVAL = 1.0  # s between them
_WORST = 10  # junctions
_SOURCE_ID = re.compile(r" \[[^][]*]$")  # which an import puts after a street's name


class Report:
    """Call `start` before the first frame, `note` after each, and `page` at the end."""

    def __init__(self, name: str, editor: RoadEditor) -> None:
        self._name, self._editor = name, editor
        self._readings: list[Metrics] = []
        self._interval = _SHORTEST_INTERVAL

    def start(self, simulation: Simulation, seconds: float) -> None:
        self._simulation = simulation
        self._interval = max(seconds / _MOST_READINGS, _SHORTEST_INTERVAL)
        simulation.start_measuring()
        self._readings = [simulation.metrics()]

    def note(self, now: float) -> None:
        if now + 1e-6 >= len(self._readings) * self._interval:
            self._readings.append(self._simulation.metrics())

    def page(self, seed: int) -> bytes:
        simulation = self._simulation
        total, stats = simulation.metrics(), simulation.stats()
        junctions = simulation.junction_metrics()
        worst = junctions[np.argsort(-junctions["delay"], kind="stable")[:_WORST]]
        worst = worst[worst["delay"] > 0]
        pins = [self._editor.junction(it).point[:2] for it in worst["junction"].tolist()]
        shortfall = f" {stats.shortfall:,} more found no room." if stats.shortfall else ""
        return markup.page(
            f"Traffic on {self._name}",
            element(
                "p",
                f"{stats.time:,.1f} simulated seconds with seed {seed}. At the end there were "
                f"{stats.cars:,} cars, {stats.physical_cars:,} of them physical.{shortfall}",
            ),
            markup.tiles(_totals(total)),
            element("h2", "Congestion"),
            congestion_map(simulation.network, simulation.lane_metrics(), pins),
            element("h2", "The junctions with the most delay"),
            self._junction_table(worst) if len(worst) else element("p", "None delayed a car."),
            element("h2", "Over time"),
            _over_time([*self._readings, total]),
        )

    def _junction_table(self, worst: Any) -> str:
        header = (
            *("Junction", "Control", "Cars through", "Cars an hour", "Mean m/s", "Delay, s"),
            *("Delay a car, s", "Mean queue", "Longest queue", "Near misses"),
        )
        rows = (
            (
                f"{number}. {self._describe(int(it['junction']))}",
                self._editor.junction(int(it["junction"])).control.replace("_", " "),
                f"{it['cars_through']:,}",
                f"{it['flow']:,.0f}",
                f"{it['mean_speed']:.1f}",
                f"{it['delay']:,.0f}",
                f"{it['delay'] / it['cars_through']:,.1f}" if it["cars_through"] else "",
                f"{it['mean_queue']:.1f}",
                f"{it['longest_queue']}",
                f"{it['near_misses']}",
            )
            for number, it in enumerate(worst, 1)
        )
        return markup.table(header, rows)

    def _describe(self, number: int) -> str:
        junction = self._editor.junction(number)
        roads = (self._editor.road(arm.port.road).name for arm in junction.arms)
        streets = dict.fromkeys(_SOURCE_ID.sub("", it) for it in roads if _is_a_name(it))
        name = junction.name if _is_a_name(junction.name) else " / ".join(streets)
        name = name if len(name) <= 60 else f"{name[:59]}…"
        return "{} (id {} at {:.0f}, {:.0f})".format(name, number, *junction.point).lstrip()


@contextmanager
def reporting(path: Path, name: str, editor: RoadEditor, seed: int) -> Iterator[Report]:
    """A path that cannot be written fails before the run, and the page appears after it."""
    with files.replacing(path) as file:
        yield (report := Report(name, editor))
        file.write(report.page(seed))


def _is_a_name(name: str) -> bool:
    """Rather than an imported file's own id, such as `cluster_25413717_56438018`."""
    return bool(name) and (" " in name or sum(map(str.isdigit, name)) < 3)


def _recoveries(metrics: Metrics) -> dict[str, int]:
    return {
        "overturned": metrics.recoveries_overturned,
        "fallen": metrics.recoveries_fallen,
        "off its lane": metrics.recoveries_off_its_lane,
        "wedged": metrics.recoveries_wedged,
    }


def _totals(total: Metrics) -> dict[str, str]:
    return {
        "Driven": f"{total.distance / 1000:,.1f} km",
        "Cars a lane-km": f"{total.density:.1f}",
        "Flow a lane": f"{total.flow:,.0f} an hour",
        "Mean speed": f"{total.mean_speed:.1f} m/s",
        "Time lost": f"{total.delay / (total.car_seconds or 1):.0%}",
        "Cars standing, mean": f"{total.mean_queue:,.1f}",
        "Lane error, mean": f"{100 * total.mean_lane_error:.1f} cm",
        "Lane error, largest": f"{100 * total.largest_lane_error:.0f} cm",
        "Near misses": f"{total.near_misses:,}",
        "Collisions": f"{total.collisions:,}",
        "Red lights run": f"{total.red_light_violations:,}",
        "Recoveries": f"{sum(_recoveries(total).values()):,}",
    } | {f"Recoveries: {cause}": f"{it:,}" for cause, it in _recoveries(total).items() if it}


def _over_time(readings: list[Metrics]) -> str:
    spans = [(a, b) for a, b in pairwise(readings) if b.seconds > a.seconds]

    def rate(of: Callable[[Metrics], float], per: str) -> list[charts.Point]:
        """Readings are sums since the start, and a chart shows what each span added."""
        return [
            (b.seconds, max(of(b) - of(a), 0.0) / (getattr(b, per) - getattr(a, per) or 1))
            for a, b in spans
        ]

    def so_far(of: Callable[[Metrics], float]) -> list[charts.Point]:
        return [(it.seconds, of(it)) for it in readings]

    curves = {
        "Mean speed, m/s": rate(lambda it: it.distance, "car_seconds"),
        "Flow, cars an hour a lane": rate(lambda it: it.flow * it.seconds, "seconds"),
        "Cars standing": rate(lambda it: it.mean_queue * it.seconds, "seconds"),
        "Time lost, %": rate(lambda it: 100 * it.delay, "car_seconds"),
        "Near misses so far": so_far(lambda it: it.near_misses),
        "Collisions, red lights run and recoveries so far": so_far(
            lambda it: it.collisions + it.red_light_violations + sum(_recoveries(it).values())
        ),
    }
    return charts.side_by_side(charts.chart(name, "seconds", it) for name, it in curves.items())
