"""Plays a script on `drivengine.host`, and lists each call that the host gets.

A line is a verb, which is a method of `Player`, and its whole numbers. cpp/script_player.cpp does
the same with the C++ classes, and csharp/ScriptPlayer.cs with those of C#.
"""

import json
import math
import random
from functools import cache
from types import SimpleNamespace

import numpy as np
from msgspec.structs import asdict, replace

from drivengine import (
    UNREAL,
    VIEWER,
    ArgumentError,
    CommandSource,
    Ranges,
    RoadEditor,
    SaveError,
    Simulation,
    Transform,
    VehicleClass,
)
from drivengine.host import BatchKeeper, Mirror, RegionStreamer, SignalDirector

BAD_ARGUMENT, BAD_SAVE = 2, 14  # DE_BAD_ARGUMENT, DE_BAD_SAVE
BLOCKS = 3
STREAMED = {1: False, 2: True, 3: False, 4: True}  # by seed


class ToyHost:
    """As cpp/toy_host.hpp, to the last bit."""

    def __init__(self):
        self.toys, self.refusals, self.lines = [], 0, []

    def log(self, call, *numbers):
        self.lines.append(" ".join([call, *(f"{float(number):.17g}" for number in numbers)]))

    def add(self, spec):
        self.toys.append(SimpleNamespace(spec=spec, is_placed=False, to_trailer=0))
        return len(self.toys) - 1

    def put(self, body, transform):
        x, y, _ = transform.velocity
        state = {"controls": (0, 0, 0), "speed": math.sqrt(x * x + y * y), "is_placed": True}
        vars(self.toys[body]).update(asdict(transform) | state)

    def create_body(self, spec):
        sizes = spec.length, spec.width, spec.wheelbase, spec.axle_offset
        steering = spec.steering_lock, spec.steering_exponent
        self.log("create_body", spec.vehicle_class, *sizes, *steering)
        if self.refusals > 0:
            self.refusals -= 1
            self.log("refused")
            return None
        return self.add(spec)

    def place_body(self, body, at):
        motion = *at.velocity, *at.angular_velocity
        self.log("place_body", body, *at.position, *at.rotation, *motion, at.grounded)
        self.put(body, at)

    def park_body(self, body):
        self.log("park_body", body)
        self.toys[body].is_placed = False

    def read_transforms(self, bodies, out):
        self.log("read_transforms", len(bodies), len(out))
        for body, row in zip(bodies, out, strict=True):
            self.log("-", body, row["car"])
            for name in Transform.__struct_fields__:
                row[name] = getattr(self.toys[body], name)

    def place_trailer(self, body, at):
        self.log("place_trailer", body, *at.position, *at.rotation)
        self.toys[body].to_trailer = np.subtract(at.position, self.toys[body].position)

    def read_trailers(self, bodies, out):
        self.read_transforms(bodies, out)
        for body, row in zip(bodies, out, strict=True):
            row["position"] += self.toys[body].to_trailer

    def apply_controls(self, bodies, controls):
        self.log("apply_controls", len(bodies), len(controls))
        for body, (car, *given) in zip(bodies, controls.tolist(), strict=True):
            self.log("-", body, car, *given)
            self.toys[body].controls = given

    def move(self, dt):
        for toy in self.toys:
            if not toy.is_placed or not toy.grounded:
                continue
            steering, throttle, brake = toy.controls
            toy.speed = max(toy.speed + (300 * throttle - 900 * brake) * dt, 0.0)
            turn = toy.speed * steering * toy.spec.steering_lock
            toy.angular_velocity = 0, 0, turn / toy.spec.wheelbase
            half = toy.angular_velocity[2] * dt / 114.6
            _, _, z, w = toy.rotation
            z, w = z + half * w, w - half * z
            squared = z * z + w * w
            toy.rotation = 0, 0, z / math.sqrt(squared), w / math.sqrt(squared)
            toy.velocity = toy.speed * (w * w - z * z) / squared, toy.speed * 2 * z * w / squared, 0
            x, y, height = toy.position
            toy.position = x + toy.velocity[0] * dt, y + toy.velocity[1] * dt, height


class Player:
    def __init__(self):
        self.host, self.simulation, self.streamer = ToyHost(), None, None
        self.withheld, self.is_misleading = 0, False
        self.keeper = BatchKeeper(
            lambda _, batch: self.host.log("build", batch),
            lambda batch: self.host.log("discard", batch),
        )

    def play(self, line):
        self.host.lines.append(line)
        verb, _, rest = line.partition(" ")
        try:
            getattr(self, verb)(*([rest] if verb == "edit" else map(int, rest.split())))
        except ArgumentError:
            self.host.log("failed", BAD_ARGUMENT)
        except SaveError:
            self.host.log("failed", BAD_SAVE)
        # A C++ light has had its colour from add_light itself, and gets no second call from this.
        self.director.update()
        pending = self.streamer.pending if self.streamer else 0
        self.host.log("counts", True, self.director.unmatched, self.director.calls, pending)

    def town(self, blocks, seed, is_streamed):
        self.editor = RoadEditor.grid_town(blocks, seed=seed, frame=UNREAL)
        self.is_streamed = is_streamed
        self.simulation = Simulation(self._bake(), seed=seed, frame=UNREAL)
        self.mirror = Mirror(self.simulation, self.host)
        self.director = SignalDirector(self.simulation)
        self.streamer = RegionStreamer(self.simulation, self._fetch) if is_streamed else None

    def edit(self, command):
        self.editor.run_script(command.encode())
        self.simulation.set_network(self._bake())

    def populate(self, count, physical):
        self.simulation.populate(count, physical=physical)

    def warm_up(self):
        self.mirror.warm_up()

    def sync(self):
        self.mirror.sync()

    def save(self):
        self.saved = self.simulation.snapshot()

    def restore(self, bytes_lost, car):
        """Unless `car` is 0, it is given a new body of the host's own."""
        adopted = {car: self.host.add(self.simulation.standard_spec())} if car else None
        self.mirror.restore(self.saved[: len(self.saved) - bytes_lost], adopted)

    def tick(self, frames, milliseconds):
        for _ in range(frames):
            events = self.mirror.tick(milliseconds / 1000)
            for event in events:
                self.host.log("event", event.kind, event.time, event.car if event.has_car else 0)
            self.host.move(milliseconds / 1000)
            if self.streamer:
                self.streamer.update(events)
            self.keeper.update(self.network)
            self.director.update()

    def spawn(self, where, kind, longer):
        """A physical car, `longer` than the standard one of its class."""
        spec, place = self._choose(where, kind, longer)
        if place is not None:
            self.simulation.spawn(place, spec, physical=True)

    def adopt(self, where, kind, longer):
        spec, place = self._choose(where, kind, longer)
        if place is not None:
            body = self.host.add(spec)
            self.host.put(body, self._standing_at(place))
            self.host.log("adopted", self.mirror.adopt(body, spec))

    def stranger(self, where, kind, longer):
        """A car that gets its body past the mirror, for one tick."""
        spec, place = self._choose(where, kind, longer)
        if place is not None:
            car = self.simulation.adopt(self._standing_at(place), spec)
            try:
                self.mirror.tick(0.05)
            finally:
                self.simulation.remove(car)

    def remove(self, which):
        for car in self._nth_car(which):
            self.simulation.remove(car)

    def physical(self, which, rule):
        for car in self._nth_car(which):
            self.simulation.set_physical(car, (None, True, False)[rule])

    def source(self, which, source):
        for car in self._nth_car(which):
            self.simulation.set_command_source(car, CommandSource(source))

    def refuse(self, bodies):
        self.host.refusals = bodies

    def withhold(self, fetches):
        self.withheld = fetches

    def mislead(self):
        """The next fetch gives the bytes of another region."""
        self.is_misleading = True

    def drop(self, which):
        """A body falls through the ground."""
        if bodies := sorted(self.mirror.bodies()):
            toy = self.host.toys[bodies[which % len(bodies)][1]]
            x, y, z = toy.position
            toy.position, toy.velocity, toy.grounded = (x, y, z - 2000), (0, 0, -2000), False

    def viewer(self, x, y):
        viewers = np.array([((x, y, 200), (0, 0, 0), (1, 0, 0), 60, 5000)], VIEWER)
        self.simulation.write_viewers(viewers)

    def ranges(self, inner, bodies, outer):
        self.simulation.set_ranges(Ranges(inner=inner, bodies=bodies, outer=outer))

    def add_light(self, lane, name):
        self.director.add_light(lane, lambda colour: self.host.log("light", lane, name, colour))

    def remove_lights(self, lane):
        self.director.remove_lights(lane)

    def clock(self, seconds):
        self.simulation.set_clock(seconds)

    def hash(self):
        self.host.log(self.simulation.state_hash())

    def _bake(self):
        self.network = self.editor.bake()
        if not self.is_streamed:
            return self.network
        manifest, self.regions = self.network.split(10000)
        return manifest

    def _fetch(self, region):
        self.host.log("fetch", region)
        if self.withheld > 0:
            self.withheld -= 1
            return None
        row, self.is_misleading = region - 1 + self.is_misleading, False
        return self.regions[row % len(self.regions) + 1]

    def _choose(self, where, kind, longer):
        spec = self.simulation.standard_spec(VehicleClass(kind))
        place = self.simulation.random_place(where, vehicle_class=VehicleClass(kind))
        return replace(spec, length=spec.length + longer), place

    def _standing_at(self, place):
        return Transform(self.simulation.pose_of(place).position, (0, 0, 0, 1))

    def _nth_car(self, which):
        cars = self.simulation.car_buffer()
        count = self.simulation.read_cars(cars)
        return [int(cars["car"][which % count])] if count else []


@cache
def play(*script):
    player = Player()
    for line in script:
        player.play(line)
    return player.host.lines


def shuffled_script(seed):
    """Every verb a few times, shuffled, with frames between most of them."""
    rng, editor = random.Random(seed), RoadEditor.grid_town(BLOCKS, seed=seed)
    lanes = [*rng.sample(editor.bake().lights()["lane"].tolist(), 12), 12345]
    roads = rng.sample(editor.road_ids(), 2)

    def upto(limit):
        return rng.randrange(limit)

    def vehicle():
        return f"{upto(1000)} {upto(2)} {rng.choice([0, 0, -20])}"

    def viewer():
        return f"viewer {upto(12000 * BLOCKS)} {-upto(12000 * BLOCKS)}"

    deeds = [f"edit {json.dumps({'command': 'RemoveRoad', 'road': road})}" for road in roads]
    deeds += ["warm_up", "mislead", f"stranger {vehicle()}", "tick 1 -1", "tick 1 0", "tick 1 400"]
    for _ in range(3):
        deeds += [f"populate {10 + upto(20)} {upto(12)}", f"refuse {upto(3)}", "sync"]
        deeds += [f"adopt {vehicle()}", f"withhold {upto(6)}", f"clock {upto(100)}"]
        deeds += [f"remove_lights {rng.choice(lanes)}", f"drop {upto(99)}"]
    for _ in range(8):
        deeds += [f"spawn {vehicle()}", f"remove {upto(99)}", viewer()]
        deeds += [f"physical {upto(99)} {upto(3)}", f"source {upto(99)} {upto(3)}"]
    deeds += [f"add_light {rng.choice(lanes)} {name}" for name in range(25)]
    rng.shuffle(deeds)
    script = [f"town {BLOCKS} {seed} {STREAMED[seed]:d}", "ranges 2000 6000 8000", viewer()]
    script += ["populate 20 6", "refuse 1", "warm_up", "tick 12 50"]
    for deed in deeds:
        script += [deed] if upto(3) == 0 else [deed, f"tick {1 + upto(12)} {rng.choice([16, 100])}"]
    return [*script, 'edit {"command": "Undo"}', "tick 20 50", "hash"]


def restoring_script():
    start = ["town 2 1 0", "populate 15 5", "tick 10 50", "adopt 7 0 0", "adopt 9 0 -20"]
    last = [line for line in play(*start) if line.startswith("adopted")][-1].split()[1]
    script = [*start, "spawn 3 1 0", "save", "tick 20 50", "adopt 11 0 0", "restore 1 0"]
    script += ["restore 0 0", "tick 5 50", "hash", f"restore 0 {last}", "tick 5 50"]
    # With no adopted body left and none to be made, some cars turn kinematic.
    script += ["populate 0 0", *["remove 0"] * 20, "tick 1 50", "refuse 9", "restore 0 0"]
    return [*script, "tick 5 50", "hash"]


def towing_script():
    lorry = int(VehicleClass.ARTICULATED)
    script = ["town 2 1 0", 'edit {"command": "AllowTrailers"}', f"spawn 3 {lorry} 0"]
    script += ["spawn 5 0 0", f"adopt 9 {lorry} 0", "tick 20 50", "save", "remove 0", "tick 5 50"]
    return [*script, "restore 0 0", "tick 5 50", "hash"]


def as_text(*scripts):
    return "".join(f"{line}\n" for script in scripts for line in script)


def assert_same_calls(python, other):
    for number, (expected, found) in enumerate(zip(python, other, strict=False)):
        before = python[max(number - 20, 0) : number]
        assert found == expected, "\n".join([f"{found}, not {expected}, after:", *before])
    assert len(other) == len(python)
