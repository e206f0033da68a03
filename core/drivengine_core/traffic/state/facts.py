"""Small facts about a car that many stages need. Nothing here writes."""

from drivengine_core.lanes.geometry import last_segment
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT, Rule
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state.enums import (
    NO_CAUSE,
    NO_TASK,
    Berthing,
    Breach,
    GoalKind,
    Manoeuvre,
    Mode,
    Reason,
)
from drivengine_core.traffic.state.parts import ROUTE_RING
from drivengine_core.traffic.state.structs import Alarm, Body, Cause, TaskKind
from drivengine_core.vehicles import TOWING, TWO_WHEELERS, largest_tier
from drivengine_kernels import helper, portable, wide

STANDING = 0.3  # m/s below which a car or an obstacle counts as standing still
_SHORTEST_CAR = 2.6  # m
_FASTEST_PASSED = 9.0  # m/s


@helper
def is_on_lane(car: Row) -> bool:
    return bool(car.driver.mode == Mode.ON_LANE)


@helper
def is_racing(car: Row) -> bool:
    return bool(car.driver.mode == Mode.RACING)


@helper
def is_cycling(car: Row) -> bool:
    return bool(car.driver.mode == Mode.CYCLING)


@helper
def is_two_wheeler(spec: Row) -> bool:
    return bool(TWO_WHEELERS >> spec.vehicle_class & 1)


@helper
def is_articulated(car: Row) -> bool:
    return bool(car.spec.tier == TOWING)


@helper
def is_in_traffic(other: Row) -> bool:
    """Whether it keeps to a lane, and to the rules there. Any other car is an obstacle."""
    return bool(other.place.listed_lane != NONE)


@helper
def is_lost(car: Row) -> bool:
    """Whether it is steering for a lane."""
    return bool(car.driver.mode == Mode.REJOINING or car.driver.mode == Mode.DETOURING)


@helper
def is_parked(car: Row) -> bool:
    return bool(car.goal.kind == GoalKind.STAY)


@helper
def is_shunting(car: Row) -> bool:
    """Whether it is on the curve into a parking bay, or out of one."""
    return bool(car.driver.manoeuvre == Manoeuvre.BERTH and car.berth.stage >= Berthing.REVERSING)


@helper
def is_in_bay(car: Row) -> bool:
    """In a parking bay or a lay-by, where it is in nobody's way."""
    return bool(car.driver.mode != Mode.ON_LANE and car.berth.stage == Berthing.BERTHED)


@helper
def is_on_an_errand(car: Row) -> bool:
    is_bound = car.goal.kind != GoalKind.WANDER or car.task.kind != NO_TASK
    return bool(is_bound or car.journey.awaits_region)


@helper
def moves_soon(car: Row) -> bool:
    """Whether it is off the lanes, but not worth going round."""
    is_coping = car.trouble.cause == NO_CAUSE and car.senses.tilted_seconds == 0
    if is_racing(car):
        return bool(car.race.is_willing or car.conduct.is_pursuing)
    return bool(is_lost(car) and is_coping and car.search.failures < 2)


@helper
def pushes_in(car: Row, now: float) -> bool:
    """Whether it races and has been kept standing, so that traffic is to let it go."""
    return bool(is_racing(car) and car.race.is_willing and car.wait.still_since < now - 1.0)


@helper
def passes(manoeuvre: int) -> bool:
    return manoeuvre == Manoeuvre.PASS or manoeuvre == Manoeuvre.OVERTAKE


@helper
def may_break(car: Row, rule: Breach) -> bool:
    return bool(car.conduct.breaches & rule.value)


@helper
def has_siren(car: Row) -> bool:
    return bool(car.conduct.alarm == Alarm.SIREN)


def has_task(car: Row) -> bool:
    """From the host."""
    return bool(car.task.kind != NO_TASK and not car.task.is_endless)


@helper
def has_target(car: Row) -> bool:
    """One that it follows or flees from."""
    return bool(TaskKind.FOLLOW <= car.task.kind <= TaskKind.FLEE or flees(car))


@helper
def flees(car: Row) -> bool:
    return bool(car.task.kind == TaskKind.FLEE or car.fright.response == Cause.FLED)


@helper
def hurries(car: Row, connector: Row, now: float) -> bool:
    """Whether it may ignore a light or a sign: by its conduct, as a convoy counts as one
    vehicle, or to get out of a siren's way."""
    appeals, rule = car.appeals, Breach.LIGHTS if connector.rule == Rule.SIGNAL else Breach.SIGNS
    is_free_to = may_break(car, rule) or car.task.convoy_connector == connector.id
    return bool(is_free_to or appeals.halts_until <= now < appeals.clears_lane_until)


@helper
def nose_of(car: Row) -> float:
    return float(car.place.odometer + car.spec.length / 2)


@helper
def bumper_gap(car: Row, other: Row, distance: float) -> float:
    """Between two cars whose centres are this far apart."""
    return float(distance - (car.spec.length + other.spec.length) / 2)


@helper
def velocity_of(car: Row) -> tuple[float, float]:
    """Seen from above. A physical car may be sliding."""
    if car.body.kind == Body.PHYSICAL:
        return car.sample.velocity[0], car.sample.velocity[1]
    motion = car.motion
    return motion.speed * portable.cos(motion.yaw), motion.speed * portable.sin(motion.yaw)


@helper
def cruise_on(car: Row, lane: Row) -> float:
    """The speed that the car would like there."""
    wanted = lane.speed_limit * car.style.speed_factor * car.conduct.haste
    return float(min(wanted, car.style.top_speed))


@helper
def class_bit(car: Row) -> int:
    """Its class, as a set of classes."""
    return 1 << int(car.spec.route_class)


@helper
def may_drive(car: Row, lane: Row) -> bool:
    return bool(lane.viable >> car.spec.route_class & 1)


@helper
def would_choose(car: Row, lane: Row) -> bool:
    return bool((lane.viable & ~lane.avoided_by) >> car.spec.route_class & 1)


@helper
def sight(car: Row) -> float:
    """How far ahead of the centre anything can change what the driver does now."""
    speed = max(car.motion.speed, 0.0)
    return float(speed * speed / (2 * car.style.braking) + 2 * speed + 20.0 + car.spec.length)


@helper
def queue_space(car: Row) -> float:
    return float(car.spec.length + car.personality.queue_gap + 0.4)


@helper
def shortest_shift(car: Row) -> float:
    """The least road in which the car can move over by a lane."""
    return max(3.7 * float(car.spec.wheelbase), 2.3 * float(car.spec.length))


@helper
def standoff(car: Row) -> float:
    """How far short of an obstacle a car stops, so that it can steer round it."""
    return 0.7 * shortest_shift(car)


@helper
def route_count(car: Row) -> int:
    """Of the lanes of its route, which begins with its own. It is 0 off the lanes."""
    return int(car.route.last_number - car.place.lanes_driven + 1)


@helper
def route_lane(car: Row, index: int) -> int:
    return int(car.route.lanes[(car.place.lanes_driven + index) & (ROUTE_RING - 1)])


@helper
def next_connector(graph: Graph, car: Row) -> int:
    """Its index in the route, or the route's length."""
    index = 0
    while index < route_count(car) and not graph.lanes[route_lane(car, index)].is_connector:
        index += 1
    return index


@helper
def position_of(car: Row) -> tuple[float, float, float]:
    motion = car.motion
    return float(motion.x), float(motion.y), float(motion.z)


@helper
def may_move_to(car: Row, lane: Row, other: Row) -> bool:
    """From a lane that is closed to its class, any that is open at all will do."""
    return bool(may_drive(car, other) or (other.viable and not may_drive(car, lane)))


@helper
def segment_ahead(graph: Graph, car: Row, distance: float) -> tuple[int, float]:
    """The segment of its route that is so far from its centre, and `s` on that lane."""
    index, slot, segment, s = 0, int(car.place.lane), int(car.place.segment), car.place.s + distance
    while s > graph.points[segment + 1].s:
        lane = graph.lanes[slot]
        if segment < last_segment(lane):
            segment += 1
        elif index + 1 < route_count(car):
            index, s, slot = index + 1, s - lane.length, route_lane(car, index + 1)
            segment = graph.lanes[slot].first_point
        else:
            break
    return segment, s


@helper
def beyond_the_edge(car: Row) -> float:
    """How far a car has come since it left the map."""
    return portable.hypot(car.motion.x - car.search.aim_x, car.motion.y - car.search.aim_y)


@helper
def is_parked_in_lane(occupancy: Row) -> bool:
    """Whether it stands in the middle of its lane, and is not waiting for anything."""
    is_still = abs(occupancy.speed) < STANDING and occupancy.excuse == Reason.OPEN_ROAD
    return bool(occupancy.is_obstacle and is_still and occupancy.right < 1 and occupancy.left > -1)


@helper
def is_worth_passing(occupancy: Row, cruise: float) -> bool:
    """Whether it is an obstacle that stands or crawls: a walker, a cyclist, an idling player."""
    share = 0.6 if occupancy.s_to - occupancy.s_from < _SHORTEST_CAR else 0.25
    is_slow = -2.0 < occupancy.speed < max(min(share * cruise, _FASTEST_PASSED), 2.0)
    return bool(occupancy.is_obstacle and is_slow)


@helper
def is_same_road(graph: Graph, slot: int, other: int) -> bool:
    """Whether they are one lane, or lie abreast and run the same way."""
    for side in (LEFT, RIGHT):
        beside = wide(slot)
        while beside != NONE and beside != other:
            beside = graph.lanes[beside].change[side]
        if beside == other:
            return True
    return False


@helper
def tier_on(car: Row, lane: Row) -> int:
    """Its size in a connector's zones. One that is closed to long vehicles has none for them."""
    return min(int(car.spec.tier), largest_tier(lane.classes))
