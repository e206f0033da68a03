"""The panel of a signal plan: a column for each phase, and a row for each group of lights."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from drivengine.roads import Junction, Phase, RemoveSignalPlan, SignalPlan
from drivengine_demo.studio import compass
from drivengine_demo.studio.changes import signals
from drivengine_demo.studio.edits import Edits
from drivengine_demo.studio.panels import rows
from drivengine_demo.studio.panels.rows import Action, Cell, Row
from drivengine_demo.studio.widgets import Style

_LIGHTS = {
    "permitted": ("g", Style.GREEN),
    "protected": ("G", Style.GREEN),
    "amber": ("a", Style.AMBER),
    "red": ("r", Style.RED),
}
_COLUMNS = 6  # phases that show at once
_NAMES = 76  # pixels
_NEW_PHASE = Phase(5.0)

_Change = Callable[[SignalPlan], None]


class Timings:
    def __init__(self, edits: Edits) -> None:
        self._edits = edits
        self.phase = 0  # the one whose settings show

    def rows(self, number: int, junction: Junction, close: Action) -> list[Row]:
        edits, back = self._edits, Cell("Back", close)
        if (plan := signals.plan_of(edits.editor, edits.baked, number)) is None:
            return [rows.note("No lane leads into this junction."), Row([back])]
        self.phase = min(self.phase, len(plan.phases) - 1)
        change = partial(edits.make, "Change signals", number, signals.set_plan, number, plan)
        others = len({it.junction for group in plan.groups for it in group} - {number})
        shared = f"This plan also runs {others} other junction{'s' * (others > 1)}."
        own = junction.signal_plan
        reset = (
            partial(edits.apply, "Usual signals", RemoveSignalPlan(own), number) if own else None
        )
        turn = partial(change, replace(plan, turn_on_red=not plan.turn_on_red))

        def set_offset(seconds: float) -> None:
            change(replace(plan, offset=seconds))

        return [
            rows.heading(f"Junction {number}: a cycle of {cycle_of(plan):g} s"),
            *([rows.note(shared)] if others else []),
            *self._table(number, junction, plan, change),
            rows.note("g is green, G green with right of way. A click changes a light."),
            *self._settings(plan, change),
            rows.number(edits, "Offset", f"{plan.offset:g} s", plan.offset, 1, set_offset),
            Row([rows.choice("Turn on red", plan.turn_on_red, turn), Cell("Usual plan", reset)]),
            Row([back]),
        ]

    def _table(
        self, number: int, junction: Junction, plan: SignalPlan, change: _Change
    ) -> "list[Row]":
        first = self.phase // _COLUMNS * _COLUMNS
        shown = [*enumerate(plan.phases)][first : first + _COLUMNS]
        tops = [
            rows.choice(f"{it.duration:.0f}", index == self.phase, partial(self._choose, index))
            for index, it in shown
        ]
        table = [Row([rows.label("Seconds", _NAMES), *tops])]
        bearings = {arm.id: compass.eighth(arm.direction) for arm in junction.arms}
        for group, filters in enumerate(plan.groups):
            arms = [bearings.get(it.from_arm, "") for it in filters if it.junction == number]
            name = " ".join([f"{signals.group_name(group)}:", *dict.fromkeys(arms)])
            cells = [rows.label(name, _NAMES)]
            for index, phase in shown:
                letter, style = _LIGHTS[signals.light_of(phase, group)]
                cells.append(Cell(letter, partial(_next_light, plan, index, group, change), style))
            table += [Row(cells)] if arms else []
        return table

    def _settings(self, plan: SignalPlan, change: _Change) -> "list[Row]":
        edits, index, count = self._edits, self.phase, len(plan.phases)
        phase = plan.phases[index]

        def set_duration(seconds: float) -> None:
            change(signals.with_phase(plan, index, duration=seconds))

        def set_longest(seconds: float | None = None) -> None:
            longest = None if seconds == phase.duration else seconds
            change(signals.with_phase(plan, index, longest=longest))

        def add() -> None:
            change(signals.with_phases(plan, index, phase, _NEW_PHASE))
            self.phase += not edits.refusal

        before, after = (partial(self._choose, (index + step) % count) for step in (-1, 1))
        most, seconds = phase.longest or phase.duration, phase.duration
        longest = f"{most:g} s" if phase.longest else "fixed"
        walk = partial(change, signals.with_phase(plan, index, pedestrians=not phase.pedestrians))
        remove = partial(change, signals.with_phases(plan, index))
        return [
            rows.stepper("Phase", f"{index + 1} of {count}", before, after),
            rows.number(edits, "It lasts", f"{seconds:g} s", seconds, 1, set_duration),
            rows.number(edits, "While cars come", longest, most, 1, set_longest, set_longest),
            Row([rows.choice("People cross in this phase", phase.pedestrians, walk)]),
            Row([Cell("Add a phase", add), Cell("Remove it", remove)]),
        ]

    def _choose(self, phase: int) -> None:
        self.phase = phase


def cycle_of(plan: SignalPlan) -> float:
    """In s, at its shortest."""
    return round(sum(it.duration for it in plan.phases), 1)


def _next_light(plan: SignalPlan, index: int, group: int, change: _Change) -> None:
    change(signals.with_next_light(plan, index, group))
