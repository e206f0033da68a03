"""Rams and crashes in the demo, on real physics, and who comes to them."""

import math

import numpy as np
import pytest
from demo_worlds import network_of, run, world_of
from panda3d.core import NodePath
from scipy.spatial.transform import Rotation

from drivengine import Alarm, IncidentKind, Responders, Service, Transform
from drivengine_demo.geometry.emission import Lamp
from drivengine_demo.hud.markers import Markers
from drivengine_demo.scene.vehicles.fleet import Fleet
from drivengine_demo.world.editing import RoadEditing

COARSE = 1 / 20  # s


def empty_town(**options):
    return world_of("town", cars=0, physical=0, **options)


def standing_car(world, ahead, service=Service.CIVILIAN):
    simulation = world.simulation
    place = simulation.nearest_lane(tuple(world.player.ahead(ahead).tolist()), 3.0)
    spec = simulation.responder_spec(service) if service else simulation.standard_spec()
    host, rotation = world.traffic.host, simulation.transform_of(world.player.car).rotation
    body = host.create_body(spec)  # `spawn` would want more room
    host.place_body(body, Transform(simulation.pose_of(place).position, rotation))
    car = world.traffic.mirror.adopt(body, spec)
    simulation.set_dummy(car, True)
    run(world, 0.2)
    return car


def launch(world, car, speed):
    """Give a car's body a speed along its heading, as if it had taken a run-up."""
    now = world.simulation.transform_of(car)
    velocity = tuple(Rotation.from_quat(now.rotation).apply((speed, 0, 0)).tolist())
    body = world.traffic.mirror.body_of(car)
    world.traffic.host.place_body(body, Transform(now.position, now.rotation, velocity))


def collide(world, car, speed):
    """Returns the speed at which the cars met."""
    launch(world, car, speed)
    for _ in range(240):
        run(world, 1 / 60)
        if touches := [it for it in world.traffic.touches if it.other is not None]:
            run(world, 2.5, COARSE, full_brake=True)
            return touches[0].speed
    pytest.fail("the cars did not touch")


def ram(world, speed, service=Service.CIVILIAN):
    """The other car is then towed away."""
    victim = standing_car(world, 5.2, service)
    met_at = collide(world, world.player.car, speed)
    world.simulation.remove(victim)
    world.traffic.mirror.sync()
    return met_at


def wait(world, seconds, until):
    for _ in range(2 * seconds):
        run(world, 0.5, COARSE, full_brake=True)
        if until():
            return True
    return False


def responders(world, service, within=math.inf, of=None):
    cars = world.cars()
    distances = np.linalg.norm(
        cars["position"] - (world.player.position if of is None else of), axis=1
    )
    return cars[(cars["service"] == service) & (distances < within)]


def open_incidents(world):
    return [(it.kind, it.level, it.car) for it in world.simulation.incidents()]


def has_said(world, words):
    return any(words in line for line in world.rules.notices.lines)


def test_a_ram_brings_the_police_who_bust_a_standing_player():
    with world_of("town", cars=10, physical=10) as world:
        world.rules.verbs.clear_ahead()
        assert 4 < ram(world, 6.0) < 6
        made = len(world.traffic.host.handles)
        assert open_incidents(world) == [(IncidentKind.WANTED, 1, world.player.car)]
        assert wait(world, 60, lambda: len(responders(world, Service.POLICE, 25.0)))
        (police,) = responders(world, Service.POLICE)
        assert world.rules.wanted.is_seen
        assert world.traffic.mirror.body_of(police["car"]) is not None
        assert len(world.traffic.host.handles) == made
        world.rules.errand.toggle()
        assert world.rules.errand.car != police["car"]
        assert wait(world, 40, lambda: has_said(world, "Busted"))
        assert (world.rules.wanted.level, open_incidents(world)) == (0, [])


def test_a_bad_crash_brings_both_services_with_their_beacons_flashing():
    with empty_town() as world:
        world.simulation.set_fleet(Responders(fire=1, ambulance=1))
        fleet = Fleet(root := NodePath("scene"), world)
        markers, flashes, came = Markers(root, world, fleet), set(), set()
        ram(world, 13.0)
        (scene,) = world.rules.crashes.scenes
        markers.update()
        assert [area for area, _ in markers.areas] == [scene]

        def is_over():
            fleet.update()
            for service in (Service.FIRE, Service.AMBULANCE):
                for car in responders(world, service):
                    is_near = math.dist(car["position"], scene.centre) < 40
                    if is_near and car["alarm"] == Alarm.LIGHTS:
                        came.add(service)
                    if model := fleet.models.get(car["car"]):
                        lit = Lamp.LEFT_BEACON in model.lamps, Lamp.RIGHT_BEACON in model.lamps
                        flashes.add((bool(car["alarm"]), lit))
            return not world.rules.crashes.scenes

        assert wait(world, 150, is_over)
        assert came == {Service.FIRE, Service.AMBULANCE}
        assert flashes - {(False, (False, False))} == {(True, (True, False)), (True, (False, True))}
        markers.update()
        assert markers.areas == {}


def test_a_gentle_touch_and_being_hit_bring_nobody():
    with empty_town() as world:
        assert 0 < ram(world, 2.0) < 2
        assert collide(world, standing_car(world, -5.2), 9.0) > 5
        assert (world.rules.wanted.level, open_incidents(world)) == (0, [])


def test_ramming_the_police_counts_double_and_a_refusal_is_told():
    with empty_town() as world:
        ram(world, 5.0, Service.POLICE)
        assert world.rules.wanted.level == 2
        ram(world, 4.0)
        ram(world, 13.0)
        assert world.rules.wanted.level == 4
        assert has_said(world, "No ambulance comes: the scene is unsafe. The fire engine is called")


@pytest.mark.parametrize("is_admitted", [False, True])
def test_the_level_wears_off_where_no_police_come(is_admitted):
    with empty_town() as world:
        if is_admitted:
            world.rules.verbs.toggle_traffic()
        else:
            world.simulation.set_fleet(Responders())
        ram(world, 5.0, Service.POLICE)
        assert len(open_incidents(world)) == is_admitted
        assert not wait(world, 40, lambda: world.rules.wanted.level < 2)
        assert wait(world, 5, lambda: world.rules.wanted.level == 1)
        assert wait(world, 11, lambda: has_said(world, "shaken off"))
        assert (world.rules.wanted.level, open_incidents(world)) == (0, [])


@pytest.mark.parametrize("stream", [False, True])
def test_the_level_stays_with_the_player(stream):
    def visit_the_studio():
        editing = RoadEditing(world)
        for _ in range(40):
            editing.step(COARSE)
        assert open_incidents(world) == []
        editing.change_roads(network_of("town"))
        editing.finish()

    with world_of("town", cars=20, physical=4, stream=stream) as world:
        world.rules.verbs.clear_ahead()
        ram(world, 6.0)
        other = standing_car(world, -6.0)
        world.simulation.set_dummy(other, False)
        for act in (
            world.take_over,
            world.toggle_wheel,
            world.fetch_player,
            visit_the_studio,
            world.rules.density.less,
            lambda: world.simulation.remove(world.player.car) or world.sync(),
        ):
            act()
            run(world, 1.0, COARSE)
            assert open_incidents(world) == [(IncidentKind.WANTED, 1, world.player.car)]
        assert not world.simulation.has_car(other)  # it was taken over, and then removed
