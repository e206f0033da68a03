"""The sizes of parking bays, bus stops and cycle lanes, and the bus lines of a network."""

from msgspec import Struct

BAY_LENGTH, BAY_DEPTH = 6.5, 2.3  # m
STOP_LENGTH, LAY_BY_DEPTH = 14.0, 3.3
CYCLE_LANE_WIDTH, CYCLE_LANE_INSET = 1.9, 8.0  # and from either end of a lane to its full width
LAY_BY_RUN = 34.0, 28.0  # m in which a bus pulls in, and out


class BusRoute(Struct, frozen=True):
    """A bus line as it is baked. After its last stop it begins again."""

    name: str
    stops: tuple[int, ...]  # the ids of bays
