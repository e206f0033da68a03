"""Each measure runs one kind of site, and yields its rows of the table."""

import math
from dataclasses import dataclass

import numpy as np

from benchmarks.capacity.sites import (
    ARM,
    ARMS,
    CYCLE,
    MOTORWAY,
    STREET,
    across,
    crossroads,
    drawn_ring,
    on_ramp,
    ring,
    round_ring,
    signalled_crossroads,
    straight_motorway,
)
from benchmarks.capacity.tracks import DT, WARM_UP, Stream

SATURATED = 2400  # cars an hour: more than any lane of a street takes


@dataclass(frozen=True)
class Row:
    name: str
    ours: float
    sumos: float
    low: float = -math.inf
    high: float = math.inf
    source: str = ""  # with none, the row only informs

    @property
    def misses(self):
        return bool(self.source) and not self.low <= self.ours <= self.high

    def __str__(self):
        wanted = f"{figure(self.low)} to {figure(self.high)}" if self.source else ""
        ours = f"**{figure(self.ours)}**" if self.misses else figure(self.ours)
        return f"| {self.name.strip()} | {ours} | {figure(self.sumos)} | {wanted} | {self.source} |"


def figure(value):
    return f"{value:.0f}" if abs(value) >= 20 else f"{value:.2f}"


def near(value, share):
    return value * (1 - share), value * (1 + share)


def both(measure, tracks):
    """For each figure that a measure gives, ours and SUMO's."""
    return zip(*map(measure, tracks), strict=True)


def signal(bench):
    site, cycles = signalled_crossroads(bench), range(2, 14)
    line = site.shapes["Win", 0][-1, 0]

    def measure(track):
        crossings, found = track.crossings("x", line), []
        for green in (CYCLE * cycle for cycle in cycles):
            queue = crossings[crossings["time"] >= green][:14]
            times = queue["time"] - green
            headway = (times[-1] - times[3]) / (len(times) - 4)  # the HCM's field method
            first, tenth = (since(track, queue["car"][place], green - 0.5) for place in (0, 9))
            starts = [it["time"][np.argmax(it["speed"] > 0.1)] - green for it in (first, tenth)]
            found.append((headway, times[3] - 4 * headway, *starts, line - first["x"][0]))
        headway, lost, first, tenth, short = np.array(found).T
        wave = (tenth - first).mean() / 9
        return 3600 / headway.mean(), lost.mean(), first.mean(), first.std(), wave, short.std()

    tracks = site.run([across("W", SATURATED, False)], CYCLE * cycles.stop, DT)
    flow, lost, reaction, scatter, wave, short = both(measure, tracks)
    yield Row("signal: saturation flow, cars/h of green", *flow, *near(1900, 0.1), "HCM")
    yield Row("signal: start-up lost time, s", *lost, 1.0, 3.0, "HCM")
    yield Row("signal: green until the first car moves, s", *reaction, 0.4, 1.5, "Gorski")
    yield Row("signal: its standard deviation, s", *scatter, 0.2, 1.0, "Gorski")
    yield Row("signal: from one car moving to the next, s", *wave)
    yield Row("signal: deviation of where the first car stops, m", *short, 0.2, 2.0, "own")


def since(track, car, time):
    return track.rows[(track.rows["car"] == car) & (track.rows["time"] >= time)]


def roundabout(bench):
    site, drawn, seconds = ring(bench), drawn_ring(), WARM_UP + 900
    for flow in (0, 400, 800):
        streams = [round_ring("S", 2, SATURATED, False), round_ring("W", 2, flow)]
        ours, sumos = site.run(streams, seconds)
        for kind, track in ("imported", ours), ("drawn", site.ours(streams, seconds, 0.5, drawn)):
            circulating = track.of(1).flow("x", 60) if flow else 0
            entering = (it.of(0).flow("y", 60) for it in (track, sumos))
            name = f"roundabout, {kind}: entry against {circulating:.0f} cars/h"
            yield Row(name, *entering, *near(1380 * math.exp(-0.00102 * circulating), 0.2), "HCM")


def minor_road(bench):
    def measure(track):
        major = [it[abs(it["x"]) < 80] for it in track.of(1, 2).cars() if it["time"][0] > WARM_UP]
        slowest = np.array([it["speed"].min() for it in major if len(it)])
        leaving = ("y", 40) if to == "N" else ("x", 40)
        opposing = track.of(1, 2).flow("x", 0)
        return opposing, track.of(0).flow(*leaving), 100 * np.mean(slowest < STREET / 2)

    for kind, control, to, critical, follow_up, flows in (
        ("stop, straight over", "priority_stop", "N", 6.5, 4.0, (300, 700, 1200)),
        ("give way, right turn", "priority", "E", 6.2, 3.3, (500, 1000)),
    ):
        site, origins = crossroads(bench, control), "WE" if to == "N" else "W"
        for flow in flows:
            streams = [across("S", SATURATED / 2, False, to)]
            streams += [across(name, flow / len(origins)) for name in origins]
            (major, _), minor, slowed = both(measure, site.run(streams, WARM_UP + 1200))
            rate = major / 3600
            capacity = major * math.exp(-rate * critical) / (1 - math.exp(-rate * follow_up))
            yield Row(f"{kind}: against {major:.0f} cars/h", *minor, *near(capacity, 0.25), "HCM")
            yield Row("    major cars slowed to half the limit, %", *slowed, 0, 5, "own")


def all_way_stop(bench):
    site = crossroads(bench, "allway_stop")
    for names, headway in ("W", 3.9), ("WS", 5.8), ("WSEN", 9.6):
        tracks = site.run([across(it, SATURATED / 2, False) for it in names], WARM_UP + 400)
        flows = (it.flow("x", 0) + it.flow("y", 0) for it in tracks)
        name = f"all-way stop: {len(names)} of 4 arms queueing, cars/h in all"
        yield Row(name, *flows, *near(len(names) * 3600 / headway, 0.2), "HCM")


def on_both_lanes(flow, is_random=True):
    return [Stream(("main",), flow / 2, is_random, lane) for lane in (0, 1)]


def motorway(bench):
    tracks = straight_motorway(bench, 1500).run(on_both_lanes(5400, False), WARM_UP + 400)
    flows = (it.flow("x", 1300) / 2 for it in tracks)
    yield Row("motorway: capacity, cars/h a lane", *flows, *near(2400, 0.1), "HCM")

    def measure(track):
        cars = [it for it in track.cars() if it["x"][-1] > 4900]
        kerb_side = 100 * np.mean(track.crossings("x", 4500)["y"] < -3.6)
        wander = [it["y"].std() for it in cars if np.ptp(it["y"]) < 1.5]
        speeds = 3.6 * track.crossings("x", 4500)["speed"]
        return kerb_side, undertaking(cars), np.median(wander), speeds.std()

    tracks = straight_motorway(bench, 5000).run(on_both_lanes(600), WARM_UP + 1200)
    kerb_side, passes, wander, speeds = both(measure, tracks)
    yield Row("motorway, 600 cars/h: in the kerb lane after 4.5 km, %", *kerb_side, 65, 95, "own")
    yield Row("motorway, 600 cars/h: passes on the kerb side, %", *passes, 0, 5, "own")
    yield Row("motorway, 600 cars/h: deviation of speeds, km/h", *speeds)
    yield Row("motorway, 600 cars/h: wander in the lane, deviation, m", *wander, 0.1, 0.3, "own")


def undertaking(cars):
    """The percentage of passes, after the first km, in which the faster car is nearer the kerb."""
    inside = []
    for index, first in enumerate(cars):
        for second in cars[index + 1 :]:
            if abs(first["time"][0] - second["time"][0]) < 60:
                _, i, j = np.intersect1d(first["time"], second["time"], return_indices=True)
                leads, is_left = first["x"][i] > second["x"][j], first["y"][i] > second["y"][j]
                passes = np.flatnonzero((leads[1:] != leads[:-1]) & (first["x"][i][1:] > 1000)) + 1
                inside += (leads[passes] != is_left[passes]).tolist()
    return 100 * np.mean(inside)


def merge(bench):
    site = on_ramp(bench)

    def run(main, ramp):
        streams = [Stream(("main", "both", "on"), main / 2, True, lane) for lane in (0, 1)]
        return site.run([*streams, Stream(("ramp", "both", "on"), ramp)], WARM_UP + 500)

    def measure(track):
        rows = track.rows[track.rows["time"] > WARM_UP]
        joining = [it[(it["x"] > 0) & (it["x"] < 300)] for it in track.of(2).cars()]
        halted = 100 * np.mean([it["speed"].min() < 2 for it in joining if len(it)])
        speed = 3.6 * rows["speed"][(rows["x"] > 0) & (rows["x"] < 450)].mean()
        return speed, halted, track.flow("x", 750) / 2, track.of(2).flow("x", 750)

    speed, halted, *_ = both(measure, run(2400, 600))
    free = 0.95 * MOTORWAY / 0.44704  # mph. The slip road is 820 ft long, and limited to 50 mph.
    index = 0.321 + 0.0039 * math.exp(3000 / 1000) - 0.002 * 820 * 50 / 1000
    expected = 1.609 * (free - (free - 42) * index)
    yield Row("merge, 2400 + 600 cars/h: speed, km/h", *speed, *near(expected, 0.15), "HCM")
    yield Row("merge, 2400 + 600 cars/h: joining cars that halt, %", *halted, 0, 2, "own")
    speed, _, flow, joined = both(measure, run(4000, 1200))
    yield Row("merge, 4000 + 1200 cars/h: discharge a lane", *flow, *near(0.93 * 2400, 0.1), "HCM")
    yield Row("merge, 4000 + 1200 cars/h: speed, km/h", *speed)
    yield Row("merge, 4000 + 1200 cars/h: from the ramp, cars/h", *joined)


def ride(bench):
    """Every movement of a signalled crossroads and of a roundabout, in moderate traffic."""
    seconds = WARM_UP + 400
    turns = [across(a, 100, to=b) for a in ARMS for b in ARMS if a != b]
    at_lights = signalled_crossroads(bench).run(turns, seconds, DT)
    exits = [round_ring(name, number, 130) for name in ARMS for number in (1, 2, 3)]
    at_ring = ring(bench).run(exits, seconds, DT)

    def rate(values):  # over half a second
        return (values[5:] - values[:-5]) / (5 * DT)

    def measure(tracks):
        along, sideways, jerk, halts = [], [], [], []
        for car in (it for track in tracks for it in track.cars()):
            car = car[np.hypot(car["x"], car["y"]) < ARM - 70]  # away from the gates
            if len(car) > 20:
                speed, moves = car["speed"], car["speed"][5:-5] > 0.1
                along += [rate(speed)[2:-3][moves]]
                sideways += [(speed[2:-3] * rate(np.unwrap(car["yaw"])))[2:-3][moves]]
                jerk += [rate(rate(speed))[moves]]
                halts += [speed[:-5][(speed[4:-1] > 0.05) & (speed[5:] <= 0.05)] / (5 * DT)]
        along, sideways, jerk, halts = map(np.concatenate, (along, sideways, jerk, halts))
        columns = along[along > 0.2], -along[along < -0.2], abs(sideways[abs(sideways) > 0.5])
        spreads = [np.percentile(it, share) for it in columns for share in (50, 99)]
        return *spreads, np.percentile(abs(jerk), 99), np.median(halts)

    figures = both(measure, zip(at_lights, at_ring, strict=True))
    for name, most in ("acceleration", 2.4), ("braking", 4.05), ("lateral acceleration", 4.89):
        yield Row(f"ride: {name}, median while it lasts, m/s2", *next(figures))
        yield Row(f"ride: {name}, 99th percentile, m/s2", *next(figures), 0, most, "nuPlan")
    yield Row("ride: jerk, 99th percentile, m/s3", *next(figures), 0, 4.13, "nuPlan")
    yield Row("ride: braking in the last 0.5 s of a halt, median, m/s2", *next(figures))


SUITES = {
    it.__name__: it for it in (signal, roundabout, minor_road, all_way_stop, motorway, merge, ride)
}
