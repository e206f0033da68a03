"""From zones where bodies could touch to conflicts, and the lines that keep cars out of them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from drivengine_core.bake.connectors import Connector, describe
from drivengine_core.bake.drafts import Draft
from drivengine_core.bake.priority import Priorities
from drivengine_core.bake.sweeps import BEFORE, Sweeps, find_zones, sweep
from drivengine_core.lanes.layouts import Overlap, Turn
from drivengine_core.records import Floats, Table
from drivengine_core.vehicles import (
    LARGE,
    SHORT_CLASSES,
    SMALL,
    TIERS,
    TOWING,
    WITH_TRAILERS,
    largest_tier,
)

_FARTHEST_BACK = 5.0  # m that a stop line is moved to let long vehicles swing past it
_FARTHEST_IN_NEED = 6.5  # the same, for a turn that nobody else may drive
_FAR_BEFORE = 50.0  # m up an arm that is swept, if a turn runs into it
_CLEARANCE = 0.2  # m between a line and the zone beyond it
_TURNED_ROUND = 15.0  # m along a connector, after which only a U-turn is back at its own arm
_WORTH_ENTERING = 3.0  # m past the stop line, below which nobody waits inside
_FARTHEST_INSIDE = 30.0  # m: a car that waited deeper in would hold up too much
_HANDOVER = 1.0  # m into a shared lane, from where one car simply follows the other


def add_conflicts(
    draft: Draft, connectors: Sequence[Connector], sweeps: Sweeps, priorities: Priorities
) -> None:
    zones, before = _possible_zones(draft, connectors, sweeps), BEFORE
    if _reaches_up_an_arm(zones, connectors):
        before = _FAR_BEFORE
        zones = _possible_zones(draft, connectors, sweep(sweeps.paths, before))
    if priorities.gives_way is None:
        zones["gives_way"] = zones["enter"] < zones["other_enter"]
    else:
        zones["gives_way"] = priorities.gives_way[zones["lane"], zones["other"]]
    _draw_stop_lines(zones, connectors, before)
    _draw_inner_lines(zones, connectors, priorities.waits_inside_for)
    ids = np.array([connector.lane.record.id for connector in connectors])
    zones["lane"], zones["other"] = ids[zones["lane"]], ids[zones["other"]]
    draft.conflicts.append(zones)


def _possible_zones(draft: Draft, connectors: Sequence[Connector], sweeps: Sweeps) -> Table:
    zones = find_zones(sweeps, _tiers(connectors))
    _classify(zones, connectors)
    _bar_wide_swings(draft, zones, connectors)
    return zones[_can_happen(zones, connectors)]


def _tiers(connectors: Sequence[Connector]) -> list[int]:
    return [largest_tier(connector.lane.record.classes) for connector in connectors]


def _same(zones: Table, values: Sequence[int]) -> NDArray[np.bool]:
    """For each zone, whether its two connectors have the same value."""
    same: NDArray[np.bool] = np.take(values, zones["lane"]) == np.take(values, zones["other"])
    return same


def _reaches_up_an_arm(zones: Table, connectors: Sequence[Connector]) -> bool:
    """Whether a connector runs into another arm's lane, farther back than the sweeps begin."""
    is_foreign = ~_same(zones, [connector.from_arm.id for connector in connectors])
    return bool((is_foreign & (zones["enter"] <= 1.0 - BEFORE) & (zones["other_enter"] > 0)).any())


def _classify(zones: Table, connectors: Sequence[Connector]) -> None:
    lengths = np.array([connector.lane.record.length for connector in connectors])
    own_end, other_end = lengths[zones["lane"]], lengths[zones["other"]]
    merge = _same(zones, [connector.target.record.id for connector in connectors])
    merge &= zones["lane"] != zones["other"]
    merge &= (zones["leave"] > own_end) & (zones["other_leave"] > other_end)
    split = _same(zones, [connector.origin.record.id for connector in connectors])
    split &= (zones["enter"] < 0) & (zones["other_enter"] < 0)
    zones["overlap"][merge], zones["overlap"][split] = Overlap.MERGE, Overlap.SPLIT
    zones["leave"][merge] = own_end[merge] + _HANDOVER
    zones["other_leave"][merge] = other_end[merge] + _HANDOVER
    zones["enter"][split] = zones["other_enter"][split] = -np.inf


def _bar_wide_swings(draft: Draft, zones: Table, connectors: Sequence[Connector]) -> None:
    """Keep long vehicles out of turns in which they would hit a car that waits at its line."""
    turning = np.array([it.lane.record.tightest_radius < 200 for it in connectors])
    same_arm = _same(zones, [connector.from_arm.id for connector in connectors])
    hits = (zones["tier"] >= LARGE) & (zones["overlap"] != Overlap.SPLIT) & turning[zones["lane"]]
    takes_short = np.array([it.lane.record.classes & SHORT_CLASSES > 0 for it in connectors])
    farthest = np.where(takes_short, _FARTHEST_BACK, _FARTHEST_IN_NEED)[zones["lane"]]
    hits &= zones["other_enter"] < np.where(same_arm, -1.0, -farthest)
    is_towing, is_at_lorry = zones["tier"] == TOWING, zones["other_tier"] == TOWING
    for it in (
        connectors[index] for index in np.unique(zones["lane"][hits & ~is_towing & ~is_at_lorry])
    ):
        draft.bar_long_vehicles(it.lane, describe(it.movement), "would hit a car that waits")
    # No turn is closed to a bus for a lorry's sake, nor to a lorry for the sake of a closed one.
    for whose, among in (("lane", is_towing & ~is_at_lorry), ("other", is_at_lorry)):
        for index in np.unique(zones[whose][hits & among & _can_happen(zones, connectors)]):
            connectors[index].lane.record.classes &= ~WITH_TRAILERS


def _can_happen(zones: Table, connectors: Sequence[Connector]) -> NDArray[np.bool]:
    """Small vehicles are the fallback everywhere, as a host may put one on any connector."""
    tiers = np.array(_tiers(connectors))
    possible: NDArray[np.bool] = zones["tier"] <= tiers[zones["lane"]]
    possible &= zones["other_tier"] <= tiers[zones["other"]]
    return possible


def _draw_stop_lines(zones: Table, connectors: Sequence[Connector], before: float) -> None:
    """One line across each arm, behind every sweep that comes from another or has turned round."""
    arms = np.array([connector.from_arm.id for connector in connectors])
    is_foreign = arms[zones["lane"]] != arms[zones["other"]]
    is_foreign |= zones["other_enter"] > _TURNED_ROUND
    is_foreign &= zones["enter"] > 1.0 - before  # no line helps between lanes that overlap
    nearest = np.ones(arms.max() + 1)
    np.minimum.at(nearest, arms[zones["lane"][is_foreign]], zones["enter"][is_foreign])
    for connector in connectors:
        connector.lane.record.stop_line = min(0.0, nearest[connector.from_arm.id] - _CLEARANCE)


def _draw_inner_lines(
    zones: Table, connectors: Sequence[Connector], waits_inside_for: NDArray[np.bool]
) -> None:
    def greatest(values: Floats, counts: NDArray[np.bool] | slice) -> list[list[float]]:
        """For each connector and tier."""
        found = np.full((len(connectors), TIERS), -np.inf)
        np.maximum.at(found, (zones["lane"][counts], zones["tier"][counts]), values[counts])
        return list(found.tolist())

    crosses_small = (zones["overlap"] == Overlap.CROSS) & (zones["other_tier"] == SMALL)
    clear, release = greatest(zones["leave"], crosses_small), greatest(zones["leave"], slice(None))
    oncoming = greatest(-zones["enter"], waits_inside_for[zones["lane"], zones["other"]])
    for index, record in enumerate(connector.lane.record for connector in connectors):
        record.clear = [max(it, record.length) for it in clear[index]]
        record.release = [max(it, record.length) for it in release[index]]
        least = np.inf if record.turn == Turn.U_TURN else record.stop_line + _WORTH_ENTERING
        lines = (-it - _CLEARANCE for it in oncoming[index])
        record.wait_line = [
            it if least <= it < _FARTHEST_INSIDE else record.stop_line for it in lines
        ]
