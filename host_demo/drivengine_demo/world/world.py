"""The parts of the running town, and the order of their work in a frame."""

from typing import Any

import numpy as np

from drivengine import EventKind, Network, Service, Simulation
from drivengine.host import SignalDirector
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.cameras.camera import PEOPLE_DISTANCE, CarCamera
from drivengine_demo.cameras.rig import CameraRig, Viewpoint
from drivengine_demo.car_queries import all_cars
from drivengine_demo.level.level import Level
from drivengine_demo.level.origin import centred_frame
from drivengine_demo.physics.catalogue import fill_catalogue
from drivengine_demo.physics.traffic import PhysicalTraffic
from drivengine_demo.player.intent import Intent
from drivengine_demo.player.player import Player
from drivengine_demo.town.density import DEFAULT_BODIES
from drivengine_demo.town.pedestrians import DEFAULT_PEOPLE, everybody
from drivengine_demo.town.rules import Rules
from drivengine_demo.town.weather import Sky
from drivengine_demo.world import poses
from drivengine_demo.world.loading import Loader
from drivengine_demo.world.recorder import Recorder
from drivengine_demo.world.survey import Survey

_SPARE_BODIES = 2  # beyond the budget: for the car that the player takes, and the one that is left
_PARKED_WITHIN = 260.0  # m
_LONG_CUT = 200.0  # m that the camera has to jump for the traffic to be spread afresh


class World:
    """The network needs a lane that takes cars. `aspect` is that of the first picture."""

    def __init__(
        self,
        network: Network,
        *,
        cars: int | None,
        seed: int,
        physical: int | None = None,
        people: int | None = None,
        parked: float = 0.0,
        buses: int = 0,
        sky: Sky = Sky.CLEAR,
        stream: bool = False,
        aspect: float = 16 / 9,
        camera: Viewpoint = Viewpoint.CHASE,
        recorder: Recorder | None = None,
    ) -> None:
        self.simulation = simulation = Simulation(network, seed=seed, frame=centred_frame(network))
        fill_catalogue(simulation)
        self.traffic = PhysicalTraffic(simulation)
        self.stopwatch, self.recorder = self.traffic.stopwatch, recorder
        self.time = 0.0  # s
        self.events: list[Any] = []  # of the last frame
        self.loader = Loader(self.traffic, seed, stream=stream)
        bodies = DEFAULT_BODIES if physical is None else physical
        self._stock_bodies(bodies)
        self.player = Player(self.traffic, self.level.starting_spot())
        self.rig = CameraRig(self.player, self.level, camera, aspect)
        self.rules = Rules(self.traffic, self.player, self.level)
        self.rules.forecast.begin_with(sky)
        self.survey = Survey(simulation, self.player)
        self._write_viewer()
        self.rules.density.populate(cars, bodies)
        simulation.populate_people(DEFAULT_PEOPLE if people is None else people, PEOPLE_DISTANCE)
        simulation.populate_bays(parked, _PARKED_WITHIN)
        simulation.populate_bus_lines(buses)
        if recorder:
            recorder.start(simulation)  # while no region is loaded
        self.sync()  # hands out the bodies, and asks for the regions
        if stream:
            self.repopulate()

    def close(self) -> None:
        self.traffic.host.close()

    def step(self, intent: Intent, dt: float) -> None:
        self.stopwatch.start_frame()
        self.loader.colliders.activate_round_player(self.player.position)
        self.rules.update(self.survey.responders, dt)
        self.rules.riders.update(self.survey.near, dt)
        self.player.drive(intent, dt)
        self._simulate(dt)
        self.camera.follow(dt)
        self._update_survey(dt)
        self.pass_time(dt)
        self.stopwatch.lap("game")

    def pass_time(self, dt: float) -> None:
        self.time += dt
        if self.recorder:
            self.recorder.keep_up(dt)

    def sync(self) -> None:
        """Show the simulation where the car and the camera now are, with no time passing."""
        self._simulate(0.0)

    def repopulate(self) -> None:
        """All at once, so that nothing turns up after the next picture."""
        if self.loader.regions is not None:
            self.loader.regions.catch_up()
        self.simulation.repopulate()
        self.traffic.mirror.sync()
        self.survey.take()

    # What the player asks for.

    def fetch_player(self) -> None:
        """Put the player on the nearest free lane."""
        if self.rules.seat.fetch():
            self._cut()

    def take_over(self) -> None:
        """Move to the wheel of the nearest vehicle, and leave this one to the AI."""
        if self.rules.seat.take_over():
            self._cut()

    def toggle_wheel(self) -> None:
        self.rules.seat.toggle_wheel()

    def switch_camera(self) -> None:
        """The simulation is told of the new view before it next adds or removes a car."""
        self.rig.switch()
        self._write_viewer()

    # What a `SceneSource` provides.

    @property
    def level(self) -> Level:
        return self.loader.level

    @property
    def camera(self) -> CarCamera:
        return self.rig.camera

    @property
    def players_car(self) -> int:
        return self.player.first_car

    def cars(self) -> Rows:
        """`CAR_STATE` rows, the player's among them."""
        return all_cars(self.simulation)

    def car_details(self) -> Rows:
        return self.simulation.car_details()

    def trailers(self) -> Rows:
        return self.simulation.trailers()

    def people(self) -> Rows:
        return everybody(self.simulation)

    def walk_signals(self) -> Rows:
        return self.simulation.walk_signal_buffer()

    def refine(self, cars: Rows, is_towed: Rows) -> Floats:
        return poses.refine(cars, is_towed, self.traffic, self.player)

    def new_director(self) -> SignalDirector:
        return SignalDirector(self.simulation)

    def _stock_bodies(self, bodies: int) -> None:
        """So that none has to be made in play."""
        simulation = self.simulation
        simulation.populate(0, physical=bodies + _SPARE_BODIES)
        self.traffic.mirror.warm_up()
        self.traffic.host.stock(simulation.standard_spec(), 2)  # the player's, and once it is left
        for service in (Service.POLICE, Service.FIRE, Service.AMBULANCE):
            self.traffic.host.stock(simulation.responder_spec(service), simulation.fleet()[service])

    def _write_viewer(self) -> None:
        self.simulation.write_viewers(self.camera.viewer())

    def _simulate(self, dt: float) -> None:
        """Move the traffic and the bodies, then tell all who care what has happened."""
        self._write_viewer()
        self.events = events = self.traffic.frame(dt)
        if self.loader.regions is not None:
            self.loader.regions.update(events)
        for event in events:
            self.player.hear(event)
            self.rules.hear(event)
        for touch in self.traffic.touches:
            self.rules.feel(touch)
        if not self.simulation.has_car(self.player.car):
            self.rules.seat.replace_car()
            self._cut()
        elif any(it.kind == EventKind.CAR_RECOVERED and it.car == self.player.car for it in events):
            self._cut()
        elif not dt:  # time has stood still for something to be moved
            self.survey.take()

    def _update_survey(self, dt: float) -> None:
        if self.survey.pass_time(dt):
            self.loader.colliders.activate_round_strays(self.survey.strays["position"])

    def _cut(self) -> None:
        """After a short jump the same cars are in sight, so they must not change."""
        eye = self.camera.eye
        self.camera.cut()
        self.sync()
        if np.linalg.norm(self.camera.eye - eye) > _LONG_CUT:
            self.repopulate()
