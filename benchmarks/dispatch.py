"""Random incidents in a busy town, then the same trips by civilians. Exits with 1 on a fault."""

import argparse
import sys
from collections import deque
from dataclasses import dataclass, field

import numpy as np
from msgspec.structs import replace

from benchmarks import audit, soak
from drivengine import (
    Cause,
    EventKind,
    Incident,
    IncidentKind,
    LanePlace,
    Refusal,
    Responders,
    RoadEditor,
    Service,
    Simulation,
    VehicleSpec,
)
from drivengine_demo.physics.traffic import PhysicalTraffic

TOWNS = soak.TOWNS | {"organic": lambda: RoadEditor.organic_town(5).bake()}
HZ = 60
WARM_UP, BETWEEN, LONGEST_WAIT = 30.0, 15.0, 400.0  # s
SCATTER = 25.0  # m from a lane. Every tenth incident is far from any.
MOST_OF_A_CIVILIANS_TIME = 0.75


@dataclass
class Trip:
    spec: VehicleSpec
    start: LanePlace
    speed: float
    began: float
    goal: LanePlace | None = None
    seconds: float = np.inf
    civilian_seconds: float = np.inf


@dataclass
class Town:
    """Keeps ten rows a second for each car, for the audit to look for collisions in."""

    sim: Simulation
    physics: PhysicalTraffic | None
    frames: int = 0
    rows: list = field(default_factory=list)

    @classmethod
    def of(cls, network, cars, physical, seed):
        sim = Simulation(network, seed=seed)
        sim.populate(cars, physical=physical)
        return cls(sim, PhysicalTraffic(sim) if physical else None)

    @property
    def time(self):
        return self.frames / HZ

    def frame(self):
        if self.physics:
            events = self.physics.frame(1 / HZ)
        else:
            self.sim.step(1 / HZ)
            events = self.sim.event_buffer()
            events = events[: self.sim.read_events(events)]
        self.frames += 1
        if self.frames % (HZ // 10) == 0:
            cars = self.sim.car_buffer()
            cars = cars[: self.sim.read_cars(cars)]
            sizes = (cars[name] for name in ("car", "yaw", "length", "width"))
            self.rows.append(np.c_[np.full(len(cars), self.time), cars["position"], *sizes])
        return events

    def collisions(self):
        names = "time", "x", "y", "z", "car", "yaw", "length", "width"
        return audit.collisions(dict(zip(names, np.concatenate(self.rows).T, strict=True)))

    def place_of(self, car):
        state, kind = self.sim.state_of(car), self.sim.spec_of(car).vehicle_class
        return self.sim.lane_pair(tuple(state.position), float(state.yaw), 30.0, kind).along

    def close(self):
        if self.physics:
            self.physics.host.close()


def random_incident(rng, lane_points):
    x, y, z = rng.choice(lane_points["position"]).tolist()
    east, north = rng.uniform(-SCATTER, SCATTER, 2).tolist()
    position = x + east + 5000 * (rng.random() < 0.1), y + north, z
    kind = IncidentKind(rng.choice(list(IncidentKind)))
    demand = Responders(*map(int, rng.permutation([1, rng.integers(2), 0])))
    level = int(rng.integers(1, 3 if kind == IncidentKind.WANTED else 6))
    return Incident(kind=kind, position=position, level=level, demand=demand, duration=5.0)


def respond(town, incidents, seed):
    """Report the incidents one by one, and run until all are closed. Returns trips and figures."""
    sim, rng = town.sim, np.random.default_rng(seed)
    points, trips, under_way = sim.network.lane_points(), [], {}
    is_open, served, reported, refusals, broken_off = set(), 0, 0, [], 0
    last_report = WARM_UP + BETWEEN * (incidents - 1)
    while reported < incidents or (is_open and town.time < last_report + LONGEST_WAIT):
        if reported < incidents and town.time >= WARM_UP + BETWEEN * reported:
            report, reported = random_incident(rng, points), reported + 1
            admission = sim.report_incident(report)
            if admission.refusal is None:
                is_open.add(admission.incident)
            else:
                is_near_a_lane = sim.nearest_lane(report.position, 2 * SCATTER) is not None
                refusals.append((admission.refusal, is_near_a_lane))
        for event in town.frame():
            car = int(event.car)
            if event.kind == EventKind.RESPONDER_ASSIGNED:
                broken_off += car in under_way
                if town.physics:
                    sim.set_physical(car, True)
                speed = max(float(sim.state_of(car).speed), 0.0)
                under_way[car] = Trip(sim.spec_of(car), town.place_of(car), speed, event.time)
            elif event.kind == EventKind.RESPONDER_ARRIVED:
                trip = under_way[car]
                trip.goal, trip.seconds = town.place_of(car), event.time - trip.began
                trips.append(trip)
            elif event.kind == EventKind.RESPONDER_RELEASED:
                del under_way[car]
                broken_off += event.cause not in (Cause.RESOLVED, Cause.NOT_NEEDED)
            elif event.kind == EventKind.INCIDENT_CLOSED:
                is_open.remove(int(event.incident))
                served += event.cause == Cause.RESOLVED
    stats = sim.stats()
    return trips, town.collisions() | {
        "reported": reported,
        "served": int(served),
        "refused": {it.name: sum(refusal == it for refusal, _ in refusals) for it, _ in refusals},
        "unserved": len(is_open) + refusals.count((Refusal.UNREACHABLE, True)),
        "assignments_broken_off": int(broken_off),
        "contacts": stats.contacts,
        "red_light_violations": stats.red_light_violations,
        "recoveries": stats.recoveries,
    }


def drive_as_civilians(town, trips):
    """Each in the same vehicle, between the same places, from as near the same time as it fits."""
    sim, due, under_way = town.sim, deque(sorted(trips, key=lambda it: it.began)), {}
    is_in_junction = dict(sim.lanes()[["lane", "is_connector"]].tolist())
    waiting, until = [], max(it.began for it in trips) + LONGEST_WAIT
    while (due or waiting or under_way) and town.time < until:
        while due and due[0].began <= town.time:
            waiting.append(due.popleft())
        for trip in list(waiting) if town.frames % 6 == 0 else ():
            spec = replace(trip.spec, service=Service.CIVILIAN)
            speed = trip.speed if town.time < trip.began + 5 else 0.0
            if car := sim.spawn(trip.start, spec, speed=speed, physical=bool(town.physics)):
                sim.set_destination(car, trip.goal, stop=not is_in_junction[trip.goal.lane])
                under_way[car] = trip, town.time
                waiting.remove(trip)
        for event in town.frame():
            if event.kind == EventKind.ARRIVED and int(event.car) in under_way:
                trip, began = under_way.pop(int(event.car))
                trip.civilian_seconds = event.time - began
                sim.remove(int(event.car))


def judged_run(network, incidents=100, cars=200, physical=0, seed=1):
    town = Town.of(network, cars, physical, seed)
    trips, report = respond(town, incidents, seed)
    town.close()
    town = Town.of(network, cars, physical, seed)
    drive_as_civilians(town, trips)
    town.close()
    times = np.array([(it.seconds, it.civilian_seconds) for it in trips])
    ours, theirs = times[np.isfinite(times[:, 1])].T
    report |= {
        "trips": len(trips),
        "trips_compared": len(ours),
        "mean_seconds": round(float(ours.mean()), 1),
        "longest_seconds": round(float(times[:, 0].max()), 1),
        "civilian_mean_seconds": round(float(theirs.mean()), 1),
        "share_of_civilian_time": round(float(ours.mean() / theirs.mean()), 3),
    }
    counted = ("unserved", "assignments_broken_off", "collisions", "contacts")
    counted += "red_light_violations", "recoveries"
    report["faults"] = [f"{report[name]} {name}" for name in counted if report[name]]
    if report["share_of_civilian_time"] > MOST_OF_A_CIVILIANS_TIME:
        report["faults"].append("too slow")
    return report


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--towns", nargs="+", choices=TOWNS, default=list(TOWNS))
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--incidents", type=int, default=100)
    parser.add_argument("--physical", type=int, default=200, help="of the 200 cars")
    options = parser.parse_args()
    is_clean = True
    for town in options.towns:
        for seed in options.seeds:
            report = judged_run(TOWNS[town](), options.incidents, 200, options.physical, seed)
            print(town, seed, report, flush=True)
            is_clean &= not report["faults"]
    sys.exit(0 if is_clean else 1)


if __name__ == "__main__":
    main()
