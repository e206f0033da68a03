"""The commands that change a document's zones."""

import shapely

from drivengine_core.errors import CommandError
from drivengine_core.lanes.zones import Name, Zone, footprint
from drivengine_core.roads.document import Edit, RoadDocument

_MOST_ZONES = 10_000


class AddZone(Edit, frozen=True):
    """Add a zone, whose name no other has."""

    zone: Zone

    def run(self, document: RoadDocument) -> None:
        if len(document.zones) == _MOST_ZONES:
            raise CommandError(f"a document holds at most {_MOST_ZONES} zones")
        _store(document, self.zone)


class ChangeZone(Edit, frozen=True):
    """Replace a zone. If it gets another name, its mappings follow."""

    name: Name
    zone: Zone

    def run(self, document: RoadDocument) -> None:
        _check_known(document, self.name)
        del document.zones[self.name]
        _store(document, self.zone)
        renamed = {self.name: self.zone.name}
        document.zone_mappings = {
            (mapping, renamed.get(zone, zone)): renamed.get(target, target)
            for (mapping, zone), target in document.zone_mappings.items()
        }


class RemoveZone(Edit, frozen=True):
    """Remove a zone, with the mappings from it and to it."""

    name: Name

    def run(self, document: RoadDocument) -> None:
        _check_known(document, self.name)
        del document.zones[self.name]
        document.zone_mappings = {
            (mapping, zone): target
            for (mapping, zone), target in document.zone_mappings.items()
            if self.name not in (zone, target)
        }


class MapZone(Edit, frozen=True):
    """Say which zone a named mapping gives for a zone, or with None that it gives none."""

    mapping: Name
    zone: Name
    target: Name | None

    def run(self, document: RoadDocument) -> None:
        _check_known(document, self.zone)
        document.zone_mappings.pop((self.mapping, self.zone), None)
        if self.target is not None:
            _check_known(document, self.target)
            document.zone_mappings[self.mapping, self.zone] = self.target


def _check_known(document: RoadDocument, name: str) -> None:
    if name not in document.zones:
        raise CommandError(f"there is no zone {name!r}")


def _store(document: RoadDocument, zone: Zone) -> None:
    if zone.name in document.zones:
        raise CommandError(f"there is already a zone {zone.name!r}")
    if not shapely.is_valid(shapely.Polygon(footprint(zone))):
        raise CommandError(f"the outline of zone {zone.name!r} crosses itself or encloses nothing")
    document.zones[zone.name] = zone
