"""What the tools for crossings, bays, buses and zones do with a click, and their settings."""

from collections.abc import Callable, Collection
from itertools import count

import numpy as np
from msgspec.structs import replace

from drivengine import CommandError
from drivengine.roads import AddZone, ChangeZone, RemoveBusLine, RemoveZone, Zone
from drivengine_demo.studio.baked import Baked, kerbs_of
from drivengine_demo.studio.changes import street_life
from drivengine_demo.studio.curves import Point, triple
from drivengine_demo.studio.edits import Edits
from drivengine_demo.studio.layout import Shape

_BESIDE = 5.0  # m beyond a road's edge, or its end, that still count as on it
_LONGEST_NAME = 200  # characters, as in the document


class Features:
    """Each method is one step of the history, or leaves its refusal with `edits`."""

    def __init__(self, edits: Edits) -> None:
        self._edits, self._editor = edits, edits.editor
        self.crossing_kind, self.has_lay_by = "zebra", False
        self.line_name = self.zone_name = ""  # those that were last chosen
        self.is_rerouting = False  # the stops that are clicked are for the chosen line

    @property
    def line(self) -> str | None:
        """The chosen bus line, which is the first if the last choice has gone."""
        return _chosen(self.line_name, self._edits.baked.bus_lines)

    @property
    def zone(self) -> Zone | None:
        zones = self._edits.baked.zones
        return zones.get(_chosen(self.zone_name, zones) or "")

    def add_crossing(self, point: Point) -> None:
        self._on_road("Add crossing", point, street_life.add_crossing, self.crossing_kind)

    def remove_crossing(self, point: Point) -> None:
        self._on_road("Remove crossing", point, street_life.remove_crossing)

    def begin_bays(self, point: Point) -> bool:
        """Whether a row can begin there."""
        return self._road(point) is not None

    def add_bays(self, start: Point, end: Point | None) -> None:
        """On the side where they start. With no end, along all of it."""
        road = self._road(start)
        if road and end and self._road(end) is not road:
            self._edits.refusal = "a row of bays ends on the road where it begins"
        elif road:
            side, ends = road.side_of(start), (start, end) if end else ()
            self._edits.make("Add bays", road.id, street_life.add_bays, road, side, ends)

    def remove_bays(self, point: Point) -> None:
        if road := self._road(point):
            side = road.side_of(point)
            self._edits.make("Remove bays", road.id, street_life.remove_bays, road, side)

    def add_stop(self, point: Point) -> None:
        self._on_road("Add bus stop", point, street_life.add_stop, self.has_lay_by)

    def remove_stop(self, point: Point) -> None:
        self._on_road("Remove bus stop", point, street_life.remove_stop)

    def stop_at(self, point: Point) -> Point | None:
        """The point by which a line names the stop that is there."""
        with self._edits.step("Choose bus stop"):
            return triple(kerbs_of(street_life.stop_at(self._edits.baked, point))[0])
        return None

    def set_line(self, stops: list[Point]) -> None:
        with self._edits.step("Set bus line"):
            name = self.line if self.is_rerouting else None
            name = name or _new_name("Line", Baked(self._editor.bake()).bus_lines)
            street_life.set_line(self._editor, name, stops)
            self.line_name, self.is_rerouting = name, False

    def rename_line(self, name: str, new_name: str) -> None:
        with self._edits.step("Rename bus line"):
            street_life.rename_line(self._editor, name, _checked(new_name))
            self.line_name = new_name

    def remove_line(self) -> None:
        if name := self.line:
            self._edits.apply("Delete bus line", RemoveBusLine(name))

    def add_zone(self, corners: list[Point]) -> None:
        with self._edits.step("Draw zone"):
            if len(corners) < 3:
                raise CommandError("a zone needs three corners")
            name = _new_name("Zone", Baked(self._editor.bake()).zones)
            self._editor.apply(AddZone(Zone(name, tuple(corners))))
            self.zone_name = name

    def rename_zone(self, zone: Zone, name: str) -> None:
        with self._edits.step("Rename zone"):
            self._editor.apply(ChangeZone(zone.name, replace(zone, name=_checked(name))))
            self.zone_name = name

    def set_zone_height(self, zone: Zone, height: float | None) -> None:
        with self._edits.step("Change zone"):
            if height is not None and height <= 0:
                raise CommandError("a zone's height is above 0 m, or none for every level")
            self._editor.apply(ChangeZone(zone.name, replace(zone, height=height)))

    def remove_zone(self) -> None:
        if zone := self.zone:
            self._edits.apply("Delete zone", RemoveZone(zone.name))

    def _on_road(
        self, label: str, point: Point, change: Callable[..., None], *more: object
    ) -> None:
        if road := self._road(point):
            level = point[0], point[1], road.nearest(point)[2]
            self._edits.make(label, road.id, change, road, level, *more)

    def _road(self, point: Point) -> Shape | None:
        road = self._edits.layout.road_at(np.array(point), _BESIDE)
        self._edits.refusal = "" if road else "there is no road here"
        return road


def _chosen(name: str, names: Collection[str]) -> str | None:
    return name if name in names else next(iter(names), None)


def _new_name(kind: str, taken: Collection[str]) -> str:
    return next(name for number in count(1) if (name := f"{kind} {number}") not in taken)


def _checked(name: str) -> str:
    if not 0 < len(name) <= _LONGEST_NAME:
        raise CommandError(f"a name has from 1 to {_LONGEST_NAME} letters")
    return name
