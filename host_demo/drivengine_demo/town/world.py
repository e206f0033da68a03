"""Everything in the town that moves or can be hit. It needs no window."""

import math
from typing import Protocol

import numpy as np

from drivengine import (
    GROUND_TILE,
    TRANSFORM,
    VIEWER,
    Area,
    Body,
    EventKind,
    Indicator,
    Network,
    Service,
    Simulation,
    VehicleClass,
)
from drivengine.host import SignalDirector
from drivengine_demo.physics.traffic import PhysicalTraffic
from drivengine_demo.town import parking
from drivengine_demo.town.camera import VIEW_DISTANCE, ChaseCamera
from drivengine_demo.town.cars import Rows, all_cars, civilians, nearest_car, other_cars
from drivengine_demo.town.crashes import Crashes
from drivengine_demo.town.density import Density
from drivengine_demo.town.errand import Errand
from drivengine_demo.town.intent import Intent
from drivengine_demo.town.meshes import Floats
from drivengine_demo.town.notices import Notices
from drivengine_demo.town.player import Player
from drivengine_demo.town.plots import plan_buildings
from drivengine_demo.town.regions import Regions
from drivengine_demo.town.stage import centred_frame
from drivengine_demo.town.streets import CentreLine, centre_lines
from drivengine_demo.town.verbs import Verbs
from drivengine_demo.town.walls import Walls
from drivengine_demo.town.wanted import Wanted

DEFAULT_BODIES = 40
_SPARE_BODIES = 2  # beyond the budget: for the car that the player takes, and the one that is left
_TAKE_OVER_REACH = 60.0  # m
_NEW_SCENE = 200.0  # m that the camera has to jump for the traffic to be spread afresh
_OWN_PLACE = 0.5  # m round a car in which there is no other
_ON_ITS_LANE, _ON_THE_ROAD = 3.0, 0.25  # m from a lane's centre line, and above or below it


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
        recorder: Recorder | None = None,
    ) -> None:
        self.simulation = simulation = Simulation(network, seed=seed, frame=centred_frame(network))
        self.traffic = PhysicalTraffic(simulation)
        self.stopwatch = self.traffic.stopwatch
        self.time = 0.0  # s
        self.network, self._seed = simulation.network, seed
        lines = self._build_town()
        spots = self._spots
        self._suspended = True, 0  # whether the player drove, and how many cars were near
        self.regions = Regions(simulation, self.network) if stream else None
        bodies = DEFAULT_BODIES if physical is None else physical
        simulation.populate(0, physical=bodies + _SPARE_BODIES)
        self.traffic.mirror.warm_up()
        for service in (Service.POLICE, Service.FIRE, Service.AMBULANCE):
            self.traffic.host.stock(simulation.responder_spec(service), simulation.fleet()[service])
        self.player = Player(
            self.traffic, parking.starting_spot(spots, lines, self.network.lights())
        )
        self.camera = ChaseCamera(self.player, self.terrain, self.buildings, aspect)
        self.notices = Notices()
        self.verbs = Verbs(simulation, self.player, self.notices)
        self.errand = Errand(simulation, self.player, spots, self.notices)
        self.density = Density(simulation, self.player, spots, self.notices)
        self.wanted = Wanted(simulation, self.player, self.notices)
        self.crashes = Crashes(simulation, self.notices)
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
        cars = self.cars()
        has_strayed = (cars["body"] == Body.PHYSICAL) & ~cars["has_lane"]
        self._walls.harden_round_player(self.player.position)
        self._walls.harden_round_strays(cars["position"][has_strayed])
        self.notices.age(dt)
        self.verbs.age(dt)
        self.crashes.age(dt)
        self.wanted.update(cars, dt)
        self.player.drive(intent, dt)
        self._advance(dt)
        self.camera.follow(dt)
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
        self._walls.remove()
        self._build_town()
        self.errand.spots = self.density.spots = spots = self._spots
        others = other_cars(self.simulation, player.car)
        for x, y, z in others["position"][~others["has_lane"]].tolist():
            # Its road has gone, and there may now be a hill or a building where it stands.
            self.simulation.clear_area(Area((x, y, z), _OWN_PLACE))
        if not self._is_player_on_road():
            others = other_cars(self.simulation, player.car)
            spot = parking.nearest_free_spot(spots, player.position, player.spec.length, others)
            player.set_down(spots[0] if spot is None else spot)
        self.camera = ChaseCamera(player, self.terrain, self.buildings, self.camera.aspect)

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
        """Bring the physical cars' rows up to date. Returns the travel of every car's wheels."""
        traffic, player = self.traffic, self.player
        rows = np.flatnonzero(cars["body"] == Body.PHYSICAL)
        body_of = dict(traffic.mirror.bodies())
        bodies = [body_of[car] for car in cars["car"][rows].tolist()]
        transforms, travel = np.zeros(len(rows), TRANSFORM), np.zeros((len(cars), 4))
        traffic.host.read_transforms(bodies, transforms)
        for name in ("position", "rotation"):
            cars[name][rows] = transforms[name]
        travel[rows] = traffic.host.vehicles["travel"][bodies]
        if player.is_driving:
            own = cars["car"] == player.car
            cars["steering"][own] = traffic.host.vehicles["steering"][player.body]
            cars["brake_lights"][own], cars["indicator"][own] = player.is_braking, Indicator.OFF
        return travel

    def new_director(self) -> SignalDirector:
        return SignalDirector(self.simulation)

    def zone(self) -> str | None:
        """The name of the smallest zone that the player is in."""
        x, y, z = self.player.position.tolist()
        return next(iter(self.simulation.zones_at((x, y, z))), None)

    def fetch_player(self) -> None:
        """Put the player on the nearest free lane."""
        player, others = self.player, other_cars(self.simulation, self.player.car)
        spot = parking.nearest_free_spot(self._spots, player.position, player.spec.length, others)
        if spot is None:
            self.notices.say("No lane has room for your car")
        else:
            player.set_down(spot)
            self._cut()

    def take_over(self) -> None:
        """Move to the wheel of the nearest civilian car, and leave this one to the AI."""
        others = civilians(other_cars(self.simulation, self.player.car))
        if (car := nearest_car(others, self.player.position, _TAKE_OVER_REACH)) is None:
            self.notices.say(f"There is no car within {_TAKE_OVER_REACH:.0f} m to take over")
        else:
            self._board(car)
            self.notices.say("You have taken over this car, and the AI drives your last one")
            self._cut()

    def toggle_wheel(self) -> None:
        self.player.set_driving(not self.player.is_driving)
        self.notices.say("You drive" if self.player.is_driving else "The AI drives your car")

    def _pass_time(self, dt: float) -> None:
        self.time += dt
        if self._recorder:
            self._recorder.keep_up(dt)

    def _build_town(self) -> list[CentreLine]:
        host, lines = self.traffic.host, centre_lines(self.network)
        self.terrain, rng = host.terrain, np.random.default_rng(self._seed)
        self.buildings = plan_buildings(lines, self.network.surface(), self.terrain, rng)
        self._walls = Walls(host.client, self.buildings)
        self._spots = parking.lane_spots(lines)
        return lines

    def _is_player_on_road(self) -> bool:
        x, y, z = self.player.position.tolist()
        z -= self.traffic.host.chassis[self.player.body].centre_height
        place = self.simulation.nearest_lane((x, y, z), _ON_ITS_LANE)
        return (
            place is not None and abs(self.simulation.pose_of(place).position[2] - z) < _ON_THE_ROAD
        )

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
            self.notices.hear(event)
            self.errand.hear(event)
            self.wanted.hear(event)
            self.crashes.hear(event)
            was_moved |= event.kind == EventKind.CAR_RECOVERED and event.car == self.player.car
        self._feel_touches()
        if not self.simulation.has_car(self.player.car):
            self._replace_car()
        elif was_moved:
            self._cut()

    def _feel_touches(self) -> None:
        for touch in self.traffic.touches:
            self.crashes.feel(touch)
            if touch.other is not None and self.player.body in (touch.body, touch.other):
                other = touch.other if touch.body == self.player.body else touch.body
                self.wanted.feel(touch, self.traffic.host.specs[other].service)

    def _replace_car(self) -> None:
        """The AI may drive the player's car off an open end of the map."""
        cars, point = self.cars(), self.player.position
        if (car := nearest_car(civilians(cars), point, math.inf)) is not None:
            self._board(car)
        else:
            self.player.start_anew(parking.nearest_free_spot(self._spots, point, 0.0, cars))
        self.notices.say("Your car has left the map, so you drive another")
        self._cut()

    def _board(self, car: int) -> None:
        if car == self.errand.car:
            self.errand.end("The car's errand is over")
        self.player.board(car)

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
