"""The demo's models of vehicle, as types in the simulation's catalogue."""

from enum import IntEnum
from typing import NamedTuple

from msgspec.structs import replace

from drivengine import Simulation, VehicleClass, VehicleSpec, Weight
from drivengine_demo.physics.chassis import STANDARD_CHASSIS


class Model(IntEnum):
    COUPE = 0
    SALOON = 1
    HATCHBACK = 2
    ESTATE = 3
    PICKUP = 4
    TAXI = 5
    VAN = 6
    BUS = 7
    BOX_TRUCK = 8
    TANKER = 9
    MOTORBIKE = 10
    BICYCLE = 11
    ARTICULATED = 12


class _Entry(NamedTuple):
    kind: VehicleClass
    weight: float  # in about a hundred
    longer: float = 0.0  # m, than the standard vehicle of its class. Half of it is wheelbase.


_ENTRIES = {
    Model.COUPE: _Entry(VehicleClass.CAR, 10),
    Model.SALOON: _Entry(VehicleClass.CAR, 22, 0.2),
    Model.HATCHBACK: _Entry(VehicleClass.CAR, 22, -0.4),
    Model.ESTATE: _Entry(VehicleClass.CAR, 17, 0.3),
    Model.PICKUP: _Entry(VehicleClass.CAR, 7, 0.4),
    Model.TAXI: _Entry(VehicleClass.CAR, 6, 0.2),
    Model.VAN: _Entry(VehicleClass.VAN, 12),
    Model.BUS: _Entry(VehicleClass.BUS, 2),
    Model.BOX_TRUCK: _Entry(VehicleClass.TRUCK, 1.4),
    Model.TANKER: _Entry(VehicleClass.TRUCK, 0.6),
    Model.MOTORBIKE: _Entry(VehicleClass.MOTORBIKE, 3),
    Model.BICYCLE: _Entry(VehicleClass.BICYCLE, 3),
    Model.ARTICULATED: _Entry(VehicleClass.ARTICULATED, 1),
}


def spec_of(simulation: Simulation, model: Model) -> VehicleSpec:
    kind, _, longer = _ENTRIES[model]
    standard = simulation.standard_spec(kind)
    return replace(
        standard,
        vehicle_type=int(model),
        length=standard.length + longer,
        wheelbase=standard.wheelbase + longer / 2,
        most_braking=STANDARD_CHASSIS[kind].brakes,
    )


def fill_catalogue(simulation: Simulation) -> None:
    for model in Model:
        simulation.set_vehicle_type(spec_of(simulation, model))
    simulation.set_mix([Weight(int(model), it.weight) for model, it in _ENTRIES.items()])
