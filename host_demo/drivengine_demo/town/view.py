"""All that is seen of a world."""

import numpy as np
from msgspec.structs import asdict

from drivengine_demo.town import scenery
from drivengine_demo.town.buildings import add_buildings
from drivengine_demo.town.fleet import Fleet
from drivengine_demo.town.markers import Markers
from drivengine_demo.town.overlay import Overlay
from drivengine_demo.town.screen import Screen
from drivengine_demo.town.signals import TrafficLights
from drivengine_demo.town.wanted import HIGHEST_LEVEL
from drivengine_demo.town.world import World


class View:
    def __init__(self, screen: Screen, world: World, seed: int) -> None:
        self.screen, self._world, self._seed = screen, world, seed
        scenery.add_daylight(screen.scene)
        self._town = screen.scene.attach_new_node("town")
        self.fleet = Fleet(screen.scene, world)
        self.overlay = Overlay(screen.overlay)
        self.rebuild()

    def rebuild(self) -> None:
        """Make all that depends on the roads."""
        town, world = self._town, self._world
        town.node().remove_all_children()
        scenery.add_ground(town, world.network, world.terrain)
        add_buildings(town, world.buildings, np.random.default_rng(self._seed))
        self.lights = TrafficLights(town, world.simulation, world.network, world.terrain)
        self.markers = Markers(town, world, self.fleet)

    def toggle_debug(self) -> None:
        self.fleet.is_tinted = not self.fleet.is_tinted

    def draw(self, frame_rate: float | None) -> None:
        camera = self._world.camera
        camera.aspect = self.screen.aspect
        self.screen.aim(camera.eye, camera.direction, camera.half_picture)
        self.lights.director.update()
        self.fleet.update()
        self.markers.update()
        debug = self._debug_lines() if self.fleet.is_tinted else []
        self.overlay.show(
            self._status(frame_rate), debug, self._wanted(), self._world.notices.lines
        )
        self.screen.render()

    def _status(self, frame_rate: float | None) -> list[str]:
        player, cars = self._world.player, self._world.simulation.stats().cars - 1
        parts = [f"{abs(player.speed) * 3.6:.0f} km/h", f"{cars} car{'' if cars == 1 else 's'}"]
        if frame_rate is not None:  # a single picture has none
            parts.append(f"{frame_rate:.0f} fps")
        if zone := self._world.zone():
            parts.append(zone)
        if not player.is_driving:
            parts.append("the AI drives")
        return parts

    def _wanted(self) -> list[str]:
        wanted = self._world.wanted
        if not wanted.level:
            return []
        police = "the police see you" if wanted.is_seen else "the police are looking for you"
        return [f"WANTED {wanted.level} of {HIGHEST_LEVEL}", police]

    def _debug_lines(self) -> list[list[str]]:
        world = self._world
        stats, summary = world.simulation.stats(), asdict(world.simulation.readiness_summary())
        readiness = (
            f"{name.replace('_', ' ')} {count}"
            for name, count in summary.items()
            if count or name == "ready"
        )
        figures = [", ".join(readiness), f"recycled {stats.recycled}"]
        if world.regions is not None:
            figures.append(f"regions {world.regions.loaded} of {world.regions.total}")
        return [
            [
                f"physical (pink) {stats.physical_cars}",
                f"kinematic (blue) {stats.cars - stats.physical_cars}",
                f"drawn {len(self.fleet.models)}",
            ],
            figures,
        ]
