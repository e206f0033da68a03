"""A bad argument raises an error that says what is wrong, and changes nothing."""

import math
from types import SimpleNamespace

import numpy as np
import pytest
from api_scenes import DT, cars_of, crossroads, events_of, run_for, transform_row
from msgspec.structs import replace

import drivengine as de
from drivengine import ArgumentError, LanePlace, RoadEditor, Simulation, Transform, UnknownIdError

CALLS_ON_A_CAR = "state_of", "spec_of", "transform_of", "remove", "confirm_body", "refuse_body"


@pytest.fixture(scope="module")
def network():
    return crossroads().bake()


@pytest.fixture(params=[de.NATIVE, de.UNITY], ids=["native", "unity"])
def scene(network, request):
    simulation = Simulation(network, frame=request.param)
    lanes = network.lanes()["lane"].tolist()
    stale = simulation.spawn(LanePlace(lanes[0], 20))
    pose = simulation.transform_of(stale)
    simulation.remove(stale)
    owned = simulation.adopt(pose)
    kinematic = simulation.spawn(LanePlace(lanes[1], 20))
    run_for(simulation, 0.5)
    events_of(simulation)

    def refuses(error, match, call, *arguments, **keywords):
        before = simulation.state_hash(), simulation.stats()
        with pytest.raises(error, match=match):
            call(*arguments, **keywords)
        assert (simulation.state_hash(), simulation.stats()) == before
        assert events_of(simulation) == []

    return SimpleNamespace(
        sim=simulation,
        stale=stale,
        owned=owned,
        kinematic=kinematic,
        pose=pose,
        place=LanePlace(lanes[2], 20),
        refuses=refuses,
    )


@pytest.mark.parametrize(
    "dt", [-1e-9, math.nan, math.inf, 10**400, None, "0.1", 1j, True], ids=lambda it: repr(it)[:9]
)
def test_bad_dt(scene, dt):
    scene.refuses(ArgumentError, "dt", scene.sim.step, dt)


def test_unknown_and_stale_cars(scene):
    sim = scene.sim
    for car in (scene.stale, 0, -1, 12345, 1 << 62, 1 << 70):
        assert not sim.has_car(car)
        for name in CALLS_ON_A_CAR:
            scene.refuses(UnknownIdError, f"no car {car}", getattr(sim, name), car)
        scene.refuses(UnknownIdError, f"no car {car}", sim.set_physical, car, True)
        if car < 1 << 63:
            rows = transform_row(car, (0, 0, 0))
            scene.refuses(UnknownIdError, f"no car {car}", sim.write_transforms, rows)
            rows = np.array([(scene.owned, 0, False), (scene.owned, car, True)], de.CONTACT)
            scene.refuses(UnknownIdError, f"no car {car}", sim.write_contacts, rows)
    for car in (None, "1", float(scene.owned)):
        scene.refuses(ArgumentError, "car must be an integer", sim.remove, car)


def test_calls_for_the_wrong_kind_of_body(scene):
    scene.refuses(ArgumentError, "not waiting", scene.sim.confirm_body, scene.kinematic)
    scene.refuses(ArgumentError, "not waiting", scene.sim.refuse_body, scene.owned)
    rows = transform_row(scene.kinematic, (0, 0, 0))
    scene.refuses(ArgumentError, "not physical", scene.sim.write_transforms, rows)


@pytest.mark.parametrize("value", [math.nan, -math.inf, 1e300])
@pytest.mark.parametrize("name", ["position", "rotation", "velocity", "angular_velocity"])
def test_a_transform_that_is_not_finite(scene, name, value):
    rows = transform_row(scene.owned, (5, 5, 5)).repeat(2)
    rows[name][1, -1] = value
    scene.refuses(ArgumentError, "row 1.*NaN", scene.sim.write_transforms, rows)
    pose = replace(scene.pose, **{name: rows[name][1]})
    scene.refuses(ArgumentError, name, scene.sim.adopt, pose)


def test_a_rotation_that_is_not_a_unit_quaternion(scene):
    rows = transform_row(scene.owned, (0, 0, 0), (0, 0, 0, 0))
    scene.refuses(ArgumentError, "quaternion", scene.sim.write_transforms, rows)
    scene.refuses(ArgumentError, "quaternion", scene.sim.adopt, Transform((0, 0, 0), (1, 1, 1, 1)))


@pytest.mark.parametrize(
    "point", [(0, 0), (0, 0, 0, 0), 5.0, None, "abc", (0, "1", 0), (0, 10**400, 0), (0, True, 0)]
)
def test_a_point_that_is_not_three_numbers(scene, point):
    scene.refuses(ArgumentError, "position", scene.sim.adopt, Transform(point, (0, 0, 0, 1)))
    scene.refuses(ArgumentError, "point", scene.sim.network.nearest_lane, point, 5)


@pytest.mark.parametrize(
    ("name", "value"),
    [("position", math.nan), ("velocity", math.inf), ("rotation", 0), ("length", 0), ("width", -1)],
)
def test_a_bad_obstacle(scene, name, value):
    rows = np.zeros(2, de.OBSTACLE)
    rows["rotation"], rows["length"], rows["width"] = (0, 0, 0, 1), 4, 2
    rows[name][1] = value
    scene.refuses(ArgumentError, "row 1: an obstacle", scene.sim.write_obstacles, rows)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"length": 0}, "length"),
        ({"length": 12.001}, "length"),
        ({"length": 440}, "length"),
        ({"width": math.nan}, "width"),
        ({"width": True}, "width"),
        ({"width": "wide"}, "width"),
        ({"steering_lock": -1}, "steering_lock"),
        ({"steering_exponent": 0}, "steering_exponent"),
        ({"vehicle_class": 99}, "vehicle_class"),
        ({"wheelbase": 7}, "axles"),
        ({"axle_offset": 1.5}, "axles"),
    ],
    ids=str,
)
def test_a_bad_spec(scene, fields, complaint):
    spec = replace(scene.sim.standard_spec(), **fields)
    scene.refuses(ArgumentError, complaint, scene.sim.spawn, scene.place, spec)
    scene.refuses(ArgumentError, complaint, scene.sim.adopt, scene.pose, spec)


def test_a_bad_place_speed_or_count(scene):
    sim, lane = scene.sim, scene.place.lane
    for call in (sim.spawn, lambda place: sim.network.route(scene.place, place)):
        for unknown in (3, -1, 1 << 70):
            scene.refuses(UnknownIdError, f"no lane {unknown}", call, LanePlace(unknown, 0))
        scene.refuses(ArgumentError, "beyond the end", call, LanePlace(lane, 500))
        scene.refuses(ArgumentError, "distance", call, LanePlace(lane, -1))
        scene.refuses(ArgumentError, "LanePlace", call, None)
    for amount in (-1, math.nan):
        scene.refuses(ArgumentError, "speed", sim.spawn, scene.place, speed=amount)
        scene.refuses(ArgumentError, "within", sim.network.nearest_lane, (0, 0, 0), amount)
    for count, physical in [(-1, 0), (1 << 40, 0), (2.5, 0), (3, 1 << 40), (3, -1)]:
        scene.refuses(ArgumentError, "cars|count", sim.populate, count, physical=physical)
    scene.refuses(ArgumentError, "Network", sim.set_network, RoadEditor())


@pytest.mark.parametrize(
    ("read", "dtype"),
    [
        ("read_cars", de.CAR_STATE),
        ("read_controls", de.CONTROLS),
        ("read_signals", de.SIGNAL_STATE),
        ("read_events", de.EVENT),
    ],
)
def test_a_bad_buffer(scene, read, dtype):
    call, frozen = getattr(scene.sim, read), np.zeros(500, dtype)
    frozen.flags.writeable = False
    for buffer in (None, [], np.zeros(500), np.zeros(500, de.TRANSFORM), np.zeros((50, 50), dtype)):
        scene.refuses(ArgumentError, "dtype", call, buffer)
    for buffer in (frozen, np.zeros(500, dtype)[::2]):
        scene.refuses(ArgumentError, "contiguous and writable", call, buffer)
    if read != "read_events":
        short = np.zeros(call(np.zeros(500, dtype)) - 1, dtype)
        scene.refuses(ArgumentError, "are needed", call, short)
        assert not any(short.tobytes())


@pytest.mark.parametrize(
    "write", ["write_transforms", "write_obstacles", "write_contacts", "write_impacts"]
)
def test_a_table_of_the_wrong_kind(scene, write):
    for table in (None, [], np.zeros((2, 14)), cars_of(scene.sim)):
        scene.refuses(ArgumentError, "dtype", getattr(scene.sim, write), table)


def test_the_ways_in_which_numpy_users_make_tables_all_work(scene):
    sim, plain = scene.sim, np.zeros(4, de.CAR_STATE)
    for buffer in (
        plain.view(np.recarray),
        np.concatenate([plain, plain]),
        np.frombuffer(bytearray(plain.tobytes()), de.CAR_STATE),
        np.zeros(9, de.CAR_STATE)[3:],
    ):
        assert buffer["car"][: sim.read_cars(buffer)].tolist() == [scene.owned, scene.kinematic]
    row = transform_row(scene.owned, (1, 2, 3))
    for table in (np.concatenate([row, row]), row.repeat(4)[::2], row.view(np.recarray), row[:0]):
        sim.write_transforms(table)
        assert sim.transform_of(np.int64(scene.owned)).position == (1, 2, 3)
    sim.step(np.float32(DT))


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda _: Simulation(b"{}"), "network"),
        (lambda network: Simulation(network, seed=-1), "seed"),
        (lambda network: Simulation(network, seed=0.5), "seed"),
        (lambda network: Simulation(network, frame="unreal"), "frame"),
        (lambda network: network.in_frame(None), "frame"),
        (lambda _: RoadEditor.from_bytes("town.json"), "bytes"),
        (lambda _: RoadEditor.grid_town(0), "blocks"),
        (lambda _: RoadEditor.grid_town(2, seed=1 << 64), "seed"),
    ],
)
def test_a_bad_argument_to_a_constructor(network, make, name):
    with pytest.raises(ArgumentError, match=name):
        make(network)
