"""Traffic with no window, its trace and its summary."""

import time
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, BinaryIO

import msgspec
import numpy as np
from numpy.typing import NDArray

from drivengine import Body, Network, Simulation, VehicleClass, Weight
from drivengine_cli.pages.report import Report
from drivengine_cli.recording import RecordingFile
from drivengine_cli.terminal import stage

_TRACE_RATE = 10  # rows a second for each car
_TRACE_HEADER = b"time,car,x,y,z,yaw,speed,length,width,physical,steering,throttle,brake\n"
_TRACE_ROW = "%.4f,%d,%.3f,%.3f,%.3f,%.4f,%.3f,%.2f,%.2f,%d,%.3f,%.3f,%.3f\n"
_PEDESTRIAN_HEADER = b"time,person,x,y,z,speed\n"
_PEDESTRIAN_ROW = "%.4f,%d,%.3f,%.3f,%.3f,%.3f\n"
_USUAL_SHARES = {
    VehicleClass.CAR: 0.84,
    VehicleClass.VAN: 0.12,
    VehicleClass.BUS: 0.02,
    VehicleClass.TRUCK: 0.02,
}


@dataclass(frozen=True)
class RunSettings:
    cars: int
    physical: int
    seconds: float
    seed: int = 1
    hz: float = 60.0
    threads: int = 1
    pedestrians: int = 0
    parked: float = 0.0  # the share of the bays
    buses: int = 0
    bikes: float = 0.0  # the share of the cars
    lorries: float = 0.0  # the same, of articulated ones


def run_traffic(
    network: Network,
    settings: RunSettings,
    trace: BinaryIO | None,
    report: Report | None = None,
    *,
    recorder: RecordingFile | None = None,
    pedestrian_trace: BinaryIO | None = None,
) -> dict[str, Any]:
    simulation = Simulation(network, seed=settings.seed, threads=settings.threads)
    if settings.bikes or settings.lorries:
        mix_in(simulation, settings.bikes, settings.lorries)
    simulation.populate(settings.cars, physical=settings.physical)
    simulation.populate_people(settings.pedestrians)
    if settings.parked:
        simulation.populate_bays(settings.parked)
    if settings.buses:
        simulation.populate_bus_lines(settings.buses)
    cars, events = simulation.car_buffer(), simulation.event_buffer()
    people, on_foot = simulation.people_buffer(), 0
    frames = max(round(settings.seconds * settings.hz), 1)
    frame_ms, speeds, samples = np.zeros(frames), [], 0

    def kinematic_frame(dt: float) -> object:
        simulation.step(dt)
        return simulation.read_events(events)

    with ExitStack() as stack:
        frame = kinematic_frame
        if settings.physical:
            from drivengine_demo.physics.traffic import PhysicalTraffic

            traffic = PhysicalTraffic(simulation)
            stack.callback(traffic.host.close)
            frame = traffic.frame
        if recorder:
            recorder.start(simulation)
        if trace:
            trace.write(_TRACE_HEADER)
        if pedestrian_trace:
            pedestrian_trace.write(_PEDESTRIAN_HEADER)
        if report:
            report.start(simulation, settings.seconds)
        on_progress = stack.enter_context(stage("Driving"))
        for number in range(frames):
            on_progress(number / frames)
            started = time.perf_counter()
            frame(1 / settings.hz)
            count = simulation.read_cars(cars)
            if settings.pedestrians:
                on_foot = simulation.read_people(people)
            frame_ms[number] = 1000 * (time.perf_counter() - started)
            if recorder:
                recorder.keep_up(1 / settings.hz)
            now = (number + 1) / settings.hz
            if report:
                report.note(now)
            if now * _TRACE_RATE + 1e-6 >= samples + 1:
                samples += 1
                driven = cars["speed"][:count][~simulation.car_details()["is_parked"]]
                speeds += [float(np.abs(driven).mean())] if len(driven) else []
                if trace:
                    trace.write(_trace_rows(now, cars[:count]))
                if pedestrian_trace:
                    pedestrian_trace.write(_pedestrian_rows(now, people[:on_foot]))
    return msgspec.structs.asdict(simulation.stats()) | {
        "pedestrians": on_foot,
        "parked": int(simulation.car_details()["is_parked"].sum()),
        "mean_speed": round(float(np.mean(speeds)), 3) if speeds else 0.0,
        "frame_ms_p50": round(float(np.percentile(frame_ms, 50)), 4),
        "frame_ms_p99": round(float(np.percentile(frame_ms, 99)), 4),
        "state_hash": simulation.state_hash(),
    }


def mix_in(simulation: Simulation, bikes: float, lorries: float = 0.0) -> None:
    """The usual vehicles, with a share of two-wheelers and one of articulated lorries."""
    shares = {kind: share * max(1 - bikes - lorries, 0.0) for kind, share in _USUAL_SHARES.items()}
    shares |= {VehicleClass.MOTORBIKE: bikes / 2, VehicleClass.BICYCLE: bikes / 2}
    shares[VehicleClass.ARTICULATED] = lorries
    for kind in shares:
        spec = msgspec.structs.replace(simulation.standard_spec(kind), vehicle_type=int(kind))
        simulation.set_vehicle_type(spec)
    simulation.set_mix([Weight(int(kind), share) for kind, share in shares.items()])


def _trace_rows(now: float, cars: NDArray[Any]) -> bytes:
    columns = [
        cars["car"],
        *cars["position"].T,
        *(cars[name] for name in ("yaw", "speed", "length", "width")),
        cars["body"] == Body.PHYSICAL.value,  # NumPy probes an enum, and would drop a Ctrl-C
        *(cars[name] for name in ("steering", "throttle", "brake")),
    ]
    return _lines(_TRACE_ROW, now, columns)


def _pedestrian_rows(now: float, people: NDArray[Any]) -> bytes:
    return _lines(_PEDESTRIAN_ROW, now, [people["person"], *people["position"].T, people["speed"]])


def _lines(form: str, now: float, columns: list[NDArray[Any]]) -> bytes:
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return "".join(form % (now, *row) for row in rows).encode()
