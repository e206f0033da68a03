"""Bodies as rectangles, seen from above."""

from drivengine_core.records import Row
from drivengine_kernels import helper, portable

Rectangle = tuple[float, float, float, float, float, float]  # x, y, cos, sin and the half sizes


@helper
def outline(car: Row, ahead: float) -> Rectangle:
    """The car's body, moved straight ahead by so much."""
    motion, spec = car.motion, car.spec
    cos, sin = portable.cos_sin(motion.yaw)
    return motion.x + ahead * cos, motion.y + ahead * sin, cos, sin, spec.length / 2, spec.width / 2


@helper
def gap_between(one: Rectangle, other: Rectangle) -> float:
    """The widest gap along any of their sides, which is negative if they overlap."""
    x, y, cos, sin, length, width = one
    other_x, other_y, other_cos, other_sin, other_length, other_width = other
    dx, dy = other_x - x, other_y - y
    along, across = abs(cos * other_cos + sin * other_sin), abs(cos * other_sin - sin * other_cos)
    return max(
        abs(dx * cos + dy * sin) - length - other_length * along - other_width * across,
        abs(dy * cos - dx * sin) - width - other_length * across - other_width * along,
        abs(dx * other_cos + dy * other_sin) - other_length - length * along - width * across,
        abs(dy * other_cos - dx * other_sin) - other_width - length * across - width * along,
    )


@helper
def attitude(rotation: Row) -> tuple[float, float]:
    """The yaw and the grade of the forward axis, from a quaternion of any length."""
    x, y, z, w = rotation[0], rotation[1], rotation[2], rotation[3]
    east, north, up = w * w + x * x - y * y - z * z, 2 * (x * y + w * z), 2 * (x * z - w * y)
    return portable.atan2(north, east), up / max(portable.hypot(east, north), 1e-6)
