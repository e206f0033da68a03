"""Beyond an open end of the map a car drives straight on, until it is out of sight.

Its line may lead across other roads. If traffic holds it up there, it joins that traffic.
"""

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.modes import set_mode
from drivengine_core.traffic.driver.off_lane.hybrid_a_star import Ground, find_path
from drivengine_core.traffic.driver.off_lane.rejoining import (
    aim_at,
    choose_lane,
    has_its_turn,
    take_path,
)
from drivengine_core.traffic.driver.seating import unseat
from drivengine_core.traffic.perception.neighbours import PATH_REACH, look_around
from drivengine_core.traffic.perception.occupancy import occupy
from drivengine_core.traffic.perception.wait_graph import is_mutual_wait
from drivengine_core.traffic.routing.destinations import set_goal
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import GoalKind, Mode, Reason
from drivengine_core.traffic.state.facts import (
    cruise_on,
)
from drivengine_core.traffic.state.requests import report
from drivengine_core.traffic.state.schedule import wake
from drivengine_core.traffic.state.structs import EventKind
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper

_JOINS_TRAFFIC_AFTER = 5.0  # s of standing before a car that is on a lane
_TURNS_BACK_AFTER = 40.0  # s of standing before anything else


@helper
def leave_the_map(world: World, car: Row) -> None:
    """From the end of its lane. It is not for while drivers decide."""
    lane = world.graph.lanes[car.place.lane]
    aim_at(world.graph, car, car.place.lane, lane.length)
    car.search.pace = cruise_on(car, lane)
    set_goal(car, GoalKind.WANDER, NONE, 0.0)
    set_mode(car, Mode.LEAVING)
    unseat(world, car)
    occupy(world, car)
    wake(car)


@helper
def give_up_leaving(world: World, car: Row) -> None:
    """For a lane that leads on, if there is a path to one."""
    now, search, lanes = time_of(world), car.search, world.graph.lanes
    holder = find_car(world.cars, car.decision.waits_for)
    held_on = NONE if holder == NONE else world.cars[holder].place.lane
    is_at_a_road = car.decision.reason == Reason.END_OF_LANE
    is_traffic = is_at_a_road or (held_on != NONE and not lanes[held_on].is_exit)
    due_at = car.wait.still_since + (_JOINS_TRAFFIC_AFTER if is_traffic else _TURNS_BACK_AFTER)
    if car.decision.reason == Reason.OPEN_ROAD or now < max(due_at, search.again_at):
        return
    edge = search.aim_x, search.aim_y, search.aim_z, search.aim_yaw
    slot = choose_lane(world, car, True)
    neighbours = world.scratch.neighbours[: look_around(world, car, PATH_REACH)]
    may_search = slot != NONE and has_its_turn(world, neighbours)
    count = find_path(world, car, neighbours, slot, 0.0, Ground.ANY) if may_search else 0
    if count > 0:
        take_path(world, car, count, False)
    if count > 0 or is_mutual_wait(world, car):  # then one of the two has to back away
        set_mode(car, Mode.REJOINING)
        report(car, EventKind.CAR_LOST)
    else:
        search.aim_x, search.aim_y, search.aim_z, search.aim_yaw = edge
        search.again_at, search.failures = now + 2.0, search.failures + 1
