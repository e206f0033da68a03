"""How long the demo takes to open a city, and where a frame goes with 2,000 cars, at each quality.

python -m benchmarks.demo [opening | frame] [--map MAP]
"""

import argparse
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from drivengine import RoadEditor, start_up
from drivengine_cli import maps
from drivengine_demo.graphics.display import open_screen
from drivengine_demo.graphics.screen import Quality
from drivengine_demo.play.view import View
from drivengine_demo.player.intent import Intent
from drivengine_demo.scene.light.daylight import DAY, NIGHT
from drivengine_demo.world.world import World

CITY = Path(__file__).resolve().parents[2] / "shared" / "maps" / "osm" / "harrisburg.osm.pbf"
STREET_LIFE = {"parked": 0.5, "buses": 6}  # as `drivengine demo` has it. People are on by default.
BLOCKS, CARS, PHYSICAL = 10, 2000, 200
DT, SETTLING, SECONDS, PICTURES = 1 / 60, 300, 20, 7


def stages(world, view):
    """The medians of frames in which nothing is rendered, as that would share the cores."""
    seconds, frames, render = [], [], view.screen.render
    view.screen.render = lambda: None
    for _ in range(SECONDS):
        for _ in range(round(1 / DT)):
            started = time.thread_time()
            world.step(Intent(), DT)
            view.draw(60.0)
            frames.append(1000 * (time.thread_time() - started))
        stats, laps = world.simulation.stats(), world.stopwatch.usual_frame()
        del laps["renderer"]
        seconds.append(
            {"cars": stats.cars, "physical": stats.physical_cars, "drawn": len(view.fleet.models)}
            | {f"{name}, ms": 1000 * it for name, it in sorted(laps.items())}
            | {"all but the renderer, ms": 1000 * sum(laps.values())}
        )
    view.screen.render = render
    return {name: np.median([it[name] for it in seconds]) for name in seconds[0]} | {
        "the same on a core: mean, ms": np.mean(frames),
        "and the 99th percentile, ms": np.percentile(frames, 99),
    }


def rendering(world, view):
    """Each picture is read back, or the driver might still be at work on it."""
    elapsed, busy = [], []
    for _ in range(PICTURES):
        world.step(Intent(), DT)
        view.update()
        started = time.perf_counter(), time.process_time()
        view.screen.render()
        view.screen.output.get_screenshot()
        elapsed.append(time.perf_counter() - started[0])
        busy.append(time.process_time() - started[1])
    return 1000 * np.median(elapsed), 1000 * np.median(busy)


def opening(document):
    """From a road document to the first picture, in a process that has done nothing else."""
    marks = [(time.perf_counter(), time.process_time())]

    def lap(result):
        marks.append((time.perf_counter(), time.process_time()))
        return result

    lap(start_up())
    editor = lap(maps.open_map(document))
    network = lap(editor.bake())
    with (
        closing(open_screen(offscreen=True, quality=Quality.HIGH)) as screen,
        closing(lap(World(network, cars=None, seed=1, **STREET_LIFE))) as world,
    ):
        View(screen, world).draw(None)
        lap(screen.png())
    rows, names = {}, ("start-up", "reading", "baking", "the world", "the scene and a picture")
    for clock, laps in zip(("s", "s on all cores"), np.diff(marks, axis=0).T, strict=True):
        rows |= {f"{name}, {clock}": it for name, it in zip(names, laps, strict=True)}
        rows[f"all over baking, by {clock}"] = laps.sum() / laps[names.index("baking")]
    return rows | {"peak memory, MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}


def _import(source, document):
    document.write_bytes(maps.open_map(source).to_bytes())


def open_city(source):
    fresh = {"mp_context": get_context("spawn"), "max_tasks_per_child": 1}
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, **fresh) as pool:
        document = Path(folder, "city.json")
        pool.submit(_import, source, document).result()
        print(f"opening the road document of {source.name}")
        show(pool.submit(opening, document).result())


def show(rows):
    for name, figure in rows.items():
        print(f"  {name:42}{round(float(figure), 2):8g}")


def frame():
    network = RoadEditor.grid_town(BLOCKS).bake()
    with closing(World(network, cars=CARS, physical=PHYSICAL, seed=1, **STREET_LIFE)) as world:
        world.toggle_wheel()
        for _ in range(SETTLING):
            world.step(Intent(), DT)
        for quality in Quality:
            with closing(open_screen(offscreen=True, quality=quality)) as screen:
                started = time.process_time()
                view, output = View(screen, world), screen.output
                view.update()
                renderer = output.get_gsg().driver_renderer or output.pipe.interface_name
                print(
                    f"{quality} quality, {output.get_x_size()} x {output.get_y_size()}, {renderer}"
                )
                rows = {"making the scene, s": time.process_time() - started} | stages(world, view)
                for name, view.hour in (("day", DAY), ("night", NIGHT)):
                    elapsed, busy = rendering(world, view)
                    rows[f"renderer by {name}, ms"] = elapsed
                    rows[f"renderer by {name}, ms on all cores"] = busy
                show(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=("opening", "frame"), help="Default: both.")
    parser.add_argument("--map", type=Path, default=CITY, help="The one that is opened.")
    arguments = parser.parse_args()
    if arguments.part != "opening":
        frame()
    if arguments.part != "frame" and arguments.map.exists():
        open_city(arguments.map)
    elif arguments.part != "frame":
        print(f"there is no {arguments.map} to open: name another with --map")


if __name__ == "__main__":
    main()
