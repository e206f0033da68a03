"""The world while its roads are being edited."""

from concurrent.futures import Future, ThreadPoolExecutor, wait

import numpy as np

from drivengine import GROUND_TILE, VIEWER, Area, Network
from drivengine_demo.cameras.camera import VIEW_DISTANCE
from drivengine_demo.car_queries import other_traffic
from drivengine_demo.level.atlas import Atlas
from drivengine_demo.player.intent import Intent
from drivengine_demo.world.world import World

_OWN_PLACE = 0.5  # m round a car in which there is no other
_PATIENCE = 0.02  # s that a frame waits for the new land


class RoadEditing:
    """From its making until `finish`, it steps the world in place of `World.step`.

    Meanwhile the player stands, the rules pause, and traffic is kinematic and everywhere.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._preparing: tuple[Network, Future[Atlas]] | None = None
        self._was_driving, self._cars_before = world.player.is_driving, self._cars_near()
        world.player.set_driving(True)
        world.rules.pause()
        world.loader.load_whole()
        world.simulation.write_ground(np.zeros(0, GROUND_TILE))
        world.simulation.write_viewers(np.zeros(0, VIEWER))

    def step(self, dt: float) -> None:
        world = self._world
        world.player.drive(Intent(full_brake=True), dt)
        for event in world.traffic.frame(dt):
            world.player.hear(event)
            world.rules.hear_while_paused(event)
        world.pass_time(dt)

    def is_ready_for(self, network: Network) -> bool:
        """Whether `change_roads` would now be quick. Ask in each frame: the first call begins."""
        return bool(wait([self._prepared(network)], _PATIENCE).done)

    def change_roads(self, network: Network) -> None:
        """The player stays in place if the road under the car does."""
        world = self._world
        if world.recorder:
            world.recorder.flush()
        world.loader.replace(self._prepared(network).result())
        self._remove_cars_with_no_lane()
        world.rules.seat.keep_on_road()
        world.rig.rebuild()

    def finish(self) -> None:
        world = self._world
        world.simulation.set_ground_everywhere()
        world.loader.restart_streaming()
        world.camera.cut()
        world.sync()
        world.player.set_driving(self._was_driving)
        if world.loader.regions is not None or self._cars_near() < self._cars_before / 2:
            world.repopulate()

    def _prepared(self, network: Network) -> Future[Atlas]:
        if self._preparing is None or self._preparing[0] is not network:
            worker = ThreadPoolExecutor(1)
            self._preparing = network, worker.submit(self._world.loader.prepare, network)
            worker.shutdown(wait=False)
        return self._preparing[1]

    def _remove_cars_with_no_lane(self) -> None:
        """Their roads have gone, and there may now be a hill or a building where they stand."""
        simulation = self._world.simulation
        others = other_traffic(simulation, self._world.player.car)
        for x, y, z in others["position"][~others["has_lane"]].tolist():
            simulation.clear_area(Area((x, y, z), _OWN_PLACE))

    def _cars_near(self) -> int:
        cars, details = self._world.cars(), self._world.car_details()
        offsets = cars["position"][~details["is_parked"]] - self._world.player.position
        return int((np.linalg.norm(offsets, axis=1) < VIEW_DISTANCE).sum())
