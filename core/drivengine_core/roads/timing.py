"""Signal timings for plans that nobody has timed."""

from collections.abc import Sequence

from drivengine_core.roads.document import Phase

_ALL_RED = 1.0  # s


def phases_in_turn(greens: Sequence[float], approach_speed: float) -> tuple[Phase, ...]:
    """Green, amber and all-red for each group in turn."""
    # Long enough for a driver who cannot stop at 3 m/s² to reach the line, with time to spare.
    amber = max(3.0, round(approach_speed / 6 + 0.7, 1))
    return tuple(
        phase
        for group, green in enumerate(greens)
        for phase in (
            Phase(green, permitted=(group,)),
            Phase(amber, amber=(group,)),
            Phase(_ALL_RED),
        )
    )
