"""What the viewers can see, and how far each car is from them. Distances are seen from above."""

import math

from drivengine_core.lanes.geometry import clamp
from drivengine_core.records import Row, Table
from drivengine_core.traffic.state.structs import VIEWER
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_kernels import helper, kernel, portable
from drivengine_kernels.portable import square

MOST_VIEWERS = 256
_WIDER = 0.18  # radians added to each side of a cone, for a camera that is turning
_SOON = 0.3  # s of a viewer's motion that its cone is grown by
_LOOK_AHEAD = 2.5  # s
_TALLEST = 3.5  # m


@helper
def bulk(length: float) -> float:
    """The radius of a ball round a car's position that holds the car and its shadow."""
    return length / 2 + _TALLEST


@helper
def is_in_view(viewers: Table, x: float, y: float, z: float, radius: float) -> bool:
    """Whether any part of a ball may be seen. Nothing is known of what hides it."""
    for index in range(len(viewers)):
        viewer = viewers[index]
        dx, dy, dz = x - viewer.position[0], y - viewer.position[1], z - viewer.position[2]
        squared = dx * dx + dy * dy + dz * dz
        margin = radius + _SOON * (abs(viewer.velocity[0]) + abs(viewer.velocity[1]))
        if viewer.view_distance == 0 or squared > square(viewer.view_distance + margin):
            continue
        along = dx * viewer.direction[0] + dy * viewer.direction[1] + dz * viewer.direction[2]
        across = math.sqrt(max(squared - along * along, 0.0))
        cos, sin = portable.cos_sin(min(viewer.field_of_view / 2 + _WIDER, math.pi))
        if across * cos - along * sin < margin:
            return True
    return False


@helper
def nearest_viewer(viewers: Table, x: float, y: float) -> tuple[float, float, float]:
    """The distance to it, and the way there."""
    least, east, north = math.inf, 0.0, 0.0
    for index in range(len(viewers)):
        dx, dy = viewers[index].position[0] - x, viewers[index].position[1] - y
        if dx * dx + dy * dy < least:
            least, east, north = dx * dx + dy * dy, dx, dy
    return math.sqrt(least), east, north


@kernel(VIEWER, (0.0, 0.0, 0.0), float, float)
def is_out_of_sight(
    viewers: Table, point: tuple[float, float, float], radius: float, near: float
) -> bool:
    """And no nearer than `near` to any viewer."""
    x, y, z = point
    return nearest_viewer(viewers, x, y)[0] >= near and not is_in_view(viewers, x, y, z, radius)


@helper
def _closest_approach(viewer: Row, car: Row, cos: float, sin: float) -> float:
    dx, dy = car.motion.x - viewer.position[0], car.motion.y - viewer.position[1]
    vx, vy = (
        car.motion.speed * cos - viewer.velocity[0],
        car.motion.speed * sin - viewer.velocity[1],
    )
    when = clamp(-(dx * vx + dy * vy) / (vx * vx + vy * vy + 1e-9), 0.0, _LOOK_AHEAD)
    return portable.hypot(dx + vx * when, dy + vy * when)


@kernel(ANY_WORLD, VIEWER)
def watch(world: World, viewers: Table) -> None:
    for slot in range(world.globals[0].slots_used):
        if world.cars[slot].id != 0:
            watch_car(world.cars[slot], viewers, world.globals[0].time)


@helper
def watch_car(car: Row, viewers: Table, now: float) -> None:
    presence, motion = car.presence, car.motion
    cos, sin = portable.cos_sin(motion.yaw)
    presence.viewer_distance, east, north = nearest_viewer(viewers, motion.x, motion.y)
    presence.is_receding, presence.closest_approach = east * cos + north * sin < 0, math.inf
    for index in range(len(viewers)):
        approach = _closest_approach(viewers[index], car, cos, sin)
        presence.closest_approach = min(presence.closest_approach, approach)
    presence.watched_at, radius = now, bulk(car.spec.length)
    if not car.host.is_hidden and is_in_view(viewers, motion.x, motion.y, motion.z, radius):
        presence.seen_at = now
