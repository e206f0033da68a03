"""Cars, people and signals from above, each as one mesh."""

import numpy as np
from panda3d.core import NodePath

from drivengine import Colour, Simulation, Turn, VehicleClass
from drivengine_demo.car_queries import all_cars
from drivengine_demo.geometry import meshes
from drivengine_demo.graphics.batches import attach, editable_mesh
from drivengine_demo.scene.scenery.traffic_lights import LIT
from drivengine_demo.studio import strokes
from drivengine_demo.studio.marks.layers import Level
from drivengine_demo.town.pedestrians import everybody

# In lengths and widths of a car, which points along x.
_OUTLINE = np.array([(-0.5, -0.5), (0.32, -0.5), (0.5, 0.0), (0.32, 0.5), (-0.5, 0.5)])
_CAR = np.pad(_OUTLINE, ((0, 0), (0, 1)))[[0, 1, 2, 0, 2, 3, 0, 3, 4]]
_PAINTS = np.array([(255, 255, 255), (120, 205, 255), (255, 226, 150), (226, 176, 255)])
_PLAYER_PAINT = (255, 120, 20)
_BUS_PAINT, _PERSON = (255, 200, 30), (200, 40, 150)
_PERSON_SIZE = 3  # pixels
_SHORTEST = 5.0  # pixels: a car is drawn no smaller
_LIFT = 1.0  # m

_LAMPS = np.array([LIT.get(Colour(it), (44, 46, 48)) if it else (0, 0, 0) for it in range(5)])
_ARROW = np.array([(1.5, 0.0, 0.0), (-0.6, 1.3, 0.0), (-0.6, -1.3, 0.0)])  # m
# For each turn: where its arrow stands from the middle of the stop line, and how it is turned.
_TURNS = {
    Turn.STRAIGHT: (3.0, 0.0, 0.0, 0.0),
    Turn.LEFT: (1.0, 0.7, 0.0, np.pi / 2),
    Turn.RIGHT: (1.0, -0.7, 0.0, -np.pi / 2),
    Turn.U_TURN: (-1.0, 0.0, 0.0, np.pi),
}
_TURN_POSES = np.array([_TURNS[turn] for turn in sorted(Turn)])


class TrafficView:
    """A signal is an arrow at its stop line, for each way through the junction."""

    def __init__(self, scene: NodePath, simulation: Simulation, pixel: float) -> None:
        self._people, self._pixel = NodePath("people"), pixel
        self._root, self._simulation = scene.attach_new_node("traffic", Level.TRAFFIC), simulation
        self._root.set_bin("unsorted", 0)
        self._root.set_z(_LIFT)
        self.cars, self.lamps = NodePath("cars"), NodePath("lamps")
        self._revision: int | None = None
        self._signals, self._shown = simulation.signal_buffer(), b""
        self.player: int | None = None  # the car that stands out

    def update(self, scale: float) -> None:
        self._draw_cars(scale)
        self._people.remove_node()
        people = everybody(self._simulation)["position"]
        self._people = strokes.dots(self._root, people, _PERSON, _PERSON_SIZE * self._pixel)
        if self._revision != self._simulation.road_revision:
            self._revision = self._simulation.road_revision
            self._place_lamps()
        self._simulation.read_signals(self._signals)
        colours = self._signals["colour"]
        if len(colours) and (shown := colours.tobytes()) != self._shown:
            self._shown = shown
            editable_mesh(self.lamps)["colour"][..., :3] = _LAMPS[colours][:, None]

    def _draw_cars(self, scale: float) -> None:
        cars = all_cars(self._simulation)
        sizes = np.column_stack([cars["length"], cars["width"], cars["width"]])
        sizes *= np.maximum(_SHORTEST * scale / sizes[:, :1], 1.0)
        corners = meshes.placed(_CAR * sizes[:, None], cars["position"], cars["yaw"])
        paints = _PAINTS[cars["car"] % len(_PAINTS)]
        paints[cars["vehicle_class"] == VehicleClass.BUS] = _BUS_PAINT
        paints[cars["car"] == self.player] = _PLAYER_PAINT
        self.cars.remove_node()
        mesh = meshes.triangles(corners.reshape(-1, 3, 3, 3), paints[:, None])
        self.cars = attach(self._root, "cars", mesh)

    def _place_lamps(self) -> None:
        lights = self._simulation.lights()
        poses = _TURN_POSES[lights["turn"]]
        arrows = meshes.placed(_ARROW, poses[:, :3], poses[:, 3])
        corners = meshes.placed(arrows, lights["position"], lights["yaw"])
        self.lamps.remove_node()
        self.lamps = attach(self._root, "lamps", meshes.triangles(corners, _LAMPS[0]))
        self.lamps.set_z(_LIFT)
        self._signals, self._shown = self._simulation.signal_buffer(), b""
