"""What a snapshot holds, in native units. Lanes, plans and cars go by their public ids.

A struct's fields are named as the attributes that they store. Released snapshots have to open for
good, so a field may be added, with a default. Any other change takes a new version and a migration.
"""

import math
from typing import Annotated

from msgspec import Meta, Struct, field

from drivengine_core.buses.service import MOST_BUSES, Run
from drivengine_core.dispatch.agenda import Item
from drivengine_core.dispatch.mirroring import Registries
from drivengine_core.dispatch.reports import Incident, Peer, Responders, Task, WantedResponse
from drivengine_core.dispatch.scenes import Options, Post
from drivengine_core.kerbside.parked import USUAL_REACH
from drivengine_core.lanes.areas import Area
from drivengine_core.lanes.places import Position
from drivengine_core.people.service import MOST_PEOPLE
from drivengine_core.population.catalogue import NOON, Mix
from drivengine_core.population.pool import MOST_CARS
from drivengine_core.population.ranges import Ranges
from drivengine_core.quantities import Hour, Share
from drivengine_core.saving.tables import Columns
from drivengine_core.tasks.orders import BaySearch, Itinerary
from drivengine_core.traffic.state.structs import Cause, Colour, EventKind
from drivengine_core.vehicles import Service, VehicleSpec

# Raise it when the bake gives other lanes for the same document. On a map that this changes,
# the cars of an older snapshot then find their lanes afresh.
EDITION = 2

_Cars = Annotated[int, Meta(ge=0, le=MOST_CARS)]


class Fingerprint(Struct, frozen=True):
    """Tells whether a snapshot is of this map, and of this very bake of it."""

    edition: int
    is_streamed: bool
    sources: bytes  # a digest of the ids of the roads and junctions, and of the driving side
    landmarks: Columns  # where a lane of each loaded road begins, and how long it is
    rules: bytes  # a digest of what has no rounding errors: lanes' ids, limits, signal plans
    bake: bytes  # one of the lanes' geometry, or the name of a manifest's bake
    regions: list[int]  # that were loaded


class Traffic(Struct, frozen=True):
    slots: _Cars  # that have been used. A car's id names its slot.
    cars: Columns
    specs: list[VehicleSpec]  # the `spec` column counts in this
    reservations: Columns
    occupancies: Columns
    occupancy_room: Annotated[int, Meta(ge=0, le=1 << 26)]
    signals: Columns
    obstacles: Columns
    speed_zones: list[tuple[int, list[float], float]]  # id, area and limit
    globals: Columns
    random: tuple[str, str, bool, int]  # PCG64's state and increment, and its spare half
    weather: Columns | None = None
    lessons: Columns | None = None
    gates: Columns | None = None


class Counts(Struct, frozen=True):
    events: dict[EventKind, int]
    causes: list[tuple[EventKind, Cause, int]]
    contacts: int
    dropped_seconds: float


class Population(Struct, frozen=True):
    budget: _Cars | None
    density: float | None
    wanted: _Cars
    owed_anywhere: int
    retry_at: float
    survey_at: float
    unseen_at: float


class City(Struct, frozen=True):
    population: Population
    kept_clear: list[tuple[float, Columns]]
    viewers: Columns
    surveyed_from: Columns
    ranges: Ranges
    far: float
    bodies: _Cars
    ground: Columns
    refused: dict[int, float]
    pleas: dict[int, tuple[float, float]]


class Catalogue(Struct, frozen=True):
    types: dict[int, VehicleSpec] = {}
    mixes: dict[str, Mix] = {}
    densities: dict[str, float] = {}
    credits: dict[str, dict[int, float]] = {}
    hour: Hour = NOON

    def __post_init__(self) -> None:
        if any(it.vehicle_type not in self.types for mix in self.mixes.values() for it in mix):
            raise ValueError("a mix names an unknown vehicle type")


class Journey(Struct, frozen=True):
    lane: int
    distance: float
    stops: bool
    regions: list[int]
    is_waiting: bool


class Roads(Struct, frozen=True):
    closures: dict[int, Area]
    last_closure: int
    wanted: list[int]
    looks_at: float
    reach: float
    looked_from: list[list[float]]
    journeys: dict[int, Journey]
    stranded: dict[int, int]


class Lights(Struct, frozen=True):
    overrides: dict[int, Colour]
    damage: dict[int, int]
    brightness: float
    trains: dict[int, list[tuple[float, float]]]


class Case(Struct, frozen=True):
    id: int
    report: Incident
    position: Position
    opened_at: float
    demand: Responders
    work_done: float
    is_over: bool
    radius: float
    merged_into: int | None
    asks_at: dict[Service, float]
    # Each of these belongs to one kind.
    wants_roadblock: bool = False
    seats: list[Position] = []
    size: int = 0
    out_at: float | None = None
    crew: int = 0
    unserved_since: dict[Service, float] = {}


class Duty(Struct, frozen=True):
    incident: int
    car: int
    service: Service
    task: Task
    options: Options
    post: Post
    assigned_at: float
    arrived_at: float | None
    completed_at: float | None
    progress: float
    is_given_a_body: bool
    runs_until: float | None = None
    nearest: float = math.inf
    gained_at: float = 0.0


class Roadblock(Struct, frozen=True):
    posts: list[Post]
    area: Area
    made_at: float
    closest: float
    closure: int | None


class Pursuit(Struct, frozen=True):
    heading: float | None
    moved_at: float
    post: Post | None
    blocks_at: float


class Dispatch(Struct, frozen=True):
    peer: Peer
    admitted: int
    cases: list[Case]
    duties: list[Duty]
    completed: list[Duty]
    pursuits: dict[int, tuple[Pursuit, Roadblock | None]]
    mirrors: list[Registries]
    limits: Responders
    brought_in: dict[int, float]
    responses: dict[int, WantedResponse]
    round_at: float
    round_seconds: float = 0.0
    items: list[Item] = []


class Tasks(Struct, frozen=True):
    itineraries: dict[int, Itinerary] = {}
    deadlines: dict[int, float] = {}
    awaited: dict[int, list[int]] = {}
    searches: dict[int, BaySearch] = {}


class Parked(Struct, frozen=True):
    share: Share = 0.0
    reach: float = USUAL_REACH
    round_at: float = math.inf
    turnover: Annotated[float, Meta(ge=0.0, le=1000.0)] = 0.0


class Buses(Struct, frozen=True):
    wanted: Annotated[int, Meta(ge=0, le=MOST_BUSES)] = 0
    round_at: float = math.inf
    rounds: int = 0
    runs: dict[int, Run] = {}
    departures: dict[str, dict[int, float]] = {}


class People(Struct, frozen=True):
    wanted: Annotated[int, Meta(ge=0, le=MOST_PEOPLE)]
    reach: float
    tops_up_at: float
    slots: Columns  # all that have been used, with the free ones. Legs go by walkways' ids.
    tally: Columns
    cars_turns: dict[int, float]  # until when, by crossing


class State(Struct, frozen=True):
    """All that decides what a simulation does next."""

    traffic: Traffic
    counts: Counts
    city: City
    roads: Roads
    lights: Lights
    dispatch: Dispatch
    catalogue: Catalogue = field(default_factory=Catalogue)
    tasks: Tasks = field(default_factory=Tasks)
    people: People | None = None  # None until the host has asked for any
    parked: Parked = field(default_factory=Parked)
    buses: Buses = field(default_factory=Buses)


class Snapshot(Struct, frozen=True):
    map: Fingerprint
    state: State
    events: Columns  # that the host has yet to read
    dropped_events: int = 0
    remainders: Columns | None = None  # for each slot. No driver reads them.
