"""The kernels also run as plain Python, where a debugger can step through them."""

import json
import os
import subprocess
import sys

import pytest

from benchmarks.sketch import Sketch
from drivengine import RoadEditor

_A_LITTLE_OF_EVERYTHING = """
import json, sys
import numpy as np
from drivengine import *

roads = Network.from_bytes(sys.stdin.buffer.read())
sim = Simulation(roads, seed=4)
sim.write_viewers(np.array([((0, 0, 2), (0, 0, 0), (1, 0, 0), 1.5, 100)], VIEWER))
sim.populate(12)
sim.populate_people(6)
sim.start_measuring()
sent = sim.spawn(roads.nearest_lane((60.0, 118.0, 0.0), 5.0), speed=5.0)
sim.set_destination(sent, sim.random_place(3))
sim.set_alarm(sent, Alarm.SIREN)
lost = sim.adopt(Transform((60.0, 100.0, 0.0), (0.0, 0.0, 0.0, 1.0)), sim.standard_spec())
sim.set_physical(lost, False)
sim.report_incident(Incident(kind=IncidentKind.FIRE, position=(180.0, 120.0, 0.0)))
sim.add_speed_zone(Area((120.0, 120.0, 0.0), 30.0), 5.0)
sim.write_obstacles(np.array([((90, 118.25, 0), (0, 0, 0, 1), (0, 0, 0), 4, 2)], OBSTACLE))
for _ in range(60):
    sim.step(0.1)
sim.restore(sim.snapshot())
sim.close_area(Area((120.0, 60.0, 0.0), 10.0))
sim.step(0.1)
sim.explain(sent), sim.metrics(), sim.read_signals(sim.signal_buffer())
cars = sim.car_buffer()
print(json.dumps(cars[: sim.read_cars(cars)]["position"].ravel().tolist()))
"""
_A_BAKE = """
import sys
from drivengine import RoadEditor

conflicts = RoadEditor.from_bytes(sys.stdin.buffer.read()).bake().conflicts()
print([*conflicts["enter"].tolist(), *conflicts["leave"].tolist()])
"""


def numbers(script, given, **environment):
    command = [sys.executable, "-W", "error", "-c", script]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, input=given)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def test_uncompiled_kernels_drive_as_the_compiled_ones_do():
    given = _A_LITTLE_OF_EVERYTHING, RoadEditor.grid_town(2).bake().to_bytes()
    compiled = numbers(*given)
    assert len(compiled) >= 3 * 14
    assert numbers(*given, DRIVENGINE_KERNELS="python") == pytest.approx(compiled, abs=1e-6)


def test_uncompiled_kernels_bake_as_the_compiled_ones_do():
    sketch = Sketch()
    junction = sketch.junction((0, 0))
    for end in (-40, 0), (40, 0), (0, 40):
        sketch.road(end, junction)
    given = _A_BAKE, sketch.editor.to_bytes()
    compiled = numbers(*given)
    assert len(compiled) >= 12
    assert numbers(*given, DRIVENGINE_KERNELS="python") == pytest.approx(compiled, abs=1e-6)
