"""What the first release stored opens whole. `facts.json.gz` is what that release said of it."""

import gzip
import json
from copy import deepcopy
from functools import cache

import numpy as np
import pytest
from api_scenes import FIXTURES, cars_of, events_of, run_for
from saved_facts import facts_of

from drivengine import EventKind, Recording, RoadEditor, RouteState, Simulation

RELEASE = FIXTURES / "release_1"
FACTS = json.loads(gzip.decompress((RELEASE / "facts.json.gz").read_bytes()))


@cache
def town():
    return RoadEditor.from_bytes((RELEASE / "town.json.gz").read_bytes()).bake()


def restored():
    sim = Simulation(town())
    sim.restore((RELEASE / "town.snapshot").read_bytes())
    return sim


def assert_holds(found, wanted, where="facts"):
    """A later release may say more."""
    if isinstance(wanted, dict):
        for key, value in wanted.items():
            assert_holds(found[key], value, f"{where}.{key}")
    elif isinstance(wanted, list):
        assert len(found) == len(wanted), where
        for one, other in zip(found, wanted, strict=True):
            assert_holds(one, other, where)
    else:
        assert found == (pytest.approx(wanted) if isinstance(wanted, float) else wanted), where


def test_a_snapshot_keeps_every_car_incident_assignment_closure_and_speed_zone():
    facts = facts_of(restored(), FACTS["points"])
    assert facts["cars"].keys() == FACTS["snapshot"]["cars"].keys()
    assert_holds(facts, FACTS["snapshot"])


def test_its_closures_and_speed_zones_keep_their_ids():
    sim = restored()
    for closure in (1, 3):
        sim.open_area(closure)
    for zone in range(1, 3):
        sim.remove_speed_zone(zone)
    assert all(sim.speed_zone_limit(tuple(it)) is None for it in FACTS["points"])


def test_its_traffic_drives_on():
    sim = restored()
    before, start = sim.stats(), cars_of(sim).copy()
    sim.start_measuring()
    run_for(sim, 30, 0.05)
    after = sim.stats()
    assert (after.rematches, after.recoveries) == (before.rematches, before.recoveries)
    assert (sim.metrics().collisions, sim.metrics().red_light_violations) == (0, 0)
    _, then, now = np.intersect1d(start["car"], cars_of(sim)["car"], return_indices=True)
    moved = np.linalg.norm(cars_of(sim)["position"][now] - start["position"][then], axis=1)
    assert np.median(moved) > 30


def test_cars_that_waited_for_roads_still_stop_or_drive_on_as_they_were_told():
    manifest, regions = RoadEditor.grid_town(5).bake().split(250)
    sim = Simulation(manifest)
    sim.load_region(regions[min(regions)])
    sim.restore((RELEASE / "streamed.snapshot").read_bytes())
    wanted = deepcopy(FACTS["streamed"])
    del wanted["members"]
    for car in wanted["cars"].values():  # in regions of a later bake, a driver plans afresh
        del car["route"], car["junctions"], car["doing"]
        del car["state"]["indicator"], car["state"]["brake_lights"]
    assert_holds(facts_of(sim, []), wanted)
    for region in sorted(regions)[1:]:
        sim.load_region(regions[region])
    run_for(sim, 400, 0.1)
    arrived = {it.car for it in events_of(sim) if it.kind == EventKind.ARRIVED}
    assert arrived == set(FACTS["sent"])
    assert [*map(sim.route_state, FACTS["sent"])] == [RouteState.PARKED, RouteState.WANDERING]


def test_a_recording_shows_what_it_showed():
    recording = Recording.from_bytes((RELEASE / "town.recording").read_bytes())
    for time, wanted in FACTS["recording"].items():
        cars = recording.cars_at(float(time))
        assert cars["car"].tolist() == wanted["cars"]
        assert cars["position"] == pytest.approx(np.array(wanted["positions"]), abs=1e-3)
        assert recording.signals_at(float(time))["colour"].tolist() == wanted["colours"]
