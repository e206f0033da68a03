"""Whether a snapshot belongs to a map. Bakes differ a little between machines and releases."""

import hashlib

import numpy as np

from drivengine_core.errors import SaveError
from drivengine_core.lanes.graph import Graph, slots_by_id, slots_of
from drivengine_core.records import NONE, Table, layout
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.saving.schema import EDITION, Fingerprint
from drivengine_core.saving.tables import stored
from drivengine_core.vehicles import TOWING

_LANDMARK = layout(lane="i8", start=("f8", 3), length="f4")
_SAME_PLACE = 0.5  # m on one edition
_NEARLY_THE_SAME = 5.0  # m between editions


def fingerprint_of(runtime: Runtime) -> Fingerprint:
    graph, manifest = runtime.pool.world.graph, runtime.roads.manifest
    lanes = graph.lanes.take(slots_by_id(graph))
    plans = graph.plans[graph.plans["id"] != 0]
    plans = plans.take(np.argsort(plans["id"]))
    phases = [graph.phases[it.first_phase : it.first_phase + it.phase_count] for it in plans]
    sources = manifest.source_ids if manifest else np.unique(lanes["source"])
    rules = _digest(
        *(lanes[name] for name in ("id", "speed_limit", "rule", "group")),
        *(plans[name] for name in ("id", "offset")),
        *(it[name] for it in phases for name in ("duration", "protected", "permitted")),
    )
    geometry = [lanes[it] for it in ("length", "point_count", "classes")]
    geometry += [lanes[it][:, :TOWING] for it in ("wait_line", "release")]
    return Fingerprint(
        EDITION,
        manifest is not None,
        _digest(sources, np.array([runtime.roads.network.left_hand])),
        stored(_landmarks(graph, lanes)),
        rules,
        manifest.bake if manifest else _digest(*geometry),
        sorted(runtime.roads.regions),
    )


def regions_for(theirs: Fingerprint, runtime: Runtime) -> list[int]:
    """Those of this simulation's manifest that hold the roads that the snapshot had."""
    ours, manifest = fingerprint_of(runtime), runtime.roads.manifest
    if theirs.is_streamed != ours.is_streamed:
        kinds = ("a whole network", "streamed roads")
        raise SaveError(
            f"the snapshot is of {kinds[theirs.is_streamed]},"
            f" and this simulation has {kinds[ours.is_streamed]}"
        )
    if theirs.sources != ours.sources:
        raise _from_another_map("it has other roads, or keeps to the other side")
    if manifest is None or theirs.bake == ours.bake:
        return theirs.regions
    lanes = theirs.landmarks.table(_LANDMARK)["lane"].tolist()
    return sorted({region for it in lanes if (region := manifest.region_of(it)) is not None})


def is_same_bake(theirs: Fingerprint, runtime: Runtime) -> bool:
    """False for another bake of the same map. The snapshot's regions have to be loaded."""
    ours, graph = fingerprint_of(runtime), runtime.pool.world.graph
    is_same_edition = theirs.edition == EDITION
    if is_same_edition and not ours.is_streamed and theirs.rules != ours.rules:
        raise _from_another_map("its lanes, speed limits or signals differ")
    marks = theirs.landmarks.table(_LANDMARK)
    places = slots_of(graph.lane_ids, marks["lane"])
    if (places == NONE).any():
        raise _from_another_map("it has other lanes")
    lanes = graph.lanes.take(graph.lane_slots[places])
    misses = np.c_[_starts(graph, lanes) - marks["start"], lanes["length"] - marks["length"]]
    if not (np.abs(misses) < (_SAME_PLACE if is_same_edition else _NEARLY_THE_SAME)).all():
        raise _from_another_map("its roads lie elsewhere")
    return theirs.bake == ours.bake and (ours.is_streamed or theirs.rules == ours.rules)


def _landmarks(graph: Graph, lanes: Table) -> Table:
    roads = lanes[~lanes["is_connector"]]
    roads = roads.take(np.unique(roads["source"], return_index=True)[1])
    marks = np.zeros(len(roads), _LANDMARK)
    marks["lane"], marks["length"] = roads["id"], roads["length"]
    marks["start"] = np.round(_starts(graph, roads) * 64) / 64  # it packs better
    return marks


def _starts(graph: Graph, lanes: Table) -> Table:
    return np.column_stack([graph.points[axis][lanes["first_point"]] for axis in "xyz"])


def _digest(*arrays: Table) -> bytes:
    return hashlib.blake2b(b"".join(it.tobytes() for it in arrays), digest_size=16).digest()


def _from_another_map(reason: str) -> SaveError:
    return SaveError(f"the snapshot is from another map: {reason}")
