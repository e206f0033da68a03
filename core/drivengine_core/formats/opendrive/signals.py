"""Lights and priority signs of an OpenDRIVE file, and the ways through junctions that they rule."""

from collections import defaultdict
from typing import NamedTuple

from lxml.etree import _Element as Element

from drivengine_core.formats.opendrive.source import number
from drivengine_core.formats.opendrive.topology import Passage, Piece, Topology
from drivengine_core.roads.document import Sign

_SIGNS: dict[str, Sign] = {"205": "give_way", "206": "stop"}
_NOT_FOR_CARS = {"1000002", "1000007", "1000013"}  # lights for pedestrians and cyclists
_REACH = 30.0  # m before a junction within which a signal belongs to it


class _Placed(NamedTuple):
    definition: Element  # the <signal>
    placement: Element  # the same, or a <signalReference> to it


class Signals:
    def __init__(self, root: Element, topology: Topology) -> None:
        self._topology = topology
        definitions = {signal.get("id"): signal for signal in root.iterfind("road/signals/signal")}
        self._on_road: dict[str, list[_Placed]] = defaultdict(list)
        for road in topology.roads.values():
            for placement in road.element.iterfind("signals/*"):
                is_own = placement.tag == "signal"
                definition = placement if is_own else definitions.get(placement.get("id"))
                if definition is not None:
                    self._on_road[road.id].append(_Placed(definition, placement))
        self._controllers: dict[str | None, str] = {}
        for controller in root.findall("controller"):
            for control in controller.findall("control"):
                self._controllers[control.get("signalId")] = controller.get("id", "")

    def sign(self, passage: Passage) -> Sign | None:
        kinds = (signal.get("type", "") for signal in self._along(passage))
        return next((_SIGNS[kind] for kind in kinds if kind in _SIGNS), None)

    def has_light(self, passage: Passage) -> bool:
        return bool(self._lights(passage))

    def controller(self, passage: Passage) -> str | None:
        """The controller that switches this passage's light, if the file names one."""
        found = (self._controllers.get(light.get("id")) for light in self._lights(passage))
        return next(filter(None, found), None)

    def _lights(self, passage: Passage) -> list[Element]:
        return [
            signal
            for signal in self._along(passage)
            if signal.get("dynamic") == "yes" and signal.get("type") not in _NOT_FOR_CARS
        ]

    def _along(self, passage: Passage) -> list[Element]:
        return [
            placed.definition
            for piece in (*passage.via, passage.origin)
            for placed in self._on_road[piece.road]
            if self._applies(placed.placement, piece, on_approach=piece == passage.origin)
        ]

    def _applies(self, placement: Element, piece: Piece, on_approach: bool) -> bool:
        road = self._topology.roads[piece.road]
        forward = road.runs_forward(piece.lane)
        mouth = road.length if forward else 0.0
        if on_approach and abs(number(placement, "s", 0.0) - mouth) > _REACH:
            return False
        # Exporters disagree on what orientation means, so a list of lanes overrules it.
        if ranges := placement.findall("validity"):
            ends = ((number(it, "fromLane"), number(it, "toLane")) for it in ranges)
            return any(min(pair) <= piece.lane <= max(pair) for pair in ends)
        return placement.get("orientation") != ("-" if forward else "+")
