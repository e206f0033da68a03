"""A `drivengine.host.Host` on PyBullet. Once placed, a car moves by forces alone."""

import math
import struct
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from drivengine import Network, Transform, VehicleClass, VehicleSpec
from drivengine_demo.arrays import Rows
from drivengine_demo.land.terrain import Terrain
from drivengine_demo.physics import ground, wheels
from drivengine_demo.physics.bullet import pybullet
from drivengine_demo.physics.chassis import (
    GRAVITY,
    STANDARD_CHASSIS,
    TRAILER,
    Chassis,
    trailer_spec,
)
from drivengine_demo.physics.trailers import couple

_LONGEST_STEP = 1 / 55  # s: longer frames are subdivided
_LAYS_GROUND_EVERY = ground.REACH / 120  # s: no body goes faster than so many m/s
_VECTOR = struct.Struct("3d")
_CAR_PARK = (0.0, 0.0, -5000.0)  # parked bodies that overlap cost time, so they are spread out


class Touch(NamedTuple):
    """The start of a contact between a body and another, or the world."""

    body: int
    other: int | None
    position: tuple[float, float, float]
    approaches: tuple[float, float]  # m/s at which each was moving towards the other
    normal: tuple[float, float, float] = (0.0, 0.0, 1.0)  # the way in which `body` was pushed

    @property
    def speed(self) -> float:
        """In m/s, at which they met. A glancing blow has little."""
        return sum(self.approaches)

    def approach_of(self, body: int) -> float:
        return self.approaches[body != self.body]


class BulletHost:
    """A body is an index into `vehicles`, `specs` and `chassis`."""

    def __init__(
        self, network: Network, chassis: Mapping[VehicleClass, Chassis] = STANDARD_CHASSIS
    ) -> None:
        self.client: int = pybullet.connect(pybullet.DIRECT)
        self._furnish(Terrain(network.surface()))
        self.grip = 1.0  # of the ground, as a share of what it has when dry
        self._by_class = chassis
        self._may_sleep = any(it.may_sleep for it in chassis.values())
        self.vehicles: Rows = np.zeros(0, wheels.VEHICLE)
        self.specs: list[VehicleSpec] = []
        self.chassis: list[Chassis] = []
        self.handles: list[int] = []  # PyBullet's
        self.active: Rows = np.zeros(0, np.int64)  # the bodies that are not parked
        self._bodies_by_handle: dict[int, int] = {}
        self._spares: dict[VehicleSpec, list[int]] = defaultdict(list)
        self.trailers: dict[int, int] = {}  # by tractor
        self._couplings: dict[int, int] = {}  # PyBullet's constraints, by tractor
        self._touching: set[tuple[int, int]] = set()

    def close(self) -> None:
        pybullet.disconnect(self.client)

    def lay_ground(self, terrain: Terrain) -> None:
        """The roads and the land round them, in place of all but the vehicles, which carry on.

        PyBullet frees a shape that has been used only with its whole world, so that is made anew.
        """
        pybullet.resetSimulation(physicsClientId=self.client)
        self._furnish(terrain)
        self.handles.clear()
        self._bodies_by_handle.clear()
        self._touching.clear()
        for body in range(len(self.specs)):
            self._make_handle(body)
        for body in self.active.tolist():
            self._set_moving(body)
        for tractor in self.trailers:
            self._let_overlap_trailer(tractor)
        for tractor in self._couplings:
            self._couple(tractor)

    def _furnish(self, terrain: Terrain) -> None:
        """Gives an empty world its gravity and its ground."""
        pybullet.setGravity(0, 0, -GRAVITY, physicsClientId=self.client)
        pybullet.setPhysicsEngineParameter(
            deterministicOverlappingPairs=1, physicsClientId=self.client
        )
        self.terrain, self._since_laying = terrain, 0.0
        self._ground = ground.Ground(self.client, terrain.surface["corners"], terrain.triangles)

    def stock(self, spec: VehicleSpec, count: int) -> None:
        """Make bodies now, for `create_body` to hand out in play."""
        self._spares[spec] += [self._make_body(spec) for _ in range(count)]

    def create_body(self, spec: VehicleSpec) -> int:
        spares = self._spares[spec]
        return spares.pop() if spares else self._make_body(spec)

    def _make_body(self, spec: VehicleSpec) -> int:
        body = self._make_unit(spec, self._by_class[spec.vehicle_class])
        if spec.vehicle_class == VehicleClass.ARTICULATED:
            self.trailers[body] = self._make_unit(trailer_spec(spec), TRAILER)
            self._let_overlap_trailer(body)
        return body

    def _let_overlap_trailer(self, tractor: int) -> None:
        pair = self.handles[tractor], self.handles[self.trailers[tractor]]
        pybullet.setCollisionFilterPair(*pair, -1, -1, False, self.client)

    def _make_unit(self, spec: VehicleSpec, chassis: Chassis) -> int:
        body = len(self.specs)
        self.specs.append(spec)
        self.chassis.append(chassis)
        if body == len(self.vehicles):
            self.vehicles = np.concatenate([self.vehicles, np.zeros(body + 16, wheels.VEHICLE)])
        self._make_handle(body)
        return body

    def _make_handle(self, body: int) -> None:
        """For the first body that has none. It starts in the car park."""
        spec, chassis = self.specs[body], self.chassis[body]
        half_height = (chassis.height - chassis.ground_clearance) / 2
        shape = pybullet.createCollisionShape(
            pybullet.GEOM_BOX,
            halfExtents=(spec.length / 2, spec.width / 2, half_height),
            collisionFramePosition=(
                0,
                0,
                chassis.ground_clearance + half_height - chassis.centre_height,
            ),
            physicsClientId=self.client,
        )
        # Maximal coordinates: a plain rigid body, with no hidden damping or speed limit.
        handle = pybullet.createMultiBody(
            chassis.mass, shape, useMaximalCoordinates=True, physicsClientId=self.client
        )
        pybullet.setCollisionFilterGroupMask(handle, -1, 1, -1, physicsClientId=self.client)
        self.handles.append(handle)
        self._bodies_by_handle[handle] = body
        self._put_away(body)

    def place_body(self, body: int, transform: Transform) -> None:
        self.vehicles[body] = _new_vehicle(self.specs[body], self.chassis[body], transform)
        self._set_moving(body)
        self.active = np.union1d(self.active, [body])

    def _set_moving(self, body: int) -> None:
        """As its row of `vehicles` says."""
        handle, spec, chassis = self.handles[body], self.specs[body], self.chassis[body]
        vehicle = self.vehicles[body]
        self._ground.lay_round(vehicle["centre"][None])
        pybullet.changeDynamics(
            handle,
            -1,
            mass=vehicle["mass"],
            localInertiaDiagonal=chassis.inertia(spec),
            lateralFriction=0.4,
            physicsClientId=self.client,
        )
        if chassis.may_sleep:
            self._set_activation(body, pybullet.ACTIVATION_STATE_ENABLE_SLEEPING)
        # The pose comes first, because setting it zeroes the velocities.
        pose = vehicle["centre"].tolist(), vehicle["rotation"].tolist()
        pybullet.resetBasePositionAndOrientation(handle, *pose, self.client)
        motion = vehicle["velocity"].tolist(), vehicle["spin"].tolist()
        pybullet.resetBaseVelocity(handle, *motion, self.client)

    def place_trailer(self, body: int, transform: Transform) -> None:
        trailer = self.trailers[body]
        self.place_body(trailer, transform)
        self.vehicles["is_towed"][trailer] = True
        self._couple(body)

    def _couple(self, tractor: int) -> None:
        pair = self.handles[tractor], self.handles[self.trailers[tractor]]
        spec, chassis = self.specs[tractor], self.chassis[tractor]
        self._couplings[tractor] = couple(self.client, pair, spec, chassis)

    def read_trailers(self, bodies: Sequence[int], out: Rows) -> None:
        self.read_transforms([self.trailers[it] for it in bodies], out)

    def park_body(self, body: int) -> None:
        if body in self._couplings:
            pybullet.removeConstraint(self._couplings.pop(body), self.client)
            self.park_body(self.trailers[body])
        self._put_away(body)
        self.active = self.active[self.active != body]

    def _put_away(self, body: int) -> None:
        handle = self.handles[body]
        pybullet.changeDynamics(handle, -1, mass=0, physicsClientId=self.client)
        bay = np.add(_CAR_PARK, (20.0 * body, 0.0, 0.0)).tolist()
        pybullet.resetBasePositionAndOrientation(handle, bay, (0, 0, 0, 1), self.client)

    def read_transforms(self, bodies: Sequence[int], out: Rows) -> None:
        indices, vehicles = np.array(bodies, np.int64), self.vehicles
        positions, velocities = np.empty((2, len(indices), 3))
        wheels.footprints(vehicles, indices, positions, velocities)
        out["position"], out["velocity"] = positions, velocities
        out["rotation"], out["grounded"] = (
            vehicles["rotation"][indices],
            vehicles["grounded"][indices],
        )
        out["angular_velocity"] = vehicles["spin"][indices]

    def apply_controls(self, bodies: Sequence[int], controls: Rows) -> None:
        indices = np.array(bodies, np.int64)
        # Forces do not wake a sleeping body, so the throttle has to.
        if self._may_sleep:
            is_still = ~self.vehicles["velocity"][indices].any(axis=1)
            for body in indices[is_still & (controls["throttle"] != 0)].tolist():
                if self.chassis[body].may_sleep:
                    self._set_activation(body, pybullet.ACTIVATION_STATE_WAKE_UP)
        for name in ("steering", "throttle", "brake"):
            self.vehicles[name][indices] = controls[name]

    def step(self, dt: float) -> list[Touch]:
        """Advance the physics. Returns the touches that began."""
        began: list[Touch] = []
        parts = math.ceil(dt / _LONGEST_STEP) if len(self.active) else 0
        handles = [self.handles[body] for body in self.active.tolist()]
        for tractor in self._couplings:
            self.vehicles["brake"][self.trailers[tractor]] = self.vehicles["brake"][tractor]
        for _ in range(parts):
            self._since_laying += dt / parts
            if self._since_laying > _LAYS_GROUND_EVERY:
                self._since_laying = 0.0
                self._ground.lay_round(self.vehicles["centre"][self.active])
            self._cast_rays()
            self._push(handles, dt / parts)
            pybullet.setTimeStep(dt / parts, self.client)
            pybullet.stepSimulation(self.client)
            began += self._new_touches()  # while `vehicles` has the motion from before them
            self._read_motion(handles)
        return began

    def _set_activation(self, body: int, state: int) -> None:
        pybullet.changeDynamics(
            self.handles[body], -1, activationState=state, physicsClientId=self.client
        )

    def _cast_rays(self) -> None:
        due, rays = np.empty(4 * len(self.active), np.int64), np.empty((2, 4 * len(self.active), 3))
        count = wheels.due_rays(self.vehicles, self.active, due, rays)
        at_once = pybullet.MAX_RAY_INTERSECTION_BATCH_SIZE - 1  # a full batch silently loses one
        for first in range(0, count, at_once):
            part = slice(first, min(first + at_once, count))
            hits = pybullet.rayTestBatch(
                *rays[:, part].tolist(),
                collisionFilterMask=ground.GROUND_GROUP,
                physicsClientId=self.client,
            )
            numbers: list[float] = []
            for body, _, _, point, normal in hits:
                numbers += (body, *point, *normal)
            wheels.store_ground(self.vehicles, due[part], _rows_of(numbers, 7))

    def _push(self, handles: list[int], dt: float) -> None:
        wrenches = np.empty((len(handles), 3, 3))
        wheels.wheel_forces(self.vehicles, self.active, self.grip, dt, wrenches)
        client, frame = self.client, pybullet.WORLD_FRAME
        push, twist = pybullet.applyExternalForce, pybullet.applyExternalTorque
        # Tuples that are made one at a time give the garbage collector nothing to do.
        vectors = _VECTOR.iter_unpack(wrenches.data)
        for handle, force, at, torque in zip(handles, vectors, vectors, vectors, strict=True):
            push(handle, -1, force, at, frame, client)
            twist(handle, -1, torque, frame, client)

    def _read_motion(self, handles: list[int]) -> None:
        numbers: list[float] = []
        pose_of, motion_of = pybullet.getBasePositionAndOrientation, pybullet.getBaseVelocity
        client = self.client
        for handle in handles:
            centre, rotation = pose_of(handle, client)
            velocity, spin = motion_of(handle, client)
            numbers += centre + rotation + velocity + spin
        wheels.store_motion(self.vehicles, self.active, _rows_of(numbers, 13))

    def _new_touches(self) -> list[Touch]:
        points = pybullet.getContactPoints(physicsClientId=self.client)
        # PyBullet also lists points that are only close: 8 is their distance, 9 their force.
        near = {(point[1], point[2]) for point in points}
        touching = {(it[1], it[2]): it for it in points if it[8] <= 0 or it[9] > 0}
        began = touching.keys() - self._touching
        self._touching = touching.keys() | (self._touching & near)
        of_cars = (pair for pair in sorted(began) if self._bodies_by_handle.keys() & pair)
        return [
            self._touch_at(touching[pair], [it[5] for it in points if it[1:3] == pair])
            for pair in of_cars
        ]

    def _touch_at(self, point: Any, places: list[Any]) -> Touch:
        """From a contact point of PyBullet's, whose normal (7) points to its first body.

        Faces that meet touch at their corners, so it lies in the middle of all the `places`.
        """
        first, second, normal = point[1], point[2], np.array(point[7])
        if first not in self._bodies_by_handle:
            first, second, normal = second, first, -normal
        body, other = self._bodies_by_handle[first], self._bodies_by_handle.get(second)
        velocities = self.vehicles["velocity"]
        others_approach = 0.0 if other is None else float(velocities[other] @ normal)
        approaches = -float(velocities[body] @ normal), others_approach
        middle = tuple(np.mean(places, axis=0).tolist())
        return Touch(body, other, middle, approaches, tuple(normal.tolist()))


def _rows_of(numbers: list[float], width: int) -> Rows:
    """Packing is several times as fast as `np.array`, which looks at the type of each number."""
    return np.frombuffer(struct.pack(f"{len(numbers)}d", *numbers)).reshape(-1, width)


def _new_vehicle(spec: VehicleSpec, chassis: Chassis, transform: Transform) -> Rows:
    """Already at ride height, so that a hand-over shows no bounce."""
    vehicle = np.zeros((), wheels.VEHICLE)
    for name in ("centre_height", "wheel_radius", "drive", "power", "brakes", "steering_lag"):
        vehicle[name] = getattr(chassis, name)
    vehicle["mass"], vehicle["design_mass"] = chassis.mass * chassis.load, chassis.mass
    vehicle["steering_lock"], vehicle["steering_exponent"] = (
        spec.steering_lock,
        spec.steering_exponent,
    )
    vehicle["front_axle"], vehicle["rear_axle"] = spec.wheelbase - spec.rear_axle, -spec.rear_axle
    vehicle["half_track"], vehicle["grounded"] = spec.width / 2 - 0.13, True
    arm = Rotation.from_quat(transform.rotation).apply((0.0, 0.0, chassis.centre_height))
    vehicle["centre"], vehicle["rotation"] = arm + transform.position, transform.rotation
    vehicle["velocity"] = np.cross(transform.angular_velocity, arm) + transform.velocity
    vehicle["spin"] = transform.angular_velocity
    return vehicle
