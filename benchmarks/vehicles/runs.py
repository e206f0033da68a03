"""One run in which every car has such a body, judged by where the bodies really were."""

import math
from collections import Counter
from functools import cache

import numpy as np
from msgspec.structs import replace

from benchmarks import audit
from benchmarks.vehicles.bodies import YAW, Host, Physics, U, V, X, Y
from benchmarks.vehicles.traits import traits_of
from drivengine import RoadEditor, Simulation, VehicleClass, Weather, Weight
from drivengine.host import Mirror
from drivengine.roads import AddRoad, CrossSection, Node, Road, Slot

CARS = {"town": 40, "motorway": 24}
_SLOWEST = {"town": 4.5, "motorway": 0.6 * 110 / 3.6}  # m/s
_SHARES = {VehicleClass.CAR: 84, VehicleClass.VAN: 12, VehicleClass.BUS: 2, VehicleClass.TRUCK: 2}
_LEARNING = 30.0  # s that do not count on snow, on ice or with the weakest brakes, if undeclared


def motorway():
    """4 km at 110 km/h, two lanes each way, with bends of about 600 m radius and open ends."""
    section = CrossSection(
        left=(Slot(3, "lane", 3.5, "backward"), Slot(4, "lane", 3.5, "backward")),
        right=(Slot(1, "lane", 3.5), Slot(2, "lane", 3.5)),
    )
    nodes = tuple(Node((x, 60 * math.sin(x / 190), 0), section) for x in range(0, 4001, 100))
    editor = RoadEditor()
    editor.apply(AddRoad(Road(nodes, kind="motorway")))
    return editor


@cache
def network_of(name):
    return (RoadEditor.grid_town(2) if name == "town" else motorway()).bake()


def judged_run(map_name, variant, seed=1, seconds=120.0, declares=False):
    """A report, whose `faults` is empty if the run is clean."""
    physics = Physics(**traits_of(variant))
    sim, host = Simulation(network_of(map_name), seed=seed), Host(physics)
    if declares:
        _declare(sim, physics)
    sim.populate(CARS[map_name], physical=CARS[map_name])
    mirror, rng = Mirror(sim, host), np.random.default_rng(seed)
    is_excused = not declares and (physics.mu <= 0.3 or physics.brakes <= 2)
    time, owed, due, before = 0.0, 0.0, _LEARNING * is_excused, None
    touching, spun, speeds = set(), set(), []
    while time < seconds:
        dt = rng.uniform(1 / 144, 1 / 30) if physics.jitter else 1 / physics.hz
        mirror.tick(dt)
        if time >= due:
            if before is None:
                before = sim.stats()
                sim.start_measuring()
            due, (cars, bodies) = due + 0.1, zip(*mirror.bodies(), strict=True)
            cars, state = np.array(cars), host.state[list(bodies)].T
            touching |= _touching(sim, cars, state)
            spun |= set(cars[abs(state[V]) > np.maximum(0.364 * abs(state[U]), 3)])  # 20 degrees
            speeds += [abs(state[U]).mean()] * (time > 5)
        owed += dt
        step = 0.02 if physics.jitter else dt
        while owed >= step:
            host.advance(step)
            owed -= step
        host.show(owed / step if physics.jitter == 2 else 1)
        time += dt

    stats, speed = sim.stats(), float(np.mean(speeds))
    slowest = min(_SLOWEST[map_name], 15 * physics.power) * (0.8 if physics.mu < 0.3 else 1)
    faults = Counter(
        hits=len(touching),
        spun=len(spun),
        reds=stats.red_light_violations - before.red_light_violations,
        lost=stats.rematches - before.rematches,
        slow=int(speed < slowest),
    )
    error = sim.metrics().largest_lane_error
    return {"faults": dict(+faults), "mean_speed": round(speed, 1), "lane_error": round(error, 2)}


def _declare(sim, physics):
    sim.set_weather(Weather(grip=min(physics.mu, 1.0)))
    limits = {"most_acceleration": physics.power, "most_braking": physics.brakes}
    for kind in _SHARES:
        sim.set_vehicle_type(replace(sim.standard_spec(kind), vehicle_type=int(kind), **limits))
    sim.set_mix([Weight(int(kind), share) for kind, share in _SHARES.items()])


def _touching(sim, cars, state):
    rows = sim.car_buffer()
    rows = rows[: sim.read_cars(rows)]
    order = np.argsort(rows["car"])
    rows = rows[order[np.searchsorted(rows["car"][order], cars)]]
    table = {"x": state[X], "y": state[Y], "z": 0 * state[X], "yaw": state[YAW]}
    table |= {name: rows[name] for name in ("length", "width")}
    pairs = np.column_stack(np.triu_indices(len(cars), 1))
    return set(map(frozenset, cars[pairs[audit.boxes_touch(table, *pairs.T)]].tolist()))
