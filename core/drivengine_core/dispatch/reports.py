"""What a host tells dispatch, and what it hears back."""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta, Struct

from drivengine_core.quantities import Distance, Point, Seconds, Share, Vector
from drivengine_core.vehicles import Service

SERVICES = Service.POLICE, Service.FIRE, Service.AMBULANCE
HIGHEST_LEVEL = 5
MOST_RESPONDERS = 64  # of one service, in a demand or a fleet
PEER_SHIFT = 32  # an incident's id is its peer's number, and below that a count

_Count = Annotated[int, Meta(ge=0, le=MOST_RESPONDERS)]
_Level = Annotated[int, Meta(ge=0, le=HIGHEST_LEVEL)]
Peer = Annotated[int, Meta(ge=0, lt=1 << 20)]
_Id = Annotated[int, Meta(ge=0, lt=1 << 53)]
_Time = Annotated[float, Meta(ge=0.0, le=1e12)]


class IncidentKind(IntEnum):
    """What has happened."""

    WANTED = 1  # a suspect, whom the police pursue
    ARREST = 2
    FIRE = 3
    INJURY = 4
    SCRIPTED = 5


class Refusal(IntEnum):
    """Why an incident was not admitted."""

    NOT_OURS = 1  # another peer is to own it
    DUPLICATE = 2
    UNSERVICEABLE = 3  # a service that it needs has no vehicles
    UNREACHABLE = 4
    UNSAFE = 5
    REGISTRY_FULL = 6


class Task(IntEnum):
    """What a responder has been sent to do."""

    ATTEND = 1
    PURSUE = 2
    BLOCK = 3  # stand in a roadblock


class Responders(Struct, frozen=True, forbid_unknown_fields=True):
    """So many vehicles of each service."""

    police: _Count = 0
    fire: _Count = 0
    ambulance: _Count = 0

    def __getitem__(self, service: Service) -> int:
        return int(getattr(self, Service(service).name.lower()))


class Incident(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the host knows of an incident. It has either a `position` or a `car`."""

    kind: IncidentKind
    position: Point | None = None
    car: int | None = None  # a suspect's is followed; any other only gives the position
    velocity: Vector = (0.0, 0.0, 0.0)  # of a suspect at `position`
    level: _Level = 1  # the wanted level; or how many suspects, burning things or patients
    is_unsafe: bool = False  # for an ambulance crew
    demand: Responders = Responders()  # this and the next are for a scripted one
    duration: Seconds = 0.0  # for which they stay once all have come
    owner: Peer | None = None  # None: whoever it is reported to


class Admission(Struct, frozen=True):
    """The answer to a report. It has both fields for a duplicate, which names the original."""

    incident: int | None
    refusal: Refusal | None


class WantedResponse(Struct, frozen=True, forbid_unknown_fields=True):
    """What one wanted level brings."""

    pursuers: _Count
    roadblocks: bool = False
    cuts_off: bool = False  # one of two or more gets in front, and brakes
    rams: bool = False  # one rams the suspect, and two more box it in from the sides


class IncidentState(Struct, frozen=True, kw_only=True):
    """One record of the incident registry."""

    incident: _Id
    kind: IncidentKind
    owner: Peer
    is_remote: bool  # it is mirrored, and its owner serves it
    position: Point
    radius: Distance  # of a fire's cluster
    level: _Level
    opened_at: _Time  # by its owner's time
    demand: Responders
    assigned: Responders
    arrived: Responders
    progress: Share
    car: _Id | None  # the suspect's, by its owner's id
    merged_into: _Id | None  # a wanted incident nearby, whose response serves both
    roadblock: Point | None


class Assignment(Struct, frozen=True, kw_only=True):
    """One record of the assignment registry: a responder, bound to an incident."""

    incident: _Id
    car: _Id  # by the id of the incident's owner, as the times are by its time
    service: Service
    task: Task
    is_remote: bool
    assigned_at: _Time
    arrived_at: _Time | None
    completed_at: _Time | None
    progress: Share  # the share of the incident's work that this responder has done
