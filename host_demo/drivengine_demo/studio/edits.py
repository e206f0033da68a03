"""What the studio does to a document. Each is one step of the editor's history."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from drivengine import CommandError, DrivEngineError, RoadEditor, SpeedUnit
from drivengine.roads import (
    Command,
    FitJunction,
    RemoveJunction,
    RemoveRoad,
    Road,
    SetControl,
    SetLanes,
)
from drivengine_demo.studio import sketches
from drivengine_demo.studio.baked import Baked
from drivengine_demo.studio.changes.limits import UNITS
from drivengine_demo.studio.curves import Point
from drivengine_demo.studio.layout import Layout, Place, Shape


class Edits:
    """An edit that is refused changes nothing, and leaves the command's words in `refusal`."""

    def __init__(self, editor: RoadEditor) -> None:
        self.editor, self.layout = editor, Layout(editor)
        self.refusal = ""
        self.selected_id: int | None = None
        self.selected_point: Point | None = None  # where a road was clicked
        self.baked = Baked(RoadEditor().bake())  # the last bake, which may lag behind the document
        self.speed_unit = UNITS[SpeedUnit.KMH]

    @property
    def selected(self) -> Shape | None:
        return self.layout.shapes.get(self.selected_id or 0)

    def select(self, place: Place) -> None:
        self.selected_id = place.shape.id if place.shape else None
        self.selected_point = place.point

    def held_at(self, road: Shape) -> Point:
        """Where a selected road was clicked, or its middle if it has just been drawn."""
        return road.nearest(self.selected_point or road.point_at(0.5))

    def height_in_words(self, z: float) -> str:
        """As the map has it, whatever the editor's origin."""
        return f"{round(z + self.editor.frame.origin[2], 1) + 0.0:.1f} m"

    def apply(self, label: str, command: Command, *edited: int) -> None:
        with self.step(label, *edited):
            self.editor.apply(command)

    def make(self, label: str, edited: int, change: Callable[..., None], *arguments: Any) -> None:
        """Call `change` with the editor and the arguments."""
        with self.step(label, edited):
            change(self.editor, *arguments)

    def draw_road(self, places: Sequence[Place]) -> None:
        with self.step("Draw road"):
            self.selected_id = sketches.draw_road(self.editor, self.layout, places)
            self.selected_point = None

    def place_junction(self, place: Place) -> None:
        with self.step("Place junction"):
            self.selected_id = sketches.junction_at(self.editor, self.layout, place)

    def set_lanes(self, road: int, forward: int, backward: int) -> None:
        with self.step("Change lanes", road):
            self.editor.apply(SetLanes(road, forward, backward))

    def set_control(self, junction: int, control: Any) -> None:
        if self.editor.junction(junction).control == control:
            return  # the command would drop the junction's own signal plan
        with self.step("Change control", junction):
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
        with self.step("Delete road" if shape.is_road else "Delete junction"):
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
    def step(self, label: str, *edited: int) -> Iterator[None]:
        """`edited` are the roads and junctions that it changes."""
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
