"""A simulation's calls for snapshots and recordings."""

from drivengine._boundary import take_bytes
from drivengine._calls import Calls
from drivengine_core.errors import ArgumentError
from drivengine_core.saving import capture, fingerprints, restoring
from drivengine_core.saving.recorder import Recorder


class SavingCalls(Calls):
    _seed: int

    def state_hash(self) -> str:
        """A digest of the whole state, to tell whether two runs are the same.

        It is equal for equal baked bytes, seeds and inputs, on any machine with this version.
        """
        return capture.state_hash(self._runtime)

    def snapshot(self) -> bytes:
        """The whole simulation but its map, as bytes for a save game. `restore` takes them."""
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
        """Whether a recording has been started and not yet stopped."""
        return self._recorder is not None

    def start_recording(self) -> None:
        """Record all that happens from now on, for `Recording` to show or run again.

        Raises `ArgumentError` if a recording is under way, or if a region is loaded: a streamed
        simulation has to start before it loads one.
        """
        if self._recorder is not None:
            raise ArgumentError("a recording is under way already")
        if self._runtime.roads.regions:
            raise ArgumentError("a recording cannot start while regions are loaded")
        self._recorder = Recorder(self._runtime, self._seed, self._roads._recorded())

    def take_recording(self) -> bytes:
        """What has been recorded since the last call. Append it to a file, about twice a second.

        Raises `ArgumentError` unless `is_recording`.
        """
        return self._running_recorder().take()

    def stop_recording(self) -> bytes:
        """End the recording, and return its rest. Raises `ArgumentError` unless `is_recording`."""
        rest, self._recorder = self._running_recorder().take(is_last=True), None
        return rest

    def _running_recorder(self) -> Recorder:
        if self._recorder is None:
            raise ArgumentError("no recording is under way")
        return self._recorder
