"""What a frame of 200 physical cars costs through C and from Python, and what the SDK takes.

PyBullet drives the cars once. An SDK in a C program and this process then replay its transforms, a
simulated second each in turn. Both kinds of SDK are built. Pass the folders of others, such as an
earlier release's, to have their start-up timed beside them. Linux only.
"""

import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from drivengine import TRANSFORM, RoadEditor, Simulation
from drivengine_demo.physics.traffic import PhysicalTraffic

CARS, BLOCKS, HZ, WARM_UP, MEASURED = 200, 5, 60, 10, 40  # the last two in simulated seconds
STARTS = 9
MOST_EXTRA_MS, LONGEST_START = 0.1, 3.0
FRAME = np.dtype(
    [
        ("confirmed_count", np.int64),
        ("transforms_count", np.int64),
        ("confirmed", np.int64, CARS),
        ("transforms", TRANSFORM, CARS),
    ]
)


def traffic(network):
    simulation = Simulation(network)
    simulation.populate(CARS, physical=CARS)
    return simulation


def record(network):
    simulation, frames = traffic(network), np.zeros(HZ * (WARM_UP + MEASURED), FRAME)
    confirm, write, confirmed = simulation.confirm_body, simulation.write_transforms, []

    def confirm_body(car):
        confirmed.append(car)
        confirm(car)

    def write_transforms(rows):
        frame = frames[index]
        frame["confirmed_count"], frame["transforms_count"] = len(confirmed), len(rows)
        frame["confirmed"][: len(confirmed)], frame["transforms"][: len(rows)] = confirmed, rows
        confirmed.clear()
        write(rows)

    simulation.confirm_body, simulation.write_transforms = confirm_body, write_transforms
    physical = PhysicalTraffic(simulation)
    for index in range(len(frames)):  # noqa: B007, write_transforms reads it
        physical.frame(1 / HZ)
    physical.host.close()
    assert frames["transforms_count"][HZ * WARM_UP :].min() == CARS
    return frames


def replay(simulation, frames):
    controls, cars = simulation.controls_buffer(), simulation.car_buffer()
    events = simulation.event_buffer()
    for frame in frames:
        for car in frame["confirmed"][: frame["confirmed_count"]]:
            simulation.confirm_body(car)
        transforms = frame["transforms"][: frame["transforms_count"]]
        started = time.perf_counter()
        simulation.write_transforms(transforms)
        simulation.step(1 / HZ)
        simulation.read_controls(controls)
        simulation.read_cars(cars)
        simulation.read_events(events)
        yield time.perf_counter() - started


def compare(program, network, frames):
    """Both frame times in ms, and the C program's resident and private memory in KiB."""
    baked, simulation, through_c, from_python = network.to_bytes(), traffic(network), [], []
    command = program, str(len(baked))
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env={}) as c:
        c.stdin.write(baked)
        for second in frames.reshape(-1, HZ):
            c.stdin.write(second.tobytes())
            c.stdin.flush()
            through_c += map(float, c.stdout.readline().split())
            from_python += replay(simulation, second)
        c.stdin.close()
        state, *memory = c.stdout.readline().decode().split()
    assert state == simulation.state_hash()
    return 1000 * np.array([through_c, from_python])[:, HZ * WARM_UP :], *map(int, memory)


def compile_program(sdk, program, *defined):
    sizes = f"-DCARS={CARS}", f"-DHZ={HZ}", *defined
    linking = f"-L{sdk / 'lib'}", "-ldrivengine", f"-Wl,-rpath,{sdk / 'lib'}"
    source = Path(__file__).with_suffix(".c")
    options = "-O2", "-Wall", "-Wextra", "-Werror", f"-I{sdk / 'include'}", *sizes
    subprocess.run(["cc", *options, source, *linking, "-o", program], check=True)
    return program


def measure_starts(sdks, folder):
    """Each in turn, so that all meet the same noise. Returns the longest median."""
    programs = [
        compile_program(it, folder / f"start{n}", "-DONLY_START") for n, it in enumerate(sdks)
    ]
    rounds = [
        [subprocess.check_output(it, env={}).split() for it in programs] for _ in range(STARTS)
    ]
    medians = np.median(np.array(rounds, float), axis=0)
    for sdk, (seconds, resident, threads) in zip(sdks, medians, strict=True):
        files = [path.stat().st_size for path in sdk.rglob("*") if path.is_file()]
        print(
            f"{sdk.name}: {sum(files) / 1e6:.0f} MB in {len(files)} files; de_start_up takes "
            f"{seconds:.2f} s, {resident / 1024:.0f} MiB and {threads - 1:.0f} more threads"
        )
    return medians[:, 0].max()


def measure_frames(sdk, folder, network, frames):
    """Returns how much longer a frame takes through C, in ms."""
    times, resident, private = compare(compile_program(sdk, folder / "frames"), network, frames)
    print(f"{sdk.name}: {CARS} physical cars at {HZ} Hz on the {BLOCKS}-block grid, in ms a frame:")
    for name, ms in zip(("through C", "from Python"), times, strict=True):
        print(
            f"  {name:12} median {np.median(ms):.3f}, 99th percentile {np.percentile(ms, 99):.3f}"
        )
    extra = np.median(times[0] - times[1])
    print(f"  C takes {extra:.3f} more in the median (limit {MOST_EXTRA_MS}), for the same hash")
    print(f"  {resident / 1024:.0f} MiB resident, of which {private / 1024:.0f} MiB are not files")
    return extra


def main():
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    network = RoadEditor.grid_town(BLOCKS).bake()
    frames, others = record(network), [Path(it).resolve() for it in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as name:
        folder, build = Path(name), [sys.executable, "-m", "drivengine_cli", "sdk", "-o"]
        sdks = [folder / "whole", folder / "game-only"]
        subprocess.run([*build, sdks[0]], check=True)
        subprocess.run([*build, sdks[1], "--game-only"], check=True)
        start = measure_starts(sdks + others, folder)
        extra = max(measure_frames(it, folder, network, frames) for it in sdks)
    if extra > MOST_EXTRA_MS or start > LONGEST_START:
        sys.exit("a limit is exceeded")


if __name__ == "__main__":
    main()
