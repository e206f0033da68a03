"""Buses at their stops, and their riders."""

import math
from functools import cache

import numpy as np
import pytest

from benchmarks.sketch import Sketch
from drivengine import (
    Activity,
    Area,
    BayKind,
    CommandSource,
    EventKind,
    LanePlace,
    RoadEditor,
    VehicleClass,
)
from drivengine.roads import AddBusStop, BusLine, SetBusLine
from tests.street_life.streets import FIVE_SEEDS, Street

seeds = pytest.mark.parametrize("seed", FIVE_SEEDS)
bodies = pytest.mark.parametrize("physical", [False, True], ids=["kinematic", "physical"])


@cache
def line(lay_by=False, lanes=1):
    """Eastwards along y = 0, with stops in the lane at x = 80 and 720, and one at 400."""
    sketch, y = Sketch(), -3.5 * lanes - 1
    road = sketch.road((0, 0), (800, 0), section=sketch.section(lanes, 1))
    stops = tuple((x, y, 0) for x in (80, 400, 720))
    sketch.editor.apply(*(AddBusStop(road, it, lay_by and it[0] == 400) for it in stops))
    sketch.editor.apply(SetBusLine(BusLine("7", stops)))
    return sketch.bake()


def bound_for_the_middle(rig, count):
    """Buses that have left the first stop, the foremost first."""
    middle, buses = rig.network.bus_lines()[0].stops[1], []
    while len(buses) < count:
        rig.sim.populate_bus_lines(len(buses) + 1)
        rig.frame(0.1)
        for bus in {*rig.cars()["car"].tolist()} - {*buses}:
            if rig.state(bus).position[0] > 100:
                rig.sim.remove(bus)
            elif rig.sim.bus_of(bus).stop == middle:
                buses.append(bus)
                rig.sim.set_physical(bus, rig.physical)
    rig.events.clear()
    return buses


def times_of(rig, kind):
    return {int(it.car): it.time for it in reversed(rig.events) if it.kind == kind}


@seeds
@bodies
def test_three_buses_are_served_at_one_stop_in_order(seed, physical):
    rig = Street(line(lay_by=seed > 3, lanes=2), seed, physical)
    gate = rig.sim.add_gate(Area((250, 0, 0), 9), is_open=False)
    rig.obstacles((335, -3.5, 4.5, 1.8))  # so that they come in the wrong lane
    buses = bound_for_the_middle(rig, 3)
    rig.run(40)
    rig.sim.set_gate_open(gate, True)
    assert rig.run(300, until=lambda: times_of(rig, EventKind.BUS_DEPARTED).keys() >= {*buses})
    assert any(((it["x"] > 335) & (it["y"] > -1.5)).any() for it in map(rig.track, buses))
    came, left = times_of(rig, EventKind.BUS_ARRIVED), times_of(rig, EventKind.BUS_DEPARTED)
    dwells = sum(left[it] - came[it] for it in buses)
    assert max(left[it] for it in buses) - min(came[it] for it in buses) < dwells + 45
    rig.assert_clean()


@seeds
@bodies
def test_a_bus_gets_out_of_a_lay_by_with_another_waiting_and_cars_passing(seed, physical):
    rig, rng = (
        Street(line(lay_by=True, lanes=2 - seed % 2), seed, physical),
        np.random.default_rng(seed),
    )
    first, second = bound_for_the_middle(rig, 2)
    assert rig.network.bays()["kind"].tolist() == [BayKind.STOP, BayKind.LAY_BY, BayKind.STOP]
    kerb = abs(rig.network.bays()["position"][1, 1]) + 3.3 / 2
    lane_y, out_at = rig.network.bays()["position"][0, 1], {}
    while len(out_at) < 2 and rig.time < 400:
        if rng.random() < 900 / 3600 * 0.5:
            rig.spawn((150, lane_y), 12)
        rig.run(0.5)
        for bus in {first, second} - out_at.keys():
            if rig.state(bus).position[0] > 405:
                out_at[bus] = rig.time
    for bus in (first, second):
        assert out_at[bus] - times_of(rig, EventKind.BUS_DEPARTED)[bus] < 20
        track = rig.track(bus)
        assert kerb - 0.7 < (1.25 - track["y"]).max()
        assert (1.25 - track["y"] + 6 * np.abs(np.sin(track["yaw"]))).max() < kerb + 0.1
    rig.assert_clean()


def test_people_wait_get_on_ride_and_get_off():
    rig = Street(RoadEditor.grid_town(2).bake(), physical=False)
    rig.sim.populate_people(300), rig.sim.populate_bus_lines(2)
    rig.frame(0.1)
    looks, buses, rides, waited = {*rig.people["look"].tolist()}, rig.cars()["car"].tolist(), 0, 0
    while rig.time < 600:
        before = rig.people
        rig.frame(0.1)
        waited += (rig.people["activity"] == Activity.AT_BUS_STOP.value).any()
        gone = before[~np.isin(before["person"], rig.people["person"])]
        come = rig.people[~np.isin(rig.people["person"], before["person"])]
        for person in (*gone, *come):
            bus = min(buses, key=lambda it: math.dist(rig.state(it).position, person["position"]))
            assert rig.sim.bus_of(bus).is_at_stop
            assert math.dist(rig.state(bus).position, person["position"]) < 7
        rides += len(come)
    assert rides > 5
    assert waited > 3000
    assert {*rig.people["look"].tolist()} <= looks
    assert len(rig.people) + sum(rig.sim.bus_of(it).riders for it in buses) == 300


def test_a_bus_that_the_player_takes_leaves_its_line_and_another_comes():
    rig = Street(RoadEditor.grid_town(2).bake())
    rig.sim.populate_bus_lines(1)
    rig.run(5)
    (bus,) = rig.cars()["car"].tolist()
    rig.sim.set_command_source(bus, CommandSource.PLAYER)
    rig.run(5)
    assert [rig.sim.bus_of(it) is None for it in rig.cars()["car"].tolist()] == [True, False]


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("make", [RoadEditor.grid_town, RoadEditor.organic_town])
def test_a_generated_town_has_lines_and_main_roads_for_buses(make, seed):
    network = make(4, seed=seed, left_hand=seed == 2).bake()
    rig, served = Street(network, seed, physical=False), set()
    rig.sim.populate_bus_lines(4)
    while rig.time < 600:
        rig.run(5, 0.1)
        states = map(rig.sim.bus_of, rig.cars()["car"].tolist())
        served |= {it.stop for it in states if it.is_at_stop}
    assert [it.name for it in network.bus_lines()] == ["1", "2"]
    assert len({stop for it in network.bus_lines() for stop in it.stops} - served) <= 1
    lanes = network.lanes()
    main = lanes[~lanes["is_connector"] & (lanes["speed_limit"] > 10)]
    start = rig.sim.nearest_lane(tuple(rig.cars()["position"][0]), 10, VehicleClass.BUS)
    is_reached = [network.route(start, LanePlace(it, 1), VehicleClass.BUS) for it in main["lane"]]
    assert main["length"][[*map(bool, is_reached)]].sum() > 0.85 * main["length"].sum()
