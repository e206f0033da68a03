"""Frames are timed in short turns, so that those who are compared share the machine's moods."""

import time

from drivengine import Simulation

DT = 0.017  # s: SUMO counts milliseconds
WARM_UP = 91.8  # s: a signal cycle
FRAMES_A_TURN = 30


def warmed_up(network, cars):
    """Returns a function that runs a frame and says how many cars it had."""
    sim = Simulation(network)
    sim.populate(cars)
    for _ in range(round(10 * WARM_UP)):
        sim.step(0.1)
    states = sim.car_buffer()

    def frame():
        sim.step(DT)
        return sim.read_cars(states)

    return frame


def timed_turn(frame, between=lambda: None):
    """Microseconds of CPU time for each car, in each frame."""
    costs = []
    for _ in range(FRAMES_A_TURN):
        started = time.thread_time_ns()
        cars = frame()
        costs.append((time.thread_time_ns() - started) / 1000 / cars)
        between()
    return costs
