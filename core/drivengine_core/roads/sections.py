"""Ready-made cross sections."""

from typing import Literal

from drivengine_core.roads.document import CrossSection, DrivingSide, Slot

LANE_WIDTH = 3.5  # m
SHOULDER_WIDTH = 0.5
PAVEMENT_WIDTH = 3.0


def street_section(
    forward: int, backward: int, side: DrivingSide = "right", speed_limit: float | None = None
) -> CrossSection:
    """Lanes between shoulders and pavements.

    From the spine outwards, forward lanes have the keys 1, 2, ... and backward lanes 33, 34, ...
    """

    def half(count: int, direction: Literal["forward", "backward"], base: int) -> tuple[Slot, ...]:
        keys = range(base + 1, base + count + 1)
        return (
            *(Slot(key, "lane", LANE_WIDTH, direction, speed_limit) for key in keys),
            Slot(base + 30, "shoulder", SHOULDER_WIDTH),
            Slot(base + 31, "pavement", PAVEMENT_WIDTH),
        )

    ours, theirs = half(forward, "forward", 0), half(backward, "backward", 32)
    centring = (forward - backward) * LANE_WIDTH / 2
    if side == "right":
        return CrossSection(left=theirs, right=ours, offset=centring)
    return CrossSection(left=ours, right=theirs, offset=-centring)
