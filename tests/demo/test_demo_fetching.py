"""R puts the player on the nearest lane that has room, from wherever the car has got to."""

import math

import numpy as np
import pytest
from demo_worlds import run, world_of

from drivengine import Area, RoadEditor, Transform, VehicleClass
from drivengine.roads import AddJunction, AllowTrailers, ConnectJunctions, Junction

UPRIGHT, UPSIDE_DOWN = (0.0, 0.0, 0.0, 1.0), (1.0, 0.0, 0.0, 0.0)
DECK = 6.0  # m


def roads(*lines):
    editor = RoadEditor()
    for ends in lines:
        editor.apply(ConnectJunctions(*editor.apply(*(AddJunction(Junction(it)) for it in ends))))
    return editor.bake()


def fetched_from(world, point, rotation=UPRIGHT):
    """In the map's coordinates: where the wheels then stand."""
    player, origin = world.player, np.array(world.simulation.frame.origin)
    world.traffic.host.place_body(player.body, Transform(tuple(point - origin), rotation))
    world.fetch_player()
    run(world, 0.3)
    place = world.simulation.nearest_lane(tuple(player.position.tolist()), 1.1)
    assert math.cos(player.yaw - world.simulation.pose_of(place).yaw) > 0.99
    return player.position + origin - (0, 0, player.chassis.centre_height)


@pytest.mark.parametrize("stream", [False, True])
def test_from_the_land_from_under_and_on_a_bridge_and_from_its_roof(stream):
    network = roads([(-900, 0, 0), (900, 0, 0)], [(0, -90, DECK), (0, 90, DECK)])
    with world_of(network, cars=0, people=0, stream=stream) as world:
        for point, rotation, expected in (
            ((800, 30, 0), UPRIGHT, (800, 1.75, 0)),
            ((-800, -2, 1.5), UPSIDE_DOWN, (-800, -1.75, 0)),
            ((2, 14, 0), UPRIGHT, (2, 1.75, 0)),  # under the bridge, which is nearer
            ((-6.5, 2, DECK), UPRIGHT, (-1.75, 2, DECK)),  # on its pavement, over the road
        ):
            x, y, z = fetched_from(world, point, rotation)
            assert math.dist((x, y), expected[:2]) < 1.1
            assert z == pytest.approx(expected[2], abs=0.05)
            assert abs(world.player.speed) < 0.1
        world.toggle_wheel()
        start = fetched_from(world, (500, -40, 0))
        run(world, 3, 1 / 20)
        assert world.player.position[:2] - start[:2] == pytest.approx((10, 0), abs=8)
        assert world.simulation.state_of(world.player.car).has_lane


def test_traffic_beside_a_place_leaves_it_free_and_nobody_is_hit():
    with world_of("town", cars=100, physical=6, people=0, parked=1.0) as world:
        run(world, 1, 1 / 20)
        origin, cars = world.simulation.frame.origin, world.cars()
        parked = cars["position"][world.car_details()["is_parked"]]
        jumps = []
        for point in parked[np.argsort(np.linalg.norm(parked - world.player.position, axis=1))[:6]]:
            jumps.append(math.dist(fetched_from(world, point + origin), point + origin))
            run(world, 1, 1 / 20)
        assert np.median(jumps) < 4.0  # the lane beside the bay
        assert not world.rules.damage.dents


def test_a_lorry_brings_its_trailer():
    editor = RoadEditor.grid_town(1)
    editor.apply(AllowTrailers())
    with world_of(editor.bake(), cars=0, people=0) as world:
        simulation, host = world.simulation, world.traffic.host
        place = simulation.random_place(1, Area((0, 60, 0), 20), VehicleClass.ARTICULATED)
        lorry = simulation.spawn(place, simulation.standard_spec(VehicleClass.ARTICULATED))
        world.player.board(lorry)
        run(world, 0.2)
        assert fetched_from(world, (60, -20, 0)) == pytest.approx((60, -5.25, 0), abs=1.1)
        behind = host.vehicles["centre"][host.trailers[world.player.body]] - world.player.position
        assert behind[:2] == pytest.approx((-6.7, 0), abs=0.2)
        assert abs(world.player.speed) < 0.1
