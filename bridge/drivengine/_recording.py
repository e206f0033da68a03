"""A recording, opened to be looked at or run again."""

from collections.abc import Callable

import drivengine
from drivengine._authoring import HAS_AUTHORING, lack_of_authoring
from drivengine._boundary import Boundary, callback, take_bytes
from drivengine_core.lanes.network import BakedNetwork
from drivengine_core.lanes.stored.regions import BakedManifest
from drivengine_core.progress import ignore
from drivengine_core.quantities import Seconds
from drivengine_core.records import Table
from drivengine_core.saving.log import Roads
from drivengine_core.saving.playback import Picture, Playback, Verdict
from drivengine_units.frames import NATIVE, Frame


class Recording:
    """A recorded run, to show or to run again. Open one with `from_bytes`.

    Its times are seconds from 0 to `duration`. It never changes, so threads can share it.
    """

    def __init__(self, playback: Playback, frame: Frame) -> None:
        self._playback, self._boundary = playback, Boundary(frame)

    @classmethod
    def from_bytes(cls, data: bytes, *, frame: Frame = NATIVE) -> "Recording":
        """Open the joined bytes of `Simulation.take_recording` and `stop_recording`.

        One that was cut short plays as far as it is whole. Raises `SaveError` if not even its
        beginning can be read.
        """
        return cls(Playback(memoryview(take_bytes(data, "a recording"))), frame)

    def in_frame(self, frame: Frame) -> "Recording":
        """The same recording, described in other axes and units."""
        return Recording(self._playback, frame)

    @property
    def frame(self) -> Frame:
        """The axes and units of everything that is returned."""
        return self._boundary.frame

    @property
    def seed(self) -> int:
        """The seed of the simulation that was recorded."""
        return self._playback.seed

    @property
    def duration(self) -> float:
        """How much simulated time it covers, in seconds."""
        return self._playback.duration

    @property
    def steps(self) -> int:
        """How many calls of `Simulation.step` it holds."""
        return self._playback.steps

    @property
    def state_hash(self) -> str | None:
        """The simulation's, when it stopped recording. None if the end is missing or damaged."""
        return self._playback.state_hash

    def road_changes(self) -> list[float]:
        """The times at which the simulation was given a network. The first is 0."""
        return self._playback.road_changes

    def document_at(self, time: float) -> bytes | None:
        """The road document at a moment, as bytes for `RoadEditor.from_bytes`.

        None if the simulation had only a manifest's bytes.
        """
        return self._playback.roads_at(self._boundary.take(time, Seconds, "time")).document

    def cars_at(self, time: float) -> Table:
        """The cars at a moment, as `CAR_STATE` rows: to a millimetre, and without their lanes."""
        return self._boundary.give_table(self._picture_at(time).cars)

    def car_details_at(self, time: float) -> Table:
        """`CAR_DETAIL` rows, in the order of `cars_at`."""
        return self._picture_at(time).car_details

    def trailers_at(self, time: float) -> Table:
        """The lorries' trailers at a moment, as `CAR_STATE` rows like those of `cars_at`."""
        return self._boundary.give_table(self._picture_at(time).trailers)

    def signals_at(self, time: float) -> Table:
        """The lights at a moment, as `SIGNAL_STATE` rows without the time that remains."""
        return self._picture_at(time).signals

    def people_at(self, time: float) -> Table:
        """The people at a moment, as `PERSON_STATE` rows to 4 mm."""
        return self._boundary.give_table(self._picture_at(time).people)

    def walk_signals_at(self, time: float) -> Table:
        """The crossings' lights at a moment, as `WALK_SIGNAL_STATE` rows."""
        return self._picture_at(time).walk_signals

    def viewers_at(self, time: float) -> Table:
        """The cameras at a moment, as `VIEWER` rows."""
        return self._boundary.give_table(self._picture_at(time).viewers)

    def verify(self, *, on_progress: Callable[[float], None] = ignore) -> Verdict:
        """Run it again from its inputs, with no physics engine, up to the first difference."""
        return self._playback.verify(_baked, callback(on_progress))

    def _picture_at(self, time: float) -> Picture:
        return self._playback.picture_at(self._boundary.take(time, Seconds, "time"))


def _baked(roads: Roads) -> BakedNetwork | BakedManifest:
    if roads.manifest is not None:
        return BakedManifest(roads.manifest)
    if not HAS_AUTHORING:
        raise lack_of_authoring()
    return drivengine.RoadEditor.from_bytes(roads.document or b"").bake()._baked
