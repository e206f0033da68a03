"""Shows the cars that are in the picture, with more care the nearer they are.

How a car looks follows from its type, its id and its state, and not from who moves it, so a
hand-over between the physics and the simulation does not show.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from drivengine import Alarm, Body, Service
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.cameras.camera import VIEW_DISTANCE
from drivengine_demo.geometry.emission import Lamp
from drivengine_demo.graphics.instancing import Batch, Copies, Instanced, Stamped
from drivengine_demo.scene.source import SceneSource
from drivengine_demo.scene.vehicles import car_parts, poses
from drivengine_demo.scene.vehicles.dents import Wrecks
from drivengine_demo.scene.vehicles.designs import Catalogue
from drivengine_demo.scene.vehicles.models import CarModel, CarModels

PHYSICAL_TINT, KINEMATIC_TINT = (255, 70, 200), (60, 230, 255)
_TINTS = np.array([PHYSICAL_TINT if it == Body.PHYSICAL else KINEMATIC_TINT for it in Body]) / 255
_NEAR = 100.0  # m within which a car has its trim and wheels that work
_SPECK = 2.5  # times as far, it is no more than a box or two, unless it is a responder
_FADE = 60.0  # m before the view distance over which a car dwindles to nothing
_SMALLEST = 0.01  # of its size
_OVERHANG = 4.0  # m round a car's footprint: its roof, and a frame of its body's motion
_THROW = 14.0  # m more at night, for the light of its headlamps
_STEERED = np.array([1.0, 1.0, 0.0, 0.0])
_FLASH = 0.7  # s: the period of an indicator
_INDICATORS = np.array([0, Lamp.LEFT, Lamp.RIGHT])  # by `Indicator`
_SIREN_FLASH, _LIGHTS_FLASH = 0.4, 1.0  # s: the periods of beacons


class Fleet:
    """One draw call for each mesh, however many cars show it. No Python runs for any one car."""

    def __init__(
        self, scene: NodePath, source: SceneSource, *, has_shaders: bool = True, near: float = _NEAR
    ) -> None:
        self._source, self._catalogue, self._near_reach = source, Catalogue(), near
        self.solids, self.glows = scene.attach_new_node("cars"), scene.attach_new_node("glows")
        self.glows.set_transparency(True)
        self.glows.set_depth_write(False)
        self.glows.set_light_off()
        kind: type[Instanced | Stamped] = Instanced if has_shaders else Stamped
        designs = self._catalogue.designs
        self._bodies = [kind(self.solids, it.near) for it in designs]
        self._bodies += [kind(self.solids, it.far) for it in designs]
        self._bodies += [kind(self.solids, it) for it in self._catalogue.specks]
        self.wrecks = Wrecks(self.solids, kind, designs)
        self._glows = [kind(self.glows, it.glow) for it in designs]
        self._wheels = kind(self.solids, car_parts.wheel())
        self._rolled_cars, self._rolls = np.zeros(0, np.int64), np.zeros(0)  # in radians
        self._shown_at = source.time
        self.models: Mapping[int, CarModel] = {}  # by car
        self.nearest = np.zeros((0, 4, 4), np.float32)  # the near cars' bodies, nearest first
        self.is_tinted = self.is_night = False

    def update(self) -> None:
        source, catalogue = self._source, self._catalogue
        cars, details, trailers = source.cars(), source.car_details(), source.trailers()
        first_trailer = len(cars)
        if len(trailers):
            cars = np.concatenate([cars, trailers], dtype=cars.dtype)
            details = np.concatenate(
                [details, np.zeros(len(trailers), details.dtype)], dtype=details.dtype
            )
        radii = cars["length"] / 2 + (_OVERHANG + _THROW * self.is_night)
        positions = np.asfortranarray(cars["position"])  # numpy is slow along rows of three
        seen = np.flatnonzero(source.camera.sees(positions, radii))
        offsets = positions[seen] - source.camera.eye
        distances = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
        order = np.argsort(distances)
        cars, details, distances = cars.take(seen[order]), details[seen[order]], distances[order]
        near = int(np.searchsorted(distances, self._near_reach))
        is_towed = seen[order] >= first_trailer
        travel = source.refine(cars, is_towed)
        designs, paints = catalogue.choose(cars, details, source.players_car)
        designs[is_towed] = catalogue.trailer
        bodies = self._copies(cars, distances, paints, self._lamps(cars, details["is_parked"]))
        wheels = self._turn_wheels(cars[:near], designs[:near], travel[:near])
        is_shown = np.repeat(~catalogue.has_own_wheels[designs[:near]], 4)
        self._wheels.show(poses.wheel_copies(bodies[:near], wheels)[is_shown])
        is_far, count = distances >= self._near_reach, len(catalogue.designs)
        is_speck = (distances > _SPECK * self._near_reach) & (cars["service"] == Service.CIVILIAN)
        is_speck &= ~is_towed
        batches = np.where(is_speck, 2 * count + cars["vehicle_class"], designs + count * is_far)
        if wrecked := self.wrecks.show(cars[:near], is_towed[:near], designs, bodies):
            batches[wrecked] = len(self._bodies)
        _deal(self._bodies, batches, bodies)
        grounded = bodies.copy()
        grounded[:near] = poses.grounded(bodies[:near], wheels)
        glows = ~is_speck if self.is_night else ~is_far | (cars["alarm"] != Alarm.OFF)
        _deal(self._glows, designs[glows], grounded[glows])
        self.models, self.nearest = (
            CarModels(cars["car"] * ~is_towed, designs, bodies, wheels),
            bodies[:near],
        )

    def _copies(
        self, cars: Rows, distances: Floats, paints: Floats, lamps: NDArray[np.int64]
    ) -> Copies:
        sizes = np.maximum(np.minimum((VIEW_DISTANCE - distances) / _FADE, 1.0), _SMALLEST)
        copies = np.empty((len(cars), 4, 4), np.float32)
        copies[:, :3, :3] = poses.rotations(cars["rotation"]) * sizes[:, None, None]
        copies[:, :3, 3] = cars["position"]
        copies[:, 3, :3] = _TINTS[cars["body"]] if self.is_tinted else paints
        copies[:, 3, 3] = lamps
        return copies

    def _lamps(self, cars: Rows, is_parked: Rows) -> NDArray[np.int64]:
        time, phases = self._source.time, cars["car"] % 17 / 17  # not all in step
        lamps = _INDICATORS[cars["indicator"]] * ((time / _FLASH + phases) % 1 < 0.5)
        lamps += cars["brake_lights"] * int(Lamp.BRAKE)
        lamps += (Lamp.ALWAYS + Lamp.NIGHT * self.is_night) * ~is_parked
        lamps += Lamp.TINT * self.is_tinted
        if len(rows := np.flatnonzero(cars["alarm"])):
            periods = np.where(cars["alarm"][rows] == Alarm.SIREN, _SIREN_FLASH, _LIGHTS_FLASH)
            is_left = (time / periods + phases[rows]) % 1 < 0.5
            lamps[rows] += np.where(is_left, Lamp.LEFT_BEACON, Lamp.RIGHT_BEACON)
        return np.asarray(lamps)

    def _turn_wheels(self, cars: Rows, designs: NDArray[np.intp], travel: Floats) -> poses.Wheels:
        """They roll on from where the last picture had them."""
        ids, time, hubs = cars["car"], self._source.time, self._catalogue.hubs[designs]
        angles = -cars["steering"] * self._catalogue.steering_locks[designs]
        rolls = cars["speed"] * (time - self._shown_at) / hubs[:, 0, 2]
        if len(self._rolls):
            rows = np.searchsorted(self._rolled_cars, ids) % len(self._rolls)
            rolls += self._rolls[rows] * (self._rolled_cars[rows] == ids)
        order = np.argsort(ids)
        self._rolled_cars, self._rolls, self._shown_at = ids[order], rolls[order], time
        return poses.Wheels(hubs, angles[:, None] * _STEERED, rolls, travel)


def _deal(batches: Sequence[Batch], choices: NDArray[np.intp], copies: Copies) -> None:
    """A copy whose choice is beyond the last batch is left out."""
    copies, first = copies[np.argsort(choices, kind="stable")], 0
    counts = np.bincount(choices, minlength=len(batches))[: len(batches)].tolist()
    for batch, count in zip(batches, counts, strict=True):
        if count or batch.count:
            batch.show(copies[first : first + count])
        first += count
