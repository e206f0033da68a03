"""Carries a signal plan over to the mended movements, with safe ambers and bearable reds."""

from collections.abc import Sequence

from msgspec.structs import replace

from drivengine_core.repair.turns import Turn
from drivengine_core.roads.document import MovementFilter, Phase, SignalPlan
from drivengine_core.roads.timing import (
    AMBER,
    PERMITTED,
    PROTECTED,
    RED,
    amber_time,
    colours_of,
    plan_showing,
)

_GREEN = PROTECTED + PERMITTED
_SHORTEST_GREEN = 8.0  # s, below which a phase gives up no time to amber
_TOO_LONG_A_RED = 120.0  # s
_BEARABLE_RED = 75.0
_IDLE = 0.5  # s


class Lights:
    """The successor of one plan, while the movements that it governs are gathered."""

    def __init__(self, plan: SignalPlan) -> None:
        self._plan = plan
        self._colours: dict[MovementFilter, str] = {}
        self._speeds: dict[MovementFilter, float] = {}
        self._over_rails: set[MovementFilter] = set()

    def add(
        self, movement: MovementFilter, turns: Sequence[Turn], speed: float, crosses_rails: bool
    ) -> None:
        """It obeys the first light among its turns, and is protected only while all of them are."""
        shown = [it for it in map(self._shown_to, turns) if it.strip(_GREEN)]
        colours = [
            PERMITTED if letters[0] == PROTECTED and set(letters) != {PROTECTED} else letters[0]
            for letters in zip(*shown, strict=True)
        ]
        self._colours[movement] = "".join(colours) or PERMITTED * len(self._plan.phases)
        self._speeds[movement] = speed
        if crosses_rails:
            self._over_rails.add(movement)

    def _shown_to(self, turn: Turn) -> str:
        for group, filters in enumerate(self._plan.groups):
            if any(it.matches(turn.junction, turn.modelled_on or turn.movement) for it in filters):
                return colours_of(self._plan, group)
        return ""

    def finish(self) -> tuple[SignalPlan, list[str]]:
        """The plan, and what had to be changed in its times."""
        phases, changes = list(self._plan.phases), []
        if added := self._lengthen_ambers(phases):
            _shorten(phases, added)
            changes.append(f"its ambers were too short to stop at, and got {added:.1f} s more")
        if (red := self._longest_red(phases)) > _TOO_LONG_A_RED:
            phases = self._hurried(phases)
            changes.append(f"a red of {red:.0f} s was cut to {self._longest_red(phases):.0f} s")
        plan = plan_showing(self._colours, phases, self._plan.offset, self._over_rails)
        return replace(plan, turn_on_red=self._plan.turn_on_red), changes

    def _longest_red(self, phases: Sequence[Phase]) -> float:
        longest = 0.0
        for colours in {it for it in self._colours.values() if it.strip(AMBER + RED)}:
            red = 0.0
            for letter, phase in zip(colours * 2, [*phases, *phases], strict=True):
                red = 0.0 if letter in _GREEN else red + (phase.longest or phase.duration)
                longest = max(longest, red)
        return longest

    def _hurried(self, phases: Sequence[Phase]) -> list[Phase]:
        """With the phases that no longer serve anyone cut to nothing, and then every green."""
        series = [colours for colours in self._colours.values() if colours.strip(_GREEN)]
        shown = [{colours[index] for colours in series} for index in range(len(phases))]
        phases = [
            Phase(_IDLE) if it == {RED} else own for it, own in zip(shown, phases, strict=True)
        ]
        for most in range(60, int(_SHORTEST_GREEN) - 1, -1):
            if self._longest_red(phases) <= _BEARABLE_RED:
                break
            phases = [
                replace(
                    it,
                    duration=min(it.duration, most),
                    longest=it.longest and min(it.longest, most),
                )
                for it in phases
            ]
        return phases

    def _lengthen_ambers(self, phases: list[Phase]) -> float:
        """Returns the seconds that it has added."""
        added = 0.0
        for index in reversed(range(len(phases))):
            onward = (index + 1) % len(phases)
            ending = [
                movement
                for movement, colours in self._colours.items()
                if colours[index] != RED and colours[onward] == RED and colours.strip(AMBER + RED)
            ]
            lacking = max((self._lacking(it, phases, index) for it in ending), default=0.0)
            if lacking > 0.25:
                phases.insert(index + 1, Phase(round(lacking, 1)))
                added += phases[index + 1].duration
                for movement, colours in self._colours.items():
                    held = AMBER if movement in ending else colours[index]
                    self._colours[movement] = colours[: index + 1] + held + colours[index + 1 :]
        return added

    def _lacking(self, movement: MovementFilter, phases: Sequence[Phase], index: int) -> float:
        """How much too short the amber is that ends with this phase."""
        lacking = amber_time(self._speeds[movement])
        while self._colours[movement][index] == AMBER:
            lacking, index = lacking - phases[index].duration, index - 1
        return lacking


def _shorten(phases: list[Phase], seconds: float) -> None:
    """Take time from the longest phases, so that the cycle stays in step with its neighbours."""
    spare = [max(phase.duration - _SHORTEST_GREEN, 0.0) * (not phase.longest) for phase in phases]
    if sum(spare) >= seconds:
        for index, phase in enumerate(phases):
            duration = phase.duration - seconds * spare[index] / sum(spare)
            phases[index] = replace(phase, duration=duration)
