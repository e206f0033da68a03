"""Frames are timed in short turns, so that those who are compared share the machine's moods."""

import time

import numpy as np

from drivengine import VIEWER, Area, Simulation

DT = 0.017  # s: SUMO counts milliseconds
WARM_UP = 91.8  # s: a signal cycle
FRAMES_A_TURN = 30
_VIEWER_SPEED, _SIGHT = 14.0, 500.0  # m/s and m


def warmed_up(network, cars, threads=1):
    """Returns a function that runs a frame and says how many cars it had."""
    sim = Simulation(network, threads=threads)
    sim.populate(cars)
    for _ in range(round(10 * WARM_UP)):
        sim.step(0.1)
    states = sim.car_buffer()

    def frame():
        sim.step(DT)
        return sim.read_cars(states)

    return frame


def watched_city(network, cars, threads):
    """The same round a viewer who drives east through the middle, and reads the cars in sight."""
    sim, ends = Simulation(network, threads=threads), network.lines()["start"]
    middle = (ends.min(axis=0) + ends.max(axis=0)) / 2
    viewer = np.array([(middle, (_VIEWER_SPEED, 0, 0), (1, 0, 0), 1.6, _SIGHT)], VIEWER)
    sim.write_viewers(viewer)
    sim.populate(cars)
    states, events = sim.car_buffer(), sim.event_buffer()
    for _ in range(round(10 * WARM_UP)):
        sim.step(0.1)
    while sim.read_events(events):
        pass

    def frame():
        viewer["position"][0, 0] += _VIEWER_SPEED * DT
        sim.write_viewers(viewer)
        sim.step(DT)
        sim.read_cars_in(Area(tuple(viewer["position"][0]), _SIGHT), states)
        sim.read_events(events)
        return sim.stats().cars

    return frame


def timed_turn(frame, between=lambda: None):
    """Microseconds on the clock for each car, in each frame."""
    costs = []
    for _ in range(FRAMES_A_TURN):
        started = time.perf_counter_ns()
        cars = frame()
        costs.append((time.perf_counter_ns() - started) / 1000 / cars)
        between()
    return costs
