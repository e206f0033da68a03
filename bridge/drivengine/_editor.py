"""The object that builds and edits road networks."""

import copy
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, TypeVar

import msgspec

from drivengine._boundary import Boundary, callback, check_seed, instance, integer, take_bytes
from drivengine._network import Network
from drivengine._startup import start_up
from drivengine_core.bake.baker import Baker
from drivengine_core.errors import ArgumentError, CommandError, UnknownIdError
from drivengine_core.formats.detect import read_map
from drivengine_core.formats.native import write_native
from drivengine_core.formats.scripts import Line, Redo, Undo, script_lines
from drivengine_core.lanes.index import SharedIndex
from drivengine_core.lanes.network import Problem
from drivengine_core.progress import ignore
from drivengine_core.quantities import Seconds
from drivengine_core.roads.commands import Command, run_commands
from drivengine_core.roads.document import (
    DrivingSide,
    Junction,
    Port,
    Road,
    RoadDocument,
    SignalPlan,
)
from drivengine_core.roads.grid_town import MOST_BLOCKS, grid_town
from drivengine_core.roads.history import History
from drivengine_core.roads.organic.town import organic_town
from drivengine_units.frames import NATIVE, Frame

_Part = TypeVar("_Part")
_Generator = Callable[[int, int, DrivingSide], Iterable[Command]]


class RoadEditor:
    """Holds a road document and changes it through commands, which are in `frame`."""

    def __init__(self, *, frame: Frame = NATIVE) -> None:
        self._boundary = Boundary(frame)
        self._history, self._baker, self._index = History(), Baker(), SharedIndex()
        self._network: Network | None = None
        self._baked_from: RoadDocument | None = None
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
        document, editor._repairs = read_map(data, callback(on_progress))
        editor._history = History(document)
        return editor

    @classmethod
    def grid_town(
        cls, blocks: int = 5, *, seed: int = 1, left_hand: bool = False, frame: Frame = NATIVE
    ) -> "RoadEditor":
        """A town of `blocks` by `blocks` blocks of 120 m, with two lanes each way and signals."""
        return cls._generated(grid_town, blocks, seed, left_hand, frame)

    @classmethod
    def organic_town(
        cls, blocks: int = 5, *, seed: int = 1, left_hand: bool = False, frame: Frame = NATIVE
    ) -> "RoadEditor":
        """A hilly town of winding streets, as large as `blocks` by `blocks` blocks of 130 m.

        From 4 blocks up it has arterials, signals, roundabouts, one-way streets and a flyover.
        """
        return cls._generated(organic_town, blocks, seed, left_hand, frame)

    @classmethod
    def _generated(
        cls, generate: _Generator, blocks: int, seed: int, left_hand: bool, frame: Frame
    ) -> "RoadEditor":
        if not 1 <= integer(blocks, "blocks") <= MOST_BLOCKS:
            raise ArgumentError(f"a town has 1 to {MOST_BLOCKS} blocks a side, not {blocks}")
        editor = cls(frame=frame)
        commands = generate(int(blocks), check_seed(seed), "left" if left_hand else "right")
        editor._history = History(run_commands(RoadDocument(), commands)[0])
        return editor

    @property
    def frame(self) -> Frame:
        """The frame of everything that this object takes and gives."""
        return self._boundary.frame

    def repairs(self) -> list[Problem]:
        """What had to be changed in an imported map to make it drivable. They are not saved."""
        return [self._boundary.give(repair) for repair in self._repairs]

    def to_bytes(self) -> bytes:
        """The document as versioned JSON, which is always in the native frame."""
        return write_native(self._history.document)

    def in_frame(self, frame: Frame) -> "RoadEditor":
        """An editor with the same document and the same history, that speaks another frame."""
        editor = copy.copy(self)
        editor._boundary, editor._network = Boundary(frame), None
        return editor

    # Reading the document

    def road_ids(self) -> list[int]:
        """The ids of the document's roads, in rising order."""
        return sorted(self._history.document.roads)

    def junction_ids(self) -> list[int]:
        """The ids of the document's junctions, in rising order."""
        return sorted(self._history.document.junctions)

    def signal_plan_ids(self) -> list[int]:
        """The ids of the document's signal plans, in rising order."""
        return sorted(self._history.document.signal_plans)

    def road(self, road: int) -> Road:
        """The road with this id. Raises `UnknownIdError`."""
        return self._part(self._history.document.roads, road, "road")

    def junction(self, junction: int) -> Junction:
        """The junction with this id. Raises `UnknownIdError`."""
        return self._part(self._history.document.junctions, junction, "junction")

    def signal_plan(self, plan: int) -> SignalPlan:
        """The signal plan with this id. Raises `UnknownIdError`."""
        return self._part(self._history.document.signal_plans, plan, "signal plan")

    def junction_at(self, port: Port) -> int | None:
        """The junction that a road's end is attached to, or None if the end is free."""
        native: Port = self._boundary.take(port, Port, "port")
        if native.road not in self._history.document.roads:
            raise UnknownIdError(f"there is no road {native.road}")
        return self._history.document.ports.get(native)

    def _part(self, parts: Mapping[int, _Part], number: int, kind: str) -> _Part:
        if integer(number, kind) not in parts:
            raise UnknownIdError(f"there is no {kind} {number}")
        return self._boundary.give(parts[number])

    # Changing it

    def apply(self, *commands: Command) -> list[int | None]:
        """Run all of the commands as one step of the history, or raise and run none.

        Returns, for each one, the id of what it made, or None.
        """
        return _apply(self._history, self._take(commands, list[Command], "commands"))

    def run_script(self, script: bytes) -> list[int | None]:
        """Run JSON Lines, each line as one step. A bad line is named, and then none has run.

        Returns what `apply` would for each command.
        """
        trial, results = self._history.copy(), []
        for number, data in script_lines(take_bytes(script, "a script")):
            line = self._take(data, Line, f"line {number}")
            try:
                if not isinstance(line, Undo | Redo):
                    results += _apply(trial, line if isinstance(line, list) else [line])
                elif not (trial.undo() if isinstance(line, Undo) else trial.redo()):
                    raise CommandError(f"there is nothing to {type(line).__name__.lower()}")
            except CommandError as error:
                raise CommandError(f"line {number}: {error}") from None
        vars(self._history).update(vars(trial))  # in place, for the editors in other frames
        return results

    def _take(self, value: object, kind: Any, name: str) -> Any:
        native = self._boundary.take(value, kind, name)
        try:
            msgspec.json.encode(native)
        except UnicodeError as error:  # the document could never be saved again
            raise ArgumentError(f"{name}: {error.args[1]!r} is not valid Unicode") from None
        return native

    def begin(self, label: str) -> None:
        """Open a transaction: all up to its `commit` is one step. Transactions may nest."""
        self._history.begin(instance(label, str, "label"))

    def commit(self) -> None:
        """Close the transaction, and keep its changes. Raises `CommandError` if none is open."""
        self._history.commit()

    def rollback(self) -> None:
        """Close the transaction, and leave the document as it was at `begin`."""
        self._history.rollback()

    @contextmanager
    def transaction(self, label: str) -> Iterator[None]:
        """`begin`, and at the end `commit`, or `rollback` if anything was raised."""
        self.begin(label)
        try:
            yield
        except BaseException:
            self.rollback()
            raise
        self.commit()

    def undo(self) -> bool:
        """Take back the last step. Returns whether there was one."""
        return self._history.undo()

    def redo(self) -> bool:
        """Do again the last step that was undone. Returns whether there was one."""
        return self._history.redo()

    @property
    def undo_label(self) -> str | None:
        """What `undo` would take back: a transaction's label, or a command's name."""
        return self._history.undos[-1].label if self._history.undos else None

    @property
    def redo_label(self) -> str | None:
        """What `redo` would do again, or None."""
        return self._history.redos[-1].label if self._history.redos else None

    @property
    def revision(self) -> int:
        """Names the document's state. Undo brings it back, so it tells whether work is unsaved."""
        return self._history.revision

    # Baking it

    def bake(self, *, workers: int = 1, on_progress: Callable[[float], None] = ignore) -> Network:
        """Turn the document into lanes. What cannot be driven is closed and reported.

        Only what has changed since the last bake is baked again. On Linux, a large map's
        junctions are spread over up to `workers` forked processes.
        """
        if integer(workers, "workers") < 1:
            raise ArgumentError(f"workers must be at least 1, not {workers}")
        callback(on_progress)
        with self._work(int(workers)) as work:
            on_progress(self._baker.progress)
            for _ in work:
                on_progress(self._baker.progress)
        on_progress(1.0)
        return self._finished()

    def bake_for(self, seconds: float) -> Network | None:
        """Bake for about so long, and return the network or None. Call it again in the next frame.

        It always does at least a road or half a junction. Edits in between are taken in.
        """
        budget = self._boundary.take(seconds, Seconds, "seconds")
        with self._work(1) as work:
            deadline = time.perf_counter() + budget
            if any(time.perf_counter() >= deadline for _ in work) and self._baker.progress < 1:
                return None
        return self._finished()

    def bake_progress(self) -> float:
        """The share of the work for the next network that is done, from 0 to 1."""
        self._baker.follow(self._history.document)
        return self._baker.progress

    def _work(self, workers: int) -> closing[Generator[None]]:
        start_up()
        self._baker.follow(self._history.document)
        return closing(self._baker.work(workers))

    def _finished(self) -> Network:
        baked, document = self._baker.network(), self._history.document
        # Scenery changes the document and no lane.
        if not self._network or self._network._baked is not baked or self._baked_from != document:
            self._network = Network(baked, partial(write_native, document), self._index, self.frame)
        self._baked_from = document
        return self._network


def _apply(history: History, commands: list[Command]) -> list[int | None]:
    return history.apply(commands, type(commands[0]).__name__ if commands else "")
