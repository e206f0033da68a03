"""The junctions and roads that are measured, and the streams of cars through them."""

import math

import numpy as np

from benchmarks.capacity.tracks import Site, Stream, tag
from drivengine import RoadEditor
from drivengine import roads as document

STREET, MOTORWAY = 50 / 3.6, 120 / 3.6  # m/s
ARMS = {"W": (-1, 0), "S": (0, -1), "E": (1, 0), "N": (0, 1)}  # in the order of a roundabout
OPPOSITE = {"W": "E", "E": "W", "S": "N", "N": "S"}
ARM = 250  # m


def arm(name, inner, priority=1):
    x, y = ARMS[name]
    street = {"speed": STREET, "width": 3.5, "priority": priority}
    edges = [tag("edge", id=f"{name}in", from_=name, to=inner, **street)]
    edges += [tag("edge", id=f"{name}out", from_=inner, to=name, **street)]
    return tag("node", id=name, x=ARM * x, y=ARM * y), "".join(edges)


def crossroads(bench, control, **parts):
    """The major road runs from west to east."""
    nodes, edges = zip(*(arm(name, "C", 1 + (name in "WE")) for name in ARMS), strict=True)
    centre = tag("node", id="C", x=0, y=0, type=control, radius=7)
    return Site(*bench, node=[centre, *nodes], edge=edges, **parts)


def across(name, flow, is_random=True, to=None):
    return Stream((f"{name}in", f"{to or OPPOSITE[name]}out"), flow, is_random)


GREEN, CYCLE = 40, 88  # s. West and east get green as each cycle begins.


def signalled_crossroads(bench):
    states = "rrrGGg", "rrryyy", "rrrrrr", "GGgrrr", "yyyrrr", "rrrrrr"
    phases = (
        tag("phase", duration=duration, state=state * 2)
        for duration, state in zip((GREEN, 3, 1) * 2, states, strict=True)
    )
    plan = f'<tlLogic id="C" type="static" programID="0" offset="0">{"".join(phases)}</tlLogic>'
    return crossroads(bench, "traffic_light", tlLogic=[plan])


RING = 18  # m, to the middle of the lane


def ring(bench):
    nodes, edges, names = [], [], list(ARMS)
    for name, following in zip(names, names[1:] + names[:1], strict=True):
        (x, y), (node, pair) = ARMS[name], arm(name, f"r{name}")
        angles = math.atan2(y, x) + np.linspace(0, math.pi / 2, 13)
        shape = " ".join(f"{RING * math.cos(it):.2f},{RING * math.sin(it):.2f}" for it in angles)
        lane = {"speed": 30 / 3.6, "width": 5, "priority": 2, "spreadType": "center"}
        ends = {"from_": f"r{name}", "to": f"r{following}"}
        nodes += [node, tag("node", id=f"r{name}", x=RING * x, y=RING * y, radius=6)]
        edges += [pair, tag("edge", id=f"{name}ring", shape=shape, **ends, **lane)]
    return Site(*bench, node=nodes, edge=edges)


def drawn_ring():
    """The editor's own kind of roundabout, with a ring of the same size."""
    left, right = document.Slot(2, "lane", 3.5, "backward"), document.Slot(1, "lane", 3.5)
    street, editor = document.CrossSection(left=(left,), right=(right,)), RoadEditor()
    centre = document.Junction((0, 0, 0), control="roundabout")
    (junction,) = editor.apply(document.AddJunction(centre))
    for x, y in ARMS.values():
        nodes = tuple(document.Node((r * x, r * y, 0), street) for r in (ARM, RING / 0.55))
        (road,) = editor.apply(document.AddRoad(document.Road(nodes)))
        editor.apply(document.AttachRoad(document.Port(road, "end"), junction))
    return editor.bake()


def round_ring(name, exit_number, flow, is_random=True):
    names = (list(ARMS) * 2)[list(ARMS).index(name) :]
    pieces = (f"{it}ring" for it in names[:exit_number])
    return Stream((f"{name}in", *pieces, f"{names[exit_number]}out"), flow, is_random)


def carriageway(name, start, end, lanes, speed=MOTORWAY, **more):
    kind = {"speed": speed, "width": 3.6, "numLanes": lanes}
    return tag("edge", id=name, from_=start, to=end, **kind, **more)


def straight_motorway(bench, length):
    nodes = [tag("node", id="A", x=0, y=0), tag("node", id="B", x=length, y=0)]
    return Site(*bench, node=nodes, edge=[carriageway("main", "A", "B", 2)])


def on_ramp(bench):
    """Two lanes, and a slip road that runs beside them from x = 0 to 250 m."""
    places = {"A": (-800, 0), "B": (0, 0), "C": (250, 0), "D": (900, 0), "R": (-350, -45)}
    nodes = [tag("node", id=name, x=x, y=y) for name, (x, y) in places.items()]
    edges = [carriageway("main", "A", "B", 2), carriageway("both", "B", "C", 3)]
    edges += [carriageway("on", "C", "D", 2)]
    edges += [carriageway("ramp", "R", "B", 1, 80 / 3.6, shape="-350,-45 -60,-9 0,-7.2")]
    links = ("ramp", 0, "both", 0), ("main", 0, "both", 1), ("main", 1, "both", 2)
    links += ("both", 1, "on", 0), ("both", 2, "on", 1)
    connections = [tag("connection", from_=a, fromLane=i, to=b, toLane=j) for a, i, b, j in links]
    return Site(*bench, node=nodes, edge=edges, connection=connections)
