"""Judge a traffic run from its trace alone, sharing no code with the simulation.

    python -m benchmarks.audit TRACE.csv LANES.csv

TRACE.csv is what `drivengine run --trace` writes and LANES.csv what `drivengine export`
writes (docs/cli.md has the columns). Prints one JSON object, whose "faults" list is empty
for a clean run. Needs numpy and scipy.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial import cKDTree

_TOUCH = 0.02  # m added to every side: solid bodies meet without overlapping
_SAME_LEVEL = 2.5  # m of height within which two things are on the same deck
PROGRESS = 3.0  # m that a car must get away from where it stood
STUCK = 180.0  # s: longer than any wait that a signal explains
_HARD_BRAKING = 4.6  # m/s^2
_IMPACT = 15.0  # m/s^2: more than tyres can give
_EDGE = 30.0  # m from a loose lane end, within which cars may come and go
_MUST_BE_ZERO = ("collisions", "impacts", "jumps", "stuck", "appeared_mid_map", "vanished_mid_map")

_Table = dict[str, np.ndarray]
_Report = dict[str, Any]


def read_table(path: str, columns: list[str]) -> _Table:
    with Path(path).open(encoding="utf-8") as file:
        header = file.readline().strip().split(",")
        rows = np.loadtxt(file, delimiter=",", ndmin=2, usecols=[header.index(c) for c in columns])
    if len(rows) == 0 or not np.isfinite(rows).all():
        raise SystemExit(f"{path}: empty, or holds a value that is not finite")
    return dict(zip(columns, rows.T, strict=True))


def read_lanes(path: str) -> _Table:
    return read_table(path, ["lane", "x", "y", "z", "width", "open"])


def select(table: _Table, rows: np.ndarray) -> _Table:
    return {name: column[rows] for name, column in table.items()}


def points(table: _Table) -> np.ndarray:
    return np.c_[table["x"], table["y"], table["z"]]


def _runs_of(values: np.ndarray) -> list[tuple[int, int]]:
    """Start and end of each run of equal values."""
    starts = np.flatnonzero(np.diff(values, prepend=np.nan) != 0)
    return list(zip(starts, [*starts[1:], len(values)], strict=True))


def _onsets(flags: np.ndarray) -> int:
    return int((np.diff(flags.astype(int), prepend=0) == 1).sum())


def boxes_touch(t: _Table, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Separating-axis test on the footprints of rows a and b."""
    dx, dy = t["x"][b] - t["x"][a], t["y"][b] - t["y"][a]
    touch = np.abs(t["z"][b] - t["z"][a]) < _SAME_LEVEL
    touch &= np.hypot(dx, dy) < _radius(t, a) + _radius(t, b)
    if not touch.any():
        return touch
    a, b, dx, dy, near = a[touch], b[touch], dx[touch], dy[touch], np.flatnonzero(touch)
    for axis in (t["yaw"][a], t["yaw"][a] + np.pi / 2, t["yaw"][b], t["yaw"][b] + np.pi / 2):
        reach = sum(
            (t["length"][car] / 2 + _TOUCH) * np.abs(np.cos(t["yaw"][car] - axis))
            + (t["width"][car] / 2 + _TOUCH) * np.abs(np.sin(t["yaw"][car] - axis))
            for car in (a, b)
        )
        touch[near] &= np.abs(dx * np.cos(axis) + dy * np.sin(axis)) < reach
    return touch


def _radius(t: _Table, rows: np.ndarray) -> np.ndarray:
    return np.hypot(t["length"][rows] / 2 + _TOUCH, t["width"][rows] / 2 + _TOUCH)


def collisions(by_time: _Table) -> _Report:
    """Touches of one pair less than five seconds apart count once."""
    t = by_time
    reach = float(np.hypot(t["length"], t["width"]).max()) + 4 * _TOUCH
    last_seen: dict[tuple[int, ...], float] = {}
    found = []
    for start, end in _runs_of(t["time"]):
        tree = cKDTree(np.c_[t["x"][start:end], t["y"][start:end]])
        pairs = tree.query_pairs(reach, output_type="ndarray") + start
        for a, b in pairs[boxes_touch(t, pairs[:, 0], pairs[:, 1])]:
            cars, now = tuple(sorted(map(int, t["car"][[a, b]]))), float(t["time"][a])
            if now - last_seen.get(cars, -np.inf) > 5:
                found.append({"time": now, "cars": cars, "at": points(select(t, a))[0].tolist()})
            last_seen[cars] = now
    return {"collisions": len(found), "first_collisions": found[:3]}


def waiting(by_time: _Table) -> _Report:
    """A car waits until it gets away from its anchor, however it twitches or rocks."""
    t = by_time
    cars, slots = np.unique(t["car"], return_inverse=True)
    anchor = np.full(len(cars), complex(np.inf, 0))
    since, longest = np.zeros(len(cars)), np.zeros(len(cars))
    for start, end in _runs_of(t["time"]):
        slot, now = slots[start:end], t["time"][start]
        place = t["x"][start:end] + 1j * t["y"][start:end]
        left = np.abs(place - anchor[slot]) > PROGRESS
        anchor[slot[left]], since[slot[left]] = place[left], now
        longest[slot] = np.maximum(longest[slot], now - since[slot])
    return {"stuck": int((longest > STUCK).sum()), "longest_wait": round(float(longest.max()), 1)}


def motion(by_car: _Table) -> _Report:
    t = by_car
    same = np.diff(t["car"]) == 0
    dt = np.where(same, np.diff(t["time"]), 1.0)
    moved = np.linalg.norm(np.diff(points(t), axis=0), axis=1)
    speed = np.abs(t["speed"])
    too_far = moved > 1.5 * np.maximum(speed[1:], speed[:-1]) * dt + 1.0
    jumped = same & (too_far | (dt > 0.5))
    driven = same & ~jumped
    km = float(moved[driven].sum() / 1000)
    change = np.where(driven, np.diff(speed) / dt, 0)
    frames = len(np.unique(t["time"]))
    return {
        "cars_on_average": round(len(speed) / frames, 1),
        "physical_on_average": round(float(t["physical"].sum()) / frames, 1),
        "shortest_car": float(t["length"].min()),
        "vehicle_km": round(km, 2),
        "mean_speed": round(km * 1000 / max(float(dt[driven].sum()), 1e-9), 2),
        "jumps": _onsets(jumped),
        "impacts": _onsets(np.abs(change) > _IMPACT),
        "hard_stops_per_100_km": round(100 * _onsets(-change > _HARD_BRAKING) / max(km, 1e-9), 1),
    }


def comings_and_goings(by_car: _Table, lanes: _Table) -> _Report:
    """Cars may enter where no lane leads in, and leave where none leads on."""
    t, lanes = by_car, select(lanes, lanes["open"] > 0)
    ends = np.array(_runs_of(lanes["lane"]))
    heads, tails = points(lanes)[ends[:, 0]], points(lanes)[ends[:, 1] - 1]
    entries = heads[cKDTree(tails).query(heads)[0] > 0.5]
    exits = tails[cKDTree(heads).query(tails)[0] > 0.5]
    lives = np.array(_runs_of(t["car"]))
    first, last = lives[:, 0], lives[:, 1] - 1
    born = points(t)[first[t["time"][first] > t["time"].min() + 1]]
    gone = points(t)[last[t["time"][last] < t["time"].max()]]
    return {
        "appeared_mid_map": int((cKDTree(entries).query(born)[0] > _EDGE).sum()),
        "vanished_mid_map": int((cKDTree(exits).query(gone)[0] > _EDGE).sum()),
    }


def _lane_pieces(lanes: _Table) -> tuple[np.ndarray, np.ndarray]:
    """The centre lines cut into pieces of at most a metre, as starts and vectors."""
    xyz = points(lanes)
    chords = np.diff(xyz, axis=0)
    cuts = np.ceil(np.hypot(chords[:, 0], chords[:, 1])).astype(int) * (np.diff(lanes["lane"]) == 0)
    chord = np.repeat(np.arange(len(cuts)), cuts)
    vectors = chords[chord] / cuts[chord, None]
    number = np.arange(len(chord)) - (cuts.cumsum() - cuts)[chord]
    return xyz[chord] + vectors * number[:, None], vectors


def _distance_to_lane(lanes: _Table, poses: np.ndarray) -> np.ndarray:
    """Plan distance from each x, y, z, heading to a lane on its deck that runs its way."""
    starts, vectors = _lane_pieces(lanes)
    tree, errors = cKDTree(starts + vectors / 2), np.empty(len(poses))
    unsure = np.arange(len(poses))
    for count in (4, 48):  # most poses need only a few pieces
        away, near = tree.query(poses[unsure, :3], k=min(count, len(starts)))
        errors[unsure] = _distance_to_pieces(starts[near], vectors[near], poses[unsure])
        unsure = unsure[errors[unsure] > away[:, -1] - 0.5]
    return errors


def _distance_to_pieces(start: np.ndarray, vector: np.ndarray, poses: np.ndarray) -> np.ndarray:
    offset = poses[:, None, :3] - start
    along = (offset * vector)[..., :2].sum(-1) / (vector**2)[..., :2].sum(-1)
    miss = offset - vector * along.clip(0, 1)[..., None]
    agreement = np.cos(np.arctan2(vector[..., 1], vector[..., 0]) - poses[:, None, 3])
    fits = (agreement > np.cos(np.pi / 4)) & (np.abs(miss[..., 2]) < _SAME_LEVEL)
    return np.where(fits, np.hypot(miss[..., 0], miss[..., 1]), 99.0).min(axis=1)


def share_on_lanes(lanes: _Table, poses: np.ndarray) -> float:
    """The share of a map's reference points that lie within 5 cm of these lanes."""
    return float((_distance_to_lane(lanes, poses) <= 0.05).mean())


def lane_keeping(t: _Table, lanes: _Table) -> _Report:
    rows = np.flatnonzero(t["speed"] > 1)
    rows = rows if len(rows) else np.arange(len(t["speed"]))
    error = _distance_to_lane(lanes, np.c_[points(t), t["yaw"]][rows[:: 1 + len(rows) // 50_000]])
    usable = (np.diff(lanes["lane"]) == 0) & (lanes["width"][1:] >= 2)
    metres = np.linalg.norm(np.diff(points(lanes), axis=0), axis=1) * usable
    return {
        "lane_error_median": round(float(np.median(error)), 3),
        "lane_error_p90": round(float(np.quantile(error, 0.9)), 3),
        "off_lane_share": round(float((error > 2.5).mean()), 5),
        "open_share": round(float((metres * lanes["open"][1:]).sum() / metres.sum()), 3),
    }


def faults(report: _Report) -> list[str]:
    found = [f"{report[key]} {key}" for key in _MUST_BE_ZERO if report[key]]
    limits = {"lane_error_median": 0.15, "off_lane_share": 0.005}
    floors = {"mean_speed": 2.5, "shortest_car": 3.5, "open_share": 0.9}
    found += [f"{key} {report[key]} > {most}" for key, most in limits.items() if report[key] > most]
    found += [f"{key} {report[key]} < {low}" for key, low in floors.items() if report[key] < low]
    return found


def audit(trace_path: str, lanes_path: str) -> _Report:
    trace = read_table(
        trace_path, ["time", "car", "x", "y", "z", "yaw", "speed", "length", "width", "physical"]
    )
    lanes = read_lanes(lanes_path)
    by_time = select(trace, np.argsort(trace["time"], kind="stable"))
    by_car = select(trace, np.lexsort([trace["time"], trace["car"]]))
    report = motion(by_car) | waiting(by_time) | collisions(by_time)
    report |= comings_and_goings(by_car, lanes) | lane_keeping(trace, lanes)
    return {"faults": faults(report)} | report


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trace")
    parser.add_argument("lanes")
    arguments = parser.parse_args()
    print(json.dumps(audit(arguments.trace, arguments.lanes)))
