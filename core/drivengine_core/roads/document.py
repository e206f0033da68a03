"""The road document: what an author edits and what gets saved.

Left and right are as seen along a road, from its first node to its last.
"""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from drivengine_core.lanes.zones import Name, Zone
from drivengine_core.quantities import Bank, Offset, Point, Seconds, SpeedLimit, Vector, Width
from drivengine_core.scenery import Footprint, SpeedUnitName

ID_LIMIT = 1 << 27
MOST_ARMS = 1 << 6
MOST_NODES = 100_000  # of a road
MOST_FEATURES = 1000  # of a road: crossings, rows of bays, and bus stops
MOST_STOPS = 500  # of a bus line
LONGEST_STREET_NAME = 200  # characters
MOST_GROUPS = 63  # of a signal plan, whose phases have a bit for each

# A lane's id packs these three, so their ranges are part of the format.
ObjectId = Annotated[int, Meta(ge=1, lt=ID_LIMIT)]  # roads, junctions and plans share one series
ArmId = Annotated[int, Meta(ge=0, lt=MOST_ARMS)]
SlotKey = Annotated[int, Meta(ge=0, lt=1 << 7)]
NodeIndex = Annotated[int, Meta(ge=0, lt=MOST_NODES)]
_GroupIndex = Annotated[int, Meta(ge=0, lt=MOST_GROUPS)]
Street = Annotated[str, Meta(max_length=LONGEST_STREET_NAME)]

DrivingSide = Literal["right", "left"]
RoadEnd = Literal["start", "end"]
Side = Literal["left", "right"]
RoadKind = Literal["street", "motorway", "off_road"]
SlotKind = Literal["lane", "shoulder", "median", "pavement"]
ClassName = Literal["car", "van", "bus", "truck"]
CLASS_NAMES: tuple[ClassName, ...] = get_args(ClassName)
CrossingKind = Literal[
    "zebra",  # drivers give way; or at a junction with signals, it has lights
    "unmarked",  # people wait for a gap
    "none",  # an arm gets none
]
Sign = Literal["give_way", "stop"]
Control = Literal[
    "priority",  # arms with a sign give way or stop; with no signs, the straightest road goes first
    "priority_to_the_right",  # or to the left, where traffic keeps left
    "all_way_stop",
    "roundabout",
    "zipper",  # in turn
    "merge",  # as "priority", but cars join at speed and the main road lets them in
    "signals",
    "rail_crossing",  # green, except while the host has announced a train
]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The base of everything in a document, and of commands."""


class Edit(Part, frozen=True, tag_field="command", tag=True):
    """The base of the commands. Each has a `run`, which returns the id of anything that it made."""


class Slot(Part, frozen=True):
    """A strip of a cross section. Slots with one key in successive nodes are one strip."""

    key: SlotKey
    kind: SlotKind
    width: Width
    # The rest is for lanes, and holds from this node to the next.
    direction: Literal["forward", "backward"] = "forward"
    speed_limit: SpeedLimit | None = None  # None: the usual limit for the kind of road
    classes: tuple[ClassName, ...] | None = None  # None: all
    change_left: bool = True  # as the lane's driver sees it
    change_right: bool = True


class CrossSection(Part, frozen=True):
    """Slots in order from the spine outwards. One that the next node lacks tapers to nothing."""

    left: tuple[Slot, ...] = ()
    right: tuple[Slot, ...] = ()
    offset: Offset = 0.0  # moves every slot to the left of the spine
    bank: Bank = 0.0  # positive lifts the left edge


class Waypoint(Part, frozen=True):
    """A point of a curve."""

    point: Point
    direction: Vector | None = None  # None: smooth between the neighbours
    corner: bool = False  # the curve arrives and leaves straight, and cars round the corner off


class Node(Part, frozen=True):
    """A point of a road's spine, and the cross section there."""

    point: Point
    section: CrossSection
    direction: Vector | None = None  # None: smooth between the neighbours


Curve = Annotated[tuple[Waypoint, ...], Meta(min_length=2)]


class LaneCurve(Part, frozen=True):
    """A centre line, in the road's direction, that a lane follows instead of its offset.

    One with corners takes its heights from the road.
    """

    slot: SlotKey
    curve: Curve


class Crossing(Part, frozen=True):
    """Where people cross a road. One at the road's end stands for that of the junction's arm."""

    point: Point  # the bake takes the nearest place on the road
    kind: CrossingKind = "zebra"


class Parking(Part, frozen=True):
    """A row of parallel bays. The bake sets the kerb back if the shoulder is too narrow."""

    side: Side
    start: Point | None = None  # None: from the road's start
    end: Point | None = None


ON_BOTH_SIDES = Parking("left"), Parking("right")


class BusStop(Part, frozen=True):
    """On the side of the road where its point lies, and as near to that as there is room."""

    point: Point
    lay_by: bool = False  # buses leave the lane for it, if the road is long and straight enough


class BusLine(Part, frozen=True):
    """Buses call at the stop nearest to each point, by the quickest ways, and then start again."""

    name: Name
    stops: Annotated[tuple[Point, ...], Meta(min_length=2, max_length=MOST_STOPS)]


class Road(Part, frozen=True):
    """A chain of nodes."""

    nodes: Annotated[tuple[Node, ...], Meta(min_length=2, max_length=MOST_NODES)]
    name: str = ""
    kind: RoadKind = "street"
    taper: Literal["smooth", "linear"] = "smooth"  # how cross sections change between nodes
    lane_curves: tuple[LaneCurve, ...] = ()
    crossings: Annotated[tuple[Crossing, ...], Meta(max_length=MOST_FEATURES)] = ()
    parking: Annotated[tuple[Parking, ...], Meta(max_length=MOST_FEATURES)] = ()
    cycle_lanes: Annotated[tuple[Side, ...], Meta(max_length=2)] = ()
    bus_stops: Annotated[tuple[BusStop, ...], Meta(max_length=MOST_FEATURES)] = ()
    street: Street = ""  # what people call it, whereas `name` tells it from others in messages


class Port(Part, frozen=True):
    """One end of a road."""

    road: ObjectId
    end: RoadEnd

    @property
    def index(self) -> int:
        """Of its node."""
        return 0 if self.end == "start" else -1

    @property
    def inward(self) -> float:
        """The sign of the road's direction as it leads away from this end."""
        return 1.0 if self.end == "start" else -1.0


class Arm(Part, frozen=True):
    """A mouth of a junction. The road end in its port takes the arm's place and direction."""

    id: ArmId
    point: Point
    direction: Vector  # away from the junction
    port: Port
    sign: Sign | None = None
    is_entry: bool = False  # cars enter the map on the lanes that lead away from it
    is_exit: bool = False  # they leave the map on the lanes that lead up to it

    @classmethod
    def at(cls, arm: int, road: Road, port: Port, sign: Sign | None = None) -> "Arm":
        """Where a road ends, if its node there has a direction."""
        node, sense = road.nodes[port.index], port.inward
        x, y, z = node.direction or (0.0, 0.0, 0.0)
        return cls(arm, node.point, (sense * x, sense * y, sense * z), port, sign)


class Movement(Part, frozen=True):
    """A permitted way from a lane of one arm to a lane of another."""

    from_arm: ArmId
    from_slot: SlotKey
    to_arm: ArmId
    to_slot: SlotKey
    curve: Curve | None = None  # None: the bake draws it
    speed_limit: SpeedLimit | None = None  # None: the lower of the two lanes' limits
    classes: tuple[ClassName, ...] | None = None  # None: all that may use the two lanes
    # The movements that go first, each as its from and to arm. None: by the control and the signs.
    gives_way_to: tuple[tuple[ArmId, ArmId], ...] | None = None


class Junction(Part, frozen=True):
    """A place where road ends meet. Ends that touch are joined with no connector between."""

    point: Point
    name: str = ""
    control: Control = "priority"
    arms: tuple[Arm, ...] = ()
    movements: tuple[Movement, ...] | None = None  # None: the usual ones for these arms
    signal_plan: ObjectId | None = None  # None: under "signals", the bake makes a plan


class MovementFilter(Part, frozen=True):
    """The movements from one arm, narrowed by whichever other fields are given."""

    junction: ObjectId
    from_arm: ArmId
    from_slot: SlotKey | None = None
    to_arm: ArmId | None = None
    to_slot: SlotKey | None = None

    @classmethod
    def of(cls, junction: int, movement: Movement) -> "MovementFilter":
        """The filter that matches just this movement."""
        return cls(
            junction, movement.from_arm, movement.from_slot, movement.to_arm, movement.to_slot
        )

    def matches(self, junction: int, movement: Movement) -> bool:
        """Whether a movement of that junction is one of these."""
        return (
            (self.junction, self.from_arm) == (junction, movement.from_arm)
            and self.from_slot in (None, movement.from_slot)
            and self.to_arm in (None, movement.to_arm)
            and self.to_slot in (None, movement.to_slot)
        )


class Phase(Part, frozen=True):
    """A step of a signal plan. A group that it does not list has red."""

    duration: Annotated[float, Meta(ge=0.1, le=86_400.0)]
    protected: tuple[_GroupIndex, ...] = ()  # green, with right of way
    permitted: tuple[_GroupIndex, ...] = ()  # green, giving way to protected movements
    amber: tuple[_GroupIndex, ...] = ()
    pedestrians: bool = False  # they may cross, and nobody turns on red
    # Makes the plan actuated: the phase then lasts from `duration` up to this while its cars keep
    # coming, and for as long as nobody else is waiting.
    longest: Seconds | None = None


class SignalPlan(Part, frozen=True):
    """A cycle of phases over groups of movements, in one junction or in several."""

    groups: Annotated[tuple[tuple[MovementFilter, ...], ...], Meta(max_length=MOST_GROUPS)]
    phases: Annotated[tuple[Phase, ...], Meta(min_length=1, max_length=1000)]
    offset: Seconds = 0.0  # the clock time at which a fixed-time plan's first phase begins
    turn_on_red: bool = False  # towards the kerb, after a stop
    rail_groups: tuple[_GroupIndex, ...] = ()  # held at red while a train passes


@dataclass
class RoadDocument:
    """Only commands change one, and they work on a copy until all of them have succeeded."""

    driving_side: DrivingSide = "right"
    georeference: str | None = None  # a PROJ string for the coordinates
    roads: dict[int, Road] = field(default_factory=dict)
    junctions: dict[int, Junction] = field(default_factory=dict)
    signal_plans: dict[int, SignalPlan] = field(default_factory=dict)
    zones: dict[str, Zone] = field(default_factory=dict)  # by name
    zone_mappings: dict[tuple[str, str], str] = field(default_factory=dict)  # by mapping and zone
    next_id: int = 1  # ids are not handed out twice
    ports: dict[Port, int] = field(default_factory=dict)  # the junction of each attached end
    keeps_to_kerb: bool = True
    takes_trailers: bool = False
    bus_lines: dict[str, BusLine] = field(default_factory=dict)  # by name
    speed_unit: SpeedUnitName = "km/h"  # of its signs
    footprints: tuple[Footprint, ...] = ()

    def mappings_by_name(self) -> dict[str, dict[str, str]]:
        nested: dict[str, dict[str, str]] = {}
        for (mapping, zone), target in sorted(self.zone_mappings.items()):
            nested.setdefault(mapping, {})[zone] = target
        return nested

    def copy(self) -> "RoadDocument":
        return replace(
            self,
            roads=dict(self.roads),
            junctions=dict(self.junctions),
            signal_plans=dict(self.signal_plans),
            zones=dict(self.zones),
            zone_mappings=dict(self.zone_mappings),
            ports=dict(self.ports),
            bus_lines=dict(self.bus_lines),
        )


def label(kind: str, number: int, name: str = "") -> str:
    """How messages refer to an object."""
    return f"{kind} {number} ({name!r})" if name else f"{kind} {number}"
