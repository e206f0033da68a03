"""Dragging a junction, a road or a zone's corner: a transaction, open while the button is down."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from drivengine import DrivEngineError, RoadEditor
from drivengine.roads import (
    ChangeZone,
    Command,
    InsertNode,
    Junction,
    MoveJunction,
    MoveNode,
    Road,
    TurnNode,
    Zone,
)
from drivengine_demo.arrays import Floats
from drivengine_demo.studio.curves import SAME_NODE, triple
from drivengine_demo.studio.layout import Layout, Shape

_SPREAD = 3.0  # m of road on either side that give way, for each m that it is pulled


class Drag:
    """Each position is worked out from the document as it was, so nothing adds up on the way.

    What is dragged keeps its height.
    """

    def __init__(self, editor: RoadEditor, layout: Layout, shape: Shape, held_at: Floats) -> None:
        self._editor, self._layout, self._shape, self._held_at = editor, layout, shape, held_at
        self._label = "Bend road" if shape.is_road else "Move junction"
        self._shift = self._accepted = np.zeros(3)
        editor.begin(self._label)

    def move_to(self, point: Floats) -> bool:
        """Whether that is a new place. If it is refused, it raises and stays at the last one."""
        shift = np.append((point - self._held_at)[:2], 0.0)
        if (shift == self._shift).all():
            return False
        self._shift = shift
        try:
            self._put(shift)
            self._accepted = shift
        except DrivEngineError:
            self._put(self._accepted)
            raise
        finally:
            self._layout.refresh(self._shape.id)
        return True

    def drop(self) -> None:
        self._editor.commit()

    def cancel(self) -> None:
        self._editor.rollback()
        self._layout.refresh(self._shape.id)

    def _put(self, shift: Floats) -> None:
        editor, part = self._editor, self._shape.part
        editor.rollback()
        editor.begin(self._label)
        if not shift.any():
            return
        if isinstance(part, Junction):
            editor.apply(MoveJunction(self._shape.id, triple(part.point + shift)))
        else:
            editor.apply(*_bend(self._shape.id, *self._hold(part), shift))

    def _hold(self, road: Road) -> tuple[Floats, int]:
        """The road's points, and which of them is held. It may have to get a new one for that."""
        held = self._shape.nearest(self._held_at)
        points = np.array([node.point for node in road.nodes])
        gaps = np.linalg.norm(points[1:-1] - held, axis=1)
        if (gaps < SAME_NODE).any():
            return points, 1 + int(gaps.argmin())
        (index,) = self._editor.apply(InsertNode(self._shape.id, held))
        assert index is not None
        return np.insert(points, index, held, axis=0), index


class CornerDrag:
    """Of a zone. It is worked as a `Drag` is."""

    def __init__(self, editor: RoadEditor, zone: Zone, corner: int) -> None:
        self._editor, self._zone, self._corner = editor, zone, corner
        self._point = zone.outline[corner]
        editor.begin("Move zone's corner")

    def move_to(self, point: Floats) -> bool:
        moved, outline = triple([*point[:2], self._point[2]]), [*self._zone.outline]
        if moved == self._point:
            return False
        self._point = outline[self._corner] = moved
        self._editor.apply(ChangeZone(self._zone.name, replace(self._zone, outline=tuple(outline))))
        return True

    def drop(self) -> None:
        self._editor.commit()

    def cancel(self) -> None:
        self._editor.rollback()


def _bend(road: int, points: Floats, held: int, shift: Floats) -> Iterator[Command]:
    """Nearby nodes come along by less and less, or a road with many would get a spike."""
    along = np.append(0.0, np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum())
    offsets, spread = along - along[held], _SPREAD * float(np.linalg.norm(shift))
    reach = np.minimum(np.where(offsets < 0, -offsets[0], offsets[-1]), spread)
    for node in np.flatnonzero(np.abs(offsets) < reach).tolist():
        share = np.cos(np.pi / 2 * offsets[node] / reach[node]) ** 2
        yield MoveNode(road, node, triple(points[node] + share * shift))
        yield TurnNode(road, node, None)
