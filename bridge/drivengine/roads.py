"""The commands that `RoadEditor.apply` takes, and the parts of a road document that they carry."""

from drivengine_core.roads.commands import (
    AddJunction,
    AddRoad,
    AddSignalPlan,
    AttachRoad,
    Command,
    MoveJunction,
    RemoveJunction,
    RemoveRoad,
    SetControl,
    SetDrivingSide,
    SetGeoreference,
    SetMovements,
)
from drivengine_core.roads.document import (
    Arm,
    CrossSection,
    Junction,
    LaneCurve,
    Movement,
    MovementFilter,
    Node,
    Phase,
    Port,
    Road,
    SignalPlan,
    Slot,
    Waypoint,
)

__all__ = ['AddJunction', 'AddRoad', 'AddSignalPlan', 'AttachRoad', 'Command', 'MoveJunction', 'RemoveJunction', 'RemoveRoad', 'SetControl', 'SetDrivingSide', 'SetGeoreference', 'SetMovements', 'Arm', 'CrossSection', 'Junction', 'LaneCurve', 'Movement', 'MovementFilter', 'Node', 'Phase', 'Port', 'Road', 'SignalPlan', 'Slot', 'Waypoint']
