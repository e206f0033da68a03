"""The generated town, with a named zone for each of its districts."""

import numpy as np

from drivengine import RoadEditor
from drivengine.roads import AddZone, AllowTrailers, Zone

_QUARTERS = ("East End", "Northside", "West End", "Southside")  # anticlockwise, round the Old Town
_OLD_TOWN = 170.0  # m from the origin, which is the middle of the town
_OUTSKIRTS = 40.0  # m beyond the farthest road
_SIDES = 6  # of each quarter of a circle


def generated_town(seed: int, left_hand: bool) -> RoadEditor:
    editor = RoadEditor.organic_town(seed=seed, left_hand=left_hand)
    editor.apply(AllowTrailers())
    points = np.array([node.point for it in editor.road_ids() for node in editor.road(it).nodes])
    edge = np.hypot(points[:, 0], points[:, 1]).max() + _OUTSKIRTS
    circle = np.exp(0.5j * np.pi * (np.arange(4 * _SIDES) / _SIDES - 0.5))
    outlines = {"Old Town": _OLD_TOWN * circle}
    for number, name in enumerate(_QUARTERS):
        arc = circle.take(np.arange(_SIDES + 1) + number * _SIDES, mode="wrap")
        outlines[name] = np.append(edge * arc, _OLD_TOWN * arc[::-1])
    for name, outline in outlines.items():
        corners = tuple((it.real, it.imag, 0.0) for it in outline.round(2).tolist())
        editor.apply(AddZone(Zone(name, corners)))
    return editor
