"""What shows the unseen: horns, the designer's areas, an errand, a mission, crash scenes."""

import numpy as np
from panda3d.core import NodePath, TextNode

from drivengine import Area, Directions, VehicleClass
from drivengine_demo.cameras.rig import Viewpoint
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Rgb
from drivengine_demo.graphics.batches import attach
from drivengine_demo.graphics.nodes import glowing, set_shown
from drivengine_demo.hud.areas import AreaPainter
from drivengine_demo.hud.ribbon import GPS, ribbon
from drivengine_demo.missions.mission import Mission
from drivengine_demo.physics.chassis import STANDARD_CHASSIS
from drivengine_demo.scene.vehicles.fleet import Fleet
from drivengine_demo.world.world import World

_CLEARED, _SLOWED, _CLOSED = (255, 255, 255), (255, 200, 30), (255, 30, 30)
_ERRAND, _HORN, _CRASH = (60, 255, 120), (255, 225, 60), (255, 130, 20)
_HALF_BEAM = (0.5, 0.5, 40.0)  # m: it shows over the roofs
_LINE_WIDTH, _LINE_LIFT = 0.7, 0.06  # m
_OVER_THE_ROOF = 0.6  # m
_TEXT_HEIGHT = 0.45  # m
_LEGIBLE_WITHIN = 18.0  # m, beyond which a label grows with its distance


class Markers:
    def __init__(self, scene: NodePath, world: World, fleet: Fleet) -> None:
        self._root, self._world, self._fleet = scene.attach_new_node("markers"), world, fleet
        self._painter = AreaPainter(world.level.atlas)
        self.areas: dict[tuple[Area, Rgb], NodePath] = {}
        self.beam, self.goal = _beam(self._root, _ERRAND), _beam(self._root, GPS)
        self.line = self._root.attach_new_node("line")
        self._way: Directions | None = None
        self._quarry = _label("TARGET", GPS)
        self._horn, self._sent = _label("HONK!", _HORN), _label("SENT", _ERRAND)
        self.labels = self._root.attach_new_node("labels")

    def update(self) -> None:
        """After the fleet's."""
        world, verbs, errand = self._world, self._world.rules.verbs, self._world.rules.errand
        self._draw_areas(
            [(verbs.cleared, _CLEARED), (verbs.slowed, _SLOWED), (verbs.closed, _CLOSED)]
            + [(scene, _CRASH) for scene in world.rules.crashes.scenes]
        )
        set_shown(self.beam, errand.car is not None)
        self.labels.node().remove_all_children()
        for car in world.rules.horns.sounding:
            self._put_over(car, self._horn)
        if world.player.is_honking and world.rig.viewpoint != Viewpoint.BONNET:
            self._put_over(world.player.car, self._horn)
        if errand.car is not None:
            self.beam.set_pos(*errand.goal.tolist())
            if errand.car not in world.rules.horns.sounding:
                self._put_over(errand.car, self._sent)
        self._show_mission(world.rules.missions.current)

    def _show_mission(self, mission: Mission | None) -> None:
        """A car to follow has a label. A place has a beam, and a line on the road leads there."""
        if mission and mission.quarry is not None:
            self._put_over(mission.quarry, self._quarry)
        gps = mission.gps if mission and mission.quarry is None else None
        set_shown(self.goal, gps is not None)
        if gps and gps.goal:
            self.goal.set_pos(*gps.goal)
        if (way := gps.way if gps else None) is not self._way:
            self._way = way
            self.line.node().remove_all_children()
            if way and way.length:
                band = meshes.quads(np.add(ribbon(way, _LINE_WIDTH), (0, 0, _LINE_LIFT)), GPS)
                band["colour"][..., 3] = 150
                glowing(attach(self.line, "band", band))

    def _draw_areas(self, areas: list[tuple[Area | None, Rgb]]) -> None:
        wanted = {(area, colour) for area, colour in areas if area is not None}
        for key in self.areas.keys() - wanted:
            self.areas.pop(key).remove_node()
        for key in wanted - self.areas.keys():
            self.areas[key] = self._painter.paint(self._root, *key)

    def _put_over(self, car: int, label: NodePath) -> None:
        if model := self._fleet.models.get(car):
            kind = VehicleClass(self._world.simulation.spec_of(car).vehicle_class)
            place = model.root.get_pos()
            place.z += STANDARD_CHASSIS[kind].height + _OVER_THE_ROOF
            distance = (place - tuple(self._world.camera.eye)).length()
            copy = label.copy_to(self.labels)
            copy.set_pos(place)
            copy.set_scale(_TEXT_HEIGHT * max(distance / _LEGIBLE_WITHIN, 1.0))


def _beam(parent: NodePath, colour: Rgb) -> NodePath:
    beam = meshes.blocks(meshes.box_corners((0, 0, _HALF_BEAM[2]), _HALF_BEAM), colour)
    beam["colour"][..., 3] = 110
    return glowing(attach(parent, "beam", beam))


def _label(words: str, colour: Rgb) -> NodePath:
    text = TextNode(words)
    text.text, text.align, text.text_color = words, TextNode.A_center, (0.05, 0.05, 0.05, 1.0)
    side, label = text.get_width() / 2 + 0.25, NodePath(words)
    # The card lies behind the letters, by more than the depth buffer can confuse.
    corners = [(x * side, 0.3, z) for x, z in ((-1, -0.3), (1, -0.3), (1, 0.9), (-1, 0.9))]
    attach(label, "card", meshes.quads(corners, colour))
    label.attach_new_node(text.generate())
    label.set_billboard_point_eye()
    label.set_light_off()
    return label
