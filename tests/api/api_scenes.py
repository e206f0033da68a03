"""Small maps and read-outs that the API tests share."""

import math
import os
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
from hypothesis import Phase, settings

from drivengine import TRANSFORM, RoadEditor
from drivengine.roads import (
    AddJunction,
    AddRoad,
    AttachRoad,
    CrossSection,
    Junction,
    Node,
    Port,
    Road,
    SetControl,
    Slot,
)

FIXTURES = Path(__file__).parents[1] / "fixtures"
DT = 1 / 60
quick = settings(
    derandomize=True, database=None, deadline=None, max_examples=40, phases=[Phase.generate]
)


def lane(key, direction="forward", width=3.5, **rest):
    return Slot(key, "lane", width, direction, **rest)


ONE_WAY = CrossSection(right=(lane(1),))
TWO_WAY = CrossSection(left=(lane(2, "backward"),), right=(lane(1),))


def road(*points, section=TWO_WAY, **rest):
    """A road through points of two or three coordinates."""
    return Road(tuple(Node((*map(float, point), 0.0)[:3], section) for point in points), **rest)


def arc(radius, degrees, section, **rest):
    """A left bend round the origin from due east, in spans that a cubic draws as a circle."""
    angles = np.radians(np.linspace(0, degrees, 1 + math.ceil(degrees / 30)))
    places = [(math.cos(angle), math.sin(angle)) for angle in angles]
    nodes = (Node((radius * x, radius * y, 0.0), section, (-y, x, 0.0)) for x, y in places)
    return Road(tuple(nodes), **rest)


def editor_of(*roads):
    editor = RoadEditor()
    editor.apply(*map(AddRoad, roads))
    return editor


def crossroads(control="signals", setback=12):
    """Roads 1 to 4 run east, north, west and south from junction 5, and end in the open."""
    ways = [(1, 0), (0, 1), (-1, 0), (0, -1)]
    editor = editor_of(*(road((x * setback, y * setback), (x * 120, y * 120)) for x, y in ways))
    editor.apply(
        AddJunction(Junction((0.0, 0.0, 0.0), "The Cross")),
        *(AttachRoad(Port(number, "start"), 5) for number in range(1, 5)),
        SetControl(5, control),
    )
    return editor


def centre_lines(network, source=None):
    """`LANE_POINT` rows by lane id."""
    lanes, points = network.lanes(), network.lane_points()
    chosen = lanes if source is None else lanes[lanes["source"] == source]
    return {number: points[points["lane"] == number] for number in chosen["lane"].tolist()}


def densely(line, each=8):
    """A polyline's corners, and points on the chords between them."""
    return np.concatenate([np.linspace(a, b, each) for a, b in pairwise(line)])


def segments(points):
    """The starts and ends of the segments in `LANE_POINT` rows."""
    same = points["lane"][1:] == points["lane"][:-1]
    return points["position"][:-1][same], points["position"][1:][same]


def distances_to(point, starts, ends):
    steps = ends - starts
    share = ((point - starts) * steps).sum(axis=1) / (steps * steps).sum(axis=1).clip(1e-18)
    return np.linalg.norm(starts + share.clip(0, 1)[:, None] * steps - point, axis=1)


def _read(method, buffer):
    return buffer[: method(buffer)]


def cars_of(simulation):
    return _read(simulation.read_cars, simulation.car_buffer())


def signals_of(simulation):
    return _read(simulation.read_signals, simulation.signal_buffer())


def events_of(simulation):
    events = []
    while len(batch := _read(simulation.read_events, simulation.event_buffer())):
        events += list(batch)
    return events


def transform_row(car, position, rotation=(0, 0, 0, 1), velocity=(0, 0, 0)):
    row = np.zeros(1, TRANSFORM)
    row["car"], row["position"], row["rotation"] = car, position, rotation
    row["velocity"], row["grounded"] = velocity, True
    return row


def run_for(simulation, seconds, dt=DT):
    for _ in range(round(seconds / dt)):
        simulation.step(dt)


def python(script, *arguments, **environment):
    """What a script prints in a fresh interpreter."""
    done = subprocess.run(
        [sys.executable, "-c", script, *map(str, arguments)],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
