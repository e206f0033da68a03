"""The commands: the only way in which a road document changes."""

from collections.abc import Iterable

from drivengine_core.errors import CommandError
from drivengine_core.roads.crossing_commands import AddCrossing, RemoveCrossing
from drivengine_core.roads.document import RoadDocument
from drivengine_core.roads.junction_commands import (
    AddJunction,
    AddMovement,
    AttachRoad,
    ChangeArm,
    DetachRoad,
    MoveJunction,
    RemoveJunction,
    RemoveMovements,
    RenameJunction,
    SetControl,
    SetMovements,
    SetSign,
)
from drivengine_core.roads.kerbside_commands import (
    AddBusStop,
    AddParking,
    RemoveBusLine,
    RemoveBusStop,
    RemoveParking,
    SetBusLine,
    SetCycleLanes,
)
from drivengine_core.roads.layout_commands import ConnectJunctions, FitJunction, SplitRoad
from drivengine_core.roads.road_commands import (
    AddRoad,
    AllowTrailers,
    ChangeRoad,
    InsertNode,
    MoveNode,
    RemoveNode,
    RemoveRoad,
    SetDrivingSide,
    SetGeoreference,
    SetKeepToKerb,
    TurnNode,
)
from drivengine_core.roads.scenery_commands import SetFootprints, SetSpeedUnit, SetStreetName
from drivengine_core.roads.section_commands import SetCrossSection, SetLaneChange, SetLanes, SetSlot
from drivengine_core.roads.signal_commands import AddSignalPlan, ChangeSignalPlan, RemoveSignalPlan
from drivengine_core.roads.zone_commands import AddZone, ChangeZone, MapZone, RemoveZone

Command = (
    SetDrivingSide
    | SetKeepToKerb
    | AllowTrailers
    | SetGeoreference
    | AddRoad
    | RemoveRoad
    | ChangeRoad
    | InsertNode
    | MoveNode
    | TurnNode
    | RemoveNode
    | SetCrossSection
    | SetSlot
    | SetLaneChange
    | SetLanes
    | AddCrossing
    | RemoveCrossing
    | AddParking
    | RemoveParking
    | SetCycleLanes
    | AddBusStop
    | RemoveBusStop
    | SetBusLine
    | RemoveBusLine
    | AddJunction
    | RemoveJunction
    | MoveJunction
    | RenameJunction
    | AttachRoad
    | DetachRoad
    | ChangeArm
    | SetMovements
    | AddMovement
    | RemoveMovements
    | SetControl
    | SetSign
    | ConnectJunctions
    | SplitRoad
    | FitJunction
    | AddSignalPlan
    | ChangeSignalPlan
    | RemoveSignalPlan
    | AddZone
    | ChangeZone
    | RemoveZone
    | MapZone
    | SetFootprints
    | SetStreetName
    | SetSpeedUnit
)
"""Any of the commands, as a type."""


def run_commands(
    document: RoadDocument, commands: Iterable[Command]
) -> tuple[RoadDocument, list[int | None]]:
    """The document after all the commands, and each one's result. The original stays as it was."""
    draft = document.copy()
    results: list[int | None] = []
    for command in commands:
        try:
            results.append(command.run(draft))
        except CommandError as error:
            raise CommandError(f"{type(command).__name__}: {error}") from None
    return draft, results
