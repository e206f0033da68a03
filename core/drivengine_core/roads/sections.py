"""Ready-made cross sections."""

from collections.abc import Sequence
from typing import Literal

from drivengine_core.roads.document import CrossSection, DrivingSide, Slot

LANE_WIDTH = 3.5  # m
NARROWEST_LANE = 2.0  # that a car is sent along
SHOULDER_WIDTH = 0.5
_PAVEMENT_WIDTH = 3.0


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
            Slot(base + 31, "pavement", _PAVEMENT_WIDTH),
        )

    ours, theirs = half(forward, "forward", 0), half(backward, "backward", 32)
    centring = (forward - backward) * LANE_WIDTH / 2
    if side == "right":
        return CrossSection(left=theirs, right=ours, offset=centring)
    return CrossSection(left=ours, right=theirs, offset=-centring)


def with_lanes(
    section: CrossSection, forward: int, backward: int, side: DrivingSide
) -> CrossSection:
    """With so many lanes each way about the same middle. Lanes come and go at the kerb."""
    slots = [*reversed(section.left), *section.right]
    places = [place for place, slot in enumerate(slots) if slot.kind == "lane"]
    first, last = (places[0], places[-1] + 1) if places else (len(section.left),) * 2
    free_keys = (key for key in range(128) if key not in {slot.key for slot in slots})

    def half(direction: Literal["forward", "backward"], count: int, step: int) -> list[Slot]:
        """From the middle outwards."""
        lanes = [slots[place] for place in places[::step] if slots[place].direction == direction]
        like = (lanes or [slots[place] for place in places] or [Slot(0, "lane", LANE_WIDTH)])[-1]
        width = like.width if like.width >= NARROWEST_LANE else LANE_WIDTH
        added = zip(range(count - len(lanes)), free_keys, strict=False)
        return lanes[:count] + [
            Slot(key, "lane", width, direction, like.speed_limit) for _, key in added
        ]

    step = 1 if side == "right" else -1
    left, right = (half("backward", backward, -step), half("forward", forward, step))[::step]
    median = [slot for slot in slots[first:last] if slot.kind != "lane" and left and right]
    middle = section.offset + _width(section.left) - _width(slots[:first])
    middle -= _width(slots[first:last]) / 2
    return CrossSection(
        (*left, *reversed(slots[:first])),
        (*median, *right, *slots[last:]),
        middle + (_width(median + right) - _width(left)) / 2,
        section.bank,
    )


def _width(slots: Sequence[Slot]) -> float:
    return sum(slot.width for slot in slots)
