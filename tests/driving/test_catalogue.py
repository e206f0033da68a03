"""A host's own vehicle types as traffic."""

from collections import Counter
from functools import cache
from math import radians

import numpy as np
import pytest
from msgspec.structs import replace

from drivengine import (
    ArgumentError,
    EventKind,
    Incident,
    IncidentKind,
    RoadEditor,
    Service,
    Simulation,
    UnknownIdError,
    VehicleSpec,
    Weight,
    roads,
)
from tests.driving import scenes
from tests.driving.rig import viewer
from tests.maps.named_classes import NAMED_CLASSES

CAR, VAN, BUS, TRUCK = NAMED_CLASSES
TYPES = [
    VehicleSpec(
        vehicle_type=number,
        vehicle_class=kind,
        length=length,
        width=width,
        wheelbase=wheelbase,
        axle_offset=offset,
        steering_lock=radians(lock),
    )
    for number, (kind, length, width, wheelbase, offset, lock) in enumerate(
        [
            (CAR, 2.7, 1.6, 1.87, 0.0, 42),  # a city car
            (CAR, 3.4, 1.48, 2.5, 0.0, 36),
            (CAR, 4.2, 2.0, 2.45, -0.1, 33),
            (CAR, 5.2, 1.9, 3.2, 0.2, 38),
            (CAR, 6.4, 2.05, 4.0, 0.1, 38),  # a limousine, which has outgrown its class
            (VAN, 4.5, 1.8, 2.8, 0.1, 40),
            (VAN, 6.9, 2.05, 4.3, 0.25, 44),
            (TRUCK, 7.5, 2.4, 4.2, 0.3, 45),
            (BUS, 9.0, 2.35, 4.4, 0.1, 48),
            (BUS, 12.0, 2.55, 6.1, 0.15, 52),  # a coach
        ]
    )
]
MIXES = {
    None: dict(enumerate([3, 3, 2, 4, 1, 3, 1, 1, 1, 1])),
    "old town": {0: 6, 1: 3, 5: 1},
    "docks": {3: 2, 6: 3, 7: 4, 9: 1},
}


def band(name, west, east):
    corners = [(west, -500, 0), (east, -500, 0), (east, 2000, 0), (west, 2000, 0)]
    return roads.AddZone(roads.Zone(name, tuple(corners)))


@cache
def town():
    editor = RoadEditor.grid_town(4)
    editor.apply(band("old town", -500, 125), band("docks", 355, 2000))
    return editor.bake()


def stocked(sim, mixes=MIXES):
    for spec in TYPES:
        sim.set_vehicle_type(spec)
    for zone, mix in mixes.items():
        weights = [Weight(*it) for it in mix.items()]
        sim.set_zone_mix(zone, weights) if zone else sim.set_mix(weights)
    return sim


def census(sim):
    """How many of each type there are in each zone."""
    cars, found = sim.car_buffer(), {zone: Counter() for zone in MIXES}
    for car, row in zip(cars[: sim.read_cars(cars)], sim.car_details(), strict=True):
        assert car.car == row.car
        zone = next(iter(sim.zones_at(tuple(car.position))), None)
        found[zone][int(row.vehicle_type) if row.has_vehicle_type else None] += 1
    return found


def assert_shares(counts, mix):
    for number in counts.keys() | mix.keys():
        share = mix.get(number, 0) / sum(mix.values())
        assert counts[number] / counts.total() == pytest.approx(share, abs=0.05)


def test_ten_odd_types_fill_a_town_by_their_weights_and_drive_cleanly(rig):
    run = rig(town())
    stocked(run.sim).populate(150, physical=150)
    for zone, counts in census(run.sim).items():
        assert_shares(counts, MIXES[zone])
    run.run(60)
    assert run.sim.stats().physical_cars == 150
    assert {it.vehicle_type for it in run.host.specs} == set(range(10))
    assert np.mean([it["speed"].mean() for it in run.tracks().values()]) > 4.0
    run.assert_clean()


def test_cars_that_appear_round_a_viewer_have_their_zones_mix(rig):
    run = rig(town(), physical=False)
    run.look(viewer((240, 240), view_distance=100.0))
    run.frame()
    stocked(run.sim).populate(150)
    run.run(3)
    assert set(dict(census(run.sim)["old town"].most_common(2))) == {0, 1}
    assert set(dict(census(run.sim)["docks"].most_common(2))) == {6, 7}


def test_those_that_come_in_at_an_open_end_have_the_mix_too(rig):
    run = rig(scenes.straight_road(2, 2), physical=False)
    stocked(run.sim, {None: {0: 1, 9: 1}}).populate(8)
    run.run(60, 0.1)
    assert len(run.reported(EventKind.CAR_ADDED)) > 16
    assert {it["length"][0] for it in run.tracks().values()} == {2.7, 12.0}


@pytest.mark.parametrize(("hour", "types"), [(23, {7}), (3, {7}), (6, {0}), (15, {None})])
def test_the_mix_goes_by_the_hour_and_without_one_the_standard_vehicles_come(hour, types):
    sim = stocked(Simulation(town()), {})
    sim.set_mix([Weight(7, 1, from_hour=22, until_hour=6), Weight(0, 1, 6, 12)])
    sim.set_daylight(hour=hour)
    sim.populate(30)
    assert set(sum(census(sim).values(), Counter())) == types


def test_a_zone_has_its_own_density():
    sim = Simulation(town())
    sim.set_density(20)
    usual = {zone: it.total() for zone, it in census(sim).items()}
    sim.set_zone_density("docks", 0)
    sim.set_zone_density("old town", 1.5)
    sim.repopulate()
    found = {zone: it.total() for zone, it in census(sim).items()}
    assert found["docks"] <= 1  # at its very edge
    assert found["old town"] == pytest.approx(1.5 * usual["old town"], rel=0.2)
    assert found[None] == pytest.approx(usual[None], rel=0.2)


def test_responders_come_from_the_catalogue_and_never_as_ambient_cars(rig):
    run = rig(town(), physical=False)
    sim = stocked(run.sim, {})
    sim.set_vehicle_type(replace(TYPES[6], vehicle_type=99, service=Service.POLICE))
    sim.set_mix([Weight(0, 1), Weight(99, 1)])
    sim.populate(20)
    assert set(sim.car_details()["vehicle_type"]) == {0}
    sim.report_incident(Incident(kind=IncidentKind.ARREST, position=(180, 245, 0)))
    assert run.run(120, 0.1, until=lambda: run.reported(EventKind.RESPONDER_ARRIVED))
    assert sim.spec_of(run.reported(EventKind.RESPONDER_ARRIVED)[0]).vehicle_type == 99


def test_the_mirror_warms_up_with_the_catalogue_and_pools_by_type(rig):
    run = rig(town())
    sim = stocked(run.sim, {})
    sim.set_vehicle_type(replace(TYPES[0], vehicle_type=10))
    sim.set_mix([Weight(0, 1), Weight(10, 1)])
    sim.populate(0, physical=12)
    run.traffic.mirror.warm_up()
    made = list(run.host.specs)
    assert {it.vehicle_type for it in made} == {0, 10}
    for _ in range(3):
        sim.populate(12, physical=12)
        sim.repopulate()
        run.run(0.5)
        assert len(bodies := run.traffic.mirror.bodies()) == 12
        assert all(made[body] == sim.spec_of(car) for car, body in bodies)


def test_what_is_refused_changes_nothing():
    sim = stocked(Simulation(town()))
    before = sim.state_hash()
    for error, words, call, *arguments in [
        (ArgumentError, "vehicle_type", sim.set_vehicle_type, sim.standard_spec()),
        (ArgumentError, "radius", sim.set_vehicle_type, replace(TYPES[9], steering_lock=0.3)),
        (UnknownIdError, "no vehicle type 77", sim.set_mix, [Weight(0, 1), Weight(77, 1)]),
        (UnknownIdError, "no vehicle type 77", sim.type_spec, 77),
        (ArgumentError, "weight", sim.set_mix, [Weight(0, -1)]),
        (ArgumentError, "until_hour", sim.set_mix, [Weight(0, 1, 0, 25)]),
        (UnknownIdError, "no zone 'moon'", sim.set_zone_mix, "moon", [Weight(0, 1)]),
        (ArgumentError, "zone", sim.set_zone_mix, "", []),
        (ArgumentError, "factor", sim.set_zone_density, "docks", float("nan")),
    ]:
        with pytest.raises(error, match=words):
            call(*arguments)
    assert sim.state_hash() == before


def test_a_snapshot_keeps_the_catalogue_and_whose_turn_it_is():
    sim, copy = stocked(Simulation(town())), Simulation(town(), seed=5)
    sim.set_zone_density("docks", 2)
    sim.populate(7)
    copy.restore(sim.snapshot())
    for it in (sim, copy):
        it.populate(40)
        it.step(0.1)
    assert copy.state_hash() == sim.state_hash()
