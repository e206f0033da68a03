"""Brings the content of an older snapshot to the present format, one version at a time.

A migration works on plain data, and spells out every name and number that it needs. So it goes on
meaning the same whatever becomes of the runtime.
"""

from typing import Any

import msgspec
import numpy as np

from drivengine_core.records import Table
from drivengine_core.saving.tables import Columns, columns_of

_Plain = dict[str, Any]
_Arrays = dict[str, Table]

# Version 1 had one flat record. For each part: its fields, as `new=old` where the name changed.
_PARTS_OF_VERSION_1 = {
    "spec": "length width wheelbase rear_axle steering_lock steering_exponent vehicle_class"
    " route_class service tier",
    "personality": "speed_factor headway queue_gap acceleration braking cornering amber_braking",
    "body": "kind=body rule=body_rule recovery_cause asks_at=asks_for_body_at",
    "presence": "is_ambient added_at seen_at viewer_distance closest_approach is_receding",
    "host": "command_source has_driver is_dummy is_protected",
    "journey": "awaits_region",
    "motion": "x y z yaw speed yaw_rate grade rear_slide is_grounded has_jumped",
    "sample": "rotation velocity age_seconds=sample_age is_new=has_new_sample knocked_until",
    "place": "lane segment s offset odometer=progress lane_start_s=lane_start lanes_driven",
    "goal": "lane=goal_lane s=goal_s",
    "conduct": "alarm",
    "route": "end_s=route_end goal_number goal_s=goal_at is_stale=has_new_goal random",
    "next_change": "side=wish_side is_needed=wish_is_needed number=wish_number by_s=wish_by"
    " arm=wanted_arm count=changes_due",
    "membership": "first=first_passage",
    "approach": "line_s=line_at line_lane join_to_s=joins_until may_block_junction=creeps",
    "schedule": "decide_at decided_at",
    "driver": "indicator is_reversing shaken_until",
    "lateral": "start_s=shift_start length=shift_length from_offset=shift_from to_offset=shift_to",
    "manoeuvre": "signalled_side signalled_at left_behind passed_s=passed_at"
    " claimed_s=claimed_until return_length",
    "history": "changed_lane_at=changed_at overtakes_at knocked_until=last_knock unsettled_at"
    " unjammed_until",
    "obstruction": "standing_s=obstructed_at owner=obstructed_by obstacle_s=obstacle_at"
    " obstacle_since",
    "wait": "still_since held_since reason is_stalled exit_seconds=exit_wait exit_blocker looks_at"
    " is_blocked blocked_seconds=blocked_for",
    "reversal": "to_s=back_to backs_until pause_seconds=pause_after_backing paused_until",
    "senses": "tilted_seconds=tilted_for knows_ground ground_z is_falling pushed_x pushed_y"
    " pushing_seconds=pushing_for",
    "horn": "annoyed_seconds=annoyed_for honks_at frets_at",
    "trouble": "cause=trouble anchor_x anchor_y anchored_seconds=anchored_for failed_pushes"
    " trying_seconds=trying_for far_seconds=far_for pleads_at=asks_for_help_at",
    "search": "aim_x aim_y aim_z aim_yaw began_at=path_since again_at=searches_at"
    " failures=failed_searches is_far_from_lanes awaits_traffic claims_path is_backing_off",
    "walls": "count=wall_count width=wall_width x=wall_x y=wall_y yaw=wall_yaw",
    "shown": "waits_for reason still_since is_stalled exit_seconds=exit_wait backs_until"
    " may_block_junction=creeps back_to_s=back_to unjammed_until",
    "appeals": "courtesy_for courtesy_s=courtesy_at courtesy_until makes_way_until halts_for"
    " clears_lane_until=ushered_until halts_until",
    "decision": "acceleration=wanted_acceleration stop_s=stop_at lowest_acceleration=urgency"
    " reason waits_for",
    "path": "leg leg_count x=leg_x y=leg_y yaw=leg_yaw legs",
    "controller": "sin_slip_angle=swing offset_integral wanted_curvature"
    " path_curvature=wanted_curvature curvature_trim demand effort_trim last_speed is_holding"
    " steering throttle brake brake_light_seconds=brake_lights_for",
}
_TALLIES = "rematches", "lane_changes", "reroutes", "creeps", "other_exits", "reversals"


def migrated(snapshot: _Plain, version: int) -> _Plain:
    """Raises `ValueError`, `LookupError` or `TypeError`."""
    for migrate in (_from_version_1,)[version - 1 :]:
        migrate(snapshot)
    return snapshot


def _from_version_1(snapshot: _Plain) -> None:
    traffic = snapshot["state"]["traffic"]
    cars, passages, common = (_arrays(traffic.pop(it)) for it in ("cars", "passages", "common"))
    stops = dict(zip(cars["id"].tolist(), cars["stops_at_goal"].tolist(), strict=True))
    for car, journey in snapshot["state"]["roads"]["journeys"].items():
        journey["stops"] = stops.get(car, False)

    # The occupancies follow from the cars and obstacles, and are worked out before the next step.
    del traffic["marks"], traffic["mark_room"], common["mark_count"], common["marks_at"]
    common["last_sequence"] = common.pop("last_ticket")
    common["tallies"] = np.column_stack([common.pop(it) for it in _TALLIES])
    traffic["occupancies"] = columns_of({"lane": np.zeros(0, np.int64)})
    traffic["occupancy_room"], traffic["globals"] = 0, columns_of(common)
    traffic["cars"] = columns_of(_cars_in_parts(cars))
    traffic["reservations"] = columns_of(_as_reservations(passages))


def _cars_in_parts(old: _Arrays) -> _Arrays:
    for name in ("waits_for", "exit_blocker", "left_behind", "courtesy_for", "halts_for"):
        old[name] = np.where(old[name] < 1 << 20, -1, old[name])  # a bare slot: the car had gone
    for name in ("knocked_until", "last_knock", "unsettled_at"):
        old[name] = np.where(old[name] == 0, -np.inf, old[name])
    new = {name: old[name] for name in ("id", "spec", "cars_ahead")}
    for part, fields in _PARTS_OF_VERSION_1.items():
        for names in (it.split("=") for it in fields.split()):
            new[f"{part}.{names[0]}"] = old[names[-1]]

    is_on_lane, has_goal, has_siren = old["lane"] != -1, old["goal_lane"] != -1, old["alarm"] == 2
    has_path, is_lost = old["leg"] < old["leg_count"], old["is_lost"] & ~is_on_lane
    shift_end = old["shift_start"] + old["shift_length"]
    moves = old["is_overtaking"], old["is_aside"], old["is_passing"], old["progress"] < shift_end
    manoeuvre = np.where(is_on_lane, _first_of(moves, (3, 4, 2, 1)), 0)
    ring = np.full((len(is_on_lane), 32), -1)
    places = (old["lanes_driven"][:, None] + np.arange(old["route"].shape[1])) % 32
    np.put_along_axis(ring, places, old["route"], axis=1)
    modes = is_on_lane, is_lost & old["is_detouring"], is_lost, old["is_parked"]
    goals = old["is_parked"], has_goal & old["stops_at_goal"], has_goal
    paths = has_path & old["follows_path"], has_path, old["has_finished_path"]
    return new | {
        "goal.kind": _first_of(goals, (3, 2, 1)),
        "driver.mode": _first_of(modes, (1, 3, 2, 4)),
        "driver.manoeuvre": manoeuvre,
        "path.state": _first_of(paths, (4, 3, 1)),
        "conduct.haste": np.where(has_siren, 1.35, 1.0),
        "conduct.breaches": _first_of((has_siren,), (3,)),
        "route.lanes": ring,
        "route.last_number": old["lanes_driven"] + old["route_count"] - 1,
        "lateral.start_s": np.where(is_on_lane, old["shift_start"], -np.inf),
        "manoeuvre.claimed_s": np.where(is_on_lane, old["claimed_until"], -np.inf),
        "shown.manoeuvre": manoeuvre,
        "shown.next_lane": old["route"][:, 1],
        "shown.shift_end_s": shift_end,
        "shown.has_path": has_path,
    }


def _as_reservations(passages: _Arrays) -> _Arrays:
    for new, old in (
        *(("start_s", "start"), ("number", "route_number")),
        *(("sequence", "ticket"), ("entry_sequence", "entry_ticket")),
        *((f"notes.{it}", it) for it in ("is_excused", "is_held_by_light", "has_halted")),
    ):
        passages[new] = passages.pop(old)
    shared = "waiting_since", "refusal", "is_urgent"
    return passages | {f"notes.{name}": passages[name] for name in shared}


def _first_of(conditions: tuple[Table, ...], numbers: tuple[int, ...]) -> Table:
    """For each row, the number of the first condition that holds, or 0."""
    return np.select(conditions, numbers).astype(np.uint8)


def _arrays(columns: _Plain) -> _Arrays:
    return msgspec.convert(columns, Columns).arrays()
