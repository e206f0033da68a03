"""A recording at one moment, as something to draw. Nothing is simulated."""

from bisect import bisect_right
from collections.abc import Callable

import numpy as np

from drivengine import Colour, CommandSource, Recording, RoadEditor
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.cameras.camera import Camera
from drivengine_demo.land.terrain import Terrain
from drivengine_demo.level.atlas import Atlas
from drivengine_demo.level.level import Level
from drivengine_demo.level.origin import centred_frame
from drivengine_demo.replay.operator import Operator


class Replay:
    """It begins at `time`. `roads` stand in wherever the recording has no document."""

    def __init__(self, recording: Recording, roads: RoadEditor | None, time: float = 0.0) -> None:
        self.recording, self._spare_roads = recording, roads
        self._road_changes, self._change = recording.road_changes(), -1
        self._document: bytes | None = None
        self._is_centred = False
        self.road_revision = 0  # goes up when the scenery has to be made again
        first = recording.cars_at(0.0)
        players = first["car"][first["command_source"] == CommandSource.PLAYER]
        self.players_car = int(players[0]) if len(players) else None
        self.operator = Operator()
        self.seek(time)

    @property
    def camera(self) -> Camera:
        return self.operator.camera

    def cars(self) -> Rows:
        return self._cars

    def car_details(self) -> Rows:
        return self._details

    def trailers(self) -> Rows:
        return self.recording.trailers_at(self.time)

    def people(self) -> Rows:
        return self.recording.people_at(self.time)

    def walk_signals(self) -> Rows:
        return self.recording.walk_signals_at(self.time)

    def refine(self, cars: Rows, _is_towed: Rows) -> Floats:
        return np.zeros((len(cars), 4))

    def new_director(self) -> "_RecordedSignals":
        return _RecordedSignals(lambda: self.recording.signals_at(self.time))

    def seek(self, time: float) -> None:
        self._go_to(time, None)

    def advance(self, dt: float) -> None:
        self._go_to(self.time + dt, dt)

    def _go_to(self, time: float, dt: float | None) -> None:
        self.time: float = min(max(time, 0.0), self.recording.duration)
        self._follow_roads()
        self._cars = self.recording.cars_at(self.time)
        self._details = self.recording.car_details_at(self.time)
        self.operator.aim(self._cars, self.recording.viewers_at(self.time), dt)

    def _follow_roads(self) -> None:
        if (change := bisect_right(self._road_changes, self.time)) == self._change:
            return
        self._change, document = change, self.recording.document_at(self.time)
        if self.road_revision and document == self._document:
            return
        editor = self._spare_roads if document is None else RoadEditor.from_bytes(document)
        network = (editor or RoadEditor()).bake()
        if not self._is_centred and len(network.lanes()):
            self.recording, self._is_centred = self.recording.in_frame(centred_frame(network)), True
        network = network.in_frame(self.recording.frame)
        self.level = Level(Atlas(network, Terrain(network.surface()), self.recording.seed))
        self.operator.move_to(self.level)
        self._document, self.road_revision = document, self.road_revision + 1


class _RecordedSignals:
    """A light that has no reading, as in a region that was not loaded, is dark."""

    def __init__(self, read: Callable[[], Rows]) -> None:
        self._read = read
        self._lights: dict[int, Callable[[Colour], None]] = {}
        self._shown: dict[int, int] = {}

    def add_light(self, lane: int, light: Callable[[Colour], None]) -> None:
        self._lights[lane] = light

    def update(self) -> None:
        colours = dict(self._read()[["lane", "colour"]].tolist())
        for lane in {lane for lane, _ in colours.items() ^ self._shown.items()}:
            if light := self._lights.get(lane):
                light(Colour(colours.get(lane, Colour.DARK)))
        self._shown = colours
