"""Moves the player: to another car, or with the car to a lane."""

import math
from typing import Any

import numpy as np

from drivengine import Service, Simulation, VehicleClass, VehicleSpec
from drivengine_demo.car_queries import all_cars, civilians, is_two_wheeler, nearest_car, other_cars
from drivengine_demo.level.level import Level
from drivengine_demo.player.player import Player
from drivengine_demo.player.room import nearest_free_spot
from drivengine_demo.town.errand import Errand
from drivengine_demo.town.notices import Notices

_TAKE_OVER_REACH = 60.0  # m
_ON_ITS_LANE, _ON_THE_ROAD = 3.0, 0.25  # m from a lane's centre line, and above or below it
_RESPONDERS = {
    Service.POLICE: "police car",
    Service.FIRE: "fire engine",
    Service.AMBULANCE: "ambulance",
}


class Seat:
    """A method that returns True has moved the player, so the camera has to cut."""

    def __init__(
        self, simulation: Simulation, player: Player, level: Level, errand: Errand, notices: Notices
    ) -> None:
        self._simulation, self._player, self._level = simulation, player, level
        self._errand, self._notices = errand, notices

    def fetch(self) -> bool:
        """To the nearest lane that has room."""
        if (spot := self._free_spot(self._player.spec)) is None:
            self._notices.say("No lane has room for your car")
            return False
        self._player.set_down(spot)
        return True

    def keep_on_road(self) -> None:
        """After a change of the roads."""
        if not self._is_on_road():
            spot = self._free_spot(self._player.spec)
            self._player.set_down(self._level.spots[0] if spot is None else spot)

    def take_over(self) -> bool:
        simulation, player = self._simulation, self._player
        cars = other_cars(simulation, player.car)
        car = nearest_car(cars[~is_two_wheeler(cars)], player.position, _TAKE_OVER_REACH)
        if car is None:
            self._notices.say(f"There is no car within {_TAKE_OVER_REACH:.0f} m to take over")
            return False
        self._board(car)
        spec = player.spec
        name = _RESPONDERS.get(spec.service, VehicleClass(spec.vehicle_class).name.lower())
        self._notices.say(f"You have taken over this {name}, and the AI drives your last car")
        return True

    def replace_car(self) -> None:
        """The AI may drive the player's car off an open end of the map."""
        cars = civilians(self._simulation, self._player.car)
        if (car := nearest_car(cars, self._player.position, math.inf)) is not None:
            self._board(car)
        else:
            spot = self._free_spot(self._simulation.standard_spec())
            self._player.start_anew(self._level.spots[0] if spot is None else spot)
        self._notices.say("Your car has left the map, so you drive another")

    def toggle_wheel(self) -> None:
        self._player.set_driving(not self._player.is_driving)
        self._notices.say("You drive" if self._player.is_driving else "The AI drives your car")

    def toggle_siren(self) -> None:
        player = self._player
        if player.spec.service == Service.CIVILIAN:
            self._notices.say("Only police cars, ambulances and fire engines have a siren")
        elif not player.is_driving:
            self._notices.say("Dispatch works the siren while the AI drives")
        else:
            player.set_siren(not player.has_siren_on)

    def _board(self, car: int) -> None:
        if car == self._errand.car:
            self._errand.end("The car's errand is over")
        self._player.board(car)

    def _free_spot(self, spec: VehicleSpec) -> Any | None:
        simulation, player = self._simulation, self._player
        cars = all_cars(simulation)
        others = np.concatenate([cars, simulation.trailers()], dtype=cars.dtype)
        others = others[others["car"] != player.car]
        return nearest_free_spot(self._level.spots, player.position, spec, others, player.grip)

    def _is_on_road(self) -> bool:
        simulation, (x, y, z) = self._simulation, self._player.position.tolist()
        z -= self._player.chassis.centre_height
        place = simulation.nearest_lane((x, y, z), _ON_ITS_LANE)
        return place is not None and abs(simulation.pose_of(place).position[2] - z) < _ON_THE_ROAD
