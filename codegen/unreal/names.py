"""What the header's names are in Unreal. Blueprints refer to these, so a released one stays."""

import re
from typing import NamedTuple

from codegen.api import Call


class Owner(NamedTuple):
    """The engine's object that stands for a handle."""

    type: str
    pin: str
    in_words: str


OWNERS = {
    "de_sim": Owner("ADrivEngineTraffic", "Traffic", "a traffic actor"),
    "de_editor": Owner("UDrivEngineRoadEditor", "Editor", "a road editor"),
    "de_network": Owner("UDrivEngineNetwork", "Network", "a network"),
    "de_manifest": Owner("UDrivEngineManifest", "Manifest", "a manifest"),
    "de_recording": Owner("UDrivEngineRecording", "Recording", "a recording"),
    "de_replicator": Owner("UDrivEngineReplicator", "Replicator", "a replicator"),
    "de_replica": Owner("UDrivEngineReplica", "Replica", "a replica"),
}

# A call that has a result is a query, unless it begins with one of these.
_VERB = re.compile(
    r"(add|adopt|advise|assign|can|cancel|clear|close|define|explain|find|give|has|is|load|make"
    r"|mirror|move|open|park|remove|report|request|reserve|run|send|set|spawn|start|stop|take"
    r"|update|wants)(_|$)"
)
# Their queries would otherwise have the names of the simulation's.
_WHOSE = {"de_recording": "Recorded", "de_replicator": "Client", "de_replica": "Replica"}
_PINS = {"light": "Lane", "bodies": "Pawns"}
# The nodes whose names do not follow from those of their calls.
_IRREGULAR = {
    "de_editor_to_bytes": "RoadEditorToBytes",
    "de_editor_apply": "ApplyCommands",
    "de_editor_begin": "BeginEdit",
    "de_editor_commit": "CommitEdit",
    "de_editor_rollback": "RollBackEdit",
    "de_editor_undo": "UndoEdit",
    "de_editor_redo": "RedoEdit",
    "de_network_to_bytes": "NetworkToBytes",
    "de_network_left_hand": "GetDrivingSide",
    "de_network_random_place": "FindRandomPlaceInArea",
    "de_sim_random_place": "FindRandomPlaceInArea",
    "de_manifest_to_bytes": "ManifestToBytes",
    "de_manifest_region_of": "FindRegionOfLane",
    "de_sim_spawn": "SpawnCar",
    "de_sim_remove": "RemoveCar",
    "de_sim_spec_of": "GetCarSpec",
    "de_sim_state_of": "GetCarState",
    "de_sim_transform_of": "GetCarTransform",
    "de_sim_dispatch_bytes": "DispatchToBytes",
    "de_replicator_receive": "ReceivePacket",
    "de_replica_receive": "ReceivePacket",
    "de_replica_set_origin": "SetReplicaOrigin",
    "de_replica_advance": "AdvanceReplica",
    "de_replica_report": "MakeReport",
}


def camel(name: str) -> str:
    words = re.findall(r"[a-z\d]+", name.lower().removeprefix("de_"))
    return "".join("AI" if word == "ai" else word.capitalize() for word in words)


def of_variable(name: str, base: str) -> str:
    return f"b{camel(name)}" if base == "bool" else camel(name)


def of_pin(name: str, base: str) -> str:
    return "Bytes" if base in ("void", "de_bytes") else _PINS.get(name, of_variable(name, base))


def of_node(call: Call) -> str:
    """`de_sim_set_clock` is SetClock. A query begins with Get, or with Find if it has `found`."""
    if call.name in _IRREGULAR:
        return _IRREGULAR[call.name]
    if not call.results or _VERB.match(call.action):
        return camel(call.action)
    verb = "Find" if call.results[0].name == "found" else "Get"
    if whose := _WHOSE.get(call.handle or ""):
        return verb + whose + camel(call.action.removesuffix("_at"))
    return verb + camel(call.action.removesuffix("_of"))


def of_library(category: str) -> str:
    return f"UDrivEngine{category}Library"


def of_struct(name: str) -> str:
    return f"FDrivEngine{camel(name)}"


def of_enumeration(name: str) -> str:
    return f"EDrivEngine{camel(name)}"
