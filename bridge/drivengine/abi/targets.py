"""Which Python answers each C call.

`de_sim_step` is `Simulation.step`, and so on for every class. The functions here answer the calls
that cannot have their method's shape in C.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

import msgspec

import drivengine
from drivengine import LanePlace, Manifest, Network, RoadEditor, Simulation, VehicleSpec, roads
from drivengine.abi.handles import CLASSES
from drivengine_core.errors import ArgumentError
from drivengine_core.formats.scripts import LARGEST_SCRIPT, read_commands
from drivengine_core.population.catalogue import MOST_WEIGHTS
from drivengine_core.records import Layout

_Choice = TypeVar("_Choice")

PHYSICAL: Mapping[int, bool | None] = {0: None, 1: True, 2: False}
ROAD_ENDS: Mapping[int, Any] = {0: "start", 1: "end"}
# Rows that Python takes as a list of structs, and how many there may be.
LISTED: Mapping[str, int] = {"de_weight": MOST_WEIGHTS}


class _Made(NamedTuple):
    id: int | None


class _RegionBytes(NamedTuple):
    region: int
    bytes: bytes


class _Capacities(NamedTuple):
    cars: int
    controls: int
    signals: int


def target_of(call: str) -> Callable[..., Any]:
    if call in globals():
        own: Callable[..., Any] = globals()[call]
        return own
    prefix = next(it for it in CLASSES if call.startswith(f"{it}_"))
    if (name := call.removeprefix(f"{prefix}_")) == "create":
        return CLASSES[prefix]
    member = getattr(CLASSES[prefix], name)
    method: Callable[..., Any] = getattr(member, "fget", member)  # a property, or a method
    return method


def layout_of(struct: str) -> Layout:
    """The dtype of a struct's rows: that of `de_viewer` is `VIEWER`."""
    name = "TRANSFORM" if struct == "de_car_transform" else struct.removeprefix("de_").upper()
    layout: Layout = getattr(drivengine, name)
    return layout


def de_script_schema() -> str:
    return roads.script_schema().decode()


def de_editor_road(editor: RoadEditor, road: int) -> str:
    return _json(editor.road(road))


def de_editor_junction(editor: RoadEditor, junction: int) -> str:
    return _json(editor.junction(junction))


def de_editor_signal_plan(editor: RoadEditor, plan: int) -> str:
    return _json(editor.signal_plan(plan))


def de_editor_junction_at(editor: RoadEditor, port: dict[str, int]) -> int | None:
    return editor.junction_at(roads.Port(port["road"], _chosen(ROAD_ENDS, port["end"], "end")))


def de_editor_apply(editor: RoadEditor, commands: str) -> list[_Made]:
    if len(commands) > LARGEST_SCRIPT:
        raise ArgumentError(f"commands may have {LARGEST_SCRIPT >> 20} MiB at most")
    data = read_commands(commands.removeprefix("\ufeff"), "commands")
    return [*map(_Made, editor.apply(*(data if isinstance(data, list) else [data])))]


def de_editor_run_script(editor: RoadEditor, script: bytes) -> list[_Made]:
    return [*map(_Made, editor.run_script(script))]


def de_network_split(network: Network, size: float | None) -> tuple[Manifest, list[_RegionBytes]]:
    manifest, regions = network.split(size)
    return manifest, [*map(_RegionBytes._make, regions.items())]


de_sim_create_streamed = Simulation


def de_sim_set_manifest(sim: Simulation, manifest: Manifest) -> None:
    sim.set_network(manifest)


def de_sim_capacities(sim: Simulation) -> _Capacities:
    return _Capacities(len(sim.car_buffer()), len(sim.controls_buffer()), len(sim.signal_buffer()))


def de_sim_spawn(
    sim: Simulation,
    place: LanePlace,
    spec: VehicleSpec | None,
    *,
    speed: float = 0.0,
    physical: int = 0,
) -> int | None:
    return sim.spawn(place, spec, speed=speed, physical=_chosen(PHYSICAL, physical, "physical"))


def de_sim_set_physical(sim: Simulation, car: int, physical: int) -> None:
    sim.set_physical(car, _chosen(PHYSICAL, physical, "physical"))


def _json(part: msgspec.Struct) -> str:
    return msgspec.json.encode(part).decode()


def _chosen(choices: Mapping[int, _Choice], number: int, name: str) -> _Choice:
    if number not in choices:
        raise ArgumentError(f"{name} must be from 0 to {len(choices) - 1}, not {number}")
    return choices[number]
