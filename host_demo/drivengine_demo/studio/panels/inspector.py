"""Chooses the panel: that of the tool in use, or of the road or the junction that is selected."""

from drivengine.roads import Road
from drivengine_demo.studio.edits import Edits
from drivengine_demo.studio.panels import features
from drivengine_demo.studio.panels.form import Form
from drivengine_demo.studio.panels.junction import junction_rows
from drivengine_demo.studio.panels.road import road_rows
from drivengine_demo.studio.panels.rows import Row
from drivengine_demo.studio.panels.timings import Timings
from drivengine_demo.studio.tools import Tool, Tools


class Inspector:
    def __init__(self, edits: Edits, tools: Tools) -> None:
        self._edits, self._tools = edits, tools
        self.form, self._timings = Form(), Timings(edits)
        self.timed: int | None = None  # the junction whose timings are open

    def update(self) -> None:
        edits, tools = self._edits, self._tools
        shape = edits.selected
        if not shape or shape.id != self.timed or getattr(shape.part, "control", "") != "signals":
            self.timed = None
        # A sketch's points lie on the roads as they are, so nothing may change those meanwhile.
        rows = [] if tools.sketch else self._rows()
        self.form.fill((tools.tool, edits.selected_id, self.timed), rows)

    def _rows(self) -> list[Row]:
        edits, own = self._edits, self._tools.features
        match self._tools.tool:
            case Tool.CROSSING:
                return features.crossing_rows(own)
            case Tool.STOP:
                return features.stop_rows(own)
            case Tool.LINE:
                return features.line_rows(edits, own)
            case Tool.ZONE:
                return features.zone_rows(edits, own)
        if (shape := edits.selected) is None:
            return []
        if isinstance(shape.part, Road):
            return road_rows(edits, shape, shape.part)
        if self.timed:
            return self._timings.rows(shape.id, shape.part, self._toggle_timings)
        return junction_rows(edits, shape.id, shape.part, self._toggle_timings)

    def _toggle_timings(self) -> None:
        self.timed, self._timings.phase = None if self.timed else self._edits.selected_id, 0
