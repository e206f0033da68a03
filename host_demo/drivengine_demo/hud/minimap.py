"""A square map round the player, from -1 to 1, that turns so that the camera looks up it."""

import math

import numpy as np
from panda3d.core import NodePath, Point3

from drivengine import Alarm, Material, Service
from drivengine_demo.arrays import Rows
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.plans import at_heights, triangulated
from drivengine_demo.graphics.batches import attach
from drivengine_demo.hud import drawing
from drivengine_demo.hud.drawing import BLACK, GLASS, GREY, ORANGE, RED, WHITE
from drivengine_demo.hud.ribbon import GPS, ribbon
from drivengine_demo.level.level import Level
from drivengine_demo.level.plots import footprints
from drivengine_demo.level.tile import SIDE, Key, Tile, distance_to, keys_within
from drivengine_demo.missions.gps import Gps

REACH = 130.0  # m from the player to the side of the map
_ROAD, _BUILDING, _CAR = (112, 120, 136), (62, 70, 88), (236, 240, 248, 255)
_PARK, _WATER = (34, 66, 46), (34, 66, 108)
_CORNER, _DRAWN = 1.45 * REACH, 2 * REACH  # m from the player
SERVICE_COLOURS = {
    Service.POLICE: (60, 130, 255, 255),
    Service.FIRE: RED,
    Service.AMBULANCE: (70, 225, 130, 255),
}
_GOAL, _WAY_WIDTH = (255, 225, 60, 255), 5.0  # the second in m
_RIM = 0.9  # at which a responder that is farther away is shown
_FLASH = 0.6  # s: the period of one whose beacons are on
_CAR_BORDER = 0.7  # m by which cars are drawn larger all round
_BOX = np.array((-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j))
_DIAMOND = 0.07 * REACH * np.array((1, 1j, -1, -1j))  # m
_ARROW = np.array((0.1, -0.07 + 0.07j, -0.03, -0.07 - 0.07j))


class Minimap:
    def __init__(self, parent: NodePath) -> None:
        self.root = root = drawing.add_panel(parent, "minimap")
        drawing.add_shapes(root, drawing.quads(_BOX, GLASS))
        window = root.attach_new_node("window")
        window.set_scissor(Point3(-1, 0, -1), Point3(1, 0, 1))
        self._turned = window.attach_new_node("turned")
        self._turned.set_scale(1 / REACH)
        self._land = self._turned.attach_new_node("land")  # in m east and north
        self._plan = self._land.attach_new_node("plan")
        self._plan.set_p(90.0)  # stands the world's x and y up in the picture
        self.guidance = self._land.attach_new_node("guidance")
        self.cars = self._land.attach_new_node("cars")
        self._arrow = drawing.add_shapes(
            root, drawing.quads(1.35 * _ARROW, BLACK), drawing.quads(_ARROW, ORANGE)
        )
        edges = np.column_stack([_BOX, 1.02 * _BOX, 1.02j * _BOX, 1j * _BOX])
        drawing.add_shapes(root, drawing.quads(edges, GREY))
        self._north = drawing.add_label(root, "N", 0j, 0.17, WHITE)

    def set_town(self, level: Level) -> None:
        self._plan.node().remove_all_children()
        self._level = level
        self._tiles: dict[Key, NodePath] = {}

    def draw_town_round(self, centre: complex) -> None:
        """One more tile at a time, but at once all that would show as a gap."""
        x, y = centre.real, centre.imag
        for key in [it for it in self._tiles if distance_to(it, x, y) > _DRAWN + SIDE]:
            self._tiles.pop(key).remove_node()
        missing = [it for it in keys_within(x, y, _DRAWN) if it not in self._tiles]
        for key in [it for it in missing if distance_to(it, x, y) < _CORNER] or missing[:1]:
            self._tiles[key] = attach(self._plan, "town", _plan_of(self._level.tile(key)))

    def set_cars(self, near: Rows, responders: Rows, centre: complex, time: float) -> None:
        """From `CAR_STATE` rows."""
        lengths, widths = (near[it][:, None] / 2 + _CAR_BORDER for it in ("length", "width"))
        boxes = (lengths * _BOX.real + 1j * widths * _BOX.imag) * np.exp(1j * near["yaw"])[:, None]
        shapes = [drawing.quads(boxes + _places(near)[:, None], _CAR)]
        if len(responders):
            shapes.append(_diamonds(responders, centre, time % _FLASH < _FLASH / 3))
        self.cars.remove_node()
        self.cars = attach(self._land, "cars", _joined(shapes))

    def set_guidance(self, gps: Gps | None, centre: complex) -> None:
        """The way, and a mark at its goal."""
        self.guidance.node().remove_all_children()
        if gps and gps.way and gps.way.length:
            band = ribbon(gps.way, _WAY_WIDTH)
            attach(self.guidance, "way", drawing.quads(band @ (1, 1j, 0), (*GPS, 255)))
        if gps and gps.goal:
            goal = _within_rim(np.array([complex(*gps.goal[:2])]), centre)
            attach(self.guidance, "goal", drawing.quads(goal + 1.2 * _DIAMOND, _GOAL))

    def aim(self, centre: complex, cameras_yaw: float, cars_yaw: float) -> None:
        turn = math.pi / 2 - cameras_yaw  # anticlockwise, whereas Panda3D's roll is clockwise here
        self._land.set_pos(-centre.real, 0.0, -centre.imag)
        self._turned.set_r(-math.degrees(turn))
        self._arrow.set_r(-math.degrees(turn + cars_yaw))
        x, y = -math.sin(turn), math.cos(turn)
        to_rim = _RIM / max(abs(x), abs(y))
        self._north.set_pos(x * to_rim, 0.0, y * to_rim - 0.05)


def _plan_of(tile: Tile) -> meshes.Mesh:
    surface = tile.atlas.surface.meeting(tile.box)
    roads = surface["corners"][surface["material"] == Material.ASPHALT, :, :2]
    buildings = np.concatenate([footprints(tile.buildings), tile.outlines_around["plan"]])
    areas = (tile.cover.parks, _PARK), (tile.cover.water, _WATER), (buildings, _BUILDING)
    layers = [*((triangulated(plans)[0], colour) for plans, colour in areas), (roads, _ROAD)]
    return meshes.joined(
        meshes.triangles(at_heights(corners, np.zeros(len(corners))), colour)
        for corners, colour in layers
    )


def _joined(shapes: list[meshes.Mesh]) -> meshes.Mesh:
    return shapes[0] if len(shapes) == 1 else np.concatenate(shapes)


def _places(cars: Rows) -> Rows:
    return np.asarray(cars["position"][:, 0] + 1j * cars["position"][:, 1])


def _within_rim(places: Rows, centre: complex) -> Rows:
    offsets = places - centre
    return np.asarray(centre + offsets / np.maximum(np.abs(offsets) / (_RIM * REACH), 1.0))


def _diamonds(responders: Rows, centre: complex, is_flash: bool) -> meshes.Mesh:
    colours = np.array([SERVICE_COLOURS[it] for it in responders["service"].tolist()])
    colours[(responders["alarm"] != Alarm.OFF) & is_flash] = WHITE
    corners = _within_rim(_places(responders), centre)[:, None] + _DIAMOND
    return drawing.flat(corners[:, meshes.QUAD_HALVES], colours[:, None, None])
