"""Questions about all the cars at once."""

import numpy as np

from drivengine import Service, Simulation, VehicleClass
from drivengine_demo.arrays import Floats, Rows

TWO_WHEELERS = VehicleClass.MOTORBIKE.value, VehicleClass.BICYCLE.value


def all_cars(simulation: Simulation) -> Rows:
    """As `CAR_STATE` rows. Those of physical cars are from before the last step of the physics."""
    buffer = simulation.car_buffer()
    return buffer[: simulation.read_cars(buffer)]


def is_two_wheeler(cars: Rows) -> Rows:
    classes = cars["vehicle_class"]
    return np.asarray((classes == TWO_WHEELERS[0]) | (classes == TWO_WHEELERS[1]))


def other_cars(simulation: Simulation, car: int) -> Rows:
    cars = all_cars(simulation)
    return np.asarray(cars[cars["car"] != car])


def other_traffic(simulation: Simulation, car: int) -> Rows:
    """Without the parked cars too."""
    cars = all_cars(simulation)
    return np.asarray(cars[(cars["car"] != car) & ~simulation.car_details()["is_parked"]])


def civilians(simulation: Simulation, other_than: int) -> Rows:
    """The ordinary traffic on four wheels. Responders are left to dispatch."""
    cars = other_traffic(simulation, other_than)
    return np.asarray(cars[~is_two_wheeler(cars) & (cars["service"] == Service.CIVILIAN)])


def nearest_car(cars: Rows, point: Floats, within: float) -> int | None:
    distances = np.linalg.norm(cars["position"] - point, axis=1)
    return int(cars["car"][distances.argmin()]) if (distances < within).any() else None
