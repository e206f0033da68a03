"""Decides which heads the traffic lights have, where those hang, and where their posts stand."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from drivengine import Turn
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.geometry.meshes import placed
from drivengine_demo.level.roadside import Roadside

HEAD_HEIGHT = 5.4  # m from the road to the middle of a head, whose underside clears any vehicle
_BEYOND_LINE = 4.0  # m, so that a driver who waits at the line still has the head in view
_HEAD_SPACING = 0.75  # m
_ROOM = 0.4  # m round the middle of a post that nothing passes through
_REACHES = np.arange(2.0, 25.0, 0.5)  # m from the middle of a lane at which a post may stand
_SHARED_WITHIN = 1.5  # m: lanes whose posts would be this close share one


@dataclass(frozen=True)
class Gantries:
    lights: Rows  # a `LIGHT` row for each head, with the turn that its arrow shows
    heads: Floats  # the middle of each
    posts: Floats  # the top of each post
    arms: Floats  # (n, 2, 3): from a post to the farthest head over a lane


def plan_gantries(roadside: Roadside) -> Gantries:
    """Each lane gets a head for each way on, from left to right as they lead."""
    lights = _one_for_each_way(roadside)
    _, firsts, counts = np.unique(lights["approach"], return_index=True, return_counts=True)
    lanes, owners = lights[firsts], np.repeat(np.arange(len(firsts)), counts)
    spacings = np.minimum(_HEAD_SPACING, lanes["width"] / counts)
    leftward = spacings[owners] * ((firsts + (counts - 1) / 2)[owners] - np.arange(len(lights)))
    heads = _across(lanes[owners], leftward[:, None])[:, 0]
    places = _across(lanes, np.append(_REACHES, -_REACHES) * roadside.lines.kerb_side)
    is_free = roadside.has_room(places - (0.0, 0.0, HEAD_HEIGHT), _ROOM)
    has_post = is_free.any(axis=1)  # with asphalt far to both sides, the heads hang unsupported
    posts = places[np.arange(len(lanes)), is_free.argmax(axis=1)][has_post]
    ends = heads[np.column_stack([firsts, firsts + counts - 1])][has_post]
    shared = np.arange(len(posts))
    for earlier, later in sorted(KDTree(posts).query_pairs(_SHARED_WITHIN)):
        if shared[earlier] == earlier and shared[later] == later:
            shared[later] = earlier
    farthest = np.linalg.norm(ends - posts[shared, None], axis=2).argmax(axis=1)
    arms = np.stack([posts[shared], ends[np.arange(len(ends)), farthest]], axis=1)
    return Gantries(lights, heads, posts[np.unique(shared)], arms)


def _one_for_each_way(roadside: Roadside) -> Rows:
    """A U-turn counts as a turn across the road, and has a head only if there is no other such."""
    lines, lights = roadside.lines, roadside.atlas.lights.meeting(roadside.box)
    lights = lights[roadside.box.holds(lights["position"])]
    is_u_turn = lights["turn"] == Turn.U_TURN
    lights["turn"][is_u_turn] = Turn.RIGHT if lines.kerb_side > 0 else Turn.LEFT
    ranks = (lights["turn"] == Turn.RIGHT).astype(int) - (lights["turn"] == Turn.LEFT)
    is_closed = ~lines.is_open[lines.rows_of(lights["lane"])]
    order = np.lexsort((is_u_turn, is_closed, ranks, lights["approach"]))
    ways = np.column_stack([lights["approach"], ranks])[order]
    return np.asarray(lights[order[np.diff(ways, axis=0, prepend=-2).any(axis=1)]])


def _across(lanes: Rows, leftward: Floats) -> Floats:
    """For each lane, points on the line across the road on which its heads hang."""
    local = np.stack(np.broadcast_arrays(_BEYOND_LINE, leftward, HEAD_HEIGHT), axis=-1)
    return placed(local, lanes["position"], lanes["yaw"])
