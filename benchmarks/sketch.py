"""Draws small maps through the public commands, for the benchmarks and the tests."""

import numpy as np

from drivengine import RoadEditor
from drivengine.roads import (
    AddJunction,
    AddRoad,
    AddSignalPlan,
    AttachRoad,
    CrossSection,
    Junction,
    Node,
    Port,
    Road,
    SetControl,
    SetDrivingSide,
    Slot,
)

_CITY_SPEED = 50 / 3.6


class Sketch:
    def __init__(self, left_hand=False):
        self.editor, self.left_hand = RoadEditor(), left_hand
        self.editor.apply(SetDrivingSide("left" if left_hand else "right"))
        self._junctions = {}  # the centre and the setback of each

    def section(self, forward=1, backward=1, speed=_CITY_SPEED, shoulder=0.5):
        """Lanes of 3.5 m between kerbs. Forward lanes have the keys 1, 2, ... from the spine."""

        def half(count, direction, base):
            lanes = [Slot(base + 1 + k, "lane", 3.5, direction, speed) for k in range(count)]
            return (*lanes, Slot(base + 8, "shoulder", shoulder), Slot(base + 9, "pavement", 2.5))

        ours, theirs = half(forward, "forward", 0), half(backward, "backward", 10)
        centring = (forward - backward) * 1.75
        if self.left_hand:
            return CrossSection(ours, theirs, -centring)
        return CrossSection(theirs, ours, centring)

    def junction(self, point, control="priority", setback=12.0):
        (junction,) = self.editor.apply(AddJunction(Junction(_in_space(point), control=control)))
        self._junctions[junction] = np.array(_in_space(point)), setback
        return junction

    def road(self, *places, section=None, signs=(None, None), directions=None, setback=None):
        """A road through points. The first or last may be a junction's id, which it stops short of.

        A junction's arms are numbered in the order in which their roads are drawn.
        """
        points = [np.array(self._centre(place)) for place in places]
        ends = {"start": (0, 1), "end": (-1, -2)}
        attached = {end: places[i] for end, (i, _) in ends.items() if isinstance(places[i], int)}
        placed = list(points)
        for end, junction in attached.items():
            own, toward = (points[index] for index in ends[end])
            share = (setback or self._junctions[junction][1]) / np.hypot(*(toward - own)[:2])
            placed[ends[end][0]] = own + (toward - own) * share
        nodes = tuple(
            Node(tuple(point), section or self.section(), direction)
            for point, direction in zip(placed, directions or [None] * len(placed), strict=True)
        )
        (road,) = self.editor.apply(AddRoad(Road(nodes)))
        for end, junction in attached.items():
            self.editor.apply(AttachRoad(Port(road, end), junction, signs[end == "end"]))
        return road

    def signals(self, junction, plan):
        (number,) = self.editor.apply(AddSignalPlan(plan))
        self.editor.apply(SetControl(junction, "signals", number))

    def bake(self):
        network = self.editor.bake()
        if problems := network.problems():
            raise ValueError(problems[0].message)
        return network

    def _centre(self, place):
        return self._junctions[place][0] if isinstance(place, int) else _in_space(place)


def _in_space(point):
    return tuple(map(float, (*point, 0.0)[:3]))
