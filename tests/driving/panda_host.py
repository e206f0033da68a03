"""A second host, on Panda3D's own `BulletVehicle`, in Panda3D's frame."""

import math

from panda3d import bullet
from panda3d.core import NodePath, Point3, Quat, TransformState, Vec3

from drivengine import PANDA3D, Simulation
from drivengine.host import Mirror

MASS, RIDE_HEIGHT = 1200.0, 0.55


class PandaTraffic:
    """Flat ground, and the same `frame` as the PyBullet host has."""

    def __init__(self, network, seed):
        self.world = bullet.BulletWorld()
        self.world.set_gravity(Vec3(0, 0, -9.81))
        ground = bullet.BulletRigidBodyNode("ground")
        ground.add_shape(bullet.BulletPlaneShape(Vec3(0, 0, 1), 0))
        self.world.attach(ground)
        self.simulation = Simulation(network, seed=seed, frame=PANDA3D)
        self.mirror = Mirror(self.simulation, self)

    def frame(self, dt):
        events = self.mirror.tick(dt)
        self.world.do_physics(dt, 0)
        return events

    def create_body(self, spec):
        node = bullet.BulletRigidBodyNode("car")
        box = bullet.BulletBoxShape(Vec3(spec.width / 2, spec.length / 2, 0.5))
        node.add_shape(box, TransformState.make_pos(Point3(0, 0, 0.3)))
        node.mass, node.deactivation_enabled = MASS, False
        vehicle = bullet.BulletVehicle(self.world, node)
        vehicle.set_coordinate_system(bullet.ZUp)
        for along in (1, -1):
            for across in (1, -1):
                wheel = vehicle.create_wheel()
                wheel.chassis_connection_point_cs = Point3(
                    across * 0.78, along * spec.wheelbase / 2, 0.12
                )
                wheel.front_wheel, wheel.wheel_radius = along == 1, 0.33
                wheel.wheel_direction_cs, wheel.wheel_axle_cs = Vec3(0, 0, -1), Vec3(1, 0, 0)
                wheel.suspension_stiffness, wheel.friction_slip, wheel.roll_influence = 40, 1.2, 0.1
                wheel.wheels_damping_relaxation, wheel.wheels_damping_compression = 2.3, 4.4
        return NodePath(node), vehicle, spec

    def place_body(self, body, transform):
        path, vehicle, _ = body
        x, y, z, w = transform.rotation
        path.set_pos_quat(Point3(*transform.position) + Vec3(0, 0, RIDE_HEIGHT), Quat(w, x, y, z))
        path.node().linear_velocity = Vec3(*transform.velocity)
        self.world.attach(path.node())
        self.world.attach(vehicle)

    def park_body(self, body):
        self.world.remove(body[1])
        self.world.remove(body[0].node())

    def read_transforms(self, bodies, out):
        for (path, _, _), row in zip(bodies, out, strict=True):
            w, *axis = path.get_quat()
            row.position = tuple(path.get_pos() - path.get_quat().get_up() * RIDE_HEIGHT)
            row.rotation, row.grounded = (*axis, w), True
            row.velocity = tuple(path.node().linear_velocity)
            row.angular_velocity = tuple(map(math.degrees, path.node().angular_velocity))

    def apply_controls(self, bodies, controls):
        for (path, vehicle, spec), row in zip(bodies, controls, strict=True):
            # A braked BulletVehicle creeps, so one that is held may only move up and down.
            is_held = row.brake == 1 and path.node().linear_velocity.length() < 0.1
            path.node().linear_factor = Vec3(0, 0, 1) if is_held else Vec3(1, 1, 1)
            if is_held:
                path.node().linear_velocity = Vec3(0, 0, 0)
            for wheel in range(4):
                vehicle.apply_engine_force(row.throttle * MASS * 5 / 4, wheel)
                vehicle.set_brake(row.brake * MASS * 9 / 4 / 60, wheel)
            for wheel in range(2):
                vehicle.set_steering_value(-row.steering * spec.steering_lock, wheel)
