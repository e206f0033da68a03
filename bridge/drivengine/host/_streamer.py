"""Answers a streamed simulation's requests for regions."""

from collections.abc import Callable, Iterable

from drivengine._boundary import instance
from drivengine._simulation import Simulation
from drivengine_core.errors import ArgumentError
from drivengine_core.records import Row
from drivengine_core.traffic.state.structs import EventKind

_ABOUT_REGIONS = EventKind.REGION_WANTED, EventKind.REGION_UNWANTED


class RegionStreamer:
    """Loads or evicts at most one region a frame.

    `fetch(region)` returns the region's bytes, or None to be asked again in a later frame.
    """

    def __init__(self, simulation: Simulation, fetch: Callable[[int], bytes | None]) -> None:
        self._simulation = instance(simulation, Simulation, "simulation")
        if simulation.manifest is None:
            raise ArgumentError("the simulation was not made from a manifest")
        if not callable(fetch):
            raise ArgumentError(f"fetch must be callable, and {fetch!r} is not")
        self._fetch = fetch
        self._asked: dict[int, bool] = {}  # whether each is wanted, the oldest request first

    @property
    def pending(self) -> int:
        """How many regions it has yet to load or evict."""
        return len(self._asked)

    def update(self, events: Iterable[Row]) -> None:
        """Call this once a frame with the frame's `EVENT` rows, as `Mirror.tick` returns them."""
        for event in events:
            if event["has_region"] and event["kind"] in _ABOUT_REGIONS:
                self._asked[int(event["region"])] = bool(event["kind"] == EventKind.REGION_WANTED)
        # Evictions come first, so that a new region takes the memory of an old one.
        for region in sorted(self._asked, key=self._asked.__getitem__):
            if self._answer(region):
                return

    def _answer(self, region: int) -> bool:
        """Whether that used up the frame. A request that raises goes to the back."""
        simulation, is_wanted = self._simulation, self._asked.pop(region)
        manifest = simulation.manifest
        is_known = manifest is not None and region <= len(manifest._baked.bounds)
        if not is_known or simulation.region_state(region).is_loaded == is_wanted:
            return False
        if not is_wanted:
            simulation.evict_region(region)
            return True
        self._asked[region] = True
        if (data := self._fetch(region)) is None:
            return False
        if (loaded := simulation.load_region(data)) != region:
            raise ArgumentError(f"fetch({region}) returned the bytes of region {loaded}")
        del self._asked[region]
        return True
