"""Turn restrictions, as paths over the streets that are kept."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from drivengine_cli.osm.access import EVERYONE, MODES, Classes
from drivengine_cli.osm.extract import Relation, Tags
from drivengine_cli.osm.streets import Segment, Streets


class Restriction(NamedTuple):
    value: str  # such as "no_left_turn" or "only_straight_on"
    classes: Classes  # that have to obey it
    path: list[Segment]  # from the last of its `from` way to the first of its `to` way

    @property
    def is_plain(self) -> bool:
        """Whether it holds for everyone, at one node. netconvert knows no other kind."""
        return len(self.path) == 2 and self.classes == EVERYONE


def restrictions_on(streets: Streets, relations: Iterable[Relation]) -> Iterator[Restriction]:
    """Less those of which a part is not drivable, and those for certain hours."""
    for relation in relations:
        values = {name: _value_for(modes, relation.tags) for name, modes in MODES.items()}
        for value in sorted({it for it in values.values() if it.startswith(("no_", "only_"))}):
            classes = frozenset(name for name, own in values.items() if own == value)
            yield from (Restriction(value, classes, it) for it in _paths(streets, relation))


def _value_for(modes: tuple[str, ...], tags: Tags) -> str:
    _, _, only_for = tags["type"].partition(":")
    excepted = {it.strip() for it in tags.get("except", "").split(";")}
    if not excepted.isdisjoint(modes) or (only_for and only_for not in modes):
        return ""
    keys = (*(f"restriction:{mode}" for mode in modes), "restriction")
    value = next((tags[key] for key in keys if key in tags), "")
    return "" if value.endswith("_on_red") else value


def _paths(streets: Streets, relation: Relation) -> Iterator[list[Segment]]:
    def ways(role: str) -> set[int]:
        members = (it for it in relation.members if (it.kind, it.role) == ("w", role))
        return {piece for it in members for piece in streets.pieces.get(it.id, ())}

    origins, vias, targets = ways("from"), ways("via"), ways("to")
    starts = {it.id for it in relation.members if (it.kind, it.role) == ("n", "via")}
    starts = {node for way in vias for node in streets.ways[way].nodes} or starts
    trails = [
        [segment.reverse]
        for node in sorted(starts)
        for segment in streets.leaving.get(node, ())
        if segment.way in origins and streets.is_driven(segment.reverse)
    ]
    seen: set[tuple[Segment, Segment]] = set()
    for trail in trails:
        for onward in filter(streets.is_driven, streets.leaving[trail[-1].end]):
            # With one way as both `from` and `to`, it means turning back and not driving on.
            is_meant = onward.way != trail[-1].way or onward == trail[-1].reverse
            if onward.way in targets and is_meant and (len(trail) > 1 or not vias):
                yield [*trail, onward]
            elif (
                onward.way in vias
                and onward != trail[-1].reverse
                and (trail[0], onward) not in seen
            ):
                seen.add((trail[0], onward))
                trails.append([*trail, onward])
