"""Keeps the dents of vehicles, and what crashes have left on the ground."""

import math

import numpy as np
from scipy.spatial.transform import Rotation

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry.scars import Dent, Patch, Point, Spill, Unit
from drivengine_demo.physics.host import BulletHost, Touch
from drivengine_demo.physics.traffic import PhysicalTraffic
from drivengine_demo.player.player import Player

_DENTS_FROM, _SPILLS_FROM, _WORST = 8 / 3.6, 15 / 3.6, 60 / 3.6  # m/s at which the two meet
_SAME_DENT, _SAME_SPILL = 0.6, 2.0  # m
_BUMPER = 0.6  # m above the road. Bodies are boxes, which may touch at any height.
_MOST_DENTS, _MOST_UNITS, _MOST_SPILLS = 8, 24, 48  # beyond which the oldest go


class Damage:
    """`dents` and `spills` are replaced and never changed, so `is` tells whether they are new."""

    def __init__(self, traffic: PhysicalTraffic, player: Player) -> None:
        self._traffic, self._host, self._player = traffic, traffic.host, player
        self.dents: dict[Unit, tuple[Dent, ...]] = {}
        self.spills: tuple[Spill, ...] = ()

    def feel(self, touch: Touch) -> None:
        if touch.speed < _DENTS_FROM:
            return
        severity, units = min(touch.speed / _WORST, 1.0), self._units()
        for body in (touch.body, touch.other):
            if body is not None and body in units:
                self._add_dent(units[body], self._dent(body, touch, severity))
        patch = ground_under(touch, self._host)
        if touch.speed >= _SPILLS_FROM and not any(
            math.dist(it.patch.point, patch.point) < _SAME_SPILL and it.severity >= severity
            for it in self.spills
        ):
            self.spills = (*self.spills, Spill(patch, severity))[-_MOST_SPILLS:]

    def sweep_up(self) -> None:
        """For when the ground has changed."""
        self.spills = ()

    def _units(self) -> dict[int, Unit]:
        """By body."""
        units = {body: Unit(car, False) for car, body in self._traffic.mirror.bodies()}
        trailers = self._host.trailers.items()
        return units | {it: Unit(units[own].car, True) for own, it in trailers if own in units}

    def _dent(self, body: int, touch: Touch, severity: float) -> Dent:
        """On the face of the vehicle's box that was pushed in."""
        host = self._host
        vehicle, spec, chassis = host.vehicles[body], host.specs[body], host.chassis[body]
        to_local = Rotation.from_quat(vehicle["rotation"]).inv()
        point = to_local.apply(touch.position - vehicle["centre"])
        push = to_local.apply(touch.normal) * (1 if body == touch.body else -1)
        half, axis = np.array([spec.length, spec.width]) / 2, int(np.abs(push).argmax())
        x, y = point[:2].clip(-half, half)
        point, inward = np.array([x, y, _BUMPER]), np.sign(push) * (np.arange(3) == axis)
        if axis < 2:
            point[axis] = -inward[axis] * half[axis]
        else:
            point[2] = chassis.height if inward[2] < 0 else 0.0
        return Dent(_point(point), _point(inward), severity)

    def _add_dent(self, unit: Unit, dent: Dent) -> None:
        """A blow to a dent deepens it."""
        dents = dict(self.dents)
        own = dents.pop(unit, ())
        same = [it for it in own if math.dist(it.point, dent.point) < _SAME_DENT]
        severity = min(math.hypot(dent.severity, *(it.severity for it in same)), 1.0)
        others = [it for it in own if it not in same]
        dents[unit] = (*others, dent._replace(severity=severity))[-_MOST_DENTS:]
        kept = [it for it in dents if self._traffic.simulation.has_car(it.car)]
        kept.sort(key=lambda it: it.car == self._player.car)
        self.dents = {it: dents[it] for it in kept[-_MOST_UNITS:]}


def ground_under(touch: Touch, host: BulletHost) -> Patch:
    """In the plane on which the nearest wheel stands, or under a vehicle that has overturned."""
    vehicle, point = host.vehicles[touch.body], np.array(touch.position)
    wheels = np.flatnonzero(vehicle["has_ground"])
    if not len(wheels):
        point[2] = vehicle["centre"][2] - host.chassis[touch.body].height / 2
        return Patch(_point(point), (0.0, 0.0, 1.0))
    wheel = wheels[np.linalg.norm(vehicle["ground_point"][wheels] - point, axis=1).argmin()]
    normal = vehicle["ground_normal"][wheel]
    point -= normal * ((point - vehicle["ground_point"][wheel]) @ normal)
    return Patch(_point(point), _point(normal))


def _point(values: Floats) -> Point:
    x, y, z = values.tolist()
    return x, y, z
