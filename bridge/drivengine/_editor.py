"""The object that builds and edits road networks."""

import msgspec

from drivengine._boundary import Boundary, check_seed, integer
from drivengine._network import Network
from drivengine._startup import start_up
from drivengine_core.bake.passes import bake
from drivengine_core.errors import ArgumentError
from drivengine_core.formats.detect import read_map
from drivengine_core.formats.native import write_native
from drivengine_core.roads.commands import Command, run_commands
from drivengine_core.roads.document import RoadDocument
from drivengine_core.roads.grid_town import MOST_BLOCKS, grid_town
from drivengine_units.frames import NATIVE, Frame


class RoadEditor:
    """Holds a road document and changes it through commands, which are in `frame`."""

    def __init__(self, *, frame: Frame = NATIVE) -> None:
        self._boundary = Boundary(frame)
        self._document = RoadDocument()

    @classmethod
    def from_bytes(cls, data: bytes, *, frame: Frame = NATIVE) -> "RoadEditor":
        """Open a road document or an OpenDRIVE file, gzipped or not. Raises `MapError`."""
        if not isinstance(data, bytes | bytearray | memoryview):
            raise ArgumentError(f"data must be a map's bytes, not a {type(data).__name__}")
        editor = cls(frame=frame)
        editor._document = read_map(bytes(data))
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

    def bake(self) -> Network:
        """Turn the document into lanes. What cannot be driven is closed and reported."""
        start_up()
        return Network(bake(self._document), self.frame)
