"""How the cost of a car grows with the town, and what a frame allocates."""

import gc
import tracemalloc

import numpy as np

from benchmarks.turns import timed_turn, warmed_up
from drivengine import RoadEditor, Simulation

TOWNS = {200: 5, 2000: 17, 20_000: 55}  # blocks, by the number of cars
TURNS = 20


def bytes_a_car(network, cars):
    """All that Python and numpy allocate for the cars and keep, once their events are read."""
    sim = Simulation(network)
    events = sim.event_buffer()
    tracemalloc.start()
    sim.populate(cars)
    for _ in range(100):
        sim.step(0.1)
    while sim.read_events(events):
        pass
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return kept / cars


def bytes_a_frame(frame):
    """The most that is allocated at once, over a second of frames."""
    tracemalloc.start()
    for _ in range(60):
        frame()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main():
    networks = {cars: RoadEditor.grid_town(it).bake(workers=2) for cars, it in TOWNS.items()}
    frames = {cars: warmed_up(network, cars) for cars, network in networks.items()}
    gc.freeze()
    rounds = np.array([[timed_turn(it) for it in frames.values()] for _ in range(TURNS)])
    print("cars", "µs a car", "p99/p50", "bytes a car", "bytes allocated in a frame", sep="\t")
    for cars, costs in zip(TOWNS, rounds.swapaxes(0, 1), strict=True):
        alone = [timed_turn(frames[cars]) for _ in range(TURNS + 1)][1:]  # with warm caches
        spread = np.percentile(alone, 99) / np.median(alone)
        memory = round(bytes_a_car(networks[cars], cars)), bytes_a_frame(frames[cars])
        print(cars, f"{costs.mean():.3f}", f"{spread:.2f}", *memory, sep="\t")
    _, small, large = rounds.mean(axis=(0, 2))
    print(f"One of 20,000 cars costs {large / small:.2f} times one of 2,000")


if __name__ == "__main__":
    main()
