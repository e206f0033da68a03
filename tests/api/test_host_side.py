"""Who owns a transform, the Mirror and the SignalDirector."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np
import pytest
from api_host import Box, CoastingHost
from api_scenes import DT, cars_of, crossroads, quick, signals_of, transform_row
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from drivengine import (
    CONTACT,
    ArgumentError,
    Body,
    Colour,
    EventKind,
    RoadEditor,
    Simulation,
    Transform,
    VehicleClass,
)
from drivengine.host import Mirror, SignalDirector
from drivengine.roads import MoveJunction, RemoveRoad, SetControl

EASTBOUND = Transform((-80.0, -1.75, 0.0), (0.0, 0.0, 0.0, 1.0))


@pytest.fixture(scope="module")
def town():
    return RoadEditor.grid_town(2).bake()


@pytest.fixture
def simulation():
    return Simulation(crossroads().bake())


def spawn(simulation, east, spec=None):
    place = simulation.network.nearest_lane((east, -1.75, 0), 1)
    return simulation.spawn(place, spec, physical=True)


def test_the_runtime_never_writes_a_host_owned_transform():
    editor = crossroads()
    simulation = Simulation(editor.bake())
    simulation.populate(10)
    car, rng = simulation.adopt(EASTBOUND), np.random.default_rng(1)
    poses = [
        transform_row(car, (-80, -1.75, 0), velocity=(9, 0, 0)),  # claims to move, and does not
        transform_row(car, (-70, -2.9, 0.4), Rotation.from_euler("z", 0.5).as_quat()),
        transform_row(car, (0, 0, 0), (1, 0, 0, 0)),  # on its roof in the junction
        transform_row(car, (900, 900, -50), velocity=(0, 0, -30)),  # fallen off the map
        *(
            transform_row(car, rng.normal(0, 9, 3), Rotation.random(None, rng).as_quat(), velocity)
            for velocity in rng.normal(0, 9, (12, 3))
        ),
    ]
    for index, row in enumerate(poses):
        sent = row.tobytes()
        simulation.write_transforms(row)
        simulation.write_contacts(np.array([(car, 0, False)], CONTACT))
        editor.apply(MoveJunction(5, (index % 2, 0, 0)))
        for dt in (0, DT, 0.1, 0.5, 5.0, None, DT):
            simulation.set_network(editor.bake()) if dt is None else simulation.step(dt)
            if simulation.state_of(car).body == Body.PENDING:  # it asks to be put back
                simulation.refuse_body(car)
                simulation.write_transforms(row)
            cars = cars_of(simulation)
            for seen in (cars[cars["car"] == car][0], simulation.transform_of(car)):
                for name in ("position", "rotation", "velocity"):
                    assert list(getattr(seen, name)) == row[name][0].tolist()
        assert row.tobytes() == sent


def test_the_mirror_gives_each_physical_car_a_body_and_its_own_controls(town):
    simulation, host = Simulation(town), CoastingHost()
    simulation.populate(30, physical=12)
    before = {car: simulation.transform_of(car) for car in cars_of(simulation)["car"].tolist()}
    mirror = Mirror(simulation, host)
    for _ in range(30):
        mirror.tick(DT)
    assert len(mirror.bodies()) == len(host.made) == simulation.stats().physical_cars == 12
    for car, body in mirror.bodies():
        state = simulation.state_of(car)
        assert mirror.body_of(car) is body
        assert (body.spec, body.transform) == (simulation.spec_of(car), before[car])
        assert body.controls == (car, state.steering, state.throttle, state.brake)


def test_a_body_is_reused_for_the_same_spec_only(simulation):
    mirror = Mirror(simulation, host := CoastingHost())
    first = spawn(simulation, -100)
    mirror.sync()
    body = mirror.body_of(first)
    simulation.remove(first)
    van = spawn(simulation, -80, simulation.standard_spec(VehicleClass.VAN))
    mirror.tick(DT)
    assert (mirror.body_of(first), body.transform) == (None, None)
    assert mirror.body_of(van) is not body
    second = spawn(simulation, -50)
    mirror.tick(DT)
    assert mirror.body_of(second) is body
    assert len(host.made) == 2


def test_a_car_that_is_refused_a_body_drives_on_kinematically(simulation):
    mirror = Mirror(simulation, CoastingHost(most_bodies=1))
    lucky, refused = spawn(simulation, -100), spawn(simulation, 30)
    for _ in range(120):
        mirror.tick(DT)
    assert [car for car, _ in mirror.bodies()] == [lucky]
    assert simulation.state_of(refused).body == Body.KINEMATIC
    assert simulation.state_of(refused).position[0] > 31


def test_an_adopted_body_is_driven_then_parked_and_never_lent(simulation):
    mirror, own = Mirror(simulation, CoastingHost()), Box(transform=EASTBOUND)
    car = mirror.adopt(own)
    for _ in range(120):
        mirror.tick(DT)
    assert own.controls[0] == car
    assert own.controls[2] > 0
    simulation.remove(car)
    other = spawn(simulation, -50)
    mirror.tick(DT)
    assert own.transform is None
    assert mirror.body_of(other) not in (own, None)


def test_a_body_cannot_be_adopted_twice(simulation):
    mirror, own = Mirror(simulation, CoastingHost()), Box(transform=EASTBOUND)
    car = mirror.adopt(own)
    with pytest.raises(ArgumentError, match=f"already belongs to car {car}"):
        mirror.adopt(own)
    assert simulation.stats().cars == 1


@pytest.mark.parametrize("way", ["adopt", "confirm"])
def test_a_body_that_bypassed_the_mirror_is_named_before_any_step(simulation, way):
    mirror = Mirror(simulation, CoastingHost())
    mirror.tick(DT)
    if way == "adopt":
        car = simulation.adopt(EASTBOUND)
    else:
        simulation.confirm_body(car := spawn(simulation, -50))
    with pytest.raises(ArgumentError, match=f"car {car} .*Mirror.adopt"):
        mirror.tick(DT)
    assert simulation.stats().time == pytest.approx(DT)
    simulation.remove(car)
    assert mirror.tick(DT)[-1].kind == EventKind.CAR_REMOVED


@pytest.mark.parametrize("dt", [-DT, math.nan, math.inf, None])
def test_a_tick_with_a_bad_dt_changes_nothing(simulation, dt):
    mirror = Mirror(simulation, CoastingHost())
    mirror.adopt(body := Box(transform=EASTBOUND))
    mirror.tick(DT)
    body.transform, before = Transform((-79, -1.75, 0), (0, 0, 0, 1)), simulation.state_hash()
    with pytest.raises(ArgumentError, match="dt"):
        mirror.tick(dt)
    assert simulation.state_hash() == before


def test_more_events_than_a_buffer_holds_all_arrive_in_order(town):
    simulation = Simulation(town)
    mirror, cars = Mirror(simulation, CoastingHost()), []
    for _ in simulation.event_buffer():
        simulation.remove(car := simulation.adopt(EASTBOUND))
        cars.append(car)
    life = EventKind.CAR_ADDED, EventKind.BODY_RELEASED, EventKind.CAR_REMOVED
    mirror.sync()
    events = [(event.car, event.kind) for event in mirror.tick(DT)]
    assert events == [(car, kind) for car in cars for kind in life]
    assert mirror.tick(DT) == []


@pytest.mark.parametrize("method", ["create_body", "place_body", "park_body"])
def test_no_event_or_body_is_lost_when_the_host_raises(simulation, method):
    host = CoastingHost()
    mirror, leaver = Mirror(simulation, host), spawn(simulation, 30)
    mirror.tick(DT)

    def fail_once(*_):
        delattr(host, method)
        raise MemoryError

    setattr(host, method, fail_once)
    cars = [spawn(simulation, east) for east in (-100, -80, -60)]
    simulation.remove(leaver)
    with pytest.raises(MemoryError):
        mirror.tick(DT)
    kinds = Counter(EventKind(event.kind).name for event in mirror.tick(DT))
    assert kinds == {"CAR_ADDED": 3, "BODY_WANTED": 3, "BODY_RELEASED": 1, "CAR_REMOVED": 1}
    assert [car for car, _ in mirror.bodies()] == cars
    assert [body.transform is None for body in host.made] == [False, False, False]


@quick
@given(st.lists(st.tuples(st.sampled_from(["on", "off", "remove", "tick"]), st.integers(0, 3))))
def test_bodies_match_physical_cars_after_any_changes(town, changes):
    simulation, host = Simulation(town), CoastingHost(most_bodies=3)
    simulation.populate(4, physical=1)
    mirror = Mirror(simulation, host)
    for change, index in changes:
        cars = cars_of(simulation)["car"]
        if change == "tick" or index >= len(cars):
            mirror.tick(DT)
        elif change == "remove":
            simulation.remove(cars[index])
        else:
            simulation.set_physical(cars[index], change == "on")
    mirror.tick(DT)
    cars, bodies = cars_of(simulation), dict(mirror.bodies())
    assert set(cars["car"][cars["body"] != Body.KINEMATIC].tolist()) == set(bodies)
    assert {body for body in host.made if body.transform} == set(bodies.values())


def test_lights_are_called_once_for_each_change_of_colour(town):
    simulation = Simulation(town)
    director, told, shown = SignalDirector(simulation), defaultdict(list), defaultdict(list)
    for lane in town.lights()["lane"]:
        director.add_light(lane, told[lane].append)
    for _ in range(900):
        simulation.step(0.1)
        director.update()
        for reading in signals_of(simulation):
            if shown[reading.lane][-1:] != [reading.colour]:
                shown[reading.lane].append(reading.colour)
    assert told == shown
    assert director.calls == sum(map(len, shown.values()))
    assert director.unmatched == 0
    assert {colour for colours in told.values() for colour in colours} == set(Colour) - {
        Colour.DARK
    }


def test_lights_of_another_bake_leave_readings_unmatched(town, simulation):
    director, told = SignalDirector(simulation), []
    for lane in town.lights()["lane"][-5:]:
        director.add_light(lane, told.append)
    director.update()
    assert director.unmatched == len(simulation.network.lights()) > 0
    assert (told, director.calls) == ([], 0)


def test_lights_come_and_go_without_calls_to_the_others(simulation):
    @dataclass
    class Lamp:  # not hashable
        colours: list = field(default_factory=list)

        def __call__(self, colour):
            self.colours.append(colour)

    director, lanes = SignalDirector(simulation), simulation.network.lights()["lane"]
    first, second = Lamp(), Lamp()
    for lamp in (first, second):
        director.add_light(lanes[0], lamp)
        director.update()
    assert first.colours == second.colours == [signals_of(simulation)[0].colour]
    assert director.unmatched == len(lanes) - 1
    director.remove_lights(lanes[0])
    for _ in range(60):
        simulation.step(1)
        director.update()
    assert (director.calls, director.unmatched) == (2, len(lanes))


@pytest.mark.parametrize(("lane", "light"), [("7", print), (7.5, print), (7, None)])
def test_a_bad_light_is_refused_when_it_is_added(simulation, lane, light):
    with pytest.raises(ArgumentError):
        SignalDirector(simulation).add_light(lane, light)


def test_the_director_follows_a_new_network():
    editor = crossroads()
    simulation = Simulation(editor.bake())
    director, colours = SignalDirector(simulation), {}
    for lane in simulation.network.lights()["lane"].tolist():
        director.add_light(lane, lambda colour, lane=lane: colours.update({lane: colour}))
    director.update()
    for command in (RemoveRoad(1), SetControl(5, "priority"), SetControl(5, "signals")):
        editor.apply(command)
        simulation.set_network(editor.bake())
        for _ in range(15):
            simulation.step(1)
            director.update()
            assert all(colours[it.lane] == it.colour for it in signals_of(simulation))
        assert director.unmatched == 0
