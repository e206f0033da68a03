"""Finds room beside the roads for signs, street lamps and the poles of bus stops."""

import numpy as np
import shapely

from drivengine import BayKind, RoadType
from drivengine_demo.arrays import Flags, Floats, Rows
from drivengine_demo.geometry.meshes import placed
from drivengine_demo.level.roadside import Roadside, distances_to, thinned
from drivengine_demo.level.sign_sites import Sign

POST = np.dtype([("position", "f8", 3), ("yaw", "f8")])  # of its foot
LAMP_HEIGHT, LAMP_ARM = 7.2, 2.0  # m. The arm reaches along the lamp's own x.
POST_RADIUS = 0.12  # m
_ROOM = 0.3  # m round a post's middle that nothing passes through
_SIGNS_APART = 1.2  # m
_LAMP_SPACING, _LAMPS_APART = 7.0, 23.0  # m between the places that are tried, and between lamps
_FROM_POSTS = 2.0  # m from a lamp to a sign or a traffic light
_BEHIND_THE_KERB = np.arange(0.6, 4.0, 0.4)  # m, for the pole of a bus stop


def plan_signs(roadside: Roadside, walls: shapely.STRtree, posts: Floats) -> Rows:
    """`SIGN` rows. They stand at the kerb, so a lane that has another beside it there gets none."""
    signs, kerb = roadside.atlas.sign_sites.meeting(roadside.box), roadside.lines.kerb_side
    signs = signs[roadside.box.holds(signs["position"])]
    sides = np.where(signs["kind"] == Sign.NO_ENTRY, -kerb, kerb)
    spots = roadside.lines.spots(signs["row"], signs["distance"])
    signs["position"], has_room = roadside.beside(spots, sides, _ROOM)
    signs = signs[has_room & is_outside(walls, signs["position"])]
    signs = signs[distances_to(posts, signs["position"]) > _SIGNS_APART / 2]
    return np.asarray(signs[thinned(signs["position"], _SIGNS_APART)])


def plan_lamps(roadside: Roadside, walls: shapely.STRtree, posts: Floats) -> Rows:
    """`POST` rows along the kerbs, clear of `posts` and of bridges overhead."""
    lines = roadside.lines
    is_lit = lines.is_road & (lines.lanes["road_type"] != RoadType.OFF_ROAD)
    spots = lines.spaced(roadside.box.grown(_LAMPS_APART), is_lit, _LAMP_SPACING)
    lamps = np.zeros(len(spots), POST)
    lamps["position"], has_room = roadside.beside(spots, lines.kerb_side, _ROOM)
    lamps["yaw"] = spots["yaw"] - lines.kerb_side * np.pi / 2
    lamps = lamps[has_room & (distances_to(posts, lamps["position"]) > _FROM_POSTS)]
    lamps = lamps[is_outside(walls, lamps["position"])]
    lamps = lamps[roadside.paving.is_clear(lamps["position"], LAMP_ARM + 1, (2.0, LAMP_HEIGHT + 2))]
    lamps = lamps[thinned(lamps["position"], _LAMPS_APART)]
    return np.asarray(lamps[roadside.box.holds(lamps["position"])])


def plan_stops(roadside: Roadside) -> Rows:
    """`POST` rows, level with the front of each bus stop that has room for one."""
    bays = roadside.atlas.bays.meeting(roadside.box)
    stops = bays[(bays["kind"] != BayKind.PARKING.value) & roadside.box.holds(bays["position"])]
    sides = np.where(stops["is_on_left"], 1, -1)[:, None]
    leftward = sides * (stops["width"][:, None] / 2 + _BEHIND_THE_KERB)
    local = np.stack(np.broadcast_arrays(stops["length"][:, None] / 2, leftward, 0.0), axis=2)
    feet = placed(local, stops["position"], stops["yaw"])
    has_room, poles = roadside.has_room(feet, _ROOM), np.zeros(len(stops), POST)
    poles["position"], poles["yaw"] = feet[np.arange(len(feet)), has_room.argmax(1)], stops["yaw"]
    return np.asarray(poles[has_room.any(axis=1)])


def is_outside(walls: shapely.STRtree, points: Floats, margin: float = POST_RADIUS) -> Flags:
    is_clear = np.ones(len(points), bool)
    is_clear[walls.query(np.asarray(shapely.points(points[:, :2])), "dwithin", margin)[0]] = False
    return is_clear
