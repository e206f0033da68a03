"""Small streets for people, and a rig that watches them too."""

import weakref
from functools import cache

import numpy as np
import shapely
from msgspec import structs

from benchmarks.gauntlet.crowd import touches
from benchmarks.sketch import Sketch
from drivengine import Activity
from drivengine.roads import AddCrossing
from tests.driving.rig import Rig

FIVE_SEEDS = [1, 2, 3, 4, 5]
KERB_Y = 4.0  # m from the spine of a street with a lane each way
PAVEMENT_Y = KERB_Y + 1.25


def with_pavements(section, width):
    def widened(slots):
        return tuple(
            structs.replace(it, width=width) if it.kind == "pavement" else it for it in slots
        )

    return structs.replace(section, left=widened(section.left), right=widened(section.right))


@cache
def street(pavement=2.5, crossing=None, length=400, left_hand=False):
    """Along y = 0, with any crossing half way."""
    sketch = Sketch(left_hand)
    road = sketch.road((0, 0), (length, 0), section=with_pavements(sketch.section(), pavement))
    if crossing:
        sketch.editor.apply(AddCrossing(road, (length / 2, 0, 0), crossing))
    return sketch.bake()


def people_of(sim):
    buffer = sim.people_buffer()
    return buffer[: sim.read_people(buffer)].view(np.ndarray)


def outline(row):
    corners = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]) / 2
    local = corners.real * row["length"] + 1j * corners.imag * row["width"]
    points = complex(*row["position"][:2]) + local * np.exp(1j * row["yaw"])
    return shapely.Polygon(np.c_[points.real, points.imag])


def longest_run(flags, dt):
    """The seconds for which they were true without a break."""
    edges = np.flatnonzero(np.diff(np.concatenate([[0], flags, [0]])))
    return dt * (edges[1::2] - edges[::2]).max(initial=0)


class Street(Rig):
    """It fails as soon as a moving car touches somebody, or somebody jumps."""

    def __init__(self, network, seed=1, physical=True):
        super().__init__(network, seed, physical, knows_brakes=True)
        weakref.finalize(self, self.host.close)
        self.people = people_of(self.sim)

    def parked(self):
        details = self.sim.car_details()
        return set(details["car"][details["is_parked"]].tolist())

    def walker(self, start, goal=None, pace=None):
        person = self.sim.add_person((*start, 0), pace)
        if goal:
            assert self.sim.send_person(person, (*goal, 0))
        self.people = people_of(self.sim)
        return person

    def person(self, person):
        return self.people[self.people["person"] == person][0]

    def has_arrived(self, person):
        row = self.person(person)
        return row["activity"] == Activity.STANDING and row["speed"] < 0.1 < row["distance"]

    def frame(self, dt=1 / 60):
        super().frame(dt)
        before, self.people = self.people, people_of(self.sim)
        _, old, new = np.intersect1d(before["person"], self.people["person"], return_indices=True)
        moved = np.linalg.norm(self.people["position"][new] - before["position"][old], axis=1)
        assert moved.max(initial=0) < 0.1 + 5 * dt, f"somebody jumps at {self.time:.1f} s"
        assert not touches(self.people, self.cars()), f"somebody is hit at {self.time:.1f} s"
