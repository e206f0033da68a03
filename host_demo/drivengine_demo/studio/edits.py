"""What the studio does to a document. Each is one step of the editor's history."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from drivengine import CommandError, DrivEngineError, RoadEditor
from drivengine.roads import FitJunction, RemoveJunction, RemoveRoad, Road, SetControl, SetLanes
from drivengine_demo.studio import sketches
from drivengine_demo.studio.layout import Layout, Place, Shape


class Edits:
    """An edit that is refused changes nothing, and leaves the command's words in `refusal`."""

    def __init__(self, editor: RoadEditor) -> None:
        self.editor, self.layout = editor, Layout(editor)
        self.refusal = ""
        self.selected_id: int | None = None

    @property
    def selected(self) -> Shape | None:
        return self.layout.shapes.get(self.selected_id or 0)

    def draw_road(self, places: Sequence[Place]) -> None:
        with self._step("Draw road"):
            self.selected_id = sketches.draw_road(self.editor, self.layout, places)

    def place_junction(self, place: Place) -> None:
        with self._step("Place junction"):
            self.selected_id = sketches.junction_at(self.editor, self.layout, place)

    def set_lanes(self, road: int, forward: int, backward: int) -> None:
        with self._step("Change lanes", road):
            self.editor.apply(SetLanes(road, forward, backward))

    def set_control(self, junction: int, control: Any) -> None:
        if self.editor.junction(junction).control == control:
            return  # the command would drop the junction's own signal plan
        with self._step("Change control", junction):
            self.editor.apply(SetControl(junction, control))
            if control == "roundabout":
                self.editor.apply(FitJunction(junction))

    def delete_selected(self) -> None:
        """A junction takes its roads with it, and a road the junctions that only it had."""
        if (shape := self.selected) is None:
            return
        editor, shapes = self.editor, self.layout.shapes
        roads = {shape.id} if shape.is_road else set(shape.neighbours)
        junctions = {it for road in roads for it in shapes[road].neighbours} or {shape.id} - roads
        with self._step("Delete road" if shape.is_road else "Delete junction"):
            editor.apply(*map(RemoveRoad, sorted(roads)))
            for junction in sorted(junctions):
                arms = editor.junction(junction).arms
                if not arms:
                    editor.apply(RemoveJunction(junction))
                elif len(arms) == 1:
                    with suppress(CommandError):  # with no room to turn, the bake marks the end
                        editor.apply(FitJunction(junction))
            self.selected_id = None

    def undo(self) -> None:
        self.editor.undo()
        self.layout.refresh_edited()

    def redo(self) -> None:
        self.editor.redo()
        self.layout.refresh_edited()

    @contextmanager
    def _step(self, label: str, *edited: int) -> Iterator[None]:
        self.refusal = ""
        try:
            with self.editor.transaction(label):
                yield
        except DrivEngineError as error:
            self.refusal = str(error)
        self.layout.refresh(*edited)


def lane_counts(road: Road) -> tuple[int, int]:
    """Forwards and backwards, where the road has the most."""
    sections = (node.section.left + node.section.right for node in road.nodes)
    ways = max(([it.direction for it in slots if it.kind == "lane"] for slots in sections), key=len)
    return ways.count("forward"), ways.count("backward")
