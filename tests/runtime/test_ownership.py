"""Each part of a car has one owner, and a driver minds its own car."""

from collections import defaultdict
from pathlib import Path

import pytest

import drivengine
import drivengine_core
from drivengine_core.traffic.state import fields
from drivengine_core.traffic.state.car import FIELDS, PARTS
from tests.runtime.car_access import accesses_in, calls_in, functions_in

CORE = Path(drivengine_core.__file__).parent
PARALLEL_STAGES = "locate", "decide", "publish", "move_car"


def modules():
    """By dotted name. Restoring a snapshot writes whole cars, so `saving` is left out."""
    found = {
        ".".join(path.relative_to(CORE).with_suffix("").parts): path.read_text()
        for path in CORE.rglob("*.py")
    }
    bridge = Path(drivengine.__file__).parent.glob("*.py")
    found |= {f"bridge.{path.stem}": path.read_text() for path in bridge}
    return {name: source for name, source in found.items() if not name.startswith("saving.")}


def trespasses(module, source):
    return [
        f"{module}.{it.function} writes {it.part}"
        for function in functions_in(source)
        for it in accesses_in(function)
        if it.is_write and not module.startswith(PARTS[it.part].owner + ".")
    ]


def test_no_package_writes_a_part_that_it_does_not_own():
    assert [it for module in modules().items() for it in trespasses(*module)] == []


def test_every_part_is_written_by_its_owner():
    written = {
        it.part
        for source in modules().values()
        for function in functions_in(source)
        for it in accesses_in(function)
        if it.is_write
    }
    assert written == PARTS.keys()


@pytest.mark.parametrize(
    "write",
    [
        "car.motion.x = 0.0",
        "other.motion.speed += 1.0",
        "world.cars[slot].motion = BLANK[0].motion",
        "own, now = car.motion, 0.0; own.x = now",
        "it = world.cars[0]; it.motion.x, y = 0.0, 0.0",
        "pool.cars['motion']['x'][slots] = 0.0",
        "pool.car(7).motion['x'] = 0.0",
    ],
)
def test_a_write_outside_the_owner_is_found(write):
    source = f"def push(): {write}"
    assert trespasses("traffic.driver.horn", source) == ["traffic.driver.horn.push writes motion"]
    assert trespasses("traffic.models.body", source) == []


def functions_of_the_parallel_stages():
    by_name = defaultdict(list)
    for module, source in modules().items():
        for function in functions_in(source) if module.startswith("traffic.") else ():
            by_name[function.name].append(function)
    reached, waiting = {}, list(PARALLEL_STAGES)
    while waiting:
        if (name := waiting.pop()) in by_name and name not in reached:
            reached[name] = by_name[name]
            waiting += [callee for it in by_name[name] for callee, _ in calls_in(it)]
    return [it for name, same in reached.items() if name not in PARALLEL_STAGES for it in same]


def test_in_a_parallel_stage_a_driver_writes_no_other_car_and_reads_no_secret_of_one():
    functions = functions_of_the_parallel_stages()
    assert len(functions) > 150
    delicate = [
        it
        for function in functions
        for it in accesses_in(function)
        if it.is_write or PARTS[it.part].is_private
    ]
    assert [it for it in delicate if it.receiver != "car"] == []

    # Nor does it hand another car to a function that treats its `car` so.
    places = {
        it.name: names.index("car")
        for it in functions
        if "car" in (names := [parameter.arg for parameter in it.args.args])
    }
    unsafe, calls = {it.function for it in delicate}, []
    for function in functions:
        calls += [(function.name, *it) for it in calls_in(function) if it[0] in places]
    while more := {caller for caller, callee, _ in calls if callee in unsafe} - unsafe:
        unsafe |= more
    assert [it for it in calls if it[1] in unsafe and it[2][places[it[1]]] != "car"] == []


@pytest.mark.parametrize(
    ("endings", "unit"),
    [
        (("_s",), fields.ODOMETER),
        (("_at", "_since", "_until"), fields.INSTANT),
        (("_seconds",), fields.SECONDS),
        (("_for",), fields.CAR_ID),
    ],
)
def test_the_ending_of_a_name_has_one_meaning(endings, unit):
    named = {name for name in FIELDS if name.endswith(endings)}
    measured = {name for name, it in FIELDS.items() if it.unit == unit}
    assert named <= measured
    if unit != fields.CAR_ID:
        others = {it.split(".")[1] for it in measured - named}
        assert others <= {"odometer", "headway", "reaction_time", "steering_lag", "steering_delay"}
