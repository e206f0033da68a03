"""Right of way: when a member of a junction is cleared to cross it, and when that is taken back.

Until it is cleared a car drives so that it can stop at the line, so a refusal is always safe.
"""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.layouts import Rule
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.junctions.conflicts import mind_conflicts, stalled_ahead
from drivengine_core.traffic.junctions.exits import SHORT_LINK, Room, exit_room
from drivengine_core.traffic.junctions.gaps import judge_crossing
from drivengine_core.traffic.junctions.membership import nose_in, passage_slot, withdraw
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.signals.actuation import detect
from drivengine_core.traffic.signals.aspects import Aspect, aspect_of, stop_policy
from drivengine_core.traffic.state.basics import STANDING, hurries, nose_of
from drivengine_core.traffic.state.car import PASSAGES_PER_CAR, Reason
from drivengine_core.traffic.state.structs import Advice, Clearance
from drivengine_core.traffic.state.world import FIRST_TICKET, NO_TICKET, World

_SHORT_OF_LINE = 0.5  # m from the nose of a waiting car to the line
_AT_THE_LINE = 3.0  # m
_LOOKING_DISTANCE = 15.0  # m before a give-way line from which the main road can be seen
_BRIDGE_ON_RED_AFTER = 40.0  # s, for two close lights that are never green together
_HEARD_WITHIN = 25.0, 7.0  # m and s from its line, together, within which a siren holds a junction
_CAREFUL_SPEED = 6.0  # m/s


@helper
def mind_junctions(world: World, car: Row) -> None:
    may_ask, car.line_at = True, math.inf
    for index in range(car.passage_count):
        passage = world.passages[passage_slot(car, index)]
        lane = world.graph.lanes[passage.lane]
        to_line = lane.stop_line - nose_in(passage, car)
        is_exempt = _is_exempt(world, car, lane)
        passage.is_urgent = is_exempt and to_line < _HEARD_WITHIN[0] + _HEARD_WITHIN[1] * car.speed
        is_let_off, has_no_right = passage.is_urgent or passage.is_excused, lane.rule == Rule.STOP
        if lane.rule == Rule.SIGNAL:
            aspect = aspect_of(world, lane)[0]
            detect(world, car, lane, to_line, aspect)
            has_no_right = aspect < Aspect.AMBER
            is_watched = not is_let_off and not _may_turn_on_red(passage, aspect)
            if to_line >= 0 and car.line_at == math.inf and is_watched:
                car.line_at, car.line_lane = nose_of(car) + to_line, passage.lane
        if is_let_off and has_no_right and to_line > 0:
            careful = max(longitudinal.slowing(car, _CAREFUL_SPEED, to_line), -car.braking)
            longitudinal.restrict(car, careful, Reason.TAKING_CARE, NONE)
        if world.common[0].time < car.halts_until and passage.route_number > car.lanes_driven:
            may_ask = False  # whoever overtakes it will be there first
        if may_ask:
            _seek_clearance(world, car, index, to_line)
            mind_conflicts(world, car, passage)
        else:
            withdraw(passage)
            passage.refusal = Reason.QUEUE
        passage.is_excused |= is_exempt and passage.clearance != Clearance.NOT_YET
        may_ask = may_ask and passage.clearance == Clearance.THROUGH


@helper
def _is_exempt(world: World, car: Row, lane: Row) -> bool:
    """From lights and signs. A train makes way for nobody."""
    if not hurries(world, car):
        return False
    return (
        lane.rule != Rule.SIGNAL or not world.graph.plans[lane.plan].rail_groups >> lane.group & 1
    )


@helper
def _seek_clearance(world: World, car: Row, index: int, to_line: float) -> None:
    passage = world.passages[passage_slot(car, index)]
    lane, now = world.graph.lanes[passage.lane], world.common[0].time
    is_inside = car.lanes_driven >= passage.route_number
    if to_line < _AT_THE_LINE and car.speed < STANDING:
        passage.has_halted = True
        passage.waiting_since = min(passage.waiting_since, now)
    reason, blocker = Reason.OPEN_ROAD, NONE
    if not is_inside and (to_line > 0 or passage.clearance == Clearance.NOT_YET):
        reason = _held_by_control(world, car, passage, to_line)
    if reason != Reason.OPEN_ROAD and passage.is_bridging:
        longitudinal.stop_within(car, to_line - _SHORT_OF_LINE, reason, NONE)
    elif reason != Reason.OPEN_ROAD:
        withdraw(passage)
    if passage.clearance != Clearance.NOT_YET:
        _review(world, car, passage, to_line)
    elif is_inside:  # it was put or pushed here, and the best that it can do is to leave
        _issue(world, passage, Clearance.THROUGH)
        if car.unsettled_at == now:  # those cleared before it may be queueing behind its body
            passage.entry_ticket = passage.ticket = FIRST_TICKET
    if passage.clearance == Clearance.THROUGH:
        return
    if reason == Reason.OPEN_ROAD:
        reason, blocker = _ask(world, car, index, to_line)
    passage.refusal = reason
    if passage.clearance == Clearance.NOT_YET:
        longitudinal.stop_within(car, to_line - _SHORT_OF_LINE, reason, blocker)
    elif passage.clearance == Clearance.TO_WAIT_LINE:
        to_wait_line = lane.wait_line[car.tier] - nose_in(passage, car)
        longitudinal.stop_within(car, to_wait_line - _SHORT_OF_LINE, reason, blocker)


@helper
def _held_by_control(world: World, car: Row, passage: Row, to_line: float) -> Reason:
    lane = world.graph.lanes[passage.lane]
    if passage.is_urgent or passage.is_excused:
        passage.is_held_by_light = False
        return Reason.OPEN_ROAD
    if lane.rule == Rule.STOP and not passage.has_halted:
        return Reason.STOP_SIGN
    if lane.rule != Rule.SIGNAL:
        return Reason.OPEN_ROAD
    light = aspect_of(world, lane)
    if light[0] >= Aspect.PERMITTED or _may_turn_on_red(passage, light[0]):
        passage.is_held_by_light = False
    elif not passage.is_held_by_light:  # a driver who has chosen to stop does not think again
        # One who is braking already, as for a turn, would reach the line late, and stops sooner.
        braking = max(car.amber_braking, longitudinal.FIRM_BRAKING if car.demand < -1.0 else 0.0)
        advice = stop_policy(light, False, to_line, car.speed, braking)
        passage.is_held_by_light = passage.clearance == Clearance.NOT_YET or advice == Advice.STOP
    return Reason.LIGHT if passage.is_held_by_light else Reason.OPEN_ROAD


@helper
def _may_turn_on_red(passage: Row, aspect: Aspect) -> bool:
    return bool(aspect == Aspect.TURN_ON_RED and passage.has_halted)


@helper
def _issue(world: World, passage: Row, clearance: Clearance) -> None:
    world.common[0].last_ticket += 1
    ticket = world.common[0].last_ticket
    passage.entry_ticket, passage.clearance = min(passage.entry_ticket, ticket), clearance
    if clearance == Clearance.THROUGH:
        passage.ticket = ticket


@helper
def go_last(world: World, car: Row) -> None:
    """Keep the car's clearances, but let every other cleared car go before it."""
    for index in range(car.passage_count):
        passage = world.passages[passage_slot(car, index)]
        if passage.clearance == Clearance.THROUGH:
            passage.entry_ticket = NO_TICKET
            _issue(world, passage, Clearance.THROUGH)


@helper
def _queue_ahead(world: World, car: Row, passage: Row) -> tuple[int, int]:
    """The latest ticket among the cars that come before this one from its lane, and its holder."""
    graph, nose = world.graph, nose_in(passage, car)
    origin = graph.lanes[graph.lanes[passage.lane].origin]
    latest, holder = -1, NONE
    for link in range(origin.first_link, origin.first_link + origin.link_count):
        member = world.occupancy[graph.links[link]].first_passage
        while member != NONE:
            theirs = world.passages[member]
            member, other = theirs.next, world.cars[theirs.car]
            is_behind_earlier_line = (
                theirs.refusal == Reason.QUEUE and other.lanes_driven < theirs.route_number - 1
            )
            is_ahead = nose_in(theirs, other) > nose and not is_behind_earlier_line
            if is_ahead and theirs.ticket > latest and other.lanes_driven <= theirs.route_number:
                latest, holder = theirs.ticket, other.slot
    return latest, holder


@helper
def _review(world: World, car: Row, passage: Row, to_line: float) -> None:
    """Keep a ticket from holding up others while the car cannot use it."""
    lane = world.graph.lanes[passage.lane]
    latest, holder = _queue_ahead(world, car, passage)
    can_stop = to_line > 0 and car.speed**2 < 2 * car.braking * to_line
    is_obstructed = car.obstructed_at < passage.start + lane.clear[car.tier] + car.length
    is_held = (car.is_stalled or is_obstructed) and not passage.is_bridging
    if (is_held or latest == NO_TICKET) and can_stop:
        withdraw(passage)
    elif (
        passage.clearance == Clearance.THROUGH
        and (to_line > 0 or (car.speed < STANDING and car.waits_for == holder))
        and passage.ticket < latest < NO_TICKET
    ):
        go_last(world, car)  # behind the car that has cut in
    elif car.is_stalled and to_line <= 0 and latest <= FIRST_TICKET < passage.ticket < NO_TICKET:
        stalled, busy = stalled_ahead(world, car, passage)
        if stalled != NONE and busy == NONE and car.obstructed_at == math.inf:
            passage.entry_ticket = passage.ticket = FIRST_TICKET
            world.common[0].creeps += 1


@helper
def _ask(world: World, car: Row, index: int, to_line: float) -> tuple[Reason, int]:
    """Ask for one junction, and with it for those after it that leave no room to wait between."""
    passage = world.passages[passage_slot(car, index)]
    lane, speed = world.graph.lanes[passage.lane], max(car.speed, 0.0)
    reach = speed * speed / (2 * car.braking) + 1.2 * speed + 6.0
    if to_line > (min(reach, _LOOKING_DISTANCE) if lane.rule == Rule.GIVE_WAY else reach):
        return Reason.JUNCTION_AHEAD, NONE
    has_entered = passage.clearance == Clearance.TO_WAIT_LINE
    last, room = index - 1, Room.TOO_SHORT
    while room == Room.TOO_SHORT:
        last += 1
        if last == car.passage_count:  # the next junction is too close to wait before: join it
            onward = world.passages[passage_slot(car, last - 1)]
            car.joins_until = onward.start + world.graph.lanes[onward.lane].length + 2 * SHORT_LINK
            return Reason.EXIT_FULL, NONE
        onward = world.passages[passage_slot(car, last)]
        latest, blocker = _queue_ahead(world, car, onward)
        if latest == NO_TICKET:
            return Reason.QUEUE if last == index else Reason.EXIT_FULL, blocker
        if last > index and not _is_green_on_arrival(world, car, onward, passage.waiting_since):
            return Reason.EXIT_FULL, NONE
        needs_no_room = has_entered or (car.creeps and car.obstructed_at == math.inf)
        room, blocker = (Room.ENOUGH, NONE) if needs_no_room else exit_room(world, car, onward)
        if room == Room.FULL:
            return Reason.EXIT_FULL, blocker
        if last == PASSAGES_PER_CAR - 1:  # it can look no farther
            break
    stalled, busy = stalled_ahead(world, car, passage)
    if stalled != NONE and (busy != NONE or last > index or latest > FIRST_TICKET):
        return Reason.CLEARED_EARLIER, stalled
    for place in range(index, last + 1):
        onward = world.passages[passage_slot(car, place)]
        most, reason, blocker = judge_crossing(
            world, car, onward, passage.waiting_since, last > index
        )
        if most != Clearance.THROUGH:
            if (
                most == Clearance.TO_WAIT_LINE
                and last == index
                and not has_entered
                and stalled == NONE
            ):
                _issue(world, passage, most)
            return reason, blocker
    for place in range(index, last + 1):
        onward = world.passages[passage_slot(car, place)]
        _issue(world, onward, Clearance.THROUGH)
        onward.is_bridging = last > index
    if stalled != NONE:
        passage.entry_ticket = passage.ticket = FIRST_TICKET
    car.creeps = False
    return Reason.OPEN_ROAD, NONE


@helper
def _is_green_on_arrival(world: World, car: Row, passage: Row, waiting_since: float) -> bool:
    lane = world.graph.lanes[passage.lane]
    is_overdue = world.common[0].time - waiting_since > _BRIDGE_ON_RED_AFTER
    if lane.rule != Rule.SIGNAL or is_overdue or _is_exempt(world, car, lane):
        return True
    aspect, remaining = aspect_of(world, lane)
    arrival = longitudinal.time_to_cover(-nose_in(passage, car), car.speed, car.acceleration, 6.0)
    return aspect >= Aspect.PERMITTED and remaining > arrival
