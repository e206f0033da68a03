"""The scenery, the cars and the lights of a stage."""

import numpy as np

from drivengine_demo.town import scenery
from drivengine_demo.town.buildings import add_buildings
from drivengine_demo.town.fleet import Fleet
from drivengine_demo.town.screen import Screen
from drivengine_demo.town.signals import TrafficLights
from drivengine_demo.town.stage import Stage


class StageView:
    def __init__(self, screen: Screen, stage: Stage, seed: int) -> None:
        self.screen, self._stage, self._seed = screen, stage, seed
        scenery.add_daylight(screen.scene)
        self._town = screen.scene.attach_new_node("town")
        self.fleet = Fleet(screen.scene, stage)
        self.rebuild()

    def rebuild(self) -> None:
        """Make all that depends on the roads."""
        town, stage = self._town, self._stage
        town.node().remove_all_children()
        scenery.add_ground(town, stage.network, stage.terrain)
        add_buildings(town, stage.buildings, np.random.default_rng(self._seed))
        self.lights = TrafficLights(town, stage.new_director(), stage.network, stage.terrain)

    def toggle_debug(self) -> None:
        self.fleet.is_tinted = not self.fleet.is_tinted

    def update(self) -> None:
        """Make the scene ready to be rendered."""
        camera = self._stage.camera
        camera.aspect = self.screen.aspect
        self.screen.aim(camera.eye, camera.direction, camera.half_picture)
        self.lights.director.update()
        self.fleet.update()
