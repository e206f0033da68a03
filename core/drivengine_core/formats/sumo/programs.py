"""SUMO's signal programs as phases, and the colours that each light shows in them."""

from typing import NamedTuple

from lxml.etree import _Element as Element

from drivengine_core.formats.attributes import number, refusal
from drivengine_core.roads.document import Phase
from drivengine_core.roads.timing import AMBER, PERMITTED, PROTECTED, RED

_COLOURS = {
    **dict.fromkeys("GO", PROTECTED),
    **dict.fromkeys("gso", PERMITTED),  # also a green arrow, and a light that is off or blinks
    **dict.fromkeys("yY", AMBER),
}
_USUAL_LONGEST = 50.0  # s, for an actuated phase that gives only its least time
_MOST_PHASES = 500


class Program(NamedTuple):
    phases: list[Phase]  # with their times alone
    states: list[str]
    offset: float

    def colours(self, index: int | None) -> str:
        """Of one light in each phase, or of a connection that has none."""
        if index is None:
            return PERMITTED * len(self.states)
        return "".join(_COLOURS.get(state[index:][:1], RED) for state in self.states)


def read_program(logic: Element) -> Program:
    records = logic.findall("phase")
    if not 0 < len(records) <= _MOST_PHASES:
        raise refusal(logic, f"needs 1 to {_MOST_PHASES} phases")
    if _served(followed := _followed(records)) == _served(records):
        records = followed
    is_actuated = logic.get("type", "static") != "static"
    phases = [_phase(record, is_actuated) for record in records]
    offset = 0.0 if logic.get("offset") == "begin" else number(logic, "offset", 0.0)
    cycle = sum(phase.duration for phase in phases)
    return Program(phases, [it.get("state", "") for it in records], offset % cycle)


def _phase(record: Element, is_actuated: bool) -> Phase:
    def seconds(name: str, default: float | None = None) -> float:
        return min(max(number(record, name, default), 0.1), 86_400.0)

    duration = seconds("duration")
    if not is_actuated or record.get("minDur") is None:
        return Phase(duration)
    least, most = seconds("minDur"), seconds("maxDur", max(duration, _USUAL_LONGEST))
    return Phase(least, longest=most) if least < most else Phase(least)


def _followed(records: list[Element]) -> list[Element]:
    """The cycle that results if each phase leads to the first of those that may come next."""
    order, index = [], 0
    while index not in order:
        order.append(index)
        listed = (int(it) for it in records[index].get("next", "").split() if it.isdecimal())
        index = next(listed, index + 1) % len(records)
    return [records[it] for it in order[order.index(index) :]]


def _served(records: list[Element]) -> set[int]:
    states = (record.get("state", "") for record in records)
    return {index for state in states for index, letter in enumerate(state) if letter in "GgsOo"}
