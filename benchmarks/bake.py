"""How bake time grows with the size of a map, and what a second process saves."""

import os
import time

from drivengine import RoadEditor, start_up

BLOCKS = (10, 20, 30, 40)


def seconds_to_bake(blocks, workers):
    editor = RoadEditor.grid_town(blocks)  # a new one, as an editor keeps what it has baked
    started = time.perf_counter()
    network = editor.bake(workers=workers)
    return time.perf_counter() - started, network


def main():
    start_up()
    workers = os.cpu_count()
    print(f"| Blocks | Lane-km | One process, s | ms a lane-km | {workers} processes, s | Ratio |")
    print("| --- " * 6 + "|")
    for blocks in BLOCKS:
        (alone, network), (together, _) = (seconds_to_bake(blocks, it) for it in (1, workers))
        km = network.lanes()["length"].sum() / 1000
        figures = f"{km:.0f} | {alone:.1f} | {1000 * alone / km:.1f} | {together:.1f}"
        print(f"| {blocks} | {figures} | {together / alone:.2f} |", flush=True)


if __name__ == "__main__":
    main()
