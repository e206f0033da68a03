"""Decides where the heads of the traffic lights hang, and where their posts stand."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from drivengine import Material, Network, Turn
from drivengine_demo.town.meshes import Floats, placed
from drivengine_demo.town.streets import seen_from_above

HEAD_HEIGHT = 5.4  # m from the road to the middle of a head, whose underside clears any vehicle
_BEYOND_LINE = 4.0  # m, so that a driver who waits at the line still has the head in view
_HEAD_SPACING = 0.75  # m
_POST_MARGIN = 0.7  # m from a post to the asphalt
_REACHES = np.arange(2.0, 25.0, 0.25)  # m from the middle of a lane at which a post may stand
_SHARED_WITHIN = 1.5  # m: lanes whose posts would be this close share one


@dataclass(frozen=True)
class Gantries:
    heads: Floats  # the middle of the head of each row of `Network.lights`
    posts: Floats  # the top of each post
    arms: Floats  # (n, 2, 3): from a post to the farthest head over a lane


def plan_gantries(network: Network) -> Gantries:
    """Each lane gets a head for each of its connectors, ordered from left to right as they lead."""
    lights, surface = network.lights(), network.surface()
    asphalt = seen_from_above(surface[surface["material"] == Material.ASPHALT])
    kerb_side = 1.0 if network.left_hand else -1.0  # along +y, which is the driver's left
    rank = {Turn.U_TURN: 2 * kerb_side, Turn.LEFT: -1.0, Turn.STRAIGHT: 0.0, Turn.RIGHT: 1.0}
    heads, posts, arms = np.zeros((len(lights), 3)), np.zeros((0, 3)), []
    for approach in np.unique(lights["approach"]):
        rows = np.flatnonzero(lights["approach"] == approach)
        rows = rows[np.argsort([rank[turn] for turn in lights["turn"][rows]], kind="stable")]
        light = lights[rows[0]]
        spacing = min(_HEAD_SPACING, light["width"] / len(rows))
        heads[rows] = _across(light, spacing * ((len(rows) - 1) / 2 - np.arange(len(rows))))
        post = _free_place(_across(light, np.append(_REACHES, -_REACHES) * kerb_side), asphalt)
        if post is None:
            continue  # with asphalt far to both sides, the heads hang unsupported
        shared = posts[np.linalg.norm(posts - post, axis=1) < _SHARED_WITHIN]
        if len(shared):
            post = shared[0]
        else:
            posts = np.vstack([posts, post])
        farthest = np.linalg.norm(heads[rows] - post, axis=1).argmax()
        arms.append((post, heads[rows[farthest]]))
    return Gantries(heads, posts, np.array(arms).reshape(-1, 2, 3))


def _across(light: NDArray[Any], leftward: Floats) -> Floats:
    """Points at the height of the heads, on the line across the road on which they hang."""
    local = np.column_stack(np.broadcast_arrays(_BEYOND_LINE, leftward, HEAD_HEIGHT))
    return placed(local, light["position"], light["yaw"])


def _free_place(candidates: Floats, asphalt: shapely.STRtree) -> Floats | None:
    taken = asphalt.query(shapely.points(candidates[:, :2]), "dwithin", _POST_MARGIN)[0]
    free = np.delete(candidates, taken, axis=0)
    return free[0] if len(free) else None
