"""Each movement of an imported junction, and how much of its roads a car needs to drive it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from drivengine_core.bake import paths
from drivengine_core.bake.connectors import SMOOTH_KINK, TOUCHING
from drivengine_core.bake.driving_line import (
    EASY_RADIUS,
    connector_line,
    driving_line,
    radius_wanted,
)
from drivengine_core.bake.stretches import STEP
from drivengine_core.records import Floats
from drivengine_core.repair.survey import Survey, Track
from drivengine_core.roads import curves
from drivengine_core.roads.document import Arm, Junction, Movement
from drivengine_core.vehicles import TIGHTEST_RADIUS, VehicleClass

_ROOMS = (2.0, 4.0, 7.0, 10.0, 15.0, 22.0)  # m of road either side that are tried in turn
_ROOM_TO_SWING = 4.0  # m, from which it is worth trying to swing wide
_SHORTEST = 2.0  # m: a connector has to be long enough to have a direction
_SMOOTH_STEP = 0.1  # m sideways from one lane to the next that steering takes care of
_U_TURN_BEYOND = 2.6
_NARROWEST_U_TURN = 5.0  # m between the two lanes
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
    is_drivable: bool = True
    was_too_tight: bool = False  # within the junction as the map has it

    @property
    def speed(self) -> float:
        return self.movement.speed_limit or min(self.origin.track.speed, self.target.track.speed)

    @cached_property
    def length(self) -> float:
        return float(curves.distances_along(self.centre)[-1]) if len(self.centre) else 0.0

    @cached_property
    def angle(self) -> float:
        return abs(curves.turn_angle(self.origin.pose()[1], self.target.pose()[1]))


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
            centre = _centre(movement, ends[0].pose(), ends[1].pose())
            yield Turn(number, movement, ends[0], ends[1], centre, np.zeros((0, 3)))


def _centre(movement: Movement, start: curves.Pose, end: curves.Pose) -> Floats:
    if movement.curve:
        return curves.trace(movement.curve, STEP)
    step = complex(curves.flat(end[0] - start[0]) / curves.flat(start[1]))
    is_abreast = step.real < max(abs(step.imag), TOUCHING)
    if is_abreast and abs(curves.turn_angle(start[1], end[1])) < _U_TURN_BEYOND:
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


def joined_up(parts: Sequence[Floats], speed: float) -> Floats:
    """One line from several, with each sideways step between them spread over about a second."""
    parts = [part for part in parts if len(part)]
    steps = [after[0] - before[-1] for before, after in pairwise(parts)]
    if not steps or curves.plan_length(np.array(steps)).max() < TOUCHING:
        return np.concatenate(parts)
    parts = [curves.densified(part, 2 * STEP) if len(part) > 1 else part for part in parts]
    points = np.concatenate(parts)
    gaps = curves.plan_length(np.diff(points, axis=0))
    seams = np.cumsum([len(part) for part in parts[:-1]])
    gaps[seams - 1] = 0.0
    along = np.append(0.0, gaps.cumsum())
    for seam, step in zip(seams, steps, strict=True):
        if (size := curves.plan_length(step)) >= TOUCHING:
            reach = max(0.35 * speed, 4.0) * np.sqrt(size)
            first, last = max(along[seam] - reach, 0.0), min(along[seam] + reach, along[-1])
            share = ((along - first) / max(last - first, 1e-6)).clip(0.0, 1.0)
            points += np.outer(
                share * share * (3 - 2 * share) - (np.arange(len(along)) >= seam), step
            )
    return points


def make_room(turn: Turn) -> None:
    """Take in as much of the two roads as it needs to round the turn off."""
    rooms = (0.0, *_ROOMS) if turn.length >= _SHORTEST else _ROOMS
    wanted = radius_wanted(turn.origin.pose(), turn.target.pose(), turn.speed)
    apart = curves.plan_length(turn.target.pose()[0] - turn.origin.pose()[0])
    is_closed = () in (turn.origin.track.slot.classes, turn.target.track.slot.classes)
    if is_closed or (turn.angle > _U_TURN_BEYOND and apart < _NARROWEST_U_TURN):
        turn.is_drivable = False
        return
    best = 0.0
    for room in rooms:
        parts = turn.origin.points(room), turn.centre, turn.target.points(room)
        poses = turn.origin.pose(room), turn.target.pose(room)
        lay = connector_line if room >= _ROOM_TO_SWING else driving_line
        driven, radius = lay(joined_up(parts, turn.speed), *poses, turn.speed, wanted)
        turn.was_too_tight |= radius < TIGHTEST_RADIUS[VehicleClass.CAR] and not room
        if radius > best * (_WORTHWHILE if best >= EASY_RADIUS else 1.05):
            best, turn.driven, turn.room = radius, driven, room
        elif best >= TIGHTEST_RADIUS[VehicleClass.CAR] and (
            best >= EASY_RADIUS or room >= _ROOM_TO_SWING
        ):
            break
        if best >= wanted:
            break
    is_short = min(end.survey.along[-1] for end in (turn.origin, turn.target)) < _ROOMS[1]
    if best < TIGHTEST_RADIUS[VehicleClass.CAR] and not is_short:  # else the next road may help
        turn.driven, turn.room, turn.is_drivable = turn.driven[:0], 0.0, False
