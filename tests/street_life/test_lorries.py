"""Articulated lorries, with a PyBullet body for each half and without."""

from functools import cache

import numpy as np
import pytest
import shapely
from msgspec import structs

from benchmarks.gauntlet.referee import judge
from benchmarks.gauntlet.trials import Calm
from benchmarks.sketch import Sketch
from drivengine import (
    TRANSFORM,
    ArgumentError,
    Body,
    CommandSource,
    LanePlace,
    Material,
    Recording,
    RoadEditor,
    Simulation,
    VehicleClass,
)
from drivengine.roads import AllowTrailers, CrossSection, Slot
from drivengine_cli.headless import mix_in
from tests.street_life.streets import Street, outline

LORRY = VehicleClass.ARTICULATED
RADIUS = 8.36  # m of the lane's circle
bodies = pytest.mark.parametrize("physical", [False, True])


def wheels(row, *axles):
    local = np.add.outer(axles, [1.15j, -1.15j]).ravel()
    points = complex(*row["position"][:2]) + local * np.exp(1j * row["yaw"])
    return np.c_[points.real, points.imag]


@cache
def ring(turn):
    """A run-up and three turns of a circle round the origin: to the left, or with -1 right."""
    sketch = Sketch()
    section = CrossSection((), (Slot(1, "lane", 10.0, "forward", 3.0),), 5.0)
    angles = np.arange(0, 37) * np.pi / 6
    points = [(RADIUS * np.sin(it), -turn * RADIUS * np.cos(it)) for it in angles]
    directions = [(np.cos(it), turn * np.sin(it), 0.0) for it in angles]
    start = (-40.0, -turn * RADIUS)
    sketch.road(start, *points, directions=[directions[0], *directions], section=section)
    return sketch.bake()


@cache
def circling(turn, physical):
    """The tractor and the trailer in each frame, with the metres of lane that they have come."""
    rig = Street(ring(turn), physical=physical)
    car, found = rig.spawn((-25, -turn * RADIUS), kind=LORRY), []
    while rig.state(car).distance < 40 + 2.6 * 2 * np.pi * RADIUS:
        rig.frame()
        found.append((rig.state(car), rig.sim.trailers()[0]))
        assert rig.time < 120
    rig.assert_clean()
    return found


@bodies
@pytest.mark.parametrize("turn", [1, -1])
def test_a_lorry_stays_between_the_radii_of_the_law_for_a_full_turn(turn, physical):
    frames = [
        it for it in circling(turn, physical) if it[0].distance > 40 + 1.5 * 2 * np.pi * RADIUS
    ]
    shapes = [outline(row) for pair in frames[::5] for row in pair]
    assert shapely.distance(shapely.Point(0, 0), shapes).min() > 5.3
    assert np.hypot(*shapely.get_coordinates(shapes).T).max() < 12.5


@pytest.mark.parametrize("turn", [1, -1])
def test_a_kinematic_trailer_is_where_a_physical_one_is(turn):
    tracks = []
    for physical in (False, True):
        frames = circling(turn, physical)
        driven = np.maximum.accumulate([it[0].distance for it in frames])
        ends = np.array([shapely.get_coordinates(outline(it[1]))[:4].ravel() for it in frames])
        tracks.append([np.interp(np.arange(20, 160), driven, column) for column in ends.T])
    misses = np.subtract(*tracks).reshape(4, 2, -1)
    assert np.linalg.norm(misses, axis=1).max() < 0.3


@cache
def crossroads(left_hand, setback, lanes=1):
    sketch = Sketch(left_hand)
    junction = sketch.junction((0, 0), "all_way_stop", setback)
    for end in ((-120, 0), (120, 0), (0, -120), (10, 120)):
        sketch.road(end, junction, section=sketch.section(lanes, lanes))
    sketch.editor.apply(AllowTrailers())
    return sketch.bake()


def open_to_lorries(network):
    lanes = network.lanes()
    return lanes[lanes["is_connector"] & (lanes["classes"] >> LORRY & 1 == 1)]


@bodies
@pytest.mark.parametrize(("left_hand", "setback", "lanes"), [(False, 17.0, 2), (True, 26.0, 1)])
def test_a_lorry_turns_past_waiting_cars_and_touches_no_kerb(left_hand, setback, lanes, physical):
    network = crossroads(left_hand, setback, lanes)
    surface, records = network.surface(), network._baked.gathered("lanes")
    asphalt = shapely.union_all(
        shapely.polygons(surface["corners"][surface["material"] == Material.ASPHALT, :, :2])
    ).buffer(0.01)
    shapely.prepare(asphalt)
    connectors = records[np.isin(records["id"], open_to_lorries(network)["lane"])]
    assert len({*connectors["turn"]}) > 1
    for connector in connectors:
        rig, approach = Street(network, physical=physical), int(connector["approach"])
        spec = rig.sim.standard_spec(LORRY)
        lorry = rig.sim.spawn(LanePlace(approach, 55.0), spec, speed=6, physical=physical)
        end = LanePlace(int(connector["id"]), float(connector["length"]))
        rig.sim.set_destination(lorry, end, stop=False)
        waiting = []
        for other in {*records["approach"][records["is_connector"]].tolist()} - {approach}:
            lines = records["stop_line"][records["is_connector"] & (records["approach"] == other)]
            s = records["length"][records["id"] == other][0] + lines[0] - 2.2 - 0.1
            car = rig.sim.spawn(LanePlace(other, float(s)), physical=physical)
            rig.sim.set_driver_seated(car, False)
            waiting.append(outline(rig.state(car)))
        while rig.state(lorry).lane in (approach, end.lane) or rig.state(lorry).distance < 20:
            rig.run(0.1)
            tractor, trailer = rig.state(lorry), rig.sim.trailers()[0]
            points = np.concatenate([wheels(tractor, -2.1, 1.6), wheels(trailer, -2.5)])
            assert shapely.contains_xy(asphalt, *points.T).all()
            assert shapely.distance([[outline(tractor)], [outline(trailer)]], waiting).min() > 0.1
            assert rig.time < 60
        rig.assert_clean()


def test_a_tight_turn_is_open_to_a_car_and_closed_to_a_lorry():
    assert len(open_to_lorries(crossroads(False, 8.0))) == 4  # straight on


def town(is_allowed=True):
    editor = RoadEditor.grid_town(2)
    editor.apply(AllowTrailers(is_allowed))
    return editor


def test_junctions_are_closed_to_lorries_until_the_document_opens_them():
    editor = town(False)
    assert len(open_to_lorries(editor.bake())) == 0
    editor.apply(AllowTrailers())
    count = len(open_to_lorries(editor.bake()))
    assert count == len(open_to_lorries(RoadEditor.from_bytes(editor.to_bytes()).bake())) > 0


class Haulage(Calm):
    def begin(self, _seed):
        mix_in(self.sim, 0.0, lorries=0.25)
        self.sim.populate_people(100)


def test_a_town_full_of_lorries_runs_clean():
    trial = Haulage(town().bake(), 1)
    report = judge(trial, 240)
    assert len(trial.sim.trailers()) > 3
    assert report["faults"] == {}


def test_a_trailer_does_not_jump_when_its_lorry_changes_bodies_in_a_bend():
    rig = Street(ring(1), physical=False)
    car = rig.spawn((-25, -RADIUS), kind=LORRY)
    rig.run(20)
    for physical in (True, False, True):
        rig.sim.set_physical(car, physical)
        for _ in range(90):
            before = rig.sim.trailers()[0]
            rig.frame()
            assert np.linalg.norm(rig.sim.trailers()[0].position[:2] - before.position[:2]) < 0.09
        assert (rig.state(car).body == Body.PHYSICAL) == physical
        assert len(rig.host.active) == 2 * physical
    rig.assert_clean()


def test_a_car_that_is_to_stop_at_the_end_of_its_lane_minds_a_trailer_that_hangs_over_it():
    network = crossroads(False, 8.0)
    rig, ahead = Street(network, physical=False), open_to_lorries(network)["lane"][0]
    records = network._baked.gathered("lanes")
    approach = int(records["approach"][records["id"] == ahead][0])
    lorry = rig.sim.spawn(LanePlace(int(ahead), 1.0), rig.sim.standard_spec(LORRY))
    rig.sim.set_command_source(lorry, CommandSource.NOBODY)
    car = rig.sim.spawn(LanePlace(approach, 70.0))
    rig.sim.set_destination(car, LanePlace(approach, 106.0))
    rig.run(30, 0.05)
    assert 0.5 < outline(rig.state(car)).distance(outline(rig.sim.trailers()[0])) < 8


def test_trailers_are_saved_and_recorded():
    editor = town()
    sim = Haulage(editor.bake(), 2).sim
    sim.start_recording()
    for _ in range(200):
        sim.step(0.05)
    recording, twin = Recording.from_bytes(sim.stop_recording()), Simulation(editor.bake())
    shown = recording.trailers_at(recording.duration)
    assert len(shown) > 0
    assert shown["position"] == pytest.approx(sim.trailers()["position"], abs=0.002)
    assert recording.verify().difference is None
    twin.restore(sim.snapshot())
    for _ in range(100):
        sim.step(0.05)
        twin.step(0.05)
    assert twin.state_hash() == sim.state_hash()


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"trailer_length": 14.0}, "16.90 m long; the limit is 16.5"),
        ({"hitch": None}, "needs hitch"),
        ({"vehicle_class": VehicleClass.TRUCK}, "no other class"),
        ({"hitch": 0.5}, "ahead of the tractor's rear axle"),
        ({"trailer_wheelbase": 5.0}, "trailer's axles"),
    ],
)
def test_a_lorry_that_the_bake_has_no_room_for_is_refused(changes, complaint):
    sim = Simulation(ring(1))
    spec = structs.replace(sim.standard_spec(LORRY), **changes)
    with pytest.raises(ArgumentError, match=complaint):
        sim.spawn(sim.network.nearest_lane((-25, -RADIUS, 0), 1.0), spec)
    assert sim.stats().cars == 0


def test_a_car_has_no_trailer():
    rig = Street(ring(1))
    rows = np.zeros(1, TRANSFORM)
    rows["car"], rows["rotation"] = rig.spawn((-25, -RADIUS)), (0, 0, 0, 1)
    rig.frame()
    with pytest.raises(ArgumentError, match="has no trailer"):
        rig.sim.write_trailers(rows)
    with pytest.raises(ArgumentError, match="has no trailer"):
        rig.sim.trailer_transform_of(int(rows["car"][0]))
