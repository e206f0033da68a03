"""Runs the real `drivengine studio` or `demo` command, in step with a test instead of the clock.

For each line of input it runs that many frames, and then until the bake is done, and answers with
a line of JSON. A line that is no number names a file for a picture of the window.
"""

import json
import sys
from pathlib import Path

import numpy as np

from drivengine_cli.main import main
from drivengine_demo.car_queries import all_cars
from drivengine_demo.graphics.batches import editable_mesh
from drivengine_demo.level.tile import keys_within
from drivengine_demo.physics.bullet import pybullet
from drivengine_demo.physics.ground import GROUND_GROUP
from drivengine_demo.play import app as town_app
from drivengine_demo.play.game import Game
from drivengine_demo.play.visits import Mode
from drivengine_demo.studio import app as studio_app

DT = 0.1


def studio_state(studio, simulation):
    editor, lamps = studio.edits.editor, studio.traffic.lamps
    origin, has_lamps = (
        np.array(simulation.frame.origin),
        lamps.node().is_geom_node() and len(simulation.lights()),
    )
    colours = editable_mesh(lamps)["colour"][:, 0, :3] if has_lamps else []
    return {
        "centre": (studio.plan.centre + origin[:2]).tolist(),
        "scale": studio.plan.scale,
        "boxes": [
            (box.text, box.x + box.width / 2, box.y + box.height / 2, bool(box.action))
            for box in studio.widgets.boxes
        ],
        "title": studio.screen.output.get_properties().title,
        "document": editor.to_bytes().decode(),
        "problems": [(it.message, (it.point + origin).tolist()) for it in studio.works.problems],
        "labels": [it.text for it in studio.marks.labels],
        "lamps": np.unique(colours, axis=0).tolist(),
        "lanes": len(simulation.lanes()),
        "cars": all_cars(simulation)["car"].tolist(),
        "bodies": simulation.stats().physical_cars,
        "time": simulation.stats().time,
    }


def town_state(game):
    world, origin = game._world, np.array(game._world.simulation.frame.origin)
    surface, client = world.level.network.surface()["corners"], world.traffic.host.client
    middles = surface[:: 1 + len(surface) // 200].mean(axis=1)
    rays = (np.add(middles, (0, 0, lift)).tolist() for lift in (0.5, -0.02))
    hits = pybullet.rayTestBatch(*rays, collisionFilterMask=GROUND_GROUP, physicsClientId=client)
    plots = [world.level.tile(key).buildings["centre"] for key in keys_within(0, 0, 200)]
    return {
        "in_studio": game.visits.mode != Mode.DRIVING,
        "player": (world.player.position + origin).tolist(),
        "speed": world.player.speed,
        "buildings": (np.concatenate(plots) + origin)[:, :2].round(2).tolist(),
        "solid": np.mean([hit[0] >= 0 for hit in hits]),
        "unlit": game._view.lights.director.unmatched,
    }


def in_step(program, _seconds):
    is_town = isinstance(program, Game)
    studio = program.visits.studio if is_town else program.studio
    simulation = program._world.simulation if is_town else program.simulation
    for line in sys.stdin:
        if line.strip().isdigit():
            for _ in range(int(line)):
                program.frame(DT, None)
            while (not is_town or program.visits.mode != Mode.DRIVING) and not studio.works.is_done:
                program.frame(DT, None)
            while is_town and program.visits.is_building:
                program.frame(DT, None)
        else:
            Path(line.strip()).write_bytes(studio.screen.png())
        state = studio_state(studio, simulation) | (town_state(program) if is_town else {})
        print(json.dumps(state | {"over": program.is_over}), flush=True)
        if program.is_over:
            return


if __name__ == "__main__":
    studio_app.run_by_the_clock = town_app.run_by_the_clock = in_step
    main()
