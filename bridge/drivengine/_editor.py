"""The object that builds and edits road networks."""

from collections.abc import Callable

import msgspec

from drivengine._boundary import Boundary, check_seed, integer
from drivengine._manifest import take_bytes
from drivengine._network import Network
from drivengine._startup import start_up
from drivengine_core.bake.passes import bake
from drivengine_core.errors import ArgumentError
from drivengine_core.formats.detect import read_map
from drivengine_core.formats.native import write_native
from drivengine_core.lanes.network import Problem
from drivengine_core.progress import ignore
from drivengine_core.roads.commands import Command, run_commands
from drivengine_core.roads.document import RoadDocument
from drivengine_core.roads.grid_town import MOST_BLOCKS, grid_town
from drivengine_units.frames import NATIVE, Frame


class RoadEditor:
    """Holds a road document and changes it through commands, which are in `frame`."""

    def __init__(self, *, frame: Frame = NATIVE) -> None:
        self._boundary = Boundary(frame)
        self._document = RoadDocument()
        self._repairs: list[Problem] = []

    @classmethod
    def from_bytes(
        cls, data: bytes, *, frame: Frame = NATIVE, on_progress: Callable[[float], None] = ignore
    ) -> "RoadEditor":
        """Open a road document, OpenDRIVE or a SUMO net, gzipped or not. Raises `MapError`.

        `on_progress` is called with the share that is done, from 0 to 1.
        """
        data = take_bytes(data, "a map")
        editor = cls(frame=frame)
        editor._document, editor._repairs = read_map(data, _callback(on_progress), start_up)
        return editor

    @classmethod
    def grid_town(
        cls, blocks: int = 5, *, seed: int = 1, left_hand: bool = False, frame: Frame = NATIVE
    ) -> "RoadEditor":
        """A town of `blocks` by `blocks` blocks of 120 m, with two lanes each way and signals."""
        if not 1 <= integer(blocks, "blocks") <= MOST_BLOCKS:
            raise ArgumentError(f"a town has 1 to {MOST_BLOCKS} blocks a side, not {blocks}")
        editor = cls(frame=frame)
        commands = grid_town(blocks, check_seed(seed), "left" if left_hand else "right")
        editor._document = run_commands(editor._document, commands)[0]
        return editor

    @property
    def frame(self) -> Frame:
        return self._boundary.frame

    def repairs(self) -> list[Problem]:
        """What had to be changed in an imported map to make it drivable. They are not saved."""
        return [self._boundary.give(repair) for repair in self._repairs]

    def to_bytes(self) -> bytes:
        """The document as versioned JSON, which is always in the native frame."""
        return write_native(self._document)

    def apply(self, *commands: Command) -> list[int | None]:
        """Run all of the commands, or raise and run none.

        Returns, for each one, the id of what it made, or None.
        """
        native = self._boundary.take(commands, list[Command], "commands")
        try:
            msgspec.json.encode(native)
        except UnicodeError as error:  # the document could never be saved again
            raise ArgumentError(f"commands: {error.args[1]!r} is not valid Unicode") from None
        self._document, results = run_commands(self._document, native)
        return results

    def bake(self, *, workers: int = 1, on_progress: Callable[[float], None] = ignore) -> Network:
        """Turn the document into lanes. What cannot be driven is closed and reported.

        On Linux, a large map's junctions are spread over up to `workers` forked processes.
        """
        if integer(workers, "workers") < 1:
            raise ArgumentError(f"workers must be at least 1, not {workers}")
        start_up()
        return Network(bake(self._document, _callback(on_progress), int(workers)), self.frame)


def _callback(on_progress: Callable[[float], None]) -> Callable[[float], None]:
    if not callable(on_progress):
        raise ArgumentError(f"on_progress must be a function, not a {type(on_progress).__name__}")
    return on_progress
