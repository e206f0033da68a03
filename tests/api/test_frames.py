"""The expected numbers here are written from each engine's own conventions."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import permutations, product

import numpy as np
import pytest
from api_scenes import DT, cars_of, centre_lines, crossroads, lane, quick, transform_row
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

import drivengine as de
from drivengine import Axis, Frame, Indicator, LanePlace, RoadEditor, Simulation, Transform, Turn
from drivengine.roads import (
    AddJunction,
    AddRoad,
    AttachRoad,
    CrossSection,
    Junction,
    Node,
    Port,
    Road,
    SetControl,
    SetDrivingSide,
)


@dataclass(frozen=True)
class Engine:
    frame: Frame
    vector: Callable  # of metres east, north and up
    yaw_degrees: Callable  # of a heading in degrees anticlockwise from east
    up: tuple
    nose: tuple  # of an unrotated car
    half_turn: float  # in its unit of angle
    origin: tuple = (0, 0, 0)

    @property
    def metre(self):
        return float(np.linalg.norm(self.vector(1, 0, 0)))

    def point(self, east, north, up=0.0):
        return self.vector(*np.subtract((east, north, up), self.origin).tolist())

    def rotation(self, heading):
        half = math.radians(self.yaw_degrees(heading)) / 2
        return (*(math.sin(half) * part for part in self.up), math.cos(half))

    def along(self, heading, metres):
        angle = math.radians(heading)
        return self.vector(metres * math.cos(angle), metres * math.sin(angle), 0.0)

    def assert_yaw(self, yaw, heading):
        error = yaw * 180 / self.half_turn - self.yaw_degrees(heading)
        assert (error + 180) % 360 - 180 == pytest.approx(0, abs=0.01)


X, Y, Z = (1, 0, 0), (0, 1, 0), (0, 0, 1)
ENGINES = {
    "native": Engine(de.NATIVE, lambda e, n, u: (e, n, u), lambda h: h, Z, X, math.pi),
    "unreal": Engine(
        de.UNREAL, lambda e, n, u: (100 * e, -100 * n, 100 * u), lambda h: -h, Z, X, 180
    ),
    "unity": Engine(de.UNITY, lambda e, n, u: (e, u, n), lambda h: 90 - h, Y, Z, 180),
    "godot": Engine(de.GODOT, lambda e, n, u: (e, u, -n), lambda h: h + 90, Y, Z, math.pi),
    "panda3d": Engine(de.PANDA3D, lambda e, n, u: (e, n, u), lambda h: h - 90, Z, Y, 180),
}
_ORIGIN = (5000.0, -70_000.0, 30.0)
ENGINES["unreal-with-origin"] = replace(
    ENGINES["unreal"], frame=replace(de.UNREAL, origin=_ORIGIN), origin=_ORIGIN
)

# An F, which no mirror or turn maps onto itself. Its stem runs north and its bars run east.
HEIGHT = 7.0
LOWER_STEM, UPPER_STEM, MIDDLE_BAR, TOP_BAR, FORK, CORNER = range(1, 7)
STROKES = {
    LOWER_STEM: ((0, 0), (0, 88)),
    UPPER_STEM: ((0, 112), (0, 188)),
    MIDDLE_BAR: ((12, 100), (70, 100)),
    TOP_BAR: ((12, 200), (120, 200)),
}


def letter_f(engine, side):
    size = {"width": 4 * engine.metre, "speed_limit": 10 * engine.metre}
    ours, theirs = (lane(1, **size),), (lane(2, "backward", **size),)
    section = CrossSection(theirs, ours) if side == "right" else CrossSection(ours, theirs)
    editor = RoadEditor(frame=engine.frame)
    editor.apply(
        SetDrivingSide(side),
        *(
            AddRoad(Road(tuple(Node(engine.point(*end, HEIGHT), section) for end in ends)))
            for ends in STROKES.values()
        ),
        AddJunction(Junction(engine.point(0, 100, HEIGHT))),
        AddJunction(Junction(engine.point(0, 200, HEIGHT))),
        AttachRoad(Port(LOWER_STEM, "end"), FORK),
        AttachRoad(Port(UPPER_STEM, "start"), FORK),
        AttachRoad(Port(MIDDLE_BAR, "start"), FORK),
        AttachRoad(Port(UPPER_STEM, "end"), CORNER),
        AttachRoad(Port(TOP_BAR, "start"), CORNER),
    )
    return editor


@pytest.fixture(params=ENGINES)
def engine(request):
    return ENGINES[request.param]


@pytest.fixture(params=["right", "left"])
def side(request):
    return request.param


def kerbward(side):
    """How far east of the stem the northbound lane lies."""
    return 2.0 if side == "right" else -2.0


def place_at(network, engine, east, north):
    return network.nearest_lane(engine.point(east, north, HEIGHT), 0.05 * engine.metre)


def test_shape_and_side_of_the_road(engine, side):
    editor = letter_f(engine, side)
    network = editor.bake()
    assert network.problems() == []
    assert network.left_hand == (side == "left")
    stored = RoadEditor.from_bytes(editor.to_bytes()).bake()
    for source, (start, end) in STROKES.items():
        shift = np.array((kerbward(side), 0) if start[0] == end[0] else (0, -kerbward(side)))
        wanted = [(start + shift, end + shift), (end - shift, start - shift)]
        for seen, by in ((network, engine), (stored, ENGINES["native"])):
            for line, ends in zip(centre_lines(seen, source).values(), wanted, strict=True):
                points = [by.point(*it, HEIGHT) for it in ends]
                assert_allclose(line["position"][[0, -1]], points, atol=1e-4)
                assert_allclose(line["width"], 4 * by.metre)
                assert_allclose(line["distance"][-1], math.dist(start, end) * by.metre)
    assert_allclose(network.lanes()["speed_limit"], 10 * engine.metre)
    assert place_at(network, engine, kerbward(side), 30).distance == pytest.approx(
        30 * engine.metre
    )
    assert place_at(network, engine, -50, 200 - kerbward(side)) is None


def test_a_car_faces_and_moves_along_its_lane(engine, side):
    simulation = Simulation(letter_f(engine, side).bake(), frame=engine.frame)
    k = kerbward(side)
    for east, north, heading in [(k, 30, 90), (-k, 30, 270), (60, 200 - k, 0), (60, 200 + k, 180)]:
        place = place_at(simulation.network, engine, east, north)
        state = simulation.state_of(simulation.spawn(place, speed=5 * engine.metre))
        assert_allclose(state.position, engine.point(east, north, HEIGHT), atol=1e-4)
        assert_allclose(state.velocity, engine.along(heading, 5), atol=1e-4)
        assert abs(np.dot(state.rotation, engine.rotation(heading))) == pytest.approx(1)
        engine.assert_yaw(state.yaw, heading)
        assert state.speed == pytest.approx(5 * engine.metre)


def test_steering_and_indicator_follow_the_turn(engine, side):
    """From the middle bar a car turns right to go north, and left to go south."""
    network = letter_f(engine, side).bake()
    lanes = network.lanes()
    start = place_at(network, engine, 40, 100 + kerbward(side))
    taken = set()
    for seed in range(30):
        simulation = Simulation(network, seed=seed, frame=engine.frame)
        car = simulation.spawn(start, speed=6 * engine.metre)
        states = []
        while not states or lanes["source"][lanes["lane"] == states[-1].lane] > UPPER_STEM:
            simulation.step(0.05)
            states.append(simulation.state_of(car))
            assert len(states) < 600
        northwards = np.subtract(states[-1].position, engine.point(0, 100, HEIGHT))
        goes_right = np.dot(northwards, engine.vector(0, 1, 0)) > 0
        hardest = max(states, key=lambda state: abs(state.steering))
        assert hardest.steering * (1 if goes_right else -1) > 0.15
        assert {state.indicator for state in states} - {Indicator.OFF} == {
            Indicator.RIGHT if goes_right else Indicator.LEFT
        }
        (connector,) = lanes[
            np.isin(lanes["lane"], [s.lane for s in states]) & lanes["is_connector"]
        ]
        assert connector.turn == (Turn.RIGHT if goes_right else Turn.LEFT)
        taken.add(bool(goes_right))
        if len(taken) == 2:
            break
    assert taken == {True, False}


def test_a_host_owned_car_is_driven_round_the_corner(engine, side):
    """The host's car is a bicycle that turns clockwise, seen from above, for positive steering."""
    simulation = Simulation(letter_f(engine, side).bake(), frame=engine.frame)
    wheelbase, lock, k = 2.7, math.radians(35), kerbward(side)
    spec = de.VehicleSpec(
        length=4.4 * engine.metre,
        width=1.8 * engine.metre,
        wheelbase=wheelbase * engine.metre,
        steering_lock=lock * engine.half_turn / math.pi,
    )
    place, heading, speed = complex(k + 0.5, 140), math.pi / 2, 6.0
    pose = engine.point(place.real, place.imag, HEIGHT), engine.rotation(90)
    car = simulation.adopt(Transform(*pose, engine.along(90, speed)), spec)
    controls, steering = simulation.controls_buffer(), []
    while place.real < 50:
        simulation.step(DT)
        assert simulation.read_controls(controls) == 1
        steering.append(controls[0].steering)
        assert len(steering) < 2400
        speed = max(speed + DT * (3.5 * controls[0].throttle - 8 * controls[0].brake), 0.0)
        spin = -speed * math.tan(lock * steering[-1]) / wheelbase
        velocity = complex(speed, spin * wheelbase / 2) * np.exp(1j * heading)
        place, heading = place + velocity * DT, heading + spin * DT
        row = transform_row(
            car,
            engine.point(place.real, place.imag, HEIGHT),
            engine.rotation(math.degrees(heading)),
            engine.vector(velocity.real, velocity.imag, 0.0),
        )
        yaw_rate = engine.yaw_degrees(math.degrees(spin)) - engine.yaw_degrees(0)
        row["angular_velocity"] = np.multiply(engine.up, yaw_rate * engine.half_turn / 180)
        simulation.write_transforms(row)
        assert_allclose(
            simulation.transform_of(car).angular_velocity, row["angular_velocity"][0], atol=1e-6
        )
    assert place.imag == pytest.approx(200 - k, abs=0.3)
    assert max(steering) > 0.2 > -min(steering)
    assert simulation.stats().recoveries == 0


def test_an_obstacle_is_taken_in_the_hosts_frame(engine):
    simulation = Simulation(letter_f(engine, "right").bake(), frame=engine.frame)
    car = simulation.spawn(place_at(simulation.network, engine, 2, 10), speed=5 * engine.metre)
    obstacle = np.zeros(1, de.OBSTACLE)
    obstacle["position"], obstacle["rotation"] = engine.point(2, 60, HEIGHT), engine.rotation(90)
    obstacle["length"], obstacle["width"] = 20 * engine.metre, 9 * engine.metre
    simulation.write_obstacles(obstacle)
    for _ in range(300):
        simulation.step(0.05)
    assert 35 < simulation.state_of(car).distance / engine.metre < 50 - 2.2


def test_a_car_on_a_slope_points_its_nose_up_it(engine):
    section = CrossSection(right=(lane(1, width=4 * engine.metre),), offset=2 * engine.metre)
    editor = RoadEditor(frame=engine.frame)
    ends = engine.point(0, 0, 0), engine.point(60, 80, 10)
    editor.apply(AddRoad(Road(tuple(Node(end, section) for end in ends))))
    simulation = Simulation(editor.bake(), frame=engine.frame)
    place = simulation.network.nearest_lane(engine.point(30, 40, 5), 0.01 * engine.metre)
    rotation = Rotation.from_quat(simulation.transform_of(simulation.spawn(place)).rotation)
    uphill = np.array(engine.vector(60, 80, 10))
    assert_allclose(rotation.apply(engine.nose), uphill / np.linalg.norm(uphill), atol=1e-6)
    assert rotation.apply(engine.up) @ engine.up > 0.99


def test_banking_and_directions_are_taken_in_the_hosts_frame(engine):
    def line_in(it):
        section = CrossSection((lane(1, width=4 * it.metre),), bank=it.half_turn / 18)
        nodes = (
            Node(it.point(0, 0), section, it.vector(1, 0, 0)),
            Node(it.point(50, 50), section, it.vector(0, 1, 0)),
        )
        editor = RoadEditor(frame=it.frame)
        editor.apply(AddRoad(Road(nodes)))
        return editor.bake().in_frame(de.NATIVE).lane_points()["position"][[0, -1]]

    out, up = 2 * math.cos(math.radians(10)), 2 * math.sin(math.radians(10))
    assert_allclose(line_in(engine), [(0, out, up), (50 - out, 50, up)], atol=1e-6)


def test_everything_that_describes_a_network_is_in_its_frame(engine):
    editor = letter_f(ENGINES["native"], "right")
    editor.apply(SetControl(FORK, "signals"))
    native = editor.bake()
    network = native.in_frame(engine.frame)
    for table, column in [
        ("surface", "corners"),
        ("markings", "start"),
        ("markings", "end"),
        ("lights", "position"),
    ]:
        wanted = [engine.point(*it) for it in getattr(native, table)()[column].reshape(-1, 3)]
        assert_allclose(getattr(network, table)()[column].reshape(-1, 3), wanted, atol=1e-6)
    assert_allclose(network.markings()["along"], native.markings()["along"] * engine.metre)
    for light, own in zip(network.lights(), native.lights(), strict=True):
        engine.assert_yaw(light.yaw, math.degrees(own.yaw))
    tight = crossroads(setback=4).bake()
    problem = tight.in_frame(engine.frame).problems()[0]
    assert_allclose(problem.point, engine.point(*tight.problems()[0].point), atol=1e-6)


@st.composite
def frames(draw):
    signs = draw(st.sampled_from(list(product((1, -1), repeat=4))))
    order = draw(st.sampled_from(list(permutations((1, 2, 3)))))
    axes = (*order, draw(st.sampled_from(order[:2])))
    east, north, up, forward = (Axis(sign * axis) for sign, axis in zip(signs, axes, strict=True))
    return Frame(
        units_per_metre=draw(st.sampled_from([1 / 0.3048, 39.37, 52.5]) | st.floats(0.01, 1000)),
        east=east,
        north=north,
        up=up,
        model_forward=forward,
        degrees=draw(st.booleans()),
        origin=draw(st.tuples(*[st.floats(-1e6, 1e6)] * 3)),
    )


@pytest.fixture(scope="module")
def network():
    return crossroads().bake()


@quick
@given(frames(), st.sampled_from(de.VehicleClass))
def test_what_a_frame_gives_out_it_takes_back(network, frame, vehicle_class):
    """A bus is as long as a vehicle may be, and rounding must not push it past that limit."""
    simulation = Simulation(network, frame=frame)
    first = simulation.network.lanes()[0]
    spec = simulation.standard_spec(vehicle_class)
    car = simulation.spawn(
        LanePlace(first.lane, first.length / 2), spec, speed=frame.units_per_metre
    )
    pose = simulation.transform_of(car)
    simulation.remove(car)
    again = simulation.transform_of(simulation.adopt(pose, spec))
    for name in ("position", "rotation", "velocity"):
        assert_allclose(getattr(again, name), getattr(pose, name), atol=1e-6)
    assert cars_of(simulation)[0].length == pytest.approx(spec.length)


@quick
@given(frames())
def test_a_car_can_be_spawned_at_the_very_end_of_a_lane(network, frame):
    for row in network.in_frame(frame).lanes():
        if row.classes:
            assert Simulation(network, frame=frame).spawn(LanePlace(row.lane, row.length))


@pytest.mark.parametrize(
    "fields",
    [
        {"north": Axis.X},
        {"model_forward": Axis.Z},
        {"east": "x"},
        {"up": None},
        {"up": 4},
        {"units_per_metre": 0},
        {"units_per_metre": math.nan},
        {"units_per_metre": "100"},
        {"origin": (0, 0)},
        {"origin": 5},
        {"origin": (0, math.inf, 0)},
        {"origin": ("a", "b", "c")},
        {"degrees": "no"},
    ],
    ids=str,
)
def test_an_impossible_frame_is_refused_by_the_name_of_its_field(fields):
    with pytest.raises(ValueError, match=next(iter(fields))):
        Frame(**fields)
