"""Traffic for games that drives the game's own physics cars.

Four rules hold at this boundary:

1. No file system: the host hands over bytes and takes bytes.
2. What has a fixed shape is a typed struct, and numbers that belong together travel together.
   Only commands, the driver's decision dump and stored documents are serialised.
3. A query that may find nothing returns None. A bad argument raises and changes nothing.
4. An optional field has a present flag. No magic number stands for "none".
"""

from drivengine._authoring import HAS_AUTHORING as _HAS_AUTHORING
from drivengine._manifest import REGION, Manifest, RegionState
from drivengine._network import Network
from drivengine._queries import LanePair, Pose
from drivengine._recording import Recording
from drivengine._replication import Replica, Replicator
from drivengine._simulation import Simulation
from drivengine._startup import start_up
from drivengine._values import (
    BATCH,
    BAY,
    CONFLICT,
    LANE,
    LANE_POINT,
    LIGHT,
    LINE,
    WALKWAY_POINT,
    Approach,
    LanePlace,
    LineKind,
    Route,
    Stats,
    Transform,
)
from drivengine_core.buses.service import BusState
from drivengine_core.dispatch.reports import (
    Admission,
    Assignment,
    Incident,
    IncidentKind,
    IncidentState,
    Refusal,
    Responders,
    Task,
    WantedResponse,
)
from drivengine_core.errors import (
    ArgumentError,
    CommandError,
    DrivEngineError,
    MapError,
    PacketError,
    SaveError,
    UnknownIdError,
)
from drivengine_core.lanes.areas import Area
from drivengine_core.lanes.bays import BusRoute
from drivengine_core.lanes.directions import Directions, RouteTurn
from drivengine_core.lanes.layouts import (
    MARKING,
    TRIANGLE,
    BayKind,
    Material,
    Paint,
    RoadType,
    Rule,
    Turn,
    WalkwayKind,
)
from drivengine_core.lanes.network import Problem, ProblemKind
from drivengine_core.lanes.zones import Zone, ZoneRelations
from drivengine_core.metrics.figures import JUNCTION_METRICS, LANE_METRICS, Metrics
from drivengine_core.population.catalogue import PoolSize, Weight
from drivengine_core.population.personality import Personality
from drivengine_core.population.ranges import Ranges
from drivengine_core.runtime.gate_inputs import GateState
from drivengine_core.saving.playback import Difference, Verdict
from drivengine_core.scenery import FOOTPRINT_POINT, FootprintKind, SpeedUnit, StreetName
from drivengine_core.streaming.journeys import RouteState
from drivengine_core.tasks.orders import DriverTask, TaskState
from drivengine_core.traffic.perception.readiness import Readiness, ReadinessStage, ReadinessSummary
from drivengine_core.traffic.routing.conduct import RECKLESS, Conduct
from drivengine_core.traffic.state.structs import (
    CAR_DETAIL,
    CAR_STATE,
    CONTACT,
    CONTROLS,
    EVENT,
    GROUND_TILE,
    IMPACT,
    JUNCTION_MEMBER,
    OBSTACLE,
    PERSON_STATE,
    SIGNAL_STATE,
    TRANSFORM,
    VIEWER,
    WALK_SIGNAL_STATE,
    Activity,
    Advice,
    Alarm,
    Blocker,
    Body,
    Bulb,
    Cause,
    Clearance,
    Colour,
    CommandSource,
    EventKind,
    Indicator,
    TaskKind,
    WalkSignal,
)
from drivengine_core.traffic.state.weather import Weather
from drivengine_core.vehicles import Service, VehicleClass, VehicleSpec
from drivengine_units.frames import GODOT, NATIVE, PANDA3D, UNITY, UNREAL, Axis, Frame

if _HAS_AUTHORING:
    from drivengine import roads
    from drivengine._editor import RoadEditor

__all__ = [
    "BATCH",
    "BAY",
    "CAR_DETAIL",
    "CAR_STATE",
    "CONFLICT",
    "CONTACT",
    "CONTROLS",
    "EVENT",
    "FOOTPRINT_POINT",
    "GODOT",
    "GROUND_TILE",
    "IMPACT",
    "JUNCTION_MEMBER",
    "JUNCTION_METRICS",
    "LANE",
    "LANE_METRICS",
    "LANE_POINT",
    "LIGHT",
    "LINE",
    "MARKING",
    "NATIVE",
    "OBSTACLE",
    "PANDA3D",
    "PERSON_STATE",
    "RECKLESS",
    "REGION",
    "SIGNAL_STATE",
    "TRANSFORM",
    "TRIANGLE",
    "UNITY",
    "UNREAL",
    "VIEWER",
    "WALKWAY_POINT",
    "WALK_SIGNAL_STATE",
    "Activity",
    "Admission",
    "Advice",
    "Alarm",
    "Approach",
    "Area",
    "ArgumentError",
    "Assignment",
    "Axis",
    "BayKind",
    "Blocker",
    "Body",
    "Bulb",
    "BusRoute",
    "BusState",
    "Cause",
    "Clearance",
    "Colour",
    "CommandError",
    "CommandSource",
    "Conduct",
    "Difference",
    "Directions",
    "DrivEngineError",
    "DriverTask",
    "EventKind",
    "FootprintKind",
    "Frame",
    "GateState",
    "Incident",
    "IncidentKind",
    "IncidentState",
    "Indicator",
    "LanePair",
    "LanePlace",
    "LineKind",
    "Manifest",
    "MapError",
    "Material",
    "Metrics",
    "Network",
    "PacketError",
    "Paint",
    "Personality",
    "PoolSize",
    "Pose",
    "Problem",
    "ProblemKind",
    "Ranges",
    "Readiness",
    "ReadinessStage",
    "ReadinessSummary",
    "Recording",
    "Refusal",
    "RegionState",
    "Replica",
    "Replicator",
    "Responders",
    "RoadEditor",
    "RoadType",
    "Route",
    "RouteState",
    "RouteTurn",
    "Rule",
    "SaveError",
    "Service",
    "Simulation",
    "SpeedUnit",
    "Stats",
    "StreetName",
    "Task",
    "TaskKind",
    "TaskState",
    "Transform",
    "Turn",
    "UnknownIdError",
    "VehicleClass",
    "VehicleSpec",
    "Verdict",
    "WalkSignal",
    "WalkwayKind",
    "WantedResponse",
    "Weather",
    "Weight",
    "Zone",
    "ZoneRelations",
    "roads",
    "start_up",
]
