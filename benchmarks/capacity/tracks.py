"""Runs one net with the same arrivals in both simulators, and keeps where each nose was."""

import math
import shutil
import subprocess
import sys
import xml.etree.ElementTree as ET
from collections import deque
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from drivengine import RoadEditor, Simulation

DT = 0.1  # s
WARM_UP = 120.0  # s
CARS_A_STREAM = 100_000  # a car's number is its stream's times this, plus its place in the stream
TRACK = np.dtype([(name, "f8") for name in ("car", "time", "x", "y", "speed", "yaw")])


@dataclass(frozen=True)
class Stream:
    """Cars that enter by one lane and follow `edges`."""

    edges: tuple[str, ...]
    flow: float  # cars an hour
    is_random: bool = True  # Poisson arrivals, or else even ones
    lane: int = 0


def run_tool(name, *arguments):
    try:
        import sumo

        program = shutil.which(name, path=Path(sumo.SUMO_HOME, "bin"))
    except ImportError:
        program = shutil.which(name)
    if program is None:
        sys.exit(f"{name} was not found: pip install eclipse-sumo")
    command = [program, "--xml-validation", "never", "--no-warnings", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def tag(name, **attributes):
    fields = " ".join(f'{key.rstrip("_")}="{value}"' for key, value in attributes.items())
    return f"<{name} {fields}/>"


class Track:
    """The noses of all cars, in order of car and then of time."""

    def __init__(self, rows, seconds):
        self.rows, self.seconds = rows[np.lexsort((rows["time"], rows["car"]))], seconds

    def of(self, *streams):
        return Track(self.rows[np.isin(self.rows["car"] // CARS_A_STREAM, streams)], self.seconds)

    def cars(self):
        return np.split(self.rows, np.flatnonzero(np.diff(self.rows["car"])) + 1)

    def crossings(self, axis, at):
        """A row for each time that a nose crosses a line after the warm-up, in order of time."""
        before, after = self.rows[:-1], self.rows[1:]
        crosses = (before["car"] == after["car"]) & ((before[axis] < at) != (after[axis] < at))
        before, after = before[crosses], after[crosses]
        share = (at - before[axis]) / (after[axis] - before[axis])
        after["time"] = before["time"] + share * (after["time"] - before["time"])
        return np.sort(after[after["time"] >= WARM_UP], order="time")

    def flow(self, axis, at):
        return len(self.crossings(axis, at)) * 3600 / (self.seconds - WARM_UP)


class Site:
    """One net, as both simulators read it."""

    def __init__(self, folder, seed, **parts):
        self.folder, self.seed, self.net = folder, seed, folder / "site.net.xml"
        options = ["--no-turnarounds", "--offset.disable-normalization", "-o", self.net]
        for kind, lines in parts.items():
            (path := folder / f"{kind}.xml").write_text(f"<{kind}s>{''.join(lines)}</{kind}s>")
            options += [f"--{kind.lower()}-files", path]
        run_tool("netconvert", *options)
        self.shapes = lane_shapes(self.net)
        self.network = RoadEditor.from_bytes(self.net.read_bytes()).bake()

    def run(self, streams, seconds, period=0.5):
        """Our track and SUMO's, sampled every `period`."""
        return self.ours(streams, seconds, period), self.sumos(streams, seconds, period)

    def arrivals(self, streams, seconds):
        rng = np.random.default_rng(self.seed)
        for stream in streams:
            count = round(stream.flow * seconds / 3600)
            random = np.sort(rng.uniform(0, seconds, count))
            yield random if stream.is_random else np.linspace(0, seconds, count, endpoint=False)

    def ours(self, streams, seconds, period=0.5, network=None):
        sim = Simulation(network or self.network, seed=self.seed)
        gates, numbers, samples = {}, {}, []
        for time, number, stream in self.timetable(streams, seconds):
            key = stream.edges[0], stream.lane
            gates[key] = gates.get(key) or Gate(sim, self.shapes[key])
            gates[key].due.append((time, number, self.goal(sim, stream)))
        cars = np.zeros(2000, sim.car_buffer().dtype)
        for step in range(round(seconds / DT)):
            for gate in gates.values():
                numbers.update(gate.admit(step * DT))
            sim.step(DT)
            if (step + 1) % round(period / DT) == 0:
                samples.append(((step + 1) * DT, cars[: sim.read_cars(cars)].copy()))
        states = np.concatenate([them for _, them in samples])
        rows = np.zeros(len(states), TRACK)
        rows["car"] = [numbers[car] for car in states["car"].tolist()]
        rows["time"] = np.concatenate([np.full(len(them), time) for time, them in samples])
        rows["speed"], rows["yaw"] = states["speed"], states["yaw"]
        rows["x"] = states["position"][:, 0] + states["length"] / 2 * np.cos(states["yaw"])
        rows["y"] = states["position"][:, 1] + states["length"] / 2 * np.sin(states["yaw"])
        return Track(rows, seconds)

    def goal(self, sim, stream):
        """None on a motorway, where a destination would choose the car's lane for it."""
        if (stream.edges[-1], 1) in self.shapes:
            return None
        return sim.nearest_lane(point_along(self.shapes[stream.edges[-1], 0][::-1], 5), within=3)

    def timetable(self, streams, seconds):
        return sorted(
            (time, index * CARS_A_STREAM + place, streams[index])
            for index, times in enumerate(self.arrivals(streams, seconds))
            for place, time in enumerate(times.tolist())
        )

    def sumos(self, streams, seconds, period=0.5):
        routes, output = self.folder / "cars.rou.xml", self.folder / "track.csv"
        vehicles = (
            f'<vehicle id="{number}" depart="{time:.2f}" departLane="{stream.lane}" '
            f'departSpeed="avg"><route edges="{" ".join(stream.edges)}"/></vehicle>'
            for time, number, stream in self.timetable(streams, seconds)
        )
        routes.write_text(f"<routes>{''.join(vehicles)}</routes>")
        options = ["--fcd-output", output, "--fcd-output.attributes", "x,y,angle,speed"]
        options += ["--fcd-output.skip-empty", "--device.fcd.period", period, "--precision", 3]
        run_sumo(self.net, routes, seconds, self.seed, "--step-length", DT, *options)
        time, car, x, y, bearing, speed = np.loadtxt(output, delimiter=";", skiprows=1).T
        time += DT  # SUMO dates a step by its start
        columns = car, time, x, y, speed, np.radians(90 - bearing)
        return Track(np.rec.fromarrays(columns, dtype=TRACK).view(np.ndarray), seconds)


def run_sumo(net, routes, seconds, seed, *options):
    fixed = "--no-step-log", "--step-method.ballistic", "--time-to-teleport", -1
    run_tool("sumo", "-n", net, "-r", routes, "--end", seconds, "--seed", seed, *fixed, *options)


def lane_shapes(net):
    return {
        (edge.get("id"), int(lane.get("index"))): np.array(
            [point.split(",")[:2] for point in lane.get("shape").split()], float
        )
        for edge in ET.parse(net).iter("edge")
        if edge.get("function") is None
        for lane in edge.iter("lane")
    }


def point_along(shape, distance):
    lengths = np.r_[0, np.cumsum(np.hypot(*np.diff(shape, axis=0).T))]
    return (*(float(np.interp(distance, lengths, column)) for column in shape.T), 0.0)


class Gate:
    """Lets the cars that are due into a lane, each at the speed of the last if that is near."""

    def __init__(self, sim, shape):
        self.sim, self.due, self.last = sim, deque(), None
        self.point = point_along(shape, 5)
        self.place, lanes = sim.nearest_lane(self.point, within=3), sim.lanes()
        self.speed = 0.95 * float(lanes[lanes["lane"] == self.place.lane][0]["speed_limit"])

    def admit(self, now):
        if not self.due or self.due[0][0] > now:
            return {}
        speed = self.speed
        if self.last is not None and self.sim.has_car(self.last):
            last = self.sim.state_of(self.last)
            distance = math.dist(last["position"], self.point)
            if distance < 3 * speed:
                speed = min(speed, max(float(last["speed"]), 0.0))
            if distance < 6.5 + 1.15 * speed:
                return {}
        if (car := self.sim.spawn(self.place, speed=speed)) is None:
            return {}
        self.last, (_, number, goal) = car, self.due.popleft()
        if goal is not None:
            self.sim.set_destination(car, goal, stop=False)
        return {car: number}
