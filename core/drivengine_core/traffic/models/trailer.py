"""An articulated lorry: a tractor, and a semi-trailer that follows its kingpin without slip.

To the rest of traffic it is one long body that lies along the trailer, with the trailer's axle for
its rear one. `motion` has the pose of that body, but the speed and the yaw rate of the tractor. The
driver bends the hitch to keep the body's guide point on the lane, so the tractor swings wide.
"""

import math

from drivengine_core.lanes.geometry import clamp, half_extents, pose_at, relative_to, wrapped
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state.facts import is_articulated, segment_ahead
from drivengine_core.vehicles import GUIDE_POINTS, TOWING
from drivengine_kernels import helper, portable, wide

_SHARPEST = 1.1  # radians at the hitch that a driver asks for

_Pose = tuple[float, float, float, float]  # x, y, z and yaw


@helper
def trailer_wheelbase(car: Row) -> float:
    return float(car.rig.kingpin + car.spec.rear_axle)


@helper
def guide_trail(car: Row) -> float:
    """From any vehicle's rear axle to its guide point."""
    return float(car.spec.rear_axle + GUIDE_POINTS[car.spec.tier])


@helper
def guide_place(graph: Graph, car: Row) -> tuple[int, float, float]:
    """Of any vehicle's guide point: its segment of the route, its `s` there, and its offset."""
    if not is_articulated(car):
        return wide(car.place.segment), car.place.s, car.place.offset
    motion, lead = car.motion, GUIDE_POINTS[TOWING]
    (cos, sin), segment = portable.cos_sin(motion.yaw), segment_ahead(graph, car, lead)[0]
    s, offset = relative_to(graph.points[segment], motion.x + lead * cos, motion.y + lead * sin)
    return segment, s, offset


@helper
def kingpin_lead(car: Row) -> float:
    """Ahead of the tractor's rear axle."""
    return float(car.rig.tractor_rear_axle - car.rig.hitch)


@helper
def towed(car: Row, travel: float) -> tuple[float, float, float]:
    """How far the trailer's axle rolls and turns while the tractor's rear one rolls so far, and the
    hitch angle after that."""
    lead, wheelbase = kingpin_lead(car), trailer_wheelbase(car)
    turned = travel * car.controller.steered
    halfway = car.hitch.angle + (turned - travel * portable.sin(car.hitch.angle) / wheelbase) / 2
    cos, sin = portable.cos_sin(halfway)
    followed = (travel * sin + lead * turned * cos) / wheelbase
    return travel * cos - lead * turned * sin, followed, car.hitch.angle + turned - followed


@helper
def trailer_rates(car: Row, speed: float) -> tuple[float, float]:
    """The speed and the yaw rate of the trailer, behind a tractor at this speed."""
    (cos, sin), sideways = (
        portable.cos_sin(car.hitch.angle),
        kingpin_lead(car) * car.motion.yaw_rate,
    )
    return speed * cos - sideways * sin, (speed * sin + sideways * cos) / trailer_wheelbase(car)


@helper
def bending_distance(car: Row) -> float:
    """The metres in which the driver takes up most of an error at the hitch."""
    return float(max(1.2, abs(car.motion.speed) * (0.15 + 2 * car.handling.steering_lag)))


@helper
def tractor_curvature(car: Row, curvature: float) -> float:
    """That which gives the long body's rear axle this curvature. A rigid vehicle is its own."""
    if not is_articulated(car):
        return curvature
    lead, wheelbase, angle = kingpin_lead(car), trailer_wheelbase(car), car.hitch.angle
    course = portable.atan(curvature * wheelbase)  # of the kingpin, from the trailer's axis
    wanted = clamp(course - lead * portable.sin(course) / wheelbase, -_SHARPEST, _SHARPEST)
    bending = (wanted - angle) / bending_distance(car) * (-1 if car.driver.is_reversing else 1)
    cos, sin = portable.cos_sin(angle)
    return float((sin / wheelbase + bending) / (1 - lead * cos / wheelbase))


@helper
def tractor_pose(car: Row, body: _Pose, angle: float) -> _Pose:
    """From the pose of the long body, and the angle at the hitch."""
    (cos, sin), rig = portable.cos_sin(body[3]), car.rig
    own_cos, own_sin = portable.cos_sin(body[3] + angle)
    x = body[0] + rig.kingpin * cos + rig.hitch * own_cos
    y = body[1] + rig.kingpin * sin + rig.hitch * own_sin
    return x, y, body[2] + car.hitch.rise, wrapped(body[3] + angle)


@helper
def trailer_grade(car: Row) -> float:
    return float((car.hitch.rise - car.hitch.tractor_grade * car.rig.hitch) / car.rig.kingpin)


@helper
def trailer_pose(car: Row, body: _Pose) -> _Pose:
    (cos, sin), behind = portable.cos_sin(body[3]), (car.spec.length - car.rig.trailer_length) / 2
    z = body[2] - behind * trailer_grade(car)
    return body[0] - behind * cos, body[1] - behind * sin, z, body[3]


@helper
def hitch_to(car: Row, tractor: _Pose, yaw: float, grade: float) -> None:
    """Place the long body behind a tractor, with the trailer at this yaw and grade."""
    motion, rig, hitch = car.motion, car.rig, car.hitch
    (cos, sin), (own_cos, own_sin) = portable.cos_sin(yaw), portable.cos_sin(tractor[3])
    motion.x = tractor[0] - rig.hitch * own_cos - rig.kingpin * cos
    motion.y = tractor[1] - rig.hitch * own_sin - rig.kingpin * sin
    hitch.angle, hitch.tractor_grade = wrapped(tractor[3] - yaw), motion.grade
    hitch.rise = motion.grade * rig.hitch + grade * rig.kingpin
    motion.z, motion.yaw = tractor[2] - hitch.rise, yaw


@helper
def yaw_behind(car: Row, tractor: _Pose) -> float:
    """Of the trailer, once it has been drawn after a tractor that has moved a little."""
    motion, trail = car.motion, car.spec.rear_axle
    (cos, sin), (own_cos, own_sin) = portable.cos_sin(motion.yaw), portable.cos_sin(tractor[3])
    east = tractor[0] - car.rig.hitch * own_cos - (motion.x - trail * cos)
    north = tractor[1] - car.rig.hitch * own_sin - (motion.y - trail * sin)
    return portable.atan2(north, east)


@helper
def settle_hitch(car: Row, sin_slip: float) -> None:
    """As it is in a steady bend, on an even grade."""
    wheelbase, hitch = trailer_wheelbase(car), car.hitch
    slope = sin_slip / math.sqrt(1 - sin_slip * sin_slip) * wheelbase / guide_trail(car)
    course = portable.atan(slope)
    hitch.angle = course - kingpin_lead(car) * portable.sin(course) / wheelbase
    hitch.tractor_grade = car.motion.grade
    hitch.rise = car.motion.grade * (car.rig.kingpin + car.rig.hitch)


@helper
def rest_tractor(graph: Graph, car: Row) -> None:
    """On the road ahead of the long body's middle."""
    hitch, ahead = car.hitch, car.rig.kingpin + car.rig.hitch
    hitch.rise, hitch.tractor_grade = car.motion.grade * ahead, car.motion.grade
    if car.place.lane != NONE:
        segment, s = segment_ahead(graph, car, ahead)
        hitch.rise = pose_at(graph.points[segment], s)[2] - car.motion.z
        hitch.tractor_grade = graph.points[segment].grade


@helper
def box_round(car: Row, x: float, y: float, yaw: float) -> tuple[float, float, float]:
    """The centre and the width of a box along the body that also takes in a tractor."""
    width = float(car.spec.width)
    if not is_articulated(car):
        return x, y, width
    rig, angle = car.rig, car.hitch.angle
    across = half_extents(rig.tractor_length, width, angle)[1]
    beyond = max(abs(rig.hitch * portable.sin(angle)) + across - width / 2, 0.0)
    (cos, sin), aside = portable.cos_sin(yaw), math.copysign(beyond / 2, angle)
    return x - aside * sin, y + aside * cos, width + beyond
