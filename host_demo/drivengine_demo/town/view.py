"""All that is seen of a world."""

import numpy as np

from drivengine_demo.town import scenery
from drivengine_demo.town.buildings import add_buildings
from drivengine_demo.town.camera import ChaseCamera
from drivengine_demo.town.fleet import Fleet
from drivengine_demo.town.overlay import Overlay
from drivengine_demo.town.screen import Screen
from drivengine_demo.town.signals import TrafficLights
from drivengine_demo.town.world import World


class View:
    def __init__(self, screen: Screen, world: World, seed: int) -> None:
        self.screen, self._world = screen, world
        scenery.add_daylight(screen.scene)
        scenery.add_ground(screen.scene, world.simulation.network, world.terrain)
        add_buildings(screen.scene, world.buildings, np.random.default_rng(seed))
        self.lights = TrafficLights(screen.scene, world.simulation, world.terrain)
        self.fleet = Fleet(screen.scene, world)
        self.camera = ChaseCamera(screen.camera, world)
        self.overlay = Overlay(screen.overlay)

    def draw(self, frame_rate: float | None) -> None:
        world = self._world
        self.lights.director.update()
        self.fleet.update(self.camera.eye)
        self.overlay.show_status(world.player.speed, world.simulation.stats().cars, frame_rate)
        self.screen.render()
