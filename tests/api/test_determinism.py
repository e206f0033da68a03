from concurrent.futures import ThreadPoolExecutor

import pytest
from api_scenes import DT, FIXTURES, cars_of, crossroads, events_of, python, run_for, signals_of

from drivengine import UNREAL, RoadEditor, Simulation

STEPS = 20_000
ALONE = f"""
import sys
from pathlib import Path
from drivengine import RoadEditor, Simulation

simulation = Simulation(RoadEditor.from_bytes(Path(sys.argv[1]).read_bytes()).bake(), seed=7)
simulation.populate(int(sys.argv[2]))
for _ in range({STEPS}):
    simulation.step(1 / 60)
print(simulation.state_hash())
"""


def populated(network, cars, seed=7, **rest):
    simulation = Simulation(network, seed=seed, **rest)
    simulation.populate(cars)
    return simulation


@pytest.mark.parametrize(("kind", "cars"), [("town", 60), ("opendrive", 5)])
def test_one_seed_gives_one_hash_in_every_process(kind, cars, tmp_path):
    path = FIXTURES / "signalled_fork.xodr"  # open at its edges, so cars come and go
    if kind == "town":
        (path := tmp_path / "town.json").write_bytes(RoadEditor.grid_town(2).to_bytes())
    network = RoadEditor.from_bytes(path.read_bytes()).bake()
    watched, neighbour = populated(network, cars), populated(network, cars + 1, seed=8)
    for step in range(STEPS):
        watched.step(DT)
        neighbour.step(DT)
        if step % 50 == 0:
            cars_of(watched), signals_of(watched), events_of(watched), watched.stats()
    fresh = {python(ALONE, path, cars, PYTHONHASHSEED=seed).strip() for seed in ("1", "4242")}
    assert fresh == {watched.state_hash()}
    assert neighbour.state_hash() != watched.state_hash()


def test_no_read_changes_the_hash():
    simulation = populated(crossroads().bake(), 12)
    run_for(simulation, 5)
    before = simulation.state_hash()
    for car in cars_of(simulation)["car"]:
        simulation.state_of(car), simulation.transform_of(car), simulation.spec_of(car)
    signals_of(simulation), events_of(simulation), simulation.stats()
    simulation.read_controls(simulation.controls_buffer())
    network = simulation.network
    ends = network.nearest_lane((50, 2, 0), 5), network.nearest_lane((2, 50, 0), 5)
    assert network.route(*ends)
    assert simulation.state_hash() == before


def test_the_hash_depends_on_the_seed_and_the_steps_but_not_on_the_frame():
    network = crossroads().bake()

    def hash_after(seconds, **settings):
        simulation = populated(network, 12, **settings)
        run_for(simulation, seconds)
        return simulation.state_hash()

    assert hash_after(5) == hash_after(5, frame=UNREAL)
    assert len({hash_after(5), hash_after(5, seed=8), hash_after(5 + DT)}) == 3


def test_threads_share_a_network():
    network = crossroads().bake()

    def drive(_):
        simulation = populated(network, 12)
        run_for(simulation, 20)
        return simulation.state_hash()

    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(drive, range(3))) == {drive(None)}
