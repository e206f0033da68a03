"""Finds the stops that the points of each bus line mean."""

from collections.abc import Iterable, Mapping

import numpy as np

from drivengine_core.lanes.bays import BusRoute
from drivengine_core.lanes.layouts import BayKind
from drivengine_core.quantities import Point
from drivengine_core.records import Table

_CALLS_WITHIN, _INSIDE_THE_KERB = 50.0, 5.5  # m from a point of a line to its stop, at most


def bus_routes(lines: Mapping[str, Iterable[Point]], bays: Table) -> tuple[BusRoute, ...]:
    """In order of name. A point with no stop near it is left out."""
    stops, routes = np.sort(bays[bays["kind"] != BayKind.PARKING], order="id"), []
    aside = 1j * np.exp(1j * stops["yaw"]) * stops["kerb"] * (stops["kind"] == BayKind.STOP)
    kerbs = stops["x"] + 1j * stops["y"] + aside
    for name in sorted(lines):
        found: list[int] = []
        for x, y, _ in lines[name] if len(stops) else ():
            # Stops are moved along their roads to where there is room, but never across.
            seen = (complex(x, y) - kerbs) * np.exp(-1j * stops["yaw"])
            is_its_side = seen.imag * np.sign(stops["kerb"]) > -_INSIDE_THE_KERB
            row = np.where(is_its_side, np.hypot(seen.real, 3 * seen.imag), np.inf).argmin()
            if (
                is_its_side[row]
                and abs(seen[row]) < _CALLS_WITHIN
                and stops["id"][row] not in found[-1:]
            ):
                found.append(int(stops["id"][row]))
        routes.append(BusRoute(name, tuple(found)))
    return tuple(routes)
