"""Resolves a road's slots from node to node, and lays them out beside its spine."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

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

    def folds(self) -> dict[int, NDArray[np.int64]]:
        """By slot key, the samples at which a lane reaches beyond the centre of a bend."""
        is_folded = _runs_backwards(self.edges, self.tangents)
        if not is_folded.any():
            return {}
        rows = (np.flatnonzero(left | right) for left, right in pairwise(is_folded))
        pairs = zip(self.slots, rows, strict=True)
        return {slot.key: own for slot, own in pairs if slot.kind == "lane" and len(own)}

    def unfolded_edges(self) -> Floats:
        """An edge that would run backwards stays at the corner where its two ends meet."""
        is_folded, edges = _runs_backwards(self.edges, self.tangents), self.edges.copy()
        for edge in np.flatnonzero(is_folded.any(axis=1)):
            bounds = np.flatnonzero(np.diff(is_folded[edge], prepend=False, append=False))
            for first, last in bounds.reshape(-1, 2):
                _pinch(edges[edge], self.tangents, first, last)
        return edges


def _runs_backwards(edges: Floats, tangents: Floats) -> NDArray[np.bool]:
    """For each edge, from each sample to the next."""
    is_folded: NDArray[np.bool] = (np.diff(edges, axis=1) * tangents[:-1])[..., :2].sum(-1) <= 0
    return is_folded


def _pinch(edge: Floats, tangents: Floats, first: int, last: int) -> None:
    """Gather the loop that an edge makes round its fold into one point."""
    back = curves.plan_length(edge[last] - edge[first])
    along = curves.distances_along(edge)
    reach = 0.5 * back / max(np.cos(curves.turn_angle(tangents[first], tangents[last]) / 2), 0.5)
    loop = (along >= along[first] - reach) & (along <= along[last] + reach)
    edge[loop, :2] = edge[np.flatnonzero(loop)[[0, -1]], :2].mean(axis=0)


class _Strip(NamedTuple):
    slot: Slot  # with no width, so that strips of successive spans compare equal
    widths: tuple[float, float]


class _Span(NamedTuple):
    node: int
    slots: tuple[Slot, ...]  # from left to right
    left_count: int
    widths: list[tuple[float, float]]


class _UnresolvableError(Exception):
    pass


def lay_stretches(draft: Draft, road: Road, spine: curves.Samples) -> Iterator[Stretch]:
    spans: list[_Span | None] = []
    for index, (one, other) in enumerate(pairwise(road.nodes)):
        if index and road.nodes[index - 1].section == one.section == other.section and spans[-1]:
            spans.append(spans[-1]._replace(node=index))
            continue
        try:
            left, right = _resolve(one.section, other.section)
        except _UnresolvableError as error:
            middle = spine.points[(spine.firsts[index] + spine.firsts[index + 1]) // 2]
            what = f"between nodes {index} and {index + 1}, {error}"
            draft.report(ProblemKind.UNRESOLVABLE_SLOTS, middle, what)
            spans.append(None)
        else:
            strips = [*reversed(left), *right]
            slots, widths = tuple(it.slot for it in strips), [it.widths for it in strips]
            spans.append(_Span(index, slots, len(left), widths))
    for slots, alike in groupby(spans, lambda span: span.slots if span else ()):
        if slots:
            yield _lay_out(road, spine, [span for span in alike if span])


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


def _lay_out(road: Road, spine: curves.Samples, spans: list[_Span]) -> Stretch:
    first, last = spans[0].node, spans[-1].node + 1
    rows = slice(spine.firsts[first], spine.firsts[last] + 1)
    points, tangents = spine.points[rows], spine.tangents[rows]
    span = spine.spans[rows].clip(max=last - 1) - first
    along = curves.distances_along(points)
    at_nodes = along[spine.firsts[first : last + 1] - rows.start]
    share = (along - at_nodes[span]) / (at_nodes[1:] - at_nodes[:-1])[span]
    if road.taper == "smooth":
        share = share * share * (3 - 2 * share)

    def blended(starts: Floats, ends: Floats) -> Floats:
        values: Floats = starts.take(span, -1) + share * (ends - starts).take(span, -1)
        return values

    widths = blended(*np.array([it.widths for it in spans]).T)
    sections = np.array(
        [(it.section.offset, it.section.bank) for it in road.nodes[first : last + 1]]
    )
    offset, bank = blended(sections[:-1].T, sections[1:].T)
    from_left = np.zeros((len(widths) + 1, len(share)))
    widths.cumsum(axis=0, out=from_left[1:])
    left_counts = np.array([it.left_count for it in spans])[span]
    leftwards = offset + from_left[left_counts, np.arange(len(span))] - from_left
    across = curves.leftward(tangents) * np.cos(bank)[:, None]
    across[:, 2] = np.sin(bank)
    edges = points + leftwards[..., None] * across
    return Stretch(first, last, spans[0].slots, tangents, edges, widths)
