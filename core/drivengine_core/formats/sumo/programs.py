"""SUMO's signal programs as phases, and the colours that each light shows in them."""

import re
from itertools import zip_longest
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
_LONGEST_PHASE = 86_400.0  # s
_NEMA_ORDER = "Ggsr"  # of two phases that show one light, the one that is first here decides
_NOT_GREEN = re.compile("[^Ggs]")
_PHASE_NUMBER = re.compile(r"(?<!\S)\d{1,9}(?!\S)")


class _Program(NamedTuple):
    phases: list[Phase]  # with their times alone
    states: list[str]
    offset: float

    def colours(self, index: int | None) -> str:
        """Of one light in each phase, or of a connection that has none."""
        if index is None:
            return PERMITTED * len(self.states)
        return "".join(_COLOURS.get(state[index:][:1], RED) for state in self.states)


def read_program(logic: Element) -> _Program:
    records = logic.findall("phase")
    if not 0 < len(records) <= _MOST_PHASES:
        raise refusal(logic, f"needs 1 to {_MOST_PHASES} phases")
    if logic.get("type") == "NEMA" and (stages := _nema_stages(logic, records)):
        return _nema_program(stages)
    if _served(followed := _followed(records)) == _served(records):
        records = followed
    is_actuated = logic.get("type", "static") != "static"
    phases = [_phase(record, is_actuated) for record in records]
    offset = 0.0 if logic.get("offset") == "begin" else number(logic, "offset", 0.0)
    cycle = sum(phase.duration for phase in phases)
    return _Program(phases, [it.get("state", "") for it in records], offset % cycle)


def _phase(record: Element, is_actuated: bool) -> Phase:
    def seconds(name: str, default: float | None = None) -> float:
        return min(max(number(record, name, default), 0.1), _LONGEST_PHASE)

    duration = seconds("duration")
    if not is_actuated or record.get("minDur") is None:
        return Phase(duration)
    least, most = seconds("minDur"), seconds("maxDur", max(duration, _USUAL_LONGEST))
    return Phase(least, longest=most) if least < most else Phase(least)


def _nema_stages(logic: Element, records: list[Element]) -> list[list[Element]]:
    """The phases that run together, one from each ring. Both rings cross a barrier at once."""
    named = {record.get("name"): record for record in records}
    lists = {
        it.get("key"): it.get("value", "").replace(",", " ").split()
        for it in logic.iterfind("param")
    }
    barriers = [lists.get(it, []) for it in ("barrierPhases", "barrier2Phases", "coordinatePhases")]
    rings: list[list[list[Element]]] = []  # each ring's phases, from one barrier to the next
    for index, names in enumerate(lists.get(it, []) for it in ("ring1", "ring2")):
        ends = {name for pair in barriers for name in pair[index : index + 1]}
        sides: list[list[Element]] = [[]]
        for name in names:
            sides[-1] += [named[name]] if name in named else []
            sides += [[]] * (name in ends)
        rings.append(sides)
    stages = [
        [own[min(step, len(own) - 1)] for own in sides if own]
        for sides in zip_longest(*rings, fillvalue=[])
        for step in range(max(map(len, sides)))
    ]
    return stages if {it for stage in stages for it in stage} == set(records) else []


def _nema_program(stages: list[list[Element]]) -> _Program:
    """Green, amber and all-red for each stage. A light that the next one shares stays green."""
    greens = [
        "".join(min(letters, key=_NEMA_ORDER.find) for letters in zip_longest(*own, fillvalue="r"))
        for stage in stages
        for own in [[_NOT_GREEN.sub("r", it.get("state", "")) for it in stage]]
    ]
    phases, states = [], []
    for stage, green, after in zip(stages, greens, greens[1:] + greens[:1], strict=True):
        own = [_phase(record, is_actuated=True) for record in stage]
        least, most = max(it.duration for it in own), max(it.longest or it.duration for it in own)
        phases.append(Phase(least, longest=most if most > least else None))
        states.append(green)
        for name, shown in (("yellow", "y"), ("red", "r")):
            if (seconds := max(number(record, name, 0.0) for record in stage)) >= 0.1:
                pairs = zip_longest(green, after, fillvalue="r")
                phases.append(Phase(min(seconds, _LONGEST_PHASE)))
                states.append("".join(a if a == "r" or b != "r" else shown for a, b in pairs))
    return _Program(phases, states, 0.0)


def _followed(records: list[Element]) -> list[Element]:
    """The cycle that results if each phase leads to the first of those that may come next."""
    order, index = [], 0
    while index not in order:
        order.append(index)
        listed = map(int, _PHASE_NUMBER.findall(records[index].get("next", "")))
        index = next(listed, index + 1) % len(records)
    return [records[it] for it in order[order.index(index) :]]


def _served(records: list[Element]) -> set[int]:
    states = (record.get("state", "") for record in records)
    return {index for state in states for index, letter in enumerate(state) if letter in "GgsOo"}
