"""What an edit costs in a small town and in a large one, and what drawing the network takes."""

import gc
import time

import numpy as np

from drivengine import RoadEditor, Simulation
from drivengine.roads import MoveJunction

SIZES, MOVES = (5, 30), 30
FRAME_BUDGET = 0.004  # s


def timed(function, *arguments):
    started = time.perf_counter()
    return function(*arguments), 1000 * (time.perf_counter() - started)


def baked_in_frames(editor):
    """The network, and the ms that each frame gave to it."""
    network, frames = None, []
    while network is None:
        network, ms = timed(editor.bake_for, FRAME_BUDGET)
        frames.append(ms)
    return network, frames


def move_one(editor, simulation, rng):
    """A crossroads, diagonally, which bends four roads and so touches five junctions."""
    number = int(rng.choice(editor.junction_ids()))
    while len(editor.junction(number).arms) < 4:
        number = int(rng.choice(editor.junction_ids()))
    point = np.add(editor.junction(number).point, (*rng.uniform(2, 8, 2), 0))
    _, command = timed(editor.apply, MoveJunction(number, point))
    network, bake = timed(editor.bake)
    _, index = timed(network.nearest_lane, point, 20)
    _, swap = timed(simulation.set_network, network)
    editor.undo()
    simulation.set_network(editor.bake())
    editor.bake().nearest_lane(point, 20)
    return command, bake, index, swap


def main():
    towns = []
    for blocks in SIZES:
        editor = RoadEditor.grid_town(blocks)
        RoadEditor.grid_town(1).bake()  # loads the kernels
        gc.freeze()
        network, frames = baked_in_frames(editor)
        simulation = Simulation(network)
        simulation.populate(8 * blocks * blocks // 4)
        network.lanes()
        towns.append((editor, simulation, np.random.default_rng(1)))
        lines = network.lines()
        metres = np.linalg.norm(lines["end"] - lines["start"], axis=1).sum()
        print(
            f"{blocks} blocks: a full bake in {len(frames)} frames of {1000 * FRAME_BUDGET:.0f} ms "
            f"takes {np.median(frames):.1f} ms a frame, {np.percentile(frames, 99):.1f} at the "
            f"99th percentile and {max(frames):.1f} at most, {sum(frames) / 1000:.1f} s in all; "
            f"{len(lines)} segments in {len(network.batches())} batches, "
            f"{metres / len(lines):.1f} times fewer than at one a metre"
        )
    # In turn, so that both sizes meet the same noise.
    times = np.array([[move_one(*town) for town in towns] for _ in range(MOVES)])
    print(f"Moving one junction, median ms of {MOVES}: command, rebake, first query, set_network")
    for blocks, own in zip(SIZES, times.swapaxes(0, 1), strict=True):
        parts = ", ".join(f"{it:.1f}" for it in np.median(own, axis=0))
        print(f"  {blocks} blocks: {parts}; the slowest rebake took {own[:, 1].max():.1f}")
    small, large = np.median(times[:, :, :2].sum(axis=2), axis=0)
    print(f"  command and rebake: {small:.1f} and {large:.1f} ms, a ratio of {large / small:.2f}")


if __name__ == "__main__":
    main()
