"""The order of the bake. A road depends on itself alone, and a junction on its roads' mouths."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from drivengine_core.bake.conflicts import add_conflicts
from drivengine_core.bake.connectors import Connector, lay_connectors
from drivengine_core.bake.drafts import Draft
from drivengine_core.bake.heights import Heights
from drivengine_core.bake.junction_surface import JunctionGround, add_stop_lines
from drivengine_core.bake.movements import usual_movements
from drivengine_core.bake.priority import SIGNALLED, assign_priorities
from drivengine_core.bake.rings import ring_of
from drivengine_core.bake.roads import BakedRoad, Mouth, bake_road
from drivengine_core.bake.signals import add_plan, assign_groups
from drivengine_core.bake.sweeps import sweep
from drivengine_core.bake.workers import mapped
from drivengine_core.bake.zoning import bake_zones
from drivengine_core.lanes.network import BakedNetwork, Chunk
from drivengine_core.progress import Progress, portion, tracked
from drivengine_core.roads.document import Arm, Junction, RoadDocument, RoadEnd, SignalPlan, label


class _JunctionJob(NamedTuple):
    """All that a junction's chunk depends on."""

    number: int
    junction: Junction
    mouths: Mapping[int, Mouth]  # by arm
    plan: SignalPlan | None
    left_hand: bool


def bake(document: RoadDocument, progress: Progress, workers: int) -> BakedNetwork:
    arms: dict[int, dict[RoadEnd, Arm]] = defaultdict(dict)
    for junction in document.junctions.values():
        for arm in junction.arms:
            arms[arm.port.road][arm.port.end] = arm
    roads = {
        number: bake_road(number, road, arms[number])
        for number, road in tracked(document.roads.items(), portion(progress, 0.0, 0.3))
    }
    chunks = {number: road.chunk for number, road in roads.items()}
    jobs = [_job(document, number, roads) for number in document.junctions]
    with closing(mapped(_bake_junction, jobs, workers)) as baked:
        for job, chunk in zip(tracked(jobs, portion(progress, 0.3, 1.0)), baked, strict=True):
            chunks[job.number] = replace(chunk)  # one from another process has to be sealed again
    chunks |= {number: _bake_plan(document, number) for number in document.signal_plans}
    zoning = bake_zones(document, chunks.values())
    return BakedNetwork(dict(sorted(chunks.items())), document.driving_side == "left", zoning)


def _job(document: RoadDocument, number: int, roads: Mapping[int, BakedRoad]) -> _JunctionJob:
    junction = document.junctions[number]
    mouths = {
        arm.id: mouth
        for arm in junction.arms
        if (mouth := roads[arm.port.road].mouths.get(arm.port.end))
    }
    plan = document.signal_plans[junction.signal_plan] if junction.signal_plan else None
    return _JunctionJob(number, junction, mouths, plan, document.driving_side == "left")


def _bake_junction(job: _JunctionJob) -> Chunk:
    number, junction, mouths, plan, left_hand = job
    draft = Draft(number, label("junction", number, junction.name))
    movements = junction.movements
    if movements is None:
        movements = tuple(usual_movements(junction, mouths, left_hand))
    if not mouths:
        return draft.finish()
    ring, heights = ring_of(junction, left_hand), Heights(junction, mouths, movements)
    if not (laid := lay_connectors(draft, junction, mouths, movements, ring, heights)):
        return draft.finish()
    ground = JunctionGround(junction, mouths, laid, ring, heights)
    ground.add_to(draft)
    if junction.control in SIGNALLED and (steerable := _open(laid)):
        assign_groups(draft, junction, steerable, plan, left_hand)
    if connectors := _open(laid):
        priorities = assign_priorities(junction, connectors, left_hand)
        sweeps = sweep([(it.origin.points, it.lane.points, it.target.points) for it in connectors])
        ground.bar_kerb_strikes(connectors, sweeps)
        add_conflicts(draft, connectors, sweeps, priorities)
        add_stop_lines(draft, connectors)
    return draft.finish()


def _open(connectors: list[Connector]) -> list[Connector]:
    """No car is ever matched to a closed connector, so it needs no light and no conflicts."""
    return [connector for connector in connectors if connector.lane.record.classes]


def _bake_plan(document: RoadDocument, number: int) -> Chunk:
    draft = Draft(number, label("signal plan", number))
    add_plan(draft, document.signal_plans[number])
    return draft.finish()
