"""Small maps with random steps, kinks, overlaps and lines that double back."""

import cmath
import random

import numpy as np
from lxml import etree

from drivengine import RoadEditor
from drivengine.roads import Movement, SetMovements, Waypoint
from tests.api.api_scenes import crossroads
from tests.maps import sumo_nets
from tests.maps.opendrive_texts import opened, star


def _spoiled(line, chance):
    """A polyline of complex numbers, with one fault on its way and its ends where they were."""
    along = np.append(0.0, np.abs(np.diff(line)).cumsum())
    s = along[-1] * chance.uniform(0.1, 0.9)
    here, ahead = np.interp([s, s + 0.01], along, line)
    forwards, size = (ahead - here) / abs(ahead - here), chance.uniform(0.1, 1.0)
    aside, back = 1j * size * chance.choice([-1, 1]), chance.uniform(0.3, 4.0)
    fault = chance.choice(
        [
            [0, aside],  # a step
            [aside],  # a kink
            [0, -back],  # it runs back on itself
            [0, -back + aside / 4, -back / 2 + aside / 5, -back / 1.5],  # and to and fro
        ]
    )
    inserted = [here + forwards * it for it in fault]
    return np.array([*line[along < s - 0.05], *inserted, *line[along > s + 0.05]])


def document(seed):
    """Crossroads whose movements bring their own curves. Nothing mends a road document."""
    chance, editor = random.Random(seed), crossroads("priority", setback=16)
    network, movements = editor.bake(), []
    lanes, points = network.lanes(), network.lane_points()
    for lane in lanes["lane"][lanes["is_connector"]]:
        line = points["position"][points["lane"] == lane] @ (1, 1j, 0)
        from_arm, to_arm = (round(cmath.phase(it) / cmath.pi * 2) % 4 for it in line[[0, -1]])
        spoiled = _spoiled(line, chance).tolist()
        corners = tuple(Waypoint((it.real, it.imag, 0.0), corner=True) for it in spoiled)
        movements.append(Movement(from_arm, 2, to_arm, 1, corners))
    editor.apply(SetMovements(5, tuple(movements)))
    return editor


def opendrive(seed):
    """Roads that step sideways, point a little askew, and run on past their ends."""
    chance = random.Random(seed)
    root = etree.fromstring(f"<all>{star(chance.choice([3, 4]))}</all>")
    for road in root.iterfind("road"):
        geometry, length = road.find("planView/geometry"), float(road.get("length"))
        fault = chance.choice(["step", "kink", "overlap", "none"])
        if fault == "step":
            offset = {"s": chance.uniform(0.5, length - 0.5), "a": chance.uniform(-0.8, 0.8)}
            road.find("lanes").insert(0, _element("laneOffset", **offset))
        elif fault == "kink":
            geometry.set("hdg", str(float(geometry.get("hdg")) + chance.uniform(-1, 1) / length))
        elif fault == "overlap":
            longer = str(length + chance.uniform(0.1, 1.5))
            road.set("length", longer)
            geometry.set("length", longer)
    return opened(*(etree.tostring(it, encoding="unicode") for it in root))


def _element(tag, **numbers):
    return etree.Element(tag, {name: str(value) for name, value in numbers.items()})


def sumo(seed):
    """Two junctions so close that netconvert may let them overlap, with spoiled shapes."""
    chance = random.Random(seed)
    places = {"a": 0j, "b": cmath.rect(chance.uniform(3, 30), chance.uniform(-0.4, 0.4))}
    for name, centre, degrees in [("w", "a", 180), ("n", "a", 90), ("e", "b", 0), ("s", "b", 270)]:
        angle = np.radians(degrees + chance.uniform(-30, 30))
        places[name] = places[centre] + cmath.rect(100, angle)
    nodes = {name: (round(it.real, 2), round(it.imag, 2)) for name, it in places.items()}
    text = sumo_nets.net(nodes, ["w=a", "n=a", "a=b", "b=e", "b=s"], *["--lefthand"] * (seed % 2))
    root = etree.fromstring(text.encode())
    for lane in root.iter("lane"):
        line = [complex(*map(float, it.split(","))) for it in lane.get("shape").split()]
        if abs(line[-1] - line[0]) > 3 and chance.random() < 0.4:
            line = _spoiled(np.array(line), chance)
            lane.set("shape", " ".join(f"{it.real:.2f},{it.imag:.2f}" for it in line))
    return RoadEditor.from_bytes(etree.tostring(root))
