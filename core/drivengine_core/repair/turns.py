"""Each movement of an imported junction, and how much of its roads a car needs to drive it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import and_
from typing import NamedTuple

import numpy as np

from drivengine_core.bake import paths
from drivengine_core.bake.connectors import SMOOTH_KINK, TOUCHING, U_TURN_BEYOND, is_cliff
from drivengine_core.bake.driving_line import (
    connector_line,
    driving_line,
    easy_radius,
    radius_wanted,
    tightest_radius,
)
from drivengine_core.bake.jogs import joined_up
from drivengine_core.bake.roads import class_bits
from drivengine_core.bake.stretches import STEP
from drivengine_core.records import Floats
from drivengine_core.repair.survey import Survey, Track
from drivengine_core.roads import curves
from drivengine_core.roads.document import Arm, Junction, Movement
from drivengine_core.vehicles import SHORT_CLASSES

_ROOMS = (2.0, 4.0, 7.0, 10.0, 15.0, 22.0)  # m of road either side that are tried in turn
_ROOM_TO_STRAIGHTEN = 10.0  # m for a bus, whose nose would sweep the queue beside its lane
_HARDLY_A_TURN = 0.4  # radians
_ROOM_TO_SWING = 4.0  # m, from which it is worth trying to swing wide
_SHORTEST = 2.0  # m: a connector has to be long enough to have a direction
_SMOOTH_STEP = 0.1  # m sideways from one lane to the next that steering takes care of
_NARROWEST_U_TURN = 5.0  # m between the two lanes
# m between a map's curve and its lanes. Between these two, the roads' ends are bent to meet it.
_SLIGHT_MISS, _WIDEST_MISS = 1.5, 5.0
_HIGHEST_STEP = 1.0  # m from one road to the next that a ramp is made for
_WORTHWHILE = 1.3  # how much wider more room has to make a bend that can be driven already


class LaneEnd(NamedTuple):
    arm: Arm
    survey: Survey
    track: Track

    def pose(self, room: float = 0.0) -> curves.Pose:
        row = self.survey.row_at(self.arm.port.end, room)
        return self.track.points[row], self.survey.spine.tangents[row] * self.track.step

    def points(self, room: float) -> Floats:
        """Those within this distance of the junction, in driving order."""
        row = self.survey.row_at(self.arm.port.end, room)
        rows = slice(row + 1) if self.arm.port.end == "start" else slice(row, None)
        return self.track.points[rows][:: self.track.step]


@dataclass(eq=False)
class Turn:
    junction: int
    movement: Movement
    origin: LaneEnd
    target: LaneEnd
    centre: Floats  # no points where the two lanes are meant to touch
    driven: Floats  # none where that needs no connector, or no car can drive it
    room: float = 0.0  # m of both roads that `driven` takes in
    radius: float = 0.0  # m, of the worst bend in `driven`
    is_drivable: bool = True
    was_too_tight: bool = False  # within the junction as the map has it
    modelled_on: Movement | None = None  # if the map lacks it: the one whose light it obeys

    @property
    def speed(self) -> float:
        return self.movement.speed_limit or min(self.origin.track.speed, self.target.track.speed)

    @cached_property
    def length(self) -> float:
        return float(curves.distances_along(self.centre)[-1]) if len(self.centre) else 0.0

    @cached_property
    def angle(self) -> float:
        return abs(curves.turn_angle(self.origin.pose()[1], self.target.pose()[1]))

    @property
    def miss(self) -> float:
        ends = self.origin.pose()[0], self.target.pose()[0]
        return float(curves.plan_length(self.centre[[0, -1]] - ends).max())

    @property
    def classes(self) -> int:
        """A bit for each that may drive it."""
        slots = self.origin.track.slot, self.target.track.slot
        return reduce(and_, (class_bits(it.classes) for it in (*slots, self.movement)))

    @property
    def is_closed(self) -> bool:
        """Whether one of its lanes is."""
        return () in (self.origin.track.slot.classes, self.target.track.slot.classes)

    @property
    def is_tight_u_turn(self) -> bool:
        """Such as netconvert adds at every junction, unless it is told not to."""
        if self.angle < U_TURN_BEYOND:
            return False
        apart = curves.plan_length(self.target.pose()[0] - self.origin.pose()[0])
        return bool(apart < _NARROWEST_U_TURN)

    @property
    def is_cliff(self) -> bool:
        """Whether its roads end too far above one another to be joined."""
        start, end = self.origin.pose()[0], self.target.pose()[0]
        if abs(end[2] - start[2]) < _HIGHEST_STEP:
            return False
        return is_cliff(np.concatenate([[start], self.centre, [end]]))


def turns_of(number: int, junction: Junction, surveys: Mapping[int, Survey]) -> Iterator[Turn]:
    """Less those that name a lane which is not there."""
    arms = {arm.id: arm for arm in junction.arms}
    for movement in junction.movements or ():
        ends = [
            LaneEnd(arms[arm], survey, survey.tracks[slot])
            for arm, slot in (
                (movement.from_arm, movement.from_slot),
                (movement.to_arm, movement.to_slot),
            )
            for survey in [surveys[arms[arm].port.road]]
            if slot in survey.tracks
        ]
        if len(ends) == 2 and all(
            it.track.is_wide(it.survey.row_at(it.arm.port.end, 0)) for it in ends
        ):
            centre = centre_of(movement, ends[0].pose(), ends[1].pose())
            yield Turn(number, movement, ends[0], ends[1], centre, np.zeros((0, 3)))


def centre_of(movement: Movement, start: curves.Pose, end: curves.Pose) -> Floats:
    if movement.curve:
        return curves.trace(movement.curve, STEP)
    step = complex(curves.flat(end[0] - start[0]) / curves.flat(start[1]))
    is_abreast = step.real < max(abs(step.imag), TOUCHING)
    if is_abreast and abs(curves.turn_angle(start[1], end[1])) < U_TURN_BEYOND:
        return np.zeros((0, 3))
    return paths.corner(start, end)


def is_joint(junction: Junction, turns: Sequence[Turn]) -> bool:
    """Whether lanes simply run on into one another here, with no need of connectors."""
    for ends in ([it.origin for it in turns], [it.target for it in turns]):
        if len({(end.arm.id, end.track.slot.key) for end in ends}) < len(turns):
            return False
    has_rules = junction.control != "priority" or any(arm.sign for arm in junction.arms)
    return not has_rules and all(map(_runs_on, turns))


def _runs_on(turn: Turn) -> bool:
    (start, direction), end = turn.origin.pose(), turn.target.pose()[0]
    aside = abs((curves.flat(end - start) / curves.flat(direction)).imag)
    touches = turn.movement.curve is None and np.linalg.norm(end - start) < 0.9 * TOUCHING
    return bool(touches and aside < _SMOOTH_STEP and turn.angle < SMOOTH_KINK)


def make_room(turn: Turn, is_only_way: bool) -> None:
    """Take in as much of the two roads as it needs to round the turn off."""
    is_hairpin = is_only_way and turn.origin.arm is not turn.target.arm
    if turn.is_closed or turn.is_cliff or (turn.is_tight_u_turn and not is_hairpin):
        turn.is_drivable = False
        return
    least, easy = tightest_radius(turn.classes), easy_radius(turn.classes)
    wanted = radius_wanted(turn.origin.pose(), turn.target.pose(), turn.speed, easy)
    best = 0.0
    rooms: tuple[float, ...] = _ROOMS
    if turn.length >= _SHORTEST and not _SLIGHT_MISS < turn.miss < _WIDEST_MISS:
        rooms = (0.0, *rooms)
    if not turn.classes & SHORT_CLASSES and turn.angle > _HARDLY_A_TURN:
        rooms = tuple(it for it in rooms if it >= _ROOM_TO_STRAIGHTEN)
    for room in rooms:
        parts = turn.origin.points(room), turn.centre, turn.target.points(room)
        poses = turn.origin.pose(room), turn.target.pose(room)
        centre = joined_up(parts, turn.speed, TOUCHING)
        if room >= _ROOM_TO_SWING:
            driven, radius = connector_line(centre, *poses, turn.speed, wanted, easy)
        else:
            driven, radius = driving_line(centre, *poses, turn.speed, wanted)
        turn.was_too_tight |= radius < least and not room
        if radius > best * (_WORTHWHILE if best >= easy else 1.05):
            best, turn.driven, turn.room = radius, driven, room
        elif best >= least and (best >= easy or room >= _ROOM_TO_SWING):
            break
        if best >= wanted:
            break
    turn.radius = best
    is_short = min(end.survey.along[-1] for end in (turn.origin, turn.target)) < _ROOMS[1]
    if best < least and is_hairpin:  # it may yet be widened
        turn.room = _ROOMS[-1]
    elif best < least and not is_short:  # else the next road may help
        turn.driven, turn.room, turn.is_drivable = turn.driven[:0], 0.0, False
