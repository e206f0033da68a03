"""Resolves a road's slots from node to node, and lays them out beside its spine."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from drivengine_core.bake.drafts import Draft
from drivengine_core.lanes.network import ProblemKind
from drivengine_core.records import Floats
from drivengine_core.roads import curves
from drivengine_core.roads.document import CrossSection, Road, Slot

STEP = 0.25  # m between samples


@dataclass(frozen=True)
class Stretch:
    """Successive spans of a road over which the same slots run."""

    first_node: int
    last_node: int
    slots: tuple[Slot, ...]  # from left to right
    tangents: Floats  # (samples, 3), of the spine
    edges: Floats  # (slots + 1, samples, 3), from left to right
    widths: Floats  # (slots, samples)


class _Strip(NamedTuple):
    slot: Slot  # with no width, so that strips of successive spans compare equal
    widths: tuple[float, float]


class _Span(NamedTuple):
    node: int
    left: list[_Strip]
    right: list[_Strip]
    points: Floats
    tangents: Floats

    def slots(self) -> tuple[Slot, ...]:
        return tuple(strip.slot for strip in [*reversed(self.left), *self.right])


class _UnresolvableError(Exception):
    pass


def lay_stretches(draft: Draft, road: Road) -> Iterator[Stretch]:
    spans: list[_Span | None] = []
    shapes = curves.spans(road.nodes, STEP)
    for index, ((one, other), shape) in enumerate(zip(pairwise(road.nodes), shapes, strict=True)):
        try:
            spans.append(_Span(index, *_resolve(one.section, other.section), *shape))
        except _UnresolvableError as error:
            middle = shape[0][len(shape[0]) // 2]
            what = f"between nodes {index} and {index + 1}, {error}"
            draft.report(ProblemKind.UNRESOLVABLE_SLOTS, middle, what)
            spans.append(None)
    for slots, alike in groupby(spans, lambda span: span.slots() if span else ()):
        if slots:
            run = [span for span in alike if span]
            edges, widths = zip(*(_lay_out(road, span) for span in run), strict=True)
            yield Stretch(
                run[0].node,
                run[-1].node + 1,
                slots,
                curves.stitched([span.tangents for span in run]),
                curves.stitched(edges).swapaxes(0, 1),
                curves.stitched(widths).T,
            )


def _resolve(one: CrossSection, other: CrossSection) -> tuple[list[_Strip], list[_Strip]]:
    left, right = _resolve_side(one.left, other.left), _resolve_side(one.right, other.right)
    keys = [strip.slot.key for strip in left + right]
    if repeated := [key for key in keys if keys.count(key) > 1]:
        raise _UnresolvableError(f"slot {repeated[0]} is listed twice or changes sides")
    return left, right


def _resolve_side(before: tuple[Slot, ...], after: tuple[Slot, ...]) -> list[_Strip]:
    shared = {slot.key for slot in before} & {slot.key for slot in after}
    old, new, strips = list(before), list(after), []
    while old or new:
        ends, begins = old and old[0].key not in shared, new and new[0].key not in shared
        if ends and begins:
            raise _UnresolvableError(
                f"slot {old[0].key} ends where slot {new[0].key} begins: "
                "give them one key, or add a node between"
            )
        if ends or not new:
            slot, widths = old[0], (old.pop(0).width, 0.0)
        elif begins or not old:
            slot, widths = new[0], (0.0, new.pop(0).width)
        elif old[0].key != new[0].key:
            raise _UnresolvableError(f"slots {old[0].key} and {new[0].key} swap places")
        elif (old[0].kind, old[0].direction) != (new[0].kind, new[0].direction):
            raise _UnresolvableError(f"slot {old[0].key} changes its kind or its direction")
        else:
            slot, widths = old[0], (old.pop(0).width, new.pop(0).width)
        strips.append(_Strip(replace(slot, width=0.0), widths))
    return strips


def _lay_out(road: Road, span: _Span) -> tuple[Floats, Floats]:
    """The edges (samples, slots + 1, 3) and widths (samples, slots) along one span."""
    one, other = (node.section for node in road.nodes[span.node : span.node + 2])
    along = curves.distances_along(span.points)
    share = (along / along[-1])[:, None]
    if road.taper == "smooth":
        share = share * share * (3 - 2 * share)
    start, end = np.array([strip.widths for strip in [*reversed(span.left), *span.right]]).T
    widths = start + share * (end - start)
    from_left = np.cumsum(np.pad(widths, ((0, 0), (1, 0))), axis=1)
    offset = one.offset + share * (other.offset - one.offset)
    leftwards = offset + from_left[:, [len(span.left)]] - from_left
    bank = one.bank + share * (other.bank - one.bank)
    across = curves.leftward(span.tangents) * np.cos(bank) + np.sin(bank) * (0.0, 0.0, 1.0)
    return span.points[:, None] + leftwards[..., None] * across[:, None], widths
