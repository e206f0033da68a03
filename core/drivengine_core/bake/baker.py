"""Keeps a bake in step with a document, by baking again only what has changed.

A road depends on itself and on whether its ends are open. A junction depends on itself, its plan,
the driving side and its roads. A full bake is the first such change, from an empty document.
"""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace

from drivengine_core.bake.bus_routes import bus_routes
from drivengine_core.bake.drafts import Draft
from drivengine_core.bake.junctions import JunctionJob, Layout, bake_junction, lay_out, regulate
from drivengine_core.bake.roads import BakedRoad, Opening, bake_road
from drivengine_core.bake.signals import add_plan
from drivengine_core.bake.workers import mapped, worth_starting
from drivengine_core.bake.zoning import ZoneSurvey
from drivengine_core.lanes.geometry import EXIT_SETBACK
from drivengine_core.lanes.network import BakedNetwork, Chunk, gathered
from drivengine_core.roads.document import Port, RoadDocument, RoadEnd, label
from drivengine_core.roads.history import differing
from drivengine_core.roads.storing import attached_ends

_JUNCTION_COST = 5.0  # against 1 for a road, for the share that is done
_SMALL_COST = 0.1  # of a plan, or of finding the zones of a chunk

_Openings = dict[RoadEnd, Opening]


class Baker:
    def __init__(self) -> None:
        self._document = RoadDocument()
        self._chunks: dict[int, Chunk] = {}
        self._roads: dict[int, tuple[BakedRoad, _Openings]] = {}
        self._layouts: dict[int, Layout] = {}
        self._zones = ZoneSurvey(self._document)
        self._stale_roads: set[int] = set()
        self._stale_junctions: set[int] = set()
        self._stale_plans: set[int] = set()
        self._unzoned: set[int] = set()  # chunks whose way through the zones is not known
        self._network: BakedNetwork | None = None
        self._done = 0.0  # since the last network

    @property
    def progress(self) -> float:
        """The share of the work for the next network that is done."""
        left = len(self._stale_roads) + _JUNCTION_COST * len(self._stale_junctions)
        left += _SMALL_COST * (len(self._stale_plans) + len(self._unzoned))
        return self._done / (self._done + left) if left else 1.0

    def follow(self, document: RoadDocument) -> None:
        """Note what differs from the last document. Work that still holds is kept."""
        before, self._document = self._document, document
        if document is before:
            return
        self._network = None
        roads = differing(before.roads, document.roads)
        junctions = differing(before.junctions, document.junctions)
        plans = set(differing(before.signal_plans, document.signal_plans))
        for number in (*roads, *junctions, *plans):
            self._chunks.pop(number, None)
            self._zones.forget(number)
        for number in junctions:
            for junction in filter(
                None, (before.junctions.get(number), document.junctions.get(number))
            ):
                ends = (arm.port.road for arm in junction.arms if arm.port.road in self._roads)
                roads += [it for it in ends if self._roads[it][1] != self._openings(it)]
            if number not in document.junctions:
                self._layouts.pop(number, None)
        for number in roads:
            self._roads.pop(number, None)
            junctions += [document.ports[port] for port in attached_ends(document, number)]
        if (before.driving_side, before.takes_trailers) != (
            document.driving_side,
            document.takes_trailers,
        ):
            junctions += document.junctions
        elif plans:
            junctions += [key for key, it in document.junctions.items() if it.signal_plan in plans]
        if before.zones != document.zones or before.zone_mappings != document.zone_mappings:
            self._zones, self._unzoned = ZoneSurvey(document), set(self._chunks)
        self._stale_roads = {it for it in self._stale_roads.union(roads) if it in document.roads}
        self._stale_junctions = {
            it for it in self._stale_junctions.union(junctions) if it in document.junctions
        }
        self._stale_plans = {it for it in self._stale_plans | plans if it in document.signal_plans}

    def work(self, workers: int) -> Generator[None]:
        """Yields after each small piece. It may be dropped there, and asked for again."""
        document = self._document
        for number in list(self._stale_roads):
            openings = self._openings(number)
            road = bake_road(number, document.roads[number], openings)
            self._roads[number] = road, openings
            self._keep(number, road.chunk, self._stale_roads, 1.0)
            yield
        workers = worth_starting(workers, len(self._stale_junctions))
        yield from self._junctions_in_turn() if workers < 2 else self._junctions_at_once(workers)
        for number in list(self._stale_plans):
            draft = Draft(number, label("signal plan", number))
            add_plan(draft, document.signal_plans[number])
            self._keep(number, draft.finish(), self._stale_plans, _SMALL_COST)
            yield
        for number in list(self._unzoned):
            if number in self._chunks:
                self._zones.look_at(number, self._chunks[number])
            self._unzoned.discard(number)
            self._done += _SMALL_COST
            yield

    def network(self) -> BakedNetwork:
        """Once `work` has run out."""
        if self._network is None:
            chunks = {number: self._chunks[number] for number in sorted(self._chunks)}
            document, zoning = self._document, self._zones.zoning()
            left_hand = document.driving_side == "left"
            lines = {name: it.stops for name, it in document.bus_lines.items()}
            with_stops = (chunks[key] for key, it in document.roads.items() if it.bus_stops)
            routes = bus_routes(lines, gathered(with_stops, "bays"))
            self._network = BakedNetwork(chunks, left_hand, zoning, document.keeps_to_kerb, routes)
            self._done = 0.0
        return self._network

    def _junctions_in_turn(self) -> Generator[None]:
        for number in list(self._stale_junctions):
            job = self._job(number)
            self._layouts[number] = layout = lay_out(job)
            if layout is not job.layout:
                yield
            self._keep(number, regulate(job, layout), self._stale_junctions, _JUNCTION_COST)
            yield

    def _junctions_at_once(self, workers: int) -> Generator[None]:
        numbers = list(self._stale_junctions)
        with closing(mapped(bake_junction, map(self._job, numbers), workers)) as baked:
            for number, (layout, chunk) in zip(numbers, baked, strict=True):
                self._layouts[number] = layout
                sealed = replace(chunk)  # its tables have come from another process
                self._keep(number, sealed, self._stale_junctions, _JUNCTION_COST)
                yield

    def _keep(self, number: int, chunk: Chunk, stale: set[int], cost: float) -> None:
        self._chunks[number] = chunk
        self._zones.look_at(number, chunk)
        self._unzoned.discard(number)
        stale.remove(number)
        self._done += cost

    def _openings(self, road: int) -> _Openings:
        document, found = self._document, {}
        for port in (Port(road, "start"), Port(road, "end")):
            found[port.end] = Opening()
            if port in document.ports:
                junction = document.junctions[document.ports[port]]
                arm = next(it for it in junction.arms if it.port == port)
                setback, is_ring = EXIT_SETBACK * arm.is_exit, junction.control == "roundabout"
                found[port.end] = Opening(arm.is_entry, arm.is_exit, setback, is_ring)
        return found

    def _job(self, number: int) -> JunctionJob:
        document = self._document
        junction = document.junctions[number]
        mouths = {
            arm.id: mouth
            for arm in junction.arms
            if (mouth := self._roads[arm.port.road][0].mouths.get(arm.port.end))
        }
        plan = document.signal_plans[junction.signal_plan] if junction.signal_plan else None
        left_hand = document.driving_side == "left"
        layout = self._layouts.get(number)
        return JunctionJob(
            number, junction, mouths, plan, left_hand, layout, document.takes_trailers
        )
