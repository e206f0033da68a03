"""The map that is being edited, and whether it has been saved."""

from collections.abc import Callable

import numpy as np

from drivengine import NATIVE, Frame, RoadEditor

_SAMPLE = 200  # roads from which the middle of a map is judged


class SaveError(Exception):
    """Nothing was written. The message says why."""


class Document:
    """`write` saves the editor's document under a name, or raises `SaveError`.

    The editor must have no history yet, as the studio follows only the steps that it has made.
    """

    def __init__(self, editor: RoadEditor, name: str, write: Callable[[str], None]) -> None:
        self.editor, self.name, self._write = editor, name, write
        self._saved = editor.revision

    @property
    def is_unsaved(self) -> bool:
        return self.editor.revision != self._saved

    def save(self, name: str) -> None:
        self._write(name)
        self.name, self._saved = name, self.editor.revision

    def centred_frame(self) -> Frame:
        """Panda3D's numbers are float32, which cannot hold a map's own coordinates."""
        editor = self.editor.in_frame(NATIVE)
        roads = editor.road_ids()
        points = [editor.road(it).nodes[0].point for it in roads[:: 1 + len(roads) // _SAMPLE]]
        points += [editor.junction(it).point for it in editor.junction_ids()[:1]]
        x, y, z = np.median(points or [(0.0, 0.0, 0.0)], axis=0).round().tolist()
        return Frame(origin=(x, y, z))
