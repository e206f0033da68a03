"""Which of OpenStreetMap's tags make an area a building, water or a park, and how high."""

import re
from collections.abc import Mapping

AREA_KEYS = "building", "natural", "waterway", "landuse", "leisure"
_WATER = {
    "natural": ("water", "bay"),
    "waterway": ("riverbank", "dock"),
    "landuse": ("reservoir", "basin"),
    "leisure": ("swimming_pool",),
}
_PARKS = {
    "leisure": ("park", "garden", "pitch", "common", "golf_course"),
    "landuse": ("grass", "forest", "meadow", "recreation_ground", "village_green", "cemetery"),
    "natural": ("wood", "scrub", "grassland"),
}
_WATERWAYS = {"river": 12.0, "canal": 8.0, "stream": 2.0}  # m wide, if they do not say
_NO_WALLS = "no", "roof", "carport", "bridge"
_STOREY, _LOWEST, _HIGHEST = 3.2, 2.0, 1000.0  # m
_STOREYS = {
    **dict.fromkeys(("garage", "garages", "shed", "hut", "kiosk", "service", "bungalow"), 1),
    **dict.fromkeys(("house", "detached", "semidetached_house", "terrace"), 2),
    **dict.fromkeys(("industrial", "warehouse", "retail", "supermarket"), 2),
    **dict.fromkeys(("apartments", "office", "hotel", "church", "cathedral"), 5),
}
_STOREYS_BY_AREA = (30.0, 1), (200.0, 2), (500.0, 3)  # below so many m²
_STOREYS_OF_THE_LARGEST = 4
_LENGTH = re.compile(r"""\s*([0-9]{1,4}(?:[.,][0-9]+)?)\s*(ft|feet|')?(?:\s*([0-9]{1,2})")?""")


def kind_of(tags: Mapping[str, str]) -> str | None:
    """None for what is not shown, as it lies underground or is held up over the street."""
    if tags.get("location") == "underground" or tags.get("tunnel", "no") != "no":
        return None
    if tags.get("building", "no") not in _NO_WALLS:
        is_buried = tags.get("layer", "").startswith("-") and not _stated_height(tags)
        is_aloft = (_length(tags.get("min_height")) or 0.0) > _LOWEST
        return None if is_buried or is_aloft else "building"
    for kind, values in (("water", _WATER), ("park", _PARKS)):
        if any(tags.get(key) in own for key, own in values.items()):
            return kind
    return None


def is_coast(tags: Mapping[str, str]) -> bool:
    return tags.get("natural") == "coastline"


def waterway_width(tags: Mapping[str, str]) -> float | None:
    """In m, of a river or the like that is mapped as a line and runs in the open."""
    if tags.get("waterway") not in _WATERWAYS or tags.get("tunnel", "no") != "no":
        return None
    return _length(tags.get("width")) or _WATERWAYS[tags["waterway"]]


def is_shown(tags: Mapping[str, str]) -> bool:
    return bool(kind_of(tags) or is_coast(tags) or waterway_width(tags))


def height_of(tags: Mapping[str, str], area: float) -> float:
    """In m, of a building that covers so many m²."""
    by_area = next((it for most, it in _STOREYS_BY_AREA if area < most), _STOREYS_OF_THE_LARGEST)
    height = _stated_height(tags) or _STOREY * _STOREYS.get(tags["building"], by_area)
    return min(max(height, _LOWEST), _HIGHEST)


def _stated_height(tags: Mapping[str, str]) -> float:
    return _length(tags.get("height")) or _STOREY * (_length(tags.get("building:levels")) or 0.0)


def _length(text: str | None) -> float | None:
    """The number that a value begins with: in m, if it is given in feet and inches."""
    if not (found := _LENGTH.match(text or "")):
        return None
    number = float(found[1].replace(",", "."))
    return 0.3048 * number + 0.0254 * int(found[3] or 0) if found[2] else number
