"""The order of the mending, and the commands that build its result."""

from collections.abc import Iterator
from itertools import count

from drivengine_core.lanes.network import Problem, ProblemKind
from drivengine_core.progress import Progress, portion, tracked
from drivengine_core.quantities import Point
from drivengine_core.records import Floats
from drivengine_core.repair.clusters import JunctionCluster, find_clusters
from drivengine_core.repair.dead_ends import dead_ends
from drivengine_core.repair.junctions import JunctionMaker
from drivengine_core.repair.overlaps import lanes_to_close, with_lane_closed
from drivengine_core.repair.passages import Passages
from drivengine_core.repair.survey import Survey
from drivengine_core.repair.turns import Turn, is_joint, make_room, turns_of
from drivengine_core.roads import curves
from drivengine_core.roads.commands import Command
from drivengine_core.roads.document import Junction, RoadDocument, label
from drivengine_core.roads.junction_commands import AddJunction
from drivengine_core.roads.road_commands import AddRoad, SetDrivingSide, SetGeoreference
from drivengine_core.roads.signal_commands import AddSignalPlan


class Mender:
    """Takes a document as a reader has made it: junctions list movements, and nodes directions."""

    def __init__(self, source: RoadDocument, progress: Progress) -> None:
        self._source, self._ids = source, count(source.next_id)
        self.repairs: list[Problem] = []
        self._surveys = {
            number: Survey.of(road)
            for number, road in tracked(source.roads.items(), portion(progress, 0.0, 0.2))
        }
        self._close_overlapping_lanes()
        turns, joints = self._lay_turns(portion(progress, 0.25, 0.55))
        pieces, clusters = find_clusters(self._surveys, turns, joints, source.junctions)
        road_ids = {
            piece: next(self._ids) if index else number
            for number, own in pieces.items()
            for index, piece in enumerate(it for it in own if it.is_free)
        }
        self._roads = {
            number: self._surveys[piece.road].part(piece.first, piece.last)
            for piece, number in road_ids.items()
        }
        passages = Passages(self._surveys, pieces, turns)
        self._maker = JunctionMaker(source, passages, road_ids, self._roads)
        self._junctions: dict[int, Junction] = {}
        for cluster in tracked(clusters, portion(progress, 0.7, 1.0)):
            self._add_junction(cluster)

    def add_turning_circles(self) -> None:
        attached = {arm.port for junction in self._junctions.values() for arm in junction.arms}
        for arm in dead_ends(self._roads, attached, self._surveys):
            self._junctions[next(self._ids)] = Junction(arm.point, arms=(arm,))
            name = label("road", arm.port.road, self._roads[arm.port.road].name)
            self._note(arm.port.road, name, arm.point, "its dead end got a turning circle")

    def commands(self) -> Iterator[Command]:
        yield SetDrivingSide(self._source.driving_side)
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

    def _close_overlapping_lanes(self) -> None:
        for number, slot, point in list(lanes_to_close(self._surveys)):
            self._surveys[number] = Survey.of(with_lane_closed(self._surveys[number].road, slot))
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
            if is_joint(junction, turns[number]):
                joints.add(number)
            else:
                for turn in turns[number]:
                    make_room(turn)
        return turns, joints

    def _add_junction(self, cluster: JunctionCluster) -> None:
        number = cluster.junctions[0] if cluster.junctions else next(self._ids)
        junction, changes = self._maker.make(number, cluster)
        if junction:
            self._junctions[number] = junction
            self._note(number, label("junction", number, junction.name), junction.point, *changes)
            return
        for road, row in {piece.road: piece.first for piece in cluster.pieces}.items():
            what = "a part that overlaps, or is too short or tight, leads nowhere and was left out"
            self._note_road(road, self._surveys[road].spine.points[row], what)

    def _note(self, source: int, name: str, point: Point, *changes: str) -> None:
        if changes:
            message = f"{name}: {'; '.join(changes)}"
            self.repairs.append(Problem(ProblemKind.REPAIRED, source, point, message))

    def _note_road(self, road: int, point: Floats, what: str) -> None:
        name = label("road", road, self._source.roads[road].name)
        self._note(road, name, curves.triple(point), what)
