"""One run of a sweep. It needs nothing but its arguments, so any process can do it."""

import gzip
import hashlib
import threading
from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec
from msgspec import Struct

from drivengine import Network, RoadEditor, Simulation
from drivengine_cli.terminal import UsageError

_MOST_CARS = 1 << 20
_baked: dict[bytes, Network] = {}  # the last map, by its digest
_baking = threading.Lock()


class Study(Struct, frozen=True):
    """What all the runs of a sweep share."""

    document: bytes  # gzipped
    warm_up: float
    seconds: float
    hz: float
    code: str  # the `_code_digest` of whoever asks

    @property
    def key(self) -> str:
        return hashlib.sha256(msgspec.msgpack.encode(self)).hexdigest()[:24]


class Trial(Struct, frozen=True, order=True):
    density: float  # cars for each km of lane, as asked for
    seed: int


class Outcome(Struct, frozen=True):
    trial: Trial
    density: float  # as measured: lower where cars queue to enter an open map
    flow: float
    mean_speed: float
    time_lost: float  # a share
    near_misses: int
    collisions: int


@cache
def _code_digest() -> str:
    """Of all that decides an outcome. A version number misses changes to a checkout."""
    digest = hashlib.sha256(Path(__file__).read_text("utf-8").encode())
    for package in ("drivengine", "drivengine_core"):
        for path in sorted(Path(str(files(package))).rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_text("utf-8").encode())
    return digest.hexdigest()


def network_of(study: Study) -> Network:
    digest = hashlib.sha256(study.document).digest()
    with _baking:
        if digest not in _baked:
            _baked.clear()
            _baked[digest] = RoadEditor.from_bytes(study.document).bake()
        return _baked[digest]


def study_of(editor: RoadEditor, warm_up: float, seconds: float, hz: float) -> Study:
    document = gzip.compress(editor.to_bytes(), compresslevel=1, mtime=0)
    return Study(document, warm_up, seconds, hz, _code_digest())


def populated(study: Study, trial: Trial) -> Simulation:
    simulation = Simulation(network_of(study), seed=trial.seed)
    simulation.populate(0)  # or the density would first fill the default budget
    simulation.set_density(trial.density)
    simulation.populate(_MOST_CARS)
    return simulation


def run_trial(study: Study, trial: Trial) -> Outcome:
    if study.code != _code_digest():
        raise UsageError("a worker has another version of DrivEngine than this command")
    simulation = populated(study, trial)
    events = simulation.event_buffer()

    def drive(seconds: float) -> None:
        for _ in range(round(seconds * study.hz)):
            simulation.step(1 / study.hz)
            simulation.read_events(events)

    drive(study.warm_up)
    simulation.start_measuring()
    drive(study.seconds)
    it = simulation.metrics()
    lost = it.delay / (it.car_seconds or 1)
    return Outcome(trial, it.density, it.flow, it.mean_speed, lost, it.near_misses, it.collisions)
