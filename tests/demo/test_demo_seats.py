"""The vehicles that the player can take, the cameras on them, and what is shown and heard there."""

import math

import numpy as np
import pytest
import shapely
from demo_worlds import all_of, run, world_of
from panda3d.core import NodePath

from benchmarks.sight import Witness
from drivengine import Alarm, Incident, IncidentKind, RoadEditor, Service, VehicleClass
from drivengine_demo.cameras.collision import CameraCollider
from drivengine_demo.cameras.rig import Viewpoint
from drivengine_demo.graphics.batches import editable_mesh
from drivengine_demo.hud.instruments import Instruments
from drivengine_demo.hud.minimap import REACH, SERVICE_COLOURS
from drivengine_demo.level.centre_lines import SPOT
from drivengine_demo.level.districts import generated_town
from drivengine_demo.level.plots import footprints
from drivengine_demo.sound.soundscape import Soundscape
from drivengine_demo.sound.waves import Sound
from drivengine_demo.world.editing import RoadEditing

COARSE = 1 / 20  # s


def take(world, car):
    """From just behind it, where it is the nearest."""
    state, spot = world.simulation.state_of(car), np.zeros((), SPOT)
    back = (state.length / 2 + 3) * np.array([math.cos(state.yaw), math.sin(state.yaw), 0])
    spot["position"], spot["yaw"] = state.position - back, state.yaw
    world.player.set_down(spot)
    world.take_over()
    assert world.player.car == car


def sounds(soundscape):
    return {sound for sound, _ in soundscape.voices()}


def test_no_car_pops_in_any_camera_or_at_a_switch():
    with world_of("town", cars=20, physical=0, camera=Viewpoint("overhead")) as world:
        witness, order = Witness(), []
        world.toggle_wheel()
        for turn in range(6):
            order.append(world.rig.viewpoint)
            world.simulation.populate(30 + 10 * turn)  # so that cars come right after a switch
            for _ in range(15):
                run(world, 0.1, 0.1)
                witness.see(world.time, world.cars(), world.camera.viewer())
            world.switch_camera()
        assert order == ["overhead", "chase", "bonnet"] * 2
        assert len(witness.came) > 40
        assert witness.pops == []


def test_each_class_is_taken_over_and_the_cameras_fit_it():
    with world_of("town", cars=0, physical=0) as world:
        simulation, player = world.simulation, world.player
        for kind in VehicleClass.CAR, VehicleClass.VAN, VehicleClass.BUS, VehicleClass.TRUCK:
            places = (simulation.random_place(seed, vehicle_class=kind) for seed in range(50))
            cars = (simulation.spawn(place, simulation.standard_spec(kind)) for place in places)
            take(world, next(filter(None, cars)))
            assert f"this {kind.name.lower()}," in world.rules.notices.lines[-1]
            run(world, 1, COARSE, forward=1.0)
            assert player.speed > 2
            ends = np.array([player.ahead(side * player.length / 2) for side in (-1, 1)])
            for viewpoint in Viewpoint:
                eye = world.camera.eye - player.position
                if viewpoint == Viewpoint.BONNET:
                    assert 0 < eye @ player.forward < player.length / 2
                    assert 0.7 < (eye[2] + player.chassis.centre_height) / player.height < 1.1
                else:
                    assert eye[2] > player.height
                    assert world.camera.sees(ends, np.zeros(2)).all()
                world.switch_camera()


def test_a_stolen_ambulance_is_replaced_and_its_siren_is_the_players():
    with world_of("town", cars=0, physical=0) as world:
        simulation, player, soundscape = world.simulation, world.player, Soundscape(world, None)
        instruments = Instruments(NodePath("overlay"), world)
        instruments.rebuild()
        world.rules.seat.toggle_siren()
        assert "Only police" in world.rules.notices.lines[-1]
        scene = tuple(player.position.tolist())
        simulation.report_incident(Incident(kind=IncidentKind.INJURY, position=scene))
        while Sound.TWO_TONE not in sounds(soundscape) and world.time < 30:
            run(world, 1, COARSE)
        (ambulance,) = world.survey.responders["car"].tolist()
        place = soundscape.voices()[Sound.TWO_TONE, ambulance].position
        assert math.dist(place, simulation.state_of(ambulance).position) < 0.3
        instruments.update()
        mark = editable_mesh(instruments.minimap.cars)[-2:].copy()
        assert tuple(mark["colour"][0, 0]) in (
            SERVICE_COLOURS[Service.AMBULANCE],
            (244, 246, 250, 255),
        )
        assert math.dist(mark["position"].mean(axis=(0, 1))[::2], scene[:2]) < REACH

        take(world, ambulance)
        run(world, 5, COARSE, full_brake=True)
        (assignment,) = simulation.assignments()
        assert assignment.car != ambulance
        assert simulation.state_of(ambulance).alarm == Alarm.SIREN
        assert soundscape.voices()[Sound.TWO_TONE, ambulance].position is None
        for alarm in (Alarm.OFF, Alarm.SIREN):
            world.rules.seat.toggle_siren()
            run(world, 1, COARSE)
            assert simulation.state_of(ambulance).alarm == alarm
        world.toggle_wheel()
        run(world, 1, COARSE)
        assert (Sound.TWO_TONE, ambulance) not in soundscape.voices()
        assert world.traffic.mirror.body_of(ambulance) == player.body


def test_the_instruments_follow_the_car_a_speed_zone_and_new_roads():
    with world_of("town", cars=40, physical=4) as world:
        instruments = Instruments(root := NodePath("overlay"), world)
        dial, minimap = instruments.speedometer, instruments.minimap
        instruments.rebuild()

        def shown(seconds, **keys):
            run(world, seconds, COARSE, **keys)
            instruments.update()
            return [it.node().text for it in (dial.figures, dial.gear, dial.limit)]

        lanes = world.level.network.lanes()
        lane = world.simulation.nearest_lane(tuple(world.player.position.tolist()), 2.0).lane
        limit = f"{3.6 * lanes['speed_limit'][lanes['lane'] == lane][0]:.0f}"
        assert shown(0.5) == ["0", "1", limit]
        world.rules.verbs.toggle_speed_zone()
        assert shown(0.5, backward=1.0) == [f"{-3.6 * world.player.speed:.0f}", "R", "15"]
        x, y, _ = world.player.ahead(REACH / 2)
        on_map = minimap.root.get_relative_point(minimap.cars, (x, 0, y))
        assert tuple(on_map) == pytest.approx((0, 0, 0.5), abs=0.01)
        assert len(editable_mesh(minimap.cars)) == 2 * len(world.survey.near) > 20
        engines = [it for it in Soundscape(world, None).voices().values() if it.position]
        assert 0 < len(engines) <= 4

        before = root.find("**/plan").children[0]
        editing = RoadEditing(world)
        editing.change_roads(RoadEditor.grid_town(3).bake())
        instruments.rebuild()
        editing.finish()
        assert shown(0.5)[2] == "15"
        assert not before.has_parent()
        assert root.find("**/plan").children


def test_a_line_is_cut_short_where_shapely_finds_a_wall():
    with world_of("town", cars=0, physical=0) as world:
        collider = CameraCollider(world.level)
        rng = np.random.default_rng(1)
        buildings, cuts = all_of(world.level, "buildings"), 0
        wide, tight = (shapely.union_all(footprints(buildings, it)) for it in (0.9, 0.45))
        for (x, y), yaw in zip(
            rng.normal(0, 6, (200, 2)).cumsum(0), rng.uniform(0, 7, 200), strict=True
        ):
            line = shapely.LineString([(x, y), (x + 15 * math.cos(yaw), y + 15 * math.sin(yaw))])
            walls = tight if wide.intersects(shapely.Point(x, y)) else wide  # when it scrapes one
            is_cut = line.intersects(walls)
            room = shapely.Point(x, y).distance(line & walls) if is_cut else 15
            assert collider.room(x, y, yaw, 15.0) == pytest.approx(room)
            cuts += is_cut
        assert cuts > 20


def test_the_player_drives_an_articulated_lorry_with_its_trailer():
    with world_of(generated_town(1, False).bake(), cars=0, physical=0, people=0) as world:
        simulation, kind = world.simulation, VehicleClass.ARTICULATED
        places = (simulation.random_place(seed, vehicle_class=kind) for seed in range(50))
        cars = (simulation.spawn(place, simulation.standard_spec(kind)) for place in places)
        state = simulation.state_of(car := next(filter(None, cars)))
        spot, yaw = np.zeros((), SPOT), state.yaw
        spot["position"] = state.position + 6 * np.array([math.cos(yaw), math.sin(yaw), 0])
        spot["yaw"] = yaw
        world.player.set_down(spot)
        world.take_over()
        start = simulation.trailers()[0].position
        run(world, 2, COARSE, forward=0.5)
        assert world.player.car == car
        assert world.traffic.host.trailers[world.player.body] in world.traffic.host.active
        assert np.linalg.norm(simulation.trailers()[0].position - start) > 0.3
