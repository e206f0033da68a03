"""Decides which heads the traffic lights have, where those hang, and where their posts stand."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.spatial import KDTree

from drivengine import Turn
from drivengine_demo.arrays import Flags, Floats, Rows
from drivengine_demo.geometry.meshes import placed
from drivengine_demo.level.roadside import Roadside

_HEAD_HEIGHT = 5.4  # m from the road to the middle of a head, whose underside clears any vehicle
# m, so that a driver who waits at the line has the heads in view. The others are for
# where the post has no room, or a bridge is in the way.
_BEYOND_LINE = 4.0, 2.5, 1.0, 0.0, 9.0, -3.0, 15.0, -7.0, 22.0, 30.0
_DECKS = -3.0, 1.5  # m from a head's middle between which no road may pass
_HEAD_SPACING, _HEADS_REACH = 0.75, 1.5  # m between heads, and from their middle to the last
_ROOM = 0.4  # m round the middle of a post that nothing passes through
_REACHES = np.arange(2.0, 18.0, 0.5)  # m from the middle of a lane at which a post may stand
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
    beyond, posts, has_post = _stand_posts(roadside, lanes)
    heads = _across(lanes[owners], beyond[owners, None], leftward[:, None])[:, 0]
    posts = posts[has_post]  # with asphalt far to both sides, the heads hang unsupported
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


def _stand_posts(roadside: Roadside, lanes: Rows) -> tuple[Floats, Floats, Flags]:
    """For each lane: how far beyond its line its heads hang, its post's top, and if it has one."""
    beyond, has_post = np.full(len(lanes), _BEYOND_LINE[0]), np.zeros(len(lanes), bool)
    posts = np.zeros((len(lanes), 3))
    for side, ahead in product((1, -1), _BEYOND_LINE):  # its own kerb first
        if not len(rows := np.flatnonzero(~has_post)):
            break
        places = _across(lanes[rows], ahead, side * roadside.lines.kerb_side * _REACHES)
        is_free = roadside.has_room(places - (0.0, 0.0, _HEAD_HEIGHT), _ROOM)
        middles = _across(lanes[rows], ahead, np.zeros(1))
        is_free &= roadside.paving.is_clear(middles, _HEADS_REACH, _DECKS)
        posts[rows] = places[np.arange(len(rows)), is_free.argmax(axis=1)]
        has_post[rows] = is_free.any(axis=1)
        beyond[rows[has_post[rows]]] = ahead
    return beyond, posts, has_post


def _across(lanes: Rows, beyond: Floats | float, leftward: Floats) -> Floats:
    """For each lane, points on a line across the road, at the height of the heads."""
    local = np.stack(np.broadcast_arrays(beyond, leftward, _HEAD_HEIGHT), axis=-1)
    return placed(local, lanes["position"], lanes["yaw"])
