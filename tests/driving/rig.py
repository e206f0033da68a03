"""Runs a scene as a game would, and keeps what every car did in every frame."""

import json
from collections import defaultdict
from dataclasses import replace

import numpy as np
import shapely
from msgspec import structs

from benchmarks import audit
from drivengine import OBSTACLE, VIEWER, Cause, LanePlace, Simulation, Transform, VehicleClass
from drivengine_demo.physics.chassis import STANDARD_CHASSIS
from drivengine_demo.physics.traffic import PhysicalTraffic

SEEDS = [1, 2, 3]
EXACT = {"reaction_time": 0.0, "line_gap": 0.5, "line_offset": 0.0, "wander": 0.0}


def facing(yaw):
    return (0.0, 0.0, float(np.sin(yaw / 2)), float(np.cos(yaw / 2)))


def viewer(point, yaw=0.0, velocity=(0.0, 0.0), field_of_view=1.6, view_distance=200.0):
    direction = np.cos(yaw), np.sin(yaw), 0.0
    return (*point, 2.0)[:3], (*velocity, 0.0), direction, field_of_view, view_distance


class Rig:
    def __init__(self, network, seed=1, physical=True, knows_brakes=False, **chassis_changes):
        """Unless drivers know their brakes, the first stop of each model is a careful one."""
        self.network, self.physical, self._knows_brakes = network, physical, knows_brakes
        self.sim = Simulation(network, seed=seed)
        chassis = {k: replace(it, **chassis_changes) for k, it in STANDARD_CHASSIS.items()}
        self.traffic = PhysicalTraffic(self.sim, chassis)
        self.host = self.traffic.host
        self.events, self.time = [], 0.0
        self._frames = []

    def place(self, point, vehicle_class=VehicleClass.CAR):
        place = self.network.nearest_lane((*point, 0.0)[:3], 1.0, vehicle_class)
        assert isinstance(place, LanePlace), f"no lane at {point}"
        return place

    def spawn(self, point, speed=0.0, kind=VehicleClass.CAR, to=None):
        """A car that, given `to`, drives by that point and on. None if there is no room.

        Its driver is exact and alert, so that a scene can be measured to the centimetre.
        """
        spec, place = self.sim.standard_spec(kind), self.place(point, kind)
        if self._knows_brakes:
            spec = structs.replace(spec, most_braking=STANDARD_CHASSIS[kind].brakes)
        car = self.sim.spawn(place, spec, speed=speed, physical=self.physical or None)
        if car:
            self.sim.set_personality(car, structs.replace(self.sim.personality_of(car), **EXACT))
        if car and to:
            self.sim.set_destination(car, self.place(to, kind), stop=False)
        return car

    def reported(self, kind):
        """The cars of the events of one kind, in order."""
        return [int(event.car) for event in self.events if event["kind"] == kind.value]

    def caused(self, kind):
        """The car and the cause of the events of one kind, in order."""
        return [(int(it.car), Cause(it.cause)) for it in self.events if it["kind"] == kind.value]

    def cars(self):
        """As of the last frame."""
        return self._frames[-1][1]

    def explain(self, car):
        return json.loads(self.sim.explain(car))

    def body_at(self, point, yaw=0.0, speed=0.0):
        body = self.host.create_body(self.sim.standard_spec())
        velocity = (speed * np.cos(yaw), speed * np.sin(yaw), 0.0)
        self.host.place_body(body, Transform((*point, 0.0)[:3], facing(yaw), velocity))
        return body

    def adopt(self, point, yaw=0.0, speed=0.0):
        return self.traffic.mirror.adopt(self.body_at(point, yaw, speed))

    def park_player(self, point, yaw=0.0):
        """A solid car that traffic knows only as an obstacle."""
        body = self.body_at(point, yaw)
        self.host.vehicles["brake"][body] = 1.0
        self.traffic.players.append(body)
        return body

    def obstacles(self, *boxes):
        """Each is x, y, length, width and optionally a velocity."""
        rows = np.zeros(len(boxes), OBSTACLE)
        for row, (x, y, length, width, *velocity) in zip(rows, boxes, strict=True):
            row.position, row.rotation, row.length, row.width = (x, y, 0), facing(0), length, width
            row.velocity = (*velocity, 0, 0, 0)[:3]
        self.sim.write_obstacles(rows)

    def look(self, *viewers):
        """Each is what `viewer` returns."""
        self.sim.write_viewers(np.array(list(viewers), VIEWER))

    def frame(self, dt=1 / 60):
        self.events += self.traffic.frame(dt)
        cars = self.sim.car_buffer()
        self._frames.append((self.time, cars[: self.sim.read_cars(cars)]))
        self.time += dt

    def run(self, seconds, dt=1 / 60, until=None):
        """Returns whether `until` came true in that time."""
        for _ in range(round(seconds / dt)):
            self.frame(dt)
            if until and until():
                return True
        return False

    def state(self, car):
        return self.sim.state_of(car)

    def tracks(self):
        """For each car, its states as columns, with `time`, `x`, `y` and `z` added."""
        times = np.concatenate([np.full(len(cars), time) for time, cars in self._frames])
        dtype = self._frames[0][1].dtype
        rows = np.frombuffer(b"".join(cars.tobytes() for _, cars in self._frames), dtype)
        columns = {name: rows[name] for name in dtype.names}
        columns |= dict(zip("xyz", rows["position"].T, strict=True), time=times)
        found = defaultdict(dict)
        for car in np.unique(rows["car"]).tolist():
            found[car] = audit.select(columns, rows["car"] == car)
        return found

    def track(self, car):
        return self.tracks()[car]

    def lane_errors(self, car):
        """How far the car was from the centre line of the lane that it was on."""
        track, points = self.track(car), self.network.lane_points()
        assert track["has_lane"].all()
        driven = [points[points["lane"] == lane] for lane in np.unique(track["lane"])]
        lines = shapely.MultiLineString([lane["position"] for lane in driven])
        return shapely.distance(shapely.points(track["position"][:, :2]), lines)

    def accelerations(self, car, window=0.2):
        track = self.track(car)
        times = np.arange(track["time"][0], track["time"][-1], window)
        return np.diff(np.interp(times, track["time"], track["speed"])) / window

    def assert_clean(self):
        """No body touched another, no red was run, and no car had to find its lane afresh."""
        stats = self.sim.stats()
        assert (stats.contacts, stats.red_light_violations, stats.recoveries) == (0, 0, 0)
        assert stats.rematches == 0
        self.assert_apart()

    def assert_apart(self):
        for time, cars in self._frames[::3]:
            if len(cars) > 1:
                table = {name: cars[name] for name in ("yaw", "length", "width")}
                table |= dict(zip("xyz", cars["position"].T, strict=True))
                touching = audit.boxes_touch(table, *np.triu_indices(len(cars), 1))
                assert not touching.any(), f"cars overlap at {time:.1f} s"
