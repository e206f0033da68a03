"""How one driver differs from the next."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from drivengine_core.quantities import measure
from drivengine_core.records import Row
from drivengine_core.vehicles import LONG_CLASSES, VehicleClass
from drivengine_kernels.portable import square


class Personality(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A driver's habits. Any values within these limits drive safely."""

    speed_factor: Annotated[float, Meta(ge=0.1, le=1.5)]  # times the speed limit
    headway: Annotated[float, Meta(ge=1.0, le=5.0)]  # s behind the car ahead
    queue_gap: Annotated[float, measure("length", 1.0, 6.0)]  # behind it, when standing
    # These four are lengths per second squared.
    acceleration: Annotated[float, measure("length", 1.0, 4.0)]
    braking: Annotated[float, measure("length", 1.2, 3.2)]  # in comfort
    cornering: Annotated[float, measure("length", 1.0, 4.0)]
    amber_braking: Annotated[float, measure("length", 2.0, 4.0)]  # the most, to stop for amber
    reaction_time: Annotated[float, Meta(ge=0.0, le=2.5)] = 0.0  # s, to a light that turns green
    line_gap: Annotated[float, measure("length", 0.5, 2.0)] = 0.5  # that it stops short of a line
    # Its line in the lane: so far to the left on average, and swaying by so much to either side.
    line_offset: Annotated[float, measure("length", -0.3, 0.3)] = 0.0
    wander: Annotated[float, measure("length", 0.0, 0.3)] = 0.0


def draw_personality(rng: np.random.Generator, kind: VehicleClass) -> Personality:
    boldness, *quirks = map(float, rng.random(8))
    weight = 0.7 if LONG_CLASSES >> kind & 1 else 1.0

    def between(timid: float, bold: float, quirk: float) -> float:
        return timid + (bold - timid) * (boldness + quirk) / 2

    drawn = Personality(
        speed_factor=between(0.78, 1.14, quirks[0]),
        headway=between(1.5, 1.1, quirks[1]),
        queue_gap=between(2.4, 1.5, quirks[1]),
        acceleration=between(1.9, 2.7, quirks[2]) * weight,
        braking=between(2.0, 2.7, quirks[2]) * (1 + weight) / 2,
        cornering=between(2.2, 3.0, quirks[0]) * weight,
        amber_braking=between(3.4, 2.8, quirks[2]),
        reaction_time=0.3 + 1.3 * square(quirks[3]),  # most are quick, and a few dream
        line_gap=0.5 + 1.1 * quirks[4],
        line_offset=0.16 * (quirks[5] - 0.5),
        wander=0.13 + 0.07 * quirks[6],
    )
    if kind == VehicleClass.BICYCLE:
        pedalling = between(1.0, 1.3, quirks[2])
        return replace(drawn, acceleration=pedalling, braking=1.3, cornering=1.8, amber_braking=2.0)
    return drawn


def personality_of(car: Row) -> Personality:
    return Personality(
        **{name: float(car.personality[name]) for name in Personality.__struct_fields__}
    )


def set_personality(car: Row, personality: Personality) -> None:
    for name in Personality.__struct_fields__:
        car.personality[name] = getattr(personality, name)
