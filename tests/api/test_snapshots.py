"""Saving a whole simulation, and carrying on from there."""

import json
import random
from contextlib import suppress
from functools import cache

import msgspec
import numpy as np
import pytest
from api_scenes import DT, FIXTURES, cars_of, crossroads, events_of, python, run_for, signals_of
from msgspec.structs import replace
from streamed import Game, split_town, viewer

from benchmarks.towns import mixed_town
from drivengine import (
    GROUND_TILE,
    OBSTACLE,
    UNREAL,
    Area,
    ArgumentError,
    Body,
    Colour,
    EventKind,
    Incident,
    IncidentKind,
    Responders,
    RoadEditor,
    SaveError,
    Simulation,
    Weather,
    roads,
)
from drivengine_core.saving import blocks, restoring, schema
from drivengine_core.saving.tables import columns_of
from tests.driving.rig import Rig

CARRY_ON = """
import sys
from pathlib import Path
from drivengine import RoadEditor, Simulation

simulation = Simulation(RoadEditor.grid_town(3).bake(), seed=99)
simulation.restore(Path(sys.argv[1]).read_bytes())
for _ in range(50):
    for _ in range(100):
        simulation.step(1 / 60)
    print(simulation.state_hash())
"""


@cache
def grid():
    return RoadEditor.grid_town(3).bake()


def busy(network=None, cars=60, seconds=20):
    sim = Simulation(network or grid(), seed=3)
    sim.populate(cars)
    run_for(sim, seconds, 0.1)
    return sim


def spot(sim, number):
    return sim.pose_of(sim.random_place(number)).position


def assert_alike(one, other, steps, dt=0.1):
    assert one.state_hash() == other.state_hash()
    for step in range(steps):
        one.step(dt), other.step(dt)
        assert cars_of(one).tobytes() == cars_of(other).tobytes(), step
    assert [*map(tuple, events_of(one))] == [*map(tuple, events_of(other))]
    assert signals_of(one).tobytes() == signals_of(other).tobytes()
    assert (one.state_hash(), one.stats()) == (other.state_hash(), other.stats())


def test_a_new_process_carries_on_bit_for_bit(tmp_path):
    sim = busy(cars=120)
    sim.report_incident(Incident(kind=IncidentKind.INJURY, position=spot(sim, 1), level=5))

    def is_the_moment():
        doings = (json.loads(sim.explain(it))["doing"] for it in cars_of(sim)["car"].tolist())
        is_amber = Colour.AMBER in signals_of(sim)["colour"]
        return sim.assignments() and is_amber and "changing_lane" in doings

    assert any(sim.step(DT) or is_the_moment() for _ in range(3000))
    (path := tmp_path / "save").write_bytes(sim.snapshot())
    hashes = [run_for(sim, 100 * DT) or sim.state_hash() for _ in range(50)]
    assert python(CARRY_ON, path).split() == hashes


def meddle(sim, rng, editor):
    """One of the things that a game does. Some are refused, which is as good."""
    cars, place = cars_of(sim)["car"].tolist(), sim.random_place(rng.randrange(1000))
    car, point = rng.choice(cars), sim.pose_of(place).position
    light = rng.choice(signals_of(sim)["lane"].tolist())
    obstacle = np.array([(point, (0, 0, 0, 1), (0, 0, 0), 4.0, 2.0)], OBSTACLE)
    kind = rng.choice(list(IncidentKind))
    acts = (
        lambda: sim.report_incident(Incident(kind=kind, car=car, level=4, demand=Responders(1, 1))),
        lambda: sim.report_incident(Incident(kind=IncidentKind.WANTED, car=car, level=3)),
        lambda: sim.write_obstacles(obstacle[: rng.randrange(3)]),
        lambda: sim.write_viewers(viewer(point)[: rng.randrange(4)]),
        lambda: sim.write_ground(np.array([([(0, 0, 0), point],)], GROUND_TILE)),
        lambda: sim.set_destination(car, place),
        lambda: sim.remove(car),
        lambda: sim.spawn(place),
        lambda: sim.set_dummy(car, True),
        lambda: sim.set_physical(car, True),
        lambda: sim.clear_area(Area(point, 30.0)),
        lambda: sim.close_area(Area(point, 5.0)),
        lambda: sim.add_speed_zone(Area(point, 40.0), 5.0),
        lambda: sim.add_weather_zone(Area(point, 60.0), Weather(grip=0.3, visibility=50.0)),
        lambda: sim.override_light(light, Colour.DARK),
        lambda: sim.set_daylight(hour=21.0),
        lambda: sim.set_density(rng.uniform(4, 8)),
        lambda: sim.announce_train(rng.choice(crossings(editor)), arrives_in=9.0, duration=20.0),
        lambda: edit(sim, rng, editor),
    )
    with suppress(ArgumentError):
        rng.choice(acts)()


def crossings(editor):
    return [it for it in editor.junction_ids() if editor.junction(it).control == "rail_crossing"]


def edit(sim, rng, editor):
    editor.apply(roads.SetControl(rng.choice(editor.junction_ids()[:36]), "all_way_stop"))
    sim.set_network(editor.bake())


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_whatever_a_game_has_done_a_copy_carries_on_alike(seed):
    rng, editor = random.Random(seed), mixed_town().editor
    sim = busy(editor.bake(), 150)
    for _ in range(10):
        for _ in range(5):
            meddle(sim, rng, editor)
            run_for(sim, rng.choice([0, 0.1, 3]), 0.1)
        copy = Simulation(sim.network, seed=77)
        copy.restore(sim.snapshot())
        assert_alike(sim, copy, 80)


def test_every_attribute_is_stored_or_known_to_follow_from_the_rest():
    sim = busy()
    sim.report_incident(Incident(kind=IncidentKind.WANTED, car=int(cars_of(sim)[0].car), level=5))
    for kind in list(IncidentKind)[1:]:
        sim.report_incident(Incident(kind=kind, position=spot(sim, kind), demand=Responders(1)))
    run_for(sim, 2)
    runtime, dispatch = sim._runtime, sim._runtime.dispatch
    parts = [runtime, *vars(runtime).values(), *vars(dispatch).values(), runtime.streaming.journeys]
    parts += [*dispatch.registry.cases.values(), *dispatch.pursuits.values()]
    parts = [it for it in parts if type(it).__module__.startswith("drivengine_core")]
    ids = set(map(id, parts))
    parts.remove(runtime.stepper)  # threads and their working memory
    names = {
        name
        for part in parts
        for name, value in getattr(part, "__dict__", {}).items()
        if id(value) not in ids
    }
    structs = (it for it in vars(schema).values() if isinstance(it, msgspec.structs.StructMeta))
    stored = {name for it in structs for name in it.__struct_fields__}
    stored_under_another_name = {"world", "rng", "event_counts", "cause_counts", "tiles", "by_car"}
    derived = {"free_slots", "body_counts", "role_counts", "in_play", "_stretches", "_places"}
    derived |= {"aboard", "_laid_for", "_wayside", "_rows", "_ids", "_slots", "_is_for_parking"}
    of_the_map = {"_store", "network", "manifest", "signalled", "revision", "surveyed"}
    of_the_map |= {"zoning", "_districts"}
    assert names - stored - stored_under_another_name - derived - of_the_map <= {"roadblock"}


def test_it_goes_back_in_time_and_into_another_frame():
    sim = busy()
    data, revision = sim.snapshot(), sim.road_revision
    twin = Simulation(grid(), frame=UNREAL)
    twin.restore(data)
    sim.close_area(Area(spot(sim, 1), 30.0))
    sim.populate(5)
    run_for(sim, 5)
    sim.restore(data)
    assert sim.road_revision > revision
    run_for(sim, 5), run_for(twin, 5)
    assert sim.state_hash() == twin.state_hash()
    assert cars_of(twin)["position"][:, 0] == pytest.approx(100 * cars_of(sim)["position"][:, 0])


def test_an_empty_simulation_on_an_empty_map():
    one, other = (Simulation(RoadEditor().bake(), seed=it) for it in (1, 2))
    other.restore(one.snapshot())
    assert_alike(one, other, 3)


def test_a_damaged_snapshot_is_refused_and_changes_nothing():
    data, sim = busy(cars=3).snapshot(), busy()
    before, rng = sim.state_hash(), random.Random(1)
    places = [*range(40), *rng.sample(range(len(data)), 200)]
    flipped = (data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :] for at in places)
    for damaged in (*flipped, *(data[:at] for at in places), data + b"\n", b"{}"):
        with pytest.raises(SaveError):
            sim.restore(damaged)
    with pytest.raises(SaveError, match="later release"):
        sim.restore(data[:8] + b"\x03" + data[9:])
    assert sim.state_hash() == before


def tampered(data, **changes):
    """With a good checksum."""
    saved = restoring.opened(data)
    traffic = saved.state.traffic
    cars = {k: changes.get(k, lambda it: it)(it) for k, it in traffic.cars.arrays().items()}
    state = replace(saved.state, traffic=replace(traffic, cars=columns_of(cars)))
    return blocks.Draft("snapshot").sealed(replace(saved, state=state))


@pytest.mark.parametrize(
    "column",
    [
        *("id", "spec", "place.lane", "place.segment", "route.lanes", "route.last_number"),
        *("shown.next_lane", "path.leg", "motion.x"),
    ],
)
def test_what_would_be_a_wild_index_is_refused(column):
    sim = busy()
    before = sim.state_hash()
    wild = {column: lambda it: it + (np.nan if column == "motion.x" else 5000)}
    with pytest.raises(SaveError, match="malformed"):
        sim.restore(tampered(sim.snapshot(), **wild))
    assert sim.state_hash() == before


def edited(*commands):
    editor = RoadEditor.grid_town(3)
    editor.apply(*(it(editor) for it in commands))
    return editor.bake()


@pytest.mark.parametrize(
    "other",
    [
        lambda: RoadEditor.grid_town(2).bake(),
        lambda: RoadEditor.grid_town(3, left_hand=True).bake(),
        lambda: RoadEditor.grid_town(3, seed=2).bake(),
        lambda: edited(lambda it: roads.MoveJunction(it.junction_ids()[5], (125.0, 125.0, 0.0))),
        lambda: crossroads().bake(),
    ],
)
def test_one_from_another_map_is_refused(other):
    sim = busy(other(), 10, 1)
    before = sim.state_hash()
    with pytest.raises(SaveError, match="another map"):
        sim.restore(busy().snapshot())
    assert sim.state_hash() == before


def test_after_a_change_of_the_bake_the_cars_find_their_lanes_afresh():
    sim = busy(cars=100)
    car, goal = int(cars_of(sim)[0].car), sim.random_place(4)
    sim.set_destination(car, goal)
    saved = restoring.opened(sim.snapshot())
    older = replace(saved, map=replace(saved.map, edition=0, bake=b"", rules=b""))
    game = Game(Simulation(grid()))
    game.sim.restore(blocks.Draft("snapshot").sealed(older))
    assert (cars_of(game.sim)["position"] == cars_of(sim)["position"]).all()
    assert (cars_of(game.sim)["lane"] == cars_of(sim)["lane"]).all()
    assert game.run_to_an_end(car) == [EventKind.ARRIVED]
    game.assert_clean()


def test_a_streamed_simulation_needs_its_regions_and_drops_the_others():
    manifest, regions = split_town()
    game = Game(Simulation(manifest), regions.get)
    game.sim.write_viewers(viewer((60, 0, 0)))
    game.sim.set_ranges(replace(game.sim.ranges(), inner=30.0, outer=100.0))
    game.sim.populate(20)
    game.run(20)
    data, other = game.sim.snapshot(), Simulation(manifest)
    needed = other.regions_for(data)
    assert 0 < len(needed) < len(regions)
    with pytest.raises(ArgumentError, match="not loaded"):
        other.restore(data)
    for region in reversed(regions):
        other.load_region(regions[region])
    other.restore(data)
    assert [it for it in regions if other.region_state(it).is_loaded] == needed
    assert_alike(game.sim, other, 300)
    with pytest.raises(SaveError, match="streamed roads"):
        Simulation(grid()).restore(data)


@pytest.mark.parametrize("version", [1, 2])
def test_each_format_still_opens(version):
    sim = Simulation(RoadEditor.from_bytes((FIXTURES / "saved_town.json").read_bytes()).bake())
    sim.restore((FIXTURES / f"snapshot_v{version}.bin").read_bytes())
    cars = cars_of(sim)
    assert (len(cars), sim.stats().time) == (14, pytest.approx(10.0))
    assert list(cars["body"]).count(Body.PENDING) == 1
    assert [it.kind for it in sim.incidents()] == [IncidentKind.WANTED, IncidentKind.FIRE]
    assert len(sim.assignments()) == 2
    run_for(sim, 30, 0.1)
    assert cars_of(sim)["has_lane"].mean() > 0.8
    assert sim.stats().recoveries == 0


def test_a_mirror_puts_bodies_where_the_restored_cars_are():
    scene, elsewhere = Rig(grid()), Rig(grid(), seed=2)
    scene.sim.populate(30, physical=10)
    own = scene.adopt((60, -1.75))
    scene.run(5)
    saved, cars, own_body = (
        scene.sim.snapshot(),
        cars_of(scene.sim),
        scene.traffic.mirror.body_of(own),
    )
    scene.sim.populate(8, physical=8)
    scene.run(5)
    with pytest.raises(SaveError):
        scene.traffic.mirror.restore(saved[:-1])
    for it in (scene, elsewhere):
        it.traffic.mirror.restore(saved)
        it.frame()
        assert dict(it.traffic.mirror.bodies()).keys() == set(
            cars["car"][cars["body"] == Body.PHYSICAL]
        )
        assert it.cars()["position"] == pytest.approx(cars["position"], abs=0.4)
        it.run(10)
        it.assert_clean()
        it.host.close()
    assert scene.traffic.mirror.body_of(own) == own_body


def test_a_body_that_is_given_to_another_car_leaves_its_own():
    scene = Rig(grid())
    first, second = scene.adopt((60, -1.75)), scene.adopt((30, -1.75))
    mirror = scene.traffic.mirror
    body = mirror.body_of(first)
    mirror.restore(scene.sim.snapshot(), {second: body})
    assert mirror.body_of(second) == body != mirror.body_of(first)
    scene.host.close()
