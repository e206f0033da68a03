"""Which Python answers each C call.

`de_sim_step` is `Simulation.step`, and so on for every class. The functions here answer the calls
that cannot have their method's shape in C.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import drivengine
from drivengine import LanePlace, Manifest, Network, Simulation, VehicleSpec
from drivengine._authoring import HAS_AUTHORING
from drivengine.abi.handles import CLASSES
from drivengine.abi.values import chosen
from drivengine_core.population.catalogue import MOST_WEIGHTS
from drivengine_core.records import Layout
from drivengine_core.tasks.orders import MOST_WAYPOINTS

if HAS_AUTHORING:
    from drivengine.abi import editor_targets

PHYSICAL: Mapping[int, bool | None] = {0: None, 1: True, 2: False}
# Rows that Python takes as a list, and how many there may be.
LISTED: Mapping[str, int] = {
    "de_weight": MOST_WEIGHTS,
    "de_vec3": MOST_WAYPOINTS,
    "int64_t": MOST_WAYPOINTS,
}


class _RegionBytes(NamedTuple):
    region: int
    bytes: bytes


class _Capacities(NamedTuple):
    cars: int
    controls: int
    signals: int


def needs_authoring(call: str) -> bool:
    return call.startswith(("de_editor_", "de_script_"))


def target_of(call: str) -> Callable[..., Any]:
    own: dict[str, Callable[..., Any]] = (
        vars(editor_targets) if needs_authoring(call) else globals()
    )
    if call in own:
        return own[call]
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
    return sim.spawn(place, spec, speed=speed, physical=chosen(PHYSICAL, physical, "physical"))


def de_sim_set_physical(sim: Simulation, car: int, physical: int) -> None:
    sim.set_physical(car, chosen(PHYSICAL, physical, "physical"))
