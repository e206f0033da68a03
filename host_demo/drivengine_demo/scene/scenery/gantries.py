"""Decides where the heads of the traffic lights hang, and where their posts stand."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.spatial import KDTree

from drivengine import Material, Network, Turn
from drivengine_demo.arrays import Floats
from drivengine_demo.geometry.meshes import placed
from drivengine_demo.level.centre_lines import seen_from_above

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
    ranks = np.zeros(len(Turn))
    ranks[[Turn.U_TURN, Turn.LEFT, Turn.RIGHT]] = 2 * kerb_side, -1.0, 1.0
    order = np.lexsort((ranks[lights["turn"]], lights["approach"]))
    _, firsts, counts = np.unique(lights["approach"][order], return_index=True, return_counts=True)
    lanes, owners = lights[order[firsts]], np.repeat(np.arange(len(firsts)), counts)
    spacings = np.minimum(_HEAD_SPACING, lanes["width"] / counts)
    leftward = spacings[owners] * ((firsts + (counts - 1) / 2)[owners] - np.arange(len(lights)))
    heads = np.zeros((len(lights), 3))
    heads[order] = _across(lanes[owners], leftward[:, None])[:, 0]
    posts = _free_places(lanes, np.append(_REACHES, -_REACHES) * kerb_side, asphalt)
    has_post = ~np.isnan(posts[:, 0])  # with asphalt far to both sides, the heads hang unsupported
    posts, ends = (
        posts[has_post],
        heads[order[np.column_stack([firsts, firsts + counts - 1])]][has_post],
    )
    shared = np.arange(len(posts))
    for earlier, later in sorted(KDTree(posts).query_pairs(_SHARED_WITHIN)):
        if shared[earlier] == earlier and shared[later] == later:
            shared[later] = earlier
    farthest = np.linalg.norm(ends - posts[shared, None], axis=2).argmax(axis=1)
    arms = np.stack([posts[shared], ends[np.arange(len(ends)), farthest]], axis=1)
    return Gantries(heads, posts[np.unique(shared)], arms)


def _across(lanes: NDArray[Any], leftward: Floats) -> Floats:
    """For each lane, points on the line across the road on which its heads hang."""
    local = np.stack(np.broadcast_arrays(_BEYOND_LINE, leftward, HEAD_HEIGHT), axis=-1)
    return placed(local, lanes["position"], lanes["yaw"])


def _free_places(lanes: NDArray[Any], reaches: Floats, asphalt: shapely.STRtree) -> Floats:
    """For each lane, the first of the `reaches` that is off the asphalt, or NaN."""
    places, pending = np.full((len(lanes), 3), np.nan), np.arange(len(lanes))
    for reach in reaches[:, None]:
        points = _across(lanes[pending], reach)[:, 0]
        taken = np.unique(asphalt.query(shapely.points(points[:, :2]), "dwithin", _POST_MARGIN)[0])
        places[np.delete(pending, taken)] = np.delete(points, taken, axis=0)
        if not len(pending := pending[taken]):
            break
    return places
