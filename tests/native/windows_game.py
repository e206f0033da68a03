"""Plays in a baked town, and says how things stand each minute. windows_game.c does the same.

It has a viewer, weather and incidents, so that Python's share of the maths counts too.
"""

import sys
from pathlib import Path

import numpy as np

from drivengine import VIEWER, Incident, IncidentKind, Network, Simulation, Transform, Weather

CARS, PEOPLE, MINUTES, THREADS = 300, 200, 5, 2


def make_trouble(sim, seed):
    position = sim.pose_of(sim.random_place(seed)).position
    sim.write_viewers(np.array([(position, (3, 1, 0), (3, 1, 0), 1.5, 300)], VIEWER))
    suspect = sim.adopt(Transform(position, (0.0, 0.0, 0.28, 0.96)))
    sim.report_incident(Incident(kind=IncidentKind.WANTED, car=suspect, level=3))
    scene = sim.pose_of(sim.random_place(seed + 1)).position
    sim.report_incident(Incident(kind=IncidentKind.FIRE, position=scene))


def main():
    sim = Simulation(Network.from_bytes(Path(sys.argv[1]).read_bytes()), threads=THREADS)
    sim.populate(CARS)
    sim.populate_people(PEOPLE)
    sim.populate_bays(0.3)
    sim.set_weather(Weather(grip=0.7))
    for minute in range(MINUTES):
        make_trouble(sim, 2 * minute)
        for _ in range(60 * 60):
            sim.step(1 / 60)
        stats, people = sim.stats(), sim.read_people(sim.people_buffer())
        print(stats.cars, people, stats.lane_changes, sim.state_hash())


if __name__ == "__main__":
    main()
