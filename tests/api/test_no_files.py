"""After start-up, the core and the bridge open nothing: not even a module to import."""

from pathlib import Path

from api_scenes import FIXTURES, python

SCRIPT = """
import gzip, sys
from pathlib import Path

sys.path.insert(0, sys.argv[1])
maps = [Path(name).read_bytes() for name in sys.argv[2:]]
maps += [gzip.compress(data) for data in maps]
maps += [b"\\xff\\xfe" + "<OpenDRIVE/>".encode("utf-16-le"), b"<caf\\xe9/>", b"{", b"\\x1f\\x8b"]
maps += [b'<?xml version="1.0" encoding="ISO-8859-15"?><caf\\xe9/>', b"<\\0\\0\\0"]

import drivengine as de
import numpy as np
from api_host import CoastingHost
from drivengine.host import Mirror, SignalDirector
from drivengine.roads import *

de.start_up()
touched = []
FILE_EVENTS = ("open", "import", "os.", "shutil.", "tempfile.", "glob.", "pathlib.", "mmap.")
sys.addaudithook(
    lambda event, details: event.startswith(FILE_EVENTS) and touched.append((event, details[0]))
)

editors = [de.RoadEditor.grid_town(2, frame=de.UNITY)]
for data in maps:
    try:
        editors.append(de.RoadEditor.from_bytes(data, frame=de.UNITY))
    except de.MapError:
        pass
assert len(editors) == 5
section = CrossSection(right=(Slot(1, "lane", 3.5),))
for editor in editors:
    network = editor.bake()
    simulation = de.Simulation(network, frame=de.UNITY)
    simulation.populate(4, physical=2)
    mirror, director = Mirror(simulation, CoastingHost()), SignalDirector(simulation)
    for light in network.lights():
        director.add_light(light.lane, lambda colour: None)
    obstacles = np.zeros(1, de.OBSTACLE)
    obstacles["rotation"], obstacles["length"], obstacles["width"] = (0, 0, 0, 1), 4, 2
    simulation.write_obstacles(obstacles)
    for _ in range(300):
        mirror.tick(0.1)
        director.update()
    cars = simulation.car_buffer()
    simulation.read_cars(cars)
    car = cars[0].car
    simulation.write_contacts(np.array([(car, 0, False)], de.CONTACT))
    pose = simulation.transform_of(car)
    simulation.remove(car)
    simulation.adopt(pose, simulation.standard_spec(de.VehicleClass.VAN))

    points = network.lane_points()["position"]
    places = [network.nearest_lane(point, 50.0) for point in points[[0, -1]]]
    network.route(*places), network.surface(), network.markings(), network.problems()
    simulation.spawn(places[0])
    bend = Road((Node((900, 0, 0), section, (1, 0, 0)), Node((901, 0, -1), section, (0, 0, -1))))
    road, junction = editor.apply(AddRoad(bend), AddJunction(Junction((0, 0, 0))))
    editor.apply(AttachRoad(Port(road, "end"), junction), MoveJunction(junction, (0.1, 0, 0)))
    editor.to_bytes()
    simulation.set_network(editor.bake())
    simulation.step(2.0)
    simulation.stats(), simulation.state_hash()

print(touched)
open(sys.argv[2]).close()
print(len(touched))
"""


def test_no_file_is_opened_after_start_up():
    maps = FIXTURES / "roads_v1.json", FIXTURES / "signalled_fork.xodr"
    by_drivengine, with_our_own = python(SCRIPT, Path(__file__).parent, *maps).splitlines()
    assert by_drivengine == "[]"
    assert with_our_own == "1"
