"""Where a frame of the demo goes, with 2,000 cars of which 200 are physical, at each quality."""

import time
from contextlib import closing

import numpy as np

from drivengine import RoadEditor
from drivengine_demo.graphics.display import open_screen
from drivengine_demo.graphics.screen import Quality
from drivengine_demo.play.view import View
from drivengine_demo.player.intent import Intent
from drivengine_demo.scene.light.daylight import DAY, NIGHT
from drivengine_demo.world.world import World

BLOCKS, CARS, PHYSICAL = 10, 2000, 200
DT, SETTLING, SECONDS, PICTURES = 1 / 60, 300, 20, 7


def stages(world, view):
    """The medians of frames in which nothing is rendered, as that would share the cores."""
    seconds, render = [], view.screen.render
    view.screen.render = lambda: None
    for _ in range(SECONDS):
        for _ in range(round(1 / DT)):
            world.step(Intent(), DT)
            view.draw(60.0)
        stats, laps = world.simulation.stats(), world.stopwatch.usual_frame()
        del laps["renderer"]
        seconds.append(
            {"cars": stats.cars, "physical": stats.physical_cars, "drawn": len(view.fleet.models)}
            | {f"{name}, ms": 1000 * it for name, it in sorted(laps.items())}
            | {"all but the renderer, ms": 1000 * sum(laps.values())}
        )
    view.screen.render = render
    return {name: np.median([it[name] for it in seconds]) for name in seconds[0]}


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


def main():
    network = RoadEditor.grid_town(BLOCKS).bake()
    with closing(World(network, cars=CARS, physical=PHYSICAL, seed=1)) as world:
        world.toggle_wheel()
        for _ in range(SETTLING):
            world.step(Intent(), DT)
        for quality in Quality:
            with closing(open_screen(offscreen=True, quality=quality)) as screen:
                started = time.process_time()
                view, output = View(screen, world), screen.output
                renderer = output.get_gsg().driver_renderer or output.pipe.interface_name
                print(
                    f"{quality} quality, {output.get_x_size()} x {output.get_y_size()}, {renderer}"
                )
                rows = {"making the scene, s": time.process_time() - started} | stages(world, view)
                for name, view.hour in (("day", DAY), ("night", NIGHT)):
                    elapsed, busy = rendering(world, view)
                    rows[f"renderer by {name}, ms"] = elapsed
                    rows[f"renderer by {name}, ms on all cores"] = busy
                for name, figure in rows.items():
                    print(f"  {name:38}{round(float(figure), 2):8g}")


if __name__ == "__main__":
    main()
