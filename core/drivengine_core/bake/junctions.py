"""Bakes one junction, in two passes: where its lanes lie, and then who may drive them when.

The first depends only on the mouths of its roads, so it outlasts an edit farther along them.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from msgspec import msgpack
from shapely.geometry.base import BaseGeometry

from drivengine_core.bake.conflicts import add_conflicts
from drivengine_core.bake.connectors import Connector, by_local_id, lay_connectors
from drivengine_core.bake.drafts import Draft, draft_lanes, lane_table
from drivengine_core.bake.ground_strikes import Relief, bar_overhangs, close_cliffs
from drivengine_core.bake.heights import Heights
from drivengine_core.bake.junction_surface import JunctionGround, bar_kerb_strikes, stop_lines
from drivengine_core.bake.priority import SIGNALLED, assign_priorities
from drivengine_core.bake.rings import ring_of
from drivengine_core.bake.roads import Mouth
from drivengine_core.bake.signals import assign_groups
from drivengine_core.bake.sweeps import Path, roughness_of, sweep
from drivengine_core.bake.walkways.corners import join_pavements, lay_corners
from drivengine_core.lanes.layouts import CONFLICT, LOCAL_BITS, PHASE, PLAN
from drivengine_core.lanes.network import Chunk
from drivengine_core.records import joined
from drivengine_core.roads.document import Junction, Movement, SignalPlan, label
from drivengine_core.roads.movements import ArmLanes, usual_movements
from drivengine_core.vehicles import LONG_CLASSES, WITH_TRAILERS, VehicleClass


class Layout(NamedTuple):
    made_from: bytes  # a digest
    movements: tuple[Movement, ...]
    chunk: Chunk  # with no rules, lights or conflicts
    drivable: BaseGeometry | None  # None if no long vehicle turns here


class JunctionJob(NamedTuple):
    """All that a junction's chunk depends on, and a layout that may still hold."""

    number: int
    junction: Junction
    mouths: Mapping[int, Mouth]  # by arm
    plan: SignalPlan | None
    left_hand: bool
    layout: Layout | None
    takes_trailers: bool


def bake_junction(job: JunctionJob) -> tuple[Layout, Chunk]:
    layout = lay_out(job)
    return layout, regulate(job, layout)


def lay_out(job: JunctionJob) -> Layout:
    junction, mouths = job.junction, job.mouths
    shapes = [(arm, mouth.shape()) for arm, mouth in mouths.items()]
    made_from = hashlib.sha256(msgpack.encode((junction, job.left_hand, shapes))).digest()
    if job.layout is not None and job.layout.made_from == made_from:
        return job.layout
    draft, movements, drivable = _draft(job), junction.movements, None
    if movements is None:
        lanes = {arm: ArmLanes([*it.incoming], [*it.outgoing]) for arm, it in mouths.items()}
        movements = tuple(usual_movements(junction, lanes, job.left_hand))
    if mouths:
        ring, heights = ring_of(junction, job.left_hand), Heights(junction, mouths, movements)
        if laid := lay_connectors(draft, junction, mouths, movements, ring, heights):
            ground = JunctionGround(junction, mouths, laid, ring, heights)
            ground.add_to(draft)
            lay_corners(draft, junction, mouths, ground.asphalt, heights)
            if any(it.lane.record.classes & LONG_CLASSES for it in laid):
                drivable = ground.drivable()
        else:
            join_pavements(draft, mouths)
    return Layout(made_from, movements, draft.finish(), drivable)


def regulate(job: JunctionJob, layout: Layout) -> Chunk:
    draft, junction, laid = _draft(job), job.junction, _connectors(job, layout)
    relief = Relief(layout.chunk.surface)
    close_cliffs(draft, relief, _open(laid))
    if junction.control in SIGNALLED and (steerable := _open(laid)):
        assign_groups(draft, junction, steerable, job.plan, job.left_hand)
    if connectors := _open(laid):
        priorities = assign_priorities(junction, connectors, job.left_hand)
        for record in (it.lane.record for it in connectors if job.takes_trailers):
            record.classes |= WITH_TRAILERS * (record.classes >> VehicleClass.TRUCK & 1)
        sweeps = sweep([*map(_path, connectors)])
        if layout.drivable is not None:
            bar_kerb_strikes(draft, layout.drivable, connectors, sweeps)
            bar_overhangs(draft, relief, connectors, sweeps)
        add_conflicts(draft, connectors, sweeps, priorities)
    return replace(
        layout.chunk,
        lanes=lane_table([it.lane for it in laid]),
        conflicts=joined(draft.conflicts, CONFLICT),
        plans=joined(draft.plans, PLAN),
        phases=joined(draft.phases, PHASE),
        markings=stop_lines(connectors),
        problems=layout.chunk.problems + tuple(draft.problems),
    )


def _path(it: Connector) -> Path:
    roughness = roughness_of(it.lane.record, it.movement.curve is not None)
    takes_trailers = it.lane.record.classes & WITH_TRAILERS > 0
    return Path(it.origin.points, it.lane.points, it.target.points, roughness, takes_trailers)


def _draft(job: JunctionJob) -> Draft:
    return Draft(job.number, label("junction", job.number, job.junction.name))


def _connectors(job: JunctionJob, layout: Layout) -> list[Connector]:
    arms, ways, found = (
        {arm.id: arm for arm in job.junction.arms},
        by_local_id(layout.movements),
        [],
    )
    for lane in draft_lanes(layout.chunk):
        way = ways[lane.record.id % (1 << LOCAL_BITS)]
        origin = job.mouths[way.from_arm].incoming[way.from_slot]
        target = job.mouths[way.to_arm].outgoing[way.to_slot]
        found.append(Connector(lane, way, arms[way.from_arm], origin, target))
    return found


def _open(connectors: list[Connector]) -> list[Connector]:
    """No car is ever matched to a closed connector, so it needs no light and no conflicts."""
    return [connector for connector in connectors if connector.lane.record.classes]
