"""One baked town and one script of calls must give one state hash, whatever runs them.

For arm64, QEMU runs a Python of that machine, with kernels that are compiled for it:
    micromamba create -p DIR --platform linux-aarch64 python=3.11 sysroot_linux-aarch64
    pip install --target DIR/lib/python3.11/site-packages --only-binary :all:
        --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64
        numpy scipy shapely lxml msgspec cffi
    python -m benchmarks.platforms --arm64 DIR
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import drivengine
import drivengine_core
import drivengine_kernels
import drivengine_units

CPUS = {
    "as it is": {},
    "without FMA and AVX2": {
        "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2,-AVX512F",
        "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4",
    },
}
# A viewer, a body, weather and incidents, so that Python's share of the maths counts too.
_GAME = """
import sys
from pathlib import Path
import numpy as np
from drivengine import *

path, cars, seconds, threads = sys.argv[1], *map(int, sys.argv[2:])
sim = Simulation(Network.from_bytes(Path(path).read_bytes()), threads=threads)
sim.populate(cars)
sim.set_weather(Weather(grip=0.7))
for frame in range(60 * seconds):
    if frame % 600 == 0:
        pose = sim.pose_of(sim.random_place(frame))
        sim.write_viewers(np.array([(pose.position, (3, 1, 0), (3, 1, 0), 1.5, 300)], VIEWER))
        suspect = sim.adopt(Transform(pose.position, (0.0, 0.0, 0.28, 0.96)))
        sim.report_incident(Incident(kind=IncidentKind.WANTED, car=suspect, level=3))
        scene = sim.pose_of(sim.random_place(frame + 1)).position
        sim.report_incident(Incident(kind=IncidentKind.FIRE, position=scene))
    sim.step(1 / 60)
print(sim.state_hash())
"""


def hash_with(environment, baked, cars, seconds, threads=1, python=(sys.executable,)):
    command = [*python, "-c", _GAME, *map(str, (baked, cars, seconds, threads))]
    return subprocess.check_output(command, env=os.environ | environment, text=True).strip()


def installed_for_arm64(folder):
    """The packages as a wheel for that machine would have them."""
    for package in (drivengine, drivengine_core, drivengine_kernels, drivengine_units):
        caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(package.__path__[0], folder / package.__name__, ignore=caches)
    compiler = sys.executable, "-m", "drivengine_kernels.compiler", "--target", "linux-aarch64"
    command = [*compiler, drivengine_core.__path__[0], folder / "drivengine_core" / "compiled"]
    subprocess.run(command, check=True, capture_output=True)
    return {"PYTHONPATH": str(folder)}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--cars", type=int, default=2000)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--arm64", type=Path, metavar="DIR")
    options, hashes = parser.parse_args(), set()
    with tempfile.TemporaryDirectory() as scratch:
        baked = Path(scratch, "town.baked")
        baked.write_bytes(drivengine.RoadEditor.grid_town(16).bake(workers=2).to_bytes())
        runs = {f"This CPU {name}": (it, 1) for name, it in CPUS.items()} | {"Two threads": ({}, 2)}
        if prefix := options.arm64:
            system = prefix / "aarch64-conda-linux-gnu" / "sysroot"
            python = "qemu-aarch64", "-L", str(system), str(prefix / "bin" / "python")
            runs["arm64, two threads"] = installed_for_arm64(Path(scratch)), 2, python
        for name, (environment, *how) in runs.items():
            hashes.add(found := hash_with(environment, baked, options.cars, options.seconds, *how))
            print(name, found, sep="\t", flush=True)
    sys.exit(len(hashes) > 1)


if __name__ == "__main__":
    main()
