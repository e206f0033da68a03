"""Everything in the town that moves or can be hit. It needs no window."""

from typing import Protocol

import numpy as np

from drivengine import (
    GROUND_TILE,
    VIEWER,
    Area,
    EventKind,
    Network,
    Service,
    Simulation,
    VehicleClass,
)
from drivengine.host import SignalDirector
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.cameras.camera import VIEW_DISTANCE
from drivengine_demo.cameras.rig import Viewpoint, new_camera
from drivengine_demo.car_queries import all_cars, other_cars
from drivengine_demo.level.level import Site
from drivengine_demo.physics.traffic import PhysicalTraffic
from drivengine_demo.player.intent import Intent
from drivengine_demo.player.player import Player
from drivengine_demo.scene.source import centred_frame
from drivengine_demo.town.crashes import Crashes
from drivengine_demo.town.density import DEFAULT_BODIES, Density
from drivengine_demo.town.errand import Errand
from drivengine_demo.town.notices import Notices
from drivengine_demo.town.seat import Seat
from drivengine_demo.town.verbs import Verbs
from drivengine_demo.town.wanted import Wanted
from drivengine_demo.world import poses
from drivengine_demo.world.regions import Regions
from drivengine_demo.world.survey import Survey

_SPARE_BODIES = 2  # beyond the budget: for the car that the player takes, and the one that is left
_NEW_SCENE = 200.0  # m that the camera has to jump for the traffic to be spread afresh
_OWN_PLACE = 0.5  # m round a car in which there is no other


def takes_cars(network: Network) -> bool:
    return bool((network.lanes()["classes"] >> VehicleClass.CAR & 1).any())


class Recorder(Protocol):
    """Whoever keeps a recording of the world."""

    def start(self, simulation: Simulation) -> None: ...

    def keep_up(self, dt: float) -> None:
        """After each frame."""

    def flush(self) -> None:
        """Before work that may hold the frames up."""


class World:
    """The network needs a lane that takes cars. `aspect` is that of the first picture."""

    def __init__(
        self,
        network: Network,
        *,
        cars: int | None,
        seed: int,
        physical: int | None = None,
        stream: bool = False,
        aspect: float = 16 / 9,
        camera: Viewpoint = Viewpoint.CHASE,
        recorder: Recorder | None = None,
    ) -> None:
        self.simulation = simulation = Simulation(network, seed=seed, frame=centred_frame(network))
        self.traffic = PhysicalTraffic(simulation)
        self.stopwatch = self.traffic.stopwatch
        self.time = 0.0  # s
        self.network, self._seed = simulation.network, seed
        site = self._build_site()
        self._suspended = True, 0  # whether the player drove, and how many cars were near
        self.regions = Regions(simulation, self.network) if stream else None
        bodies = DEFAULT_BODIES if physical is None else physical
        simulation.populate(0, physical=bodies + _SPARE_BODIES)
        self.traffic.mirror.warm_up()
        for service in (Service.POLICE, Service.FIRE, Service.AMBULANCE):
            self.traffic.host.stock(simulation.responder_spec(service), simulation.fleet()[service])
        self.player = Player(self.traffic, site.starting_spot())
        self.viewpoint, self.camera = camera, new_camera(camera, self.player, site, aspect)
        self.notices = Notices()
        self.verbs = Verbs(simulation, self.player, self.notices)
        self.errand = Errand(simulation, self.player, site.spots, self.notices)
        self.density = Density(simulation, self.player, site.spots, self.notices)
        self.wanted = Wanted(simulation, self.player, self.notices)
        self.crashes = Crashes(simulation, self.notices)
        self.seat = Seat(simulation, self.player, self.errand, self.notices)
        self.survey = Survey(simulation, self.player)
        simulation.write_viewers(self.camera.viewer())
        self.density.populate(cars, bodies)
        self._recorder = recorder
        if recorder:
            recorder.start(simulation)  # while no region is loaded
        self._advance(0.0)  # hands out the bodies, and asks for the regions
        if self.regions is not None:
            self._set_new_scene()

    @property
    def players_car(self) -> int:
        return self.player.first_car

    def close(self) -> None:
        self.traffic.host.close()

    def step(self, intent: Intent, dt: float) -> None:
        self.stopwatch.start_frame()
        self._site.walls.harden_round_player(self.player.position)
        self.notices.age(dt)
        self.verbs.age(dt)
        self.crashes.age(dt)
        self.wanted.update(self.survey.responders, dt)
        self.player.drive(intent, dt)
        self._advance(dt)
        self.camera.follow(dt)
        if self.survey.pass_time(dt):
            self._site.walls.harden_round_strays(self.survey.strays["position"])
        self._pass_time(dt)
        self.stopwatch.lap("game")

    def suspend(self) -> None:
        """While roads are edited, the player stands, and traffic is kinematic and everywhere."""
        self._suspended = self.player.is_driving, self._cars_near()
        self.player.set_driving(True)
        self.wanted.call_off()  # or the player would be arrested while away from the wheel
        self.simulation.set_network(self.network)  # all of it, if it was streamed
        self.simulation.write_ground(np.zeros(0, GROUND_TILE))
        self.simulation.write_viewers(np.zeros(0, VIEWER))

    def idle(self, dt: float) -> None:
        """A step between `suspend` and `resume`."""
        self.player.drive(Intent(full_brake=True), dt)
        for event in self.traffic.frame(dt):
            self.player.hear(event)
            self.errand.hear(event)
            self.crashes.hear(event)
        self._pass_time(dt)

    def change_roads(self, network: Network) -> None:
        """While suspended. The player stays in place if the road under the car does."""
        if self._recorder:
            self._recorder.flush()
        self.simulation.set_network(network)
        self.network, player = self.simulation.network, self.player
        self.traffic.host.lay_ground(self.network)
        self._site.walls.remove()
        site = self._build_site()
        self.errand.spots = self.density.spots = site.spots
        others = other_cars(self.simulation, player.car)
        for x, y, z in others["position"][~others["has_lane"]].tolist():
            # Its road has gone, and there may now be a hill or a building where it stands.
            self.simulation.clear_area(Area((x, y, z), _OWN_PLACE))
        self.seat.keep_on_road(site.spots)
        self.camera = new_camera(self.viewpoint, player, site, self.camera.aspect)

    def resume(self) -> None:
        was_driving, cars_near = self._suspended
        self.simulation.set_ground_everywhere()
        if self.regions is not None:
            self.regions = Regions(self.simulation, self.network)
        self.camera.cut()
        self._advance(0.0)
        self.player.set_driving(was_driving)
        if self.regions is not None or self._cars_near() < cars_near / 2:
            self._set_new_scene()

    def cars(self) -> Rows:
        """`CAR_STATE` rows, the player's among them."""
        return all_cars(self.simulation)

    def refine(self, cars: Rows) -> Floats:
        return poses.refine(cars, self.traffic, self.player)

    def new_director(self) -> SignalDirector:
        return SignalDirector(self.simulation)

    def zone(self) -> str | None:
        """The name of the smallest zone that the player is in."""
        x, y, z = self.player.position.tolist()
        return next(iter(self.simulation.zones_at((x, y, z))), None)

    def fetch_player(self) -> None:
        """Put the player on the nearest free lane."""
        if self.seat.fetch(self._site.spots):
            self._cut()

    def take_over(self) -> None:
        """Move to the wheel of the nearest vehicle, and leave this one to the AI."""
        if self.seat.take_over():
            self._cut()

    def toggle_wheel(self) -> None:
        self.seat.toggle_wheel()

    def switch_camera(self) -> None:
        """The simulation is told of the new view before it next adds or removes a car."""
        self.viewpoint = self.viewpoint.following
        self.camera = new_camera(self.viewpoint, self.player, self._site, self.camera.aspect)
        self.simulation.write_viewers(self.camera.viewer())

    def _pass_time(self, dt: float) -> None:
        self.time += dt
        if self._recorder:
            self._recorder.keep_up(dt)

    def _build_site(self) -> Site:
        self._site = site = Site(self.network, self.traffic.host, self._seed)
        self.terrain, self.buildings = site.terrain, site.buildings
        return site

    def _cars_near(self) -> int:
        distances = np.linalg.norm(self.cars()["position"] - self.player.position, axis=1)
        return int((distances < VIEW_DISTANCE).sum())

    def _advance(self, dt: float) -> None:
        self.simulation.write_viewers(self.camera.viewer())
        was_moved = False
        events = self.traffic.frame(dt)
        if self.regions is not None:
            self.regions.update(events)
        for event in events:
            for listener in (self.player, self.notices, self.errand, self.wanted, self.crashes):
                listener.hear(event)
            was_moved |= event.kind == EventKind.CAR_RECOVERED and event.car == self.player.car
        self._feel_touches()
        if not self.simulation.has_car(self.player.car):
            self.seat.replace_car(self._site.spots)
            self._cut()
        elif was_moved:
            self._cut()
        elif not dt:  # time has stood still for something to be moved
            self.survey.take()

    def _feel_touches(self) -> None:
        for touch in self.traffic.touches:
            self.crashes.feel(touch)
            if touch.other is not None and self.player.body in (touch.body, touch.other):
                other = touch.other if touch.body == self.player.body else touch.body
                self.wanted.feel(touch, self.traffic.host.specs[other].service)

    def _cut(self) -> None:
        """After a short jump the same cars are in sight, so they must not change."""
        eye = self.camera.eye
        self.camera.cut()
        self._advance(0.0)  # shows the simulation where the car and the camera now are
        if np.linalg.norm(self.camera.eye - eye) > _NEW_SCENE:
            self._set_new_scene()

    def _set_new_scene(self) -> None:
        """All at once, so that nothing turns up after its first picture."""
        if self.regions is not None:
            self.regions.catch_up()
        self.simulation.repopulate()
        self.traffic.mirror.sync()
        self.survey.take()
