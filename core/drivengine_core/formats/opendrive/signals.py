"""Where the lights and signs of an OpenDRIVE file stand, and which lanes they rule."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from lxml.etree import _Element as Element

from drivengine_core.formats.attributes import flaw, number
from drivengine_core.formats.opendrive.catalogue import Kind, Meaning, meaning_of
from drivengine_core.formats.opendrive.repairs import Repairs
from drivengine_core.formats.opendrive.sections import LaneSection
from drivengine_core.formats.opendrive.source import SourceRoad
from drivengine_core.formats.opendrive.topology import Passage, Piece, Topology

_REACH = 30.0  # m before a junction within which a signal belongs to it
_MOST_PIECES = 50  # that are searched within that reach, as very short ones may form a loop


class Signal(NamedTuple):
    """A <signal>, or a <signalReference> to one."""

    id: str
    meaning: Meaning
    s: float
    orientation: str
    lanes: list[tuple[float, float]]  # ranges of ids

    def rules(self, piece: Piece, section: LaneSection) -> bool:
        faces_it = self.orientation != ("-" if piece.forward else "+")
        if not self.lanes:
            return faces_it
        # Exporters disagree on what orientation means, so it only chooses between listed lanes.
        ways = {way for it in section.lanes.values() if self._lists(it.id) for way in it.ways}
        return self._lists(piece.lane) and (faces_it or len(ways) < 2)

    def _lists(self, lane: int) -> bool:
        return any(min(ends) <= lane <= max(ends) for ends in self.lanes)


class Controller(NamedTuple):
    """They sort in the order of their turns."""

    sequence: float
    place_in_file: int


class Signals:
    def __init__(self, root: Element, topology: Topology, repairs: Repairs) -> None:
        self._topology = topology
        self._definitions: dict[str, list[tuple[SourceRoad, Element]]] = defaultdict(list)
        for road in topology.roads.values():
            for signal in road.element.iterfind("signals/signal"):
                self._definitions[signal.get("id", "")].append((road, signal))
        self._on_road: dict[str, list[Signal]] = defaultdict(list)
        for road in topology.roads.values():
            for placement in road.element.iterfind("signals/*"):
                if placement.tag in ("signal", "signalReference"):
                    s, name = number(placement, "s", 0.0), f"signal {placement.get('id', '')}"
                    with repairs.leaving_out(road.element, s, name):
                        self._place(road, placement)
        turns = {
            it.get("id"): number(it, "sequence", 0.0)
            for it in root.iterfind("junction/controller[@sequence]")
        }
        self._controllers: dict[str | None, Controller] = {}
        for place, record in enumerate(root.findall("controller")):
            sequence = turns.get(record.get("id"), number(record, "sequence", 0.0))
            for control in record.findall("control"):
                self._controllers[control.get("signalId")] = Controller(sequence, place)

    def on(self, piece: Piece) -> list[Signal]:
        """Those that stand in a lane's section and rule it."""
        section = self._topology.section(piece)
        return [
            signal
            for signal in self._on_road[piece.road]
            if section.start <= signal.s <= section.end and signal.rules(piece, section)
        ]

    def kinds(self, passage: Passage) -> set[Kind]:
        return {signal.meaning.kind for signal in self._along(passage)}

    def controller(self, passage: Passage) -> Controller | None:
        """The controller that switches this passage's light, if the file names one."""
        lights = (signal for signal in self._along(passage) if signal.meaning.kind == "light")
        return next(filter(None, (self._controllers.get(light.id) for light in lights)), None)

    def _place(self, road: SourceRoad, placement: Element) -> None:
        s = min(max(number(placement, "s"), 0.0), road.length)
        definition = placement if placement.tag == "signal" else self._referred(road, s, placement)
        if meaning := meaning_of(definition):
            ranges = placement.findall("validity")
            lanes = [(number(it, "fromLane"), number(it, "toLane")) for it in ranges]
            orientation = placement.get("orientation", "none")
            signal = Signal(definition.get("id", ""), meaning, s, orientation, lanes)
            self._on_road[road.id].append(signal)

    def _referred(self, road: SourceRoad, s: float, reference: Element) -> Element:
        """Ids repeat in real files, and then the nearest signal is meant."""
        if not (named := self._definitions.get(reference.get("id", ""))):
            raise flaw(reference, "refers to a signal that is missing")
        here = road.point(s)
        places = np.array([owner.point(number(signal, "s", 0.0)) for owner, signal in named])
        return named[int(np.linalg.norm(places - here, axis=1).argmin())][1]

    def _along(self, passage: Passage) -> Iterator[Signal]:
        """Those inside the junction, then those before it."""
        for inside in passage.via:
            yield from self.on(inside)
        piece, reach = passage.origin, _REACH
        for _ in range(_MOST_PIECES):
            section = self._topology.section(piece)
            mouth = section.s_at(piece.leaving_end)
            yield from (signal for signal in self.on(piece) if abs(signal.s - mouth) <= reach)
            reach -= section.end - section.start
            if reach < 0 or (before := self._topology.upstream(piece)) is None:
                return
            piece = before
