"""How the player's vehicles answer their controls, with real physics on open land."""

import math
from contextlib import closing

import numpy as np
import pytest
from demo_worlds import DT

from drivengine import RoadEditor, Simulation, Transform, VehicleClass
from drivengine_demo.car_queries import TWO_WHEELERS
from drivengine_demo.level.centre_lines import SPOT
from drivengine_demo.physics.traffic import PhysicalTraffic
from drivengine_demo.player.gearbox import REVERSE
from drivengine_demo.player.intent import Intent
from drivengine_demo.player.player import Player

START = (-800.0, 0.0, -0.04)


class Track:
    def __init__(self, traffic):
        self.traffic, spot = traffic, np.zeros((), SPOT)
        spot["position"] = START
        self.player = Player(traffic, spot)

    def start(self, km_h, kind=VehicleClass.CAR):
        host, player = self.traffic.host, self.player
        host.park_body(player.body)
        player.body = host.create_body(self.traffic.simulation.standard_spec(kind))
        host.place_body(player.body, Transform(START, (0, 0, 0, 1), (km_h / 3.6, 0, 0)))
        player.set_driving(True)
        self.most_tilt = 0.0  # degrees
        return player

    def drive(self, seconds, **controls):
        for _ in range(round(seconds / DT)):
            self.player.drive(Intent(**controls), DT)
            self.traffic.host.step(DT)
            x, y, _, _ = self.traffic.host.vehicles["rotation"][self.player.body]
            self.most_tilt = max(self.most_tilt, math.degrees(2 * math.asin(math.hypot(x, y))))


@pytest.fixture(scope="module")
def track():
    traffic = PhysicalTraffic(Simulation(RoadEditor.grid_town(1).bake()))
    with closing(traffic.host):
        yield Track(traffic)


@pytest.mark.parametrize(("kind", "seconds"), [(VehicleClass.CAR, 3.3), (VehicleClass.BUS, 5.8)])
def test_a_vehicle_reaches_50_and_stops_and_then_reverses(track, kind, seconds):
    player = track.start(0, kind)
    track.drive(seconds, forward=1.0)
    assert 3.6 * player.speed == pytest.approx(50, abs=1.5)
    assert player.gearbox.gear > 1
    braked_at = player.position[0]
    track.drive(1.9, backward=1.0)
    assert 10 < player.position[0] - braked_at < 14
    track.drive(1, backward=1.0)
    assert player.speed < -2
    assert player.gearbox.gear == REVERSE


def test_the_revs_rise_in_each_gear_and_drop_at_each_change(track):
    player, revs = track.start(0), {}
    track.drive(0.1)
    for _ in range(80):
        track.drive(0.1, forward=1.0)
        revs.setdefault(player.gearbox.gear, []).append(player.gearbox.revs)
    assert list(revs) == [1, 2, 3, 4]
    assert all(min(revs[gear]) < 0.7 < 0.85 < revs[gear][-1] for gear in (1, 2, 3))


@pytest.mark.parametrize("handbrake", [False, True])
def test_the_handbrake_slides_the_car_round_a_corner(track, handbrake):
    player = track.start(50)
    track.drive(0.8, left=True, handbrake=handbrake)
    assert (player.skid > 5) == handbrake
    track.drive(2, forward=1.0)
    assert math.degrees(player.yaw) == pytest.approx(80 if handbrake else 25, abs=12)
    assert player.speed > 8
    assert player.skid < 0.5


def test_the_handbrake_holds_a_standing_car_against_the_throttle(track):
    player = track.start(0)
    track.drive(2, forward=1.0, handbrake=True)
    assert abs(player.position[0] - START[0]) < 0.02


@pytest.mark.parametrize("kind", [it for it in VehicleClass if it not in TWO_WHEELERS])
@pytest.mark.parametrize("km_h", [50, 130])
def test_a_hard_swerve_neither_rolls_nor_spins_a_vehicle(track, kind, km_h):
    player = track.start(km_h, kind)
    for stick in (-1.0, 1.0, -1.0):
        track.drive(1, stick=stick)
        assert abs(player.motion[1]) < 0.15 * player.speed
    assert player.position[1] > 3
    track.drive(1.5, stick=1.0, handbrake=True)
    assert track.most_tilt < 10
