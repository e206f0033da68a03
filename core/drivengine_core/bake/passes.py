"""The order of the bake. A road depends on itself alone, and a junction on its roads' mouths."""

from collections import defaultdict
from collections.abc import Mapping

from drivengine_core.bake.conflicts import add_conflicts
from drivengine_core.bake.connectors import Connector, lay_connectors
from drivengine_core.bake.drafts import Draft
from drivengine_core.bake.heights import Heights
from drivengine_core.bake.junction_surface import JunctionGround, add_stop_lines
from drivengine_core.bake.movements import usual_movements
from drivengine_core.bake.priority import SIGNALLED, assign_priorities
from drivengine_core.bake.rings import ring_of
from drivengine_core.bake.roads import BakedRoad, bake_road
from drivengine_core.bake.signals import add_plan, assign_groups
from drivengine_core.bake.sweeps import sweep
from drivengine_core.lanes.network import BakedNetwork, Chunk
from drivengine_core.progress import Progress, portion, tracked
from drivengine_core.roads.document import Arm, RoadDocument, RoadEnd, label


def bake(document: RoadDocument, progress: Progress) -> BakedNetwork:
    arms: dict[int, dict[RoadEnd, Arm]] = defaultdict(dict)
    for junction in document.junctions.values():
        for arm in junction.arms:
            arms[arm.port.road][arm.port.end] = arm
    roads = {
        number: bake_road(number, road, arms[number])
        for number, road in tracked(document.roads.items(), portion(progress, 0.0, 0.3))
    }
    chunks = {number: road.chunk for number, road in roads.items()}
    for number in tracked(document.junctions, portion(progress, 0.3, 1.0)):
        chunks[number] = _bake_junction(document, number, roads)
    chunks |= {number: _bake_plan(document, number) for number in document.signal_plans}
    return BakedNetwork(dict(sorted(chunks.items())), document.driving_side == "left")


def _bake_junction(document: RoadDocument, number: int, roads: Mapping[int, BakedRoad]) -> Chunk:
    junction, left_hand = document.junctions[number], document.driving_side == "left"
    draft = Draft(number, label("junction", number, junction.name))
    mouths = {
        arm.id: mouth
        for arm in junction.arms
        if (mouth := roads[arm.port.road].mouths.get(arm.port.end))
    }
    movements = junction.movements
    if movements is None:
        movements = tuple(usual_movements(junction, mouths, left_hand))
    if not mouths:
        return draft.finish()
    ring, heights = ring_of(junction, left_hand), Heights(junction, mouths, movements)
    connectors = lay_connectors(draft, junction, mouths, movements, ring, heights)
    if junction.control in SIGNALLED and (steerable := _open(connectors)):
        assign_groups(draft, junction, steerable, document.signal_plans, left_hand)
    if connectors := _open(connectors):
        priorities = assign_priorities(junction, connectors, left_hand)
        sweeps = sweep([(it.origin.points, it.lane.points, it.target.points) for it in connectors])
        ground = JunctionGround(junction, mouths, connectors, ring, heights)
        ground.bar_kerb_strikes(connectors, sweeps)
        add_conflicts(draft, connectors, sweeps, priorities)
        ground.add_to(draft)
        add_stop_lines(draft, connectors)
    return draft.finish()


def _open(connectors: list[Connector]) -> list[Connector]:
    """No car is ever matched to a closed connector, so it needs no light and no conflicts."""
    return [connector for connector in connectors if connector.lane.record.classes]


def _bake_plan(document: RoadDocument, number: int) -> Chunk:
    draft = Draft(number, label("signal plan", number))
    add_plan(draft, document.signal_plans[number])
    return draft.finish()
