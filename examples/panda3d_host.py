"""Traffic on Panda3D's `BulletVehicle`. To watch: python examples/panda3d_host.py [SECONDS]"""

import math
import sys
from collections.abc import Sequence
from typing import Any

from panda3d import bullet, core
from panda3d.core import NodePath, Quat, TransformState, Vec3

from drivengine import PANDA3D, RoadEditor, Simulation, Transform, VehicleSpec
from drivengine.host import Mirror

MASS, RIDE_HEIGHT = 1200.0, 0.55  # kg; m from the road up to a loaded body's origin
Car = tuple[NodePath, bullet.BulletVehicle, VehicleSpec]


class BulletHost:
    def __init__(self) -> None:
        self.world, ground = bullet.BulletWorld(), bullet.BulletRigidBodyNode("ground")
        ground.add_shape(bullet.BulletPlaneShape(Vec3.up(), 0))
        self.world.attach(ground)
        self.world.gravity = Vec3(0, 0, -9.81)

    def create_body(self, spec: VehicleSpec) -> Car:
        node = bullet.BulletRigidBodyNode("car")
        box = bullet.BulletBoxShape(Vec3(spec.width / 2, spec.length / 2, 0.5))
        node.add_shape(box, TransformState.make_pos((0, 0, 0.3)))
        node.mass, node.deactivation_enabled = MASS, False
        vehicle = bullet.BulletVehicle(self.world, node)
        vehicle.set_coordinate_system(bullet.ZUp)
        for along, across in (1, 1), (1, -1), (-1, 1), (-1, -1):
            wheel = vehicle.create_wheel()
            wheel.chassis_connection_point_cs = across * 0.78, along * spec.wheelbase / 2, 0.12
            wheel.front_wheel, wheel.wheel_radius = along == 1, 0.33
            wheel.wheel_direction_cs, wheel.wheel_axle_cs = Vec3.down(), Vec3.right()
            wheel.suspension_stiffness, wheel.friction_slip, wheel.roll_influence = 40, 1.2, 0.1
            wheel.wheels_damping_relaxation, wheel.wheels_damping_compression = 2.3, 4.4
        return NodePath(node), vehicle, spec

    def place_body(self, body: Car, transform: Transform) -> None:
        (path, vehicle, _), (x, y, z, w) = body, transform.rotation
        path.set_pos_quat(Vec3(*transform.position) + Vec3.up() * RIDE_HEIGHT, Quat(w, x, y, z))
        path.node().linear_velocity = transform.velocity
        self.world.attach(path.node())
        self.world.attach(vehicle)

    def park_body(self, body: Car) -> None:
        self.world.remove(body[1])
        self.world.remove(body[0].node())

    def read_transforms(self, bodies: Sequence[Car], out: Any) -> None:
        for (path, _, _), row in zip(bodies, out, strict=True):
            w, *axis = path.get_quat()
            row.position = tuple(path.get_pos() - path.get_quat().get_up() * RIDE_HEIGHT)
            row.rotation, row.grounded = (*axis, w), True
            row.velocity = tuple(path.node().linear_velocity)
            row.angular_velocity = tuple(map(math.degrees, path.node().angular_velocity))

    def apply_controls(self, bodies: Sequence[Car], controls: Any) -> None:
        for (path, vehicle, spec), row in zip(bodies, controls, strict=True):
            # A braked BulletVehicle creeps, so one that is held may only move up and down.
            is_held = row.brake == 1 and path.node().linear_velocity.length() < 0.1
            path.node().linear_factor = Vec3.up() if is_held else Vec3(1)
            if is_held:
                path.node().linear_velocity = Vec3(0)
            for wheel in range(4):
                vehicle.apply_engine_force(row.throttle * MASS * 5 / 4, wheel)
                vehicle.set_brake(row.brake * MASS * 9 / 4 / 60, wheel)  # an impulse, at 60 Hz
            for wheel in range(2):
                vehicle.set_steering_value(-row.steering * spec.steering_lock, wheel)


if __name__ == "__main__":
    from direct.showbase.ShowBase import ShowBase

    host, sim = BulletHost(), Simulation(RoadEditor.grid_town(2).bake(), frame=PANDA3D)
    sim.populate(50, physical=50)
    core.load_prc_file_data("", "audio-library-name null\nclock-mode limited\nclock-frame-rate 60")
    mirror, base, lanes = Mirror(sim, host), ShowBase(), core.LineSegs()
    for line in sim.network.lines():
        lanes.move_to(*line["start"])
        lanes.draw_to(*line["end"])
    base.render.attach_new_node(lanes.create())
    host.world.debug_node = bodies = bullet.BulletDebugNode("bodies")
    base.render.attach_new_node(bodies).show()
    base.cam.set_pos_hpr((120, -10, 110), (0, -40, 0))
    while sim.stats().time < (float(sys.argv[1]) if sys.argv[1:] else math.inf):
        mirror.tick(1 / 60)
        host.world.do_physics(1 / 60, 0)
        base.task_mgr.step()
    print(sim.stats())
