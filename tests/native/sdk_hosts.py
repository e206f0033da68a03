"""Runs the scenes of sdk_scenes.c, and does from Python what they do."""

import subprocess
from functools import cache
from pathlib import Path

import numpy as np

from drivengine import NATIVE, TRANSFORM, Body, RoadEditor, Simulation

HERE = Path(__file__).parent
STRICT = ["-O2", "-Wall", "-Wextra", "-Werror"]
CARS, BODIES, FRAMES, SEED, DT = 30, 10, 240, 7, 1 / 60


def run(*command, **options):
    """The lines that it prints. It must succeed, and say nothing on standard error."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    return done.stdout.splitlines()


class CHost:
    def __init__(self, sdk, folder):
        self.library = sdk / "lib/libdrivengine.so"
        self.loader, self.module = folder / "loader", folder / "scenes.so"
        run("cc", *STRICT, HERE / "sdk_loader.c", "-o", self.loader, "-ldl")
        options = "-shared", "-fPIC", "-pthread", "-ffp-contract=off", f"-I{sdk / 'include'}"
        run("cc", *STRICT, *options, HERE / "sdk_scenes.c", self.library, "-lm", "-o", self.module)

    def play(self, scene, *arguments, library=None, env=None, **options):
        command = self.loader, library or self.library, self.module, scene, *arguments
        return run(*command, env=env or {}, **options)


@cache
def python_hash(frame=NATIVE, bodies=0):
    simulation = Simulation(RoadEditor.grid_town(2).bake(), seed=SEED, frame=frame)
    simulation.populate(CARS, physical=bodies)
    for _ in range(FRAMES):
        if bodies:
            _move_bodies(simulation)
        simulation.step(DT)
    assert simulation.stats().physical_cars == bodies
    return simulation.state_hash()


def _move_bodies(simulation):
    cars = simulation.car_buffer()
    cars = cars[: simulation.read_cars(cars)]
    for car in cars["car"][cars["body"] == Body.PENDING]:
        simulation.confirm_body(car)
    cars = cars[cars["body"] != Body.KINEMATIC]
    rows = np.zeros(len(cars), TRANSFORM)
    rows["car"], rows["rotation"], rows["grounded"] = cars["car"], cars["rotation"], True
    rows["position"] = cars["position"] + cars["velocity"] * DT
    rows["velocity"] = cars["velocity"] * (1 + DT * (cars["throttle"] - cars["brake"]))[:, None]
    rows["angular_velocity"][:, 2] = cars["steering"]
    simulation.write_transforms(rows)


def python_summary(editor):
    network = editor.bake()
    manifest, regions = network.split()
    simulation = Simulation(manifest)
    for data in regions.values():
        simulation.load_region(data)
    simulation.populate(BODIES)
    simulation.step(1.0)
    parts = editor.to_bytes(), network.lanes(), network.surface_glb(), regions
    return " ".join([*(str(len(part)) for part in parts), simulation.state_hash()])
