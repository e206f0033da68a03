"""A simulation's calls for snapshots and recordings."""

from drivengine._boundary import take_bytes
from drivengine._calls import Calls
from drivengine_core.errors import ArgumentError
from drivengine_core.saving import capture, fingerprints, restoring
from drivengine_core.saving.recorder import Recorder


class SavingCalls(Calls):
    _seed: int

    def state_hash(self) -> str:
        """Equal for equal baked bytes, seeds and inputs, on any machine with this version."""
        return capture.state_hash(self._runtime)

    def snapshot(self) -> bytes:
        """The whole simulation but its map, in the native frame."""
        return capture.snapshot_of(self._runtime)

    def restore(self, snapshot: bytes) -> None:
        """Go back to a snapshot. Raises `SaveError` if it is damaged or from another map.

        A streamed simulation must have loaded `regions_for(snapshot)`, and drops the others.
        """
        self._submit(restoring.Restore(take_bytes(snapshot, "a snapshot")))
        self._meter.resync(self._runtime)

    def regions_for(self, snapshot: bytes) -> list[int]:
        """The regions that `restore` needs. There are none on a whole network."""
        saved = restoring.opened(take_bytes(snapshot, "a snapshot"))
        return fingerprints.regions_for(saved.map, self._runtime)

    @property
    def is_recording(self) -> bool:
        return self._recorder is not None

    def start_recording(self) -> None:
        """From now on. A streamed simulation has to start before it loads a region."""
        if self._recorder is not None:
            raise ArgumentError("a recording is under way already")
        if self._runtime.roads.regions:
            raise ArgumentError("a recording cannot start while regions are loaded")
        self._recorder = Recorder(self._runtime, self._seed, self._roads._recorded())

    def take_recording(self) -> bytes:
        """What has been recorded since the last call. Append it to a file, about twice a second."""
        return self._running_recorder().take()

    def stop_recording(self) -> bytes:
        """The rest of the recording, with its end."""
        rest, self._recorder = self._running_recorder().take(is_last=True), None
        return rest

    def _running_recorder(self) -> Recorder:
        if self._recorder is None:
            raise ArgumentError("no recording is under way")
        return self._recorder
