"""The classes that a map can name. Where the others may go follows from these."""

from drivengine import VehicleClass
from drivengine_core.vehicles import BAKED_CLASSES

NAMED_CLASSES = [it for it in VehicleClass if BAKED_CLASSES >> it & 1]
