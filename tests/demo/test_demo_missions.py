"""The three missions on real physics. To win one, the AI is told how to drive the player's car."""

import pytest
from demo_worlds import run, world_of
from panda3d.core import NodePath
from test_demo_dispatch import COARSE, has_said, responders, wait

from drivengine import RECKLESS, Conduct, DriverTask, Service, TaskKind
from drivengine_demo.hud.markers import Markers
from drivengine_demo.missions.delivery import Delivery
from drivengine_demo.missions.getaway import Getaway
from drivengine_demo.missions.tail import Tail
from drivengine_demo.scene.vehicles.fleet import Fleet


def begin(world, kind):
    world.rules.missions.toggle(kind)
    run(world, 0.5, COARSE)
    assert has_said(world, kind.briefing)
    return world.rules.missions.current


def let_the_ai(world, conduct, **task):
    world.player.set_driving(False)
    world.simulation.set_conduct(world.player.car, conduct)
    world.simulation.set_task(world.player.car, DriverTask(**task))


def ends(world, seconds, words):
    return wait(world, seconds, lambda: not world.rules.missions.current) and has_said(world, words)


def town():
    return world_of("generated", cars=40, physical=6)


def test_a_tail_is_won_by_keeping_ones_distance():
    with town() as world:
        quarry = begin(world, Tail).quarry
        let_the_ai(world, RECKLESS, kind=TaskKind.FOLLOW, car=quarry, distance=30.0)
        assert ends(world, 400, "Mission passed: now you know where it goes")
        assert world.simulation.task_of(quarry) is None


def test_a_getaway_car_is_rammed_until_it_stops_and_that_is_no_crime():
    with town() as world:
        mission = begin(world, Getaway)
        for _ in range(3):
            run(world, 1.6, COARSE)
            mission.quarry_hit(3.0)
        assert ends(world, 60, "Mission passed")
        assert world.simulation.conduct_of(mission.quarry) == Conduct()
        assert world.rules.wanted.level == 0


def test_a_delivery_is_led_by_a_line_and_won_by_a_brisk_driver():
    with town() as world:
        gps = begin(world, Delivery).gps
        markers = Markers(root := NodePath("scene"), world, Fleet(root, world))
        markers.update()
        assert (markers.line.get_num_children(), markers.goal.is_hidden()) == (1, False)
        assert 600 < gps.way.length < 1200
        let_the_ai(world, RECKLESS, kind=TaskKind.GO_TO, position=gps.goal)
        assert ends(world, 200, "to spare")
        markers.update()
        assert (markers.line.get_num_children(), markers.goal.is_hidden()) == (0, True)


@pytest.mark.parametrize(
    ("kind", "words"), [(Tail, "lost the car"), (Getaway, "got away"), (Delivery, "too late")]
)
def test_a_player_who_stays_put_fails(kind, words):
    with town() as world:
        begin(world, kind)
        assert ends(world, 200, words)


def test_one_mission_gives_way_to_another_and_an_empty_town_gets_a_car():
    with town() as world:
        begin(world, Tail)
        assert begin(world, Getaway).outcome is None
    with world_of("town", cars=0) as world:
        assert world.simulation.task_of(begin(world, Tail).quarry).kind == TaskKind.GO_TO


def test_a_police_car_that_the_player_has_left_is_removed_in_time():
    with world_of("generated", cars=10, physical=6) as world:
        own = world.player.car
        world.rules.wanted.provoke()
        assert wait(world, 60, lambda: len(responders(world, Service.POLICE, 20.0)))
        stolen = int(responders(world, Service.POLICE, 20.0)["car"][0])
        world.rules.wanted.level = 0
        world.rules.wanted.call_off()
        world.player.board(stolen)
        run(world, 40, COARSE)
        world.player.board(own)
        assert wait(world, 180, lambda: not world.simulation.has_car(stolen))
