"""Signal timings for plans that nobody has timed, and plans as the colours that they show."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from drivengine_core.roads.document import MOST_GROUPS, MovementFilter, Phase, SignalPlan

PROTECTED, PERMITTED, AMBER, RED = "Ggyr"  # a light's colours are a letter for each phase
_ALL_RED = 1.0  # s


def amber_time(approach_speed: float) -> float:
    """Long enough for a driver who cannot stop at 3 m/s² to reach the line, with time to spare."""
    return max(3.0, round(approach_speed / 6 + 0.7, 1))


def phases_in_turn(greens: Sequence[float], approach_speed: float) -> tuple[Phase, ...]:
    """Green, amber and all-red for each group in turn."""
    return tuple(
        phase
        for group, green in enumerate(greens)
        for phase in (
            Phase(green, permitted=(group,)),
            Phase(amber_time(approach_speed), amber=(group,)),
            Phase(_ALL_RED),
        )
    )


def colours_of(plan: SignalPlan, group: int) -> str:
    def colour(phase: Phase) -> str:
        lists = (phase.protected, PROTECTED), (phase.permitted, PERMITTED), (phase.amber, AMBER)
        return next((letter for groups, letter in lists if group in groups), RED)

    return "".join(map(colour, plan.phases))


def plan_showing(
    colours: Mapping[MovementFilter, str],
    phases: Sequence[Phase],
    offset: float,
    over_rails: Collection[MovementFilter] = (),
) -> SignalPlan:
    """These phases' times, with a group for each series of colours up to the limit."""
    groups = defaultdict(list)
    for movement, series in colours.items():
        groups[series, movement in over_rails].append(movement)
    kept = list(groups)[:MOST_GROUPS]

    def showing(index: int, letter: str) -> tuple[int, ...]:
        return tuple(group for group, (series, _) in enumerate(kept) if series[index] == letter)

    filled = tuple(
        replace(
            phase,
            protected=showing(index, PROTECTED),
            permitted=showing(index, PERMITTED),
            amber=showing(index, AMBER),
        )
        for index, phase in enumerate(phases)
    )
    held = tuple(group for group, (_, is_held) in enumerate(kept) if is_held)
    return SignalPlan(tuple(tuple(groups[it]) for it in kept), filled, offset, rail_groups=held)
