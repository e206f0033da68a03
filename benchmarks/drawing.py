"""What the studio's picture of a network costs: in a frame, when it opens, and after an edit."""

import sys
import time
from contextlib import closing

import numpy as np

from drivengine import RoadEditor
from drivengine_demo.graphics.display import open_screen
from drivengine_demo.studio.app import Session
from drivengine_demo.studio.document import Document
from drivengine_demo.studio.drags import Drag

SIZES, FRAMES, EDITS = (2, 30), 200, 10
DT = 1 / 60


def milliseconds(function, *arguments):
    started = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - started)


def calls_of(function):
    """Of Python's functions and of C's."""
    events = []
    sys.setprofile(lambda _frame, event, _argument: events.append(event))
    function()
    sys.setprofile(None)
    return sum(event.endswith("call") for event in events)


def until_done(studio):
    """The ms that each frame's update took."""
    frames = []
    while not studio.works.is_done:
        frames.append(milliseconds(studio.update))
    return frames


def move_one(studio, rng):
    """A crossroads, by a drag. Gives the batches that were built again, and the frames' ms."""
    edits, built = studio.edits, studio.network_view.built
    crossroads = [it for it in edits.layout.shapes.values() if len(it.neighbours) == 4]
    shape = crossroads[rng.integers(len(crossroads))]
    drag = Drag(edits.editor, edits.layout, shape, shape.line[0])
    command = milliseconds(drag.move_to, shape.line[0] + (*rng.uniform(2, 8, 2), 0))
    drag.drop()
    frames = until_done(studio)
    frames[0] += command
    rebuilt = studio.network_view.built - built
    edits.undo()
    until_done(studio)
    return rebuilt, len(frames), max(frames)


def measure(blocks):
    with closing(open_screen(offscreen=True)) as screen:
        session = Session(screen, Document(RoadEditor.grid_town(blocks), "", print), seed=1)
        studio = session.studio
        opening = until_done(studio)
        network = studio.works.network

        def update_network():
            studio.network_view.update(network, 0.0)

        updates = []
        for _ in range(FRAMES):
            session.step(DT)
            updates.append(milliseconds(studio.update))
        own = np.median([milliseconds(update_network) for _ in range(FRAMES)])
        calls = calls_of(update_network), calls_of(studio.update)
        rng = np.random.default_rng(1)
        rebuilt, frames, longest = np.array([move_one(studio, rng) for _ in range(EDITS)]).T
        return {
            "segments": len(network.lines()),
            "batches": len(network.batches()),
            "cars": session.simulation.stats().cars,
            "a frame, the network: calls": calls[0],
            "a frame, the network: microseconds": 1000 * own,
            "a frame, with cars, lights and bars: calls": calls[1],
            "a frame, with cars, lights and bars: ms": np.median(updates),
            "an edit: batches built again, median": np.median(rebuilt),
            "an edit: batches built again, most": rebuilt.max(),
            "an edit: frames, median": np.median(frames),
            "an edit: its longest frame in ms, median": np.median(longest),
            "opening: s": sum(opening) / 1000,
            "opening: median frame in ms": np.median(opening),
            "opening: longest frame in ms": max(opening),
        }


def main():
    columns = [measure(blocks) for blocks in SIZES]
    print(f"{'blocks a side':44}" + "".join(f"{blocks:12}" for blocks in SIZES))
    for name in columns[0]:
        print(f"{name:44}" + "".join(f"{round(float(it[name]), 1):12g}" for it in columns))


if __name__ == "__main__":
    main()
