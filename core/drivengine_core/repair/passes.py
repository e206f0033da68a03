"""The order of the mending, and the commands that build its result."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from drivengine_core.lanes.network import Problem, ProblemKind
from drivengine_core.progress import Progress, portion, tracked
from drivengine_core.quantities import Point
from drivengine_core.records import Floats
from drivengine_core.repair.bans import LONGEST_BAN, Ban
from drivengine_core.repair.clusters import Division, JunctionCluster, find_clusters
from drivengine_core.repair.contacts import Indices
from drivengine_core.repair.dead_ends import dead_ends
from drivengine_core.repair.junctions import JunctionMaker
from drivengine_core.repair.lane_ends import stranded_lanes
from drivengine_core.repair.overlaps import lanes_to_close, with_lanes_kept_for
from drivengine_core.repair.passages import SHORT_VEHICLES, Passages
from drivengine_core.repair.pieces import Piece
from drivengine_core.repair.single_track import shared_rows, with_passing_places
from drivengine_core.repair.survey import Survey
from drivengine_core.repair.turns import Turn, is_joint, make_room, turns_of
from drivengine_core.repair.wayside import Wayside, with_wayside
from drivengine_core.roads import curves
from drivengine_core.roads.commands import Command
from drivengine_core.roads.document import Junction, Port, Road, RoadDocument, label
from drivengine_core.roads.junction_commands import AddJunction
from drivengine_core.roads.kerbside_commands import SetBusLine
from drivengine_core.roads.road_commands import (
    AddRoad,
    SetDrivingSide,
    SetGeoreference,
    SetKeepToKerb,
)
from drivengine_core.roads.sections import NARROWEST_LANE
from drivengine_core.roads.signal_commands import AddSignalPlan


class Reading(NamedTuple):
    """A map as a reader has made it: junctions list movements, and nodes directions."""

    document: RoadDocument
    repairs: list[Problem]
    has_meshes: bool  # it comes with a road surface, which the lanes have to stay on
    bans: tuple[Ban, ...] = ()
    wayside: Wayside = Wayside()


class Mender:
    def __init__(self, reading: Reading, progress: Progress) -> None:
        self._source = source = reading.document
        self._ids, self.repairs = count(source.next_id), list(reading.repairs)
        self._surveys = {
            number: Survey.of(road)
            for number, road in tracked(source.roads.items(), portion(progress, 0.0, 0.2))
        }
        self._taken_in: dict[int, Indices] = {}
        self._share_single_tracks()
        self._note_narrow_lanes()
        self._close_overlapping_lanes()
        self._take_in_bends_of_bus_roads()
        bans = [ban for ban in reading.bans if self._take_in(ban)]
        turns, joints = self._lay_turns(portion(progress, 0.25, 0.55))
        division = find_clusters(self._surveys, turns, joints, source.junctions, self._taken_in)
        road_ids = {
            piece: next(self._ids) if index else number
            for number, own in division.pieces.items()
            for index, piece in enumerate(it for it in own if it.is_free)
        }
        self._roads = {number: self._road(piece, division) for piece, number in road_ids.items()}
        passages = Passages(self._surveys, division, turns, bans, not reading.has_meshes)
        self._maker = JunctionMaker(source, passages, road_ids, self._roads, self._ids)
        self._junctions: dict[int, Junction] = {}
        for cluster in tracked(division.clusters, portion(progress, 0.7, 1.0)):
            self._add_junction(cluster)
        if not reading.has_meshes:
            self._add_turning_circles()
        self._roads = with_wayside(self._roads, reading.wayside)
        self._bus_lines = reading.wayside.bus_lines

    def _add_turning_circles(self) -> None:
        attached = {arm.port for junction in self._junctions.values() for arm in junction.arms}
        for arm in dead_ends(self._roads, attached, self._surveys):
            self._junctions[next(self._ids)] = Junction(arm.point, arms=(arm,))
            name = label("road", arm.port.road, self._roads[arm.port.road].name)
            self._note(arm.port.road, name, arm.point, "its dead end got a turning circle")

    def commands(self) -> Iterator[Command]:
        yield SetDrivingSide(self._source.driving_side)
        yield SetKeepToKerb(self._source.keeps_to_kerb)
        yield SetGeoreference(self._source.georeference)
        yield from (AddRoad(road, number) for number, road in self._roads.items())
        users = {it.signal_plan: it for it in self._junctions.values() if it.signal_plan}
        for number, junction in users.items():
            plan, changes = self._maker.lights[number].finish()
            self._note(
                number, label("signal plan", number, junction.name), junction.point, *changes
            )
            yield AddSignalPlan(plan, number)
        yield from (AddJunction(junction, number) for number, junction in self._junctions.items())
        yield from map(SetBusLine, self._bus_lines)

    def _share_single_tracks(self) -> None:
        arms = {arm.port: it.arms for it in self._source.junctions.values() for arm in it.arms}
        narrow = {
            number
            for number, survey in self._surveys.items()
            if with_passing_places(survey, (True, True))
        }

        def must_wait(port: Port) -> bool:
            """Cars can wait on a wide road that this one merely runs on from."""
            others = [arm.port.road for arm in arms.get(port, ()) if arm.port != port]
            return len(others) != 1 or others[0] in narrow

        for number in sorted(narrow):
            ends = must_wait(Port(number, "start")), must_wait(Port(number, "end"))
            if found := with_passing_places(self._surveys[number], ends):
                self._surveys[number] = Survey.of(found.road)
                self._taken_in[number] = shared_rows(self._surveys[number])
                what = f"its width of {found.width:.1f} m is too narrow for cars to pass"
                what += ", so it is widened in places, and they take turns between those"
                self._note_road(number, found.point, what)

    def _note_narrow_lanes(self) -> None:
        for number, survey in self._surveys.items():
            for key, track in survey.tracks.items():
                # One that is narrow at one end only is the tip of a lane that opens or closes.
                width = track.widths.max()
                if width < NARROWEST_LANE and track.widths.min() > width / 2:
                    what = f"the lane in slot {key} is closed, as its width is only {width:.1f} m"
                    self._note_road(number, track.points[len(track.points) // 2], what)

    def _take_in_bends_of_bus_roads(self) -> None:
        """A bus swings out of its lane there, which only a junction's conflicts make safe."""
        for number, survey in self._surveys.items():
            if survey.is_only_for_long_vehicles:
                fits = np.all([survey.holds_long_vehicles(key) for key in survey.tracks], axis=0)
                self._taken_in[number] = np.flatnonzero(~fits)

    def _take_in(self, ban: Ban) -> bool:
        """Have the roads that a ban runs through become part of a junction, if they are short."""
        inner = {it.road: self._surveys[it.road] for it in ban.roads[1:-1]}
        if (length := sum(it.along[-1] for it in inner.values())) > LONGEST_BAN:
            what = f"a turn restriction runs along it for {length:.0f} m, and is not obeyed, as"
            what += f" the limit is {LONGEST_BAN:.0f} m"
            road = ban.roads[1].road
            self._note_road(road, self._surveys[road].spine.points[0], what)
            return False
        self._taken_in |= {road: np.arange(len(it.along)) for road, it in inner.items()}
        return True

    def _road(self, piece: Piece, division: Division) -> Road:
        survey = self._surveys[piece.road]
        road = survey.part(piece.first, piece.last)
        if piece not in division.low:
            return road
        what = (
            "it passes under a deck that is too low for buses and trucks, so it is closed to them"
        )
        self._note_road(piece.road, survey.spine.points[division.low[piece]], what)
        return with_lanes_kept_for(road, survey.tracks, SHORT_VEHICLES)

    def _close_overlapping_lanes(self) -> None:
        for number, slot, point in list(lanes_to_close(self._surveys)):
            self._surveys[number] = Survey.of(
                with_lanes_kept_for(self._surveys[number].road, [slot], ())
            )
            what = f"the lane in slot {slot} lies on top of another road's, and was closed"
            self._note_road(number, point, what)

    def _lay_turns(self, progress: Progress) -> tuple[dict[int, list[Turn]], set[int]]:
        """The turns of each junction, and the junctions that are mere joints."""
        turns, joints = {}, set()
        for number, junction in tracked(self._source.junctions.items(), progress):
            turns[number] = list(turns_of(number, junction, self._surveys))
            if lost := len(junction.movements or ()) - len(turns[number]):
                what = f"{lost} of its movements need a lane that is too narrow, and were left out"
                self._note(number, label("junction", number, junction.name), junction.point, what)
            for end, merge in list(stranded_lanes(turns[number])):
                turns[number] += [merge] if merge else []
                what = f"the lane in slot {end.track.slot.key} ends with no way into another, so it"
                what += " merges in the junction" if merge else " is closed"
                self._note_road(end.arm.port.road, end.pose()[0], what)
            if is_joint(junction, turns[number]):
                joints.add(number)
            else:
                ways_on = Counter(it.origin.arm.id for it in turns[number])
                for turn in turns[number]:
                    make_room(turn, ways_on[turn.origin.arm.id] == 1)
        return turns, joints

    def _add_junction(self, cluster: JunctionCluster) -> None:
        number = cluster.junctions[0] if cluster.junctions else next(self._ids)
        junction, changes = self._maker.make(number, cluster)
        if junction:
            self._junctions[number] = junction
            self._note(number, label("junction", number, junction.name), junction.point, *changes)
            return
        for road, row in {piece.road: piece.first for piece in cluster.pieces}.items():
            fault = "where cars could touch" if cluster.has_overlap else "too short or too tight"
            what = f"a part {fault} leads nowhere, and was left out"
            self._note_road(road, self._surveys[road].spine.points[row], what)

    def _note(self, source: int, name: str, point: Point, *changes: str) -> None:
        if changes:
            message = f"{name}: {'; '.join(changes)}"
            self.repairs.append(Problem(ProblemKind.REPAIRED, source, point, message))

    def _note_road(self, road: int, point: Floats, what: str) -> None:
        name = label("road", road, self._source.roads[road].name)
        self._note(road, name, curves.triple(point), what)
