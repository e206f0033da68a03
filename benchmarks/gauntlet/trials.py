"""What a game does to traffic."""

import weakref

import numpy as np

from benchmarks import audit
from benchmarks.gauntlet.player import LENGTH, WIDTH, LawfulDriver
from drivengine import (
    CAR_STATE,
    OBSTACLE,
    RECKLESS,
    TRANSFORM,
    VIEWER,
    Area,
    CommandSource,
    Conduct,
    DriverTask,
    Incident,
    IncidentKind,
    LanePlace,
    Service,
    Simulation,
    TaskKind,
    Transform,
)
from drivengine_cli.headless import mix_in
from drivengine_demo.physics.traffic import PhysicalTraffic

_MOST_CARS = 1500


def _facing(yaw):
    return 0.0, 0.0, float(np.sin(yaw / 2)), float(np.cos(yaw / 2))


class Calm:
    """The default density."""

    density = 11.0  # cars a lane-km
    longest_wait = audit.STUCK  # s
    physical = 0
    has_trailers = False  # whether its map is baked for articulated lorries
    dt = 0.05

    def __init__(self, network, seed):
        lanes = network.lanes()
        self.lanes = lanes = lanes[lanes["classes"] != 0]
        km = lanes["length"][~lanes["is_connector"]].sum() / 1000
        self.sim, self.random = Simulation(network, seed=seed), np.random.default_rng(seed)
        self.asked = int(np.clip(round(self.density * km), 2, _MOST_CARS))
        self.now, self.viewer, self._events = 0.0, None, self.sim.event_buffer()
        self.begin(seed)
        self.sim.populate(self.asked, physical=min(self.physical, self.asked))
        self.step()
        self._read()

    def duration(self, seconds):
        """A trial that allows longer waits runs for that much longer."""
        return seconds + self.longest_wait * (self.longest_wait > audit.STUCK)

    def advance(self, seconds):
        self.act()
        for _ in range(round(seconds / self.dt)):
            self.step()
        while self.sim.read_events(self._events):
            pass
        self.now += seconds
        self._read()

    def begin(self, seed):
        """Before there are cars."""

    def act(self):
        """Before each look."""

    def step(self):
        self.sim.step(self.dt)

    def bodies(self):
        """All that must not touch."""
        trailers = self.sim.trailers()
        return (
            np.concatenate([self.cars, trailers], dtype=self.cars.dtype)
            if len(trailers)
            else self.cars
        )

    def somewhere(self):
        return self.sim.random_place(seed=int(self.random.integers(1 << 31)))

    def can_all_stop_for(self, position):
        away, speed = np.linalg.norm(self.cars["position"] - position, axis=1), self.cars["speed"]
        return (away > 15 + 1.5 * speed + speed**2 / 6).all()

    def _read(self):
        buffer = self.sim.car_buffer()
        self.cars = buffer[: self.sim.read_cars(buffer)].view(np.ndarray)


class Dense(Calm):
    """Queues may be long, but nothing touches or stands for good."""

    density, longest_wait = 3 * Calm.density, 600.0


class Blockers(Calm):
    """Cars are abandoned in lanes and junctions, each for up to two minutes."""

    longest_wait = 300.0

    def begin(self, _seed):
        self._turns, self._standing = self.lanes[self.lanes["is_connector"]], []

    def act(self):
        standing = [(until, row) for until, row in self._standing if until > self.now]
        if len(standing) < 1 + self.asked // 40:
            place = self.somewhere()
            if len(self._turns) and self.random.random() < 0.3:
                turn = self._turns[self.random.integers(len(self._turns))]
                place = LanePlace(int(turn["lane"]), float(turn["length"]) / 2)
            pose = self.sim.pose_of(place)
            if self.can_all_stop_for(pose.position):
                rotation = _facing(pose.yaw + self.random.normal(0, 0.3))
                row = pose.position, rotation, (0, 0, 0), 4.6, 1.9
                standing.append((self.now + self.random.uniform(30, 120), row))
        if standing != self._standing:
            self.sim.write_obstacles(np.array([row for _, row in standing], OBSTACLE))
        self._standing = standing


class Sirens(Calm):
    """An incident every 20 s, so responders cross the traffic."""

    _due = 0.0

    def act(self):
        if self.now >= self._due:
            kinds = IncidentKind.INJURY, IncidentKind.FIRE, IncidentKind.ARREST
            self._due, kind = self.now + 20, kinds[self.random.integers(3)]
            scene = self.sim.pose_of(self.somewhere()).position
            self.sim.report_incident(Incident(kind=kind, position=scene))


class Chase(Calm):
    """For a minute a car flees from the police at level 3. Then traffic has to sort itself out."""

    _begins, _ends = 20.0, 80.0
    _suspect = _incident = None

    def act(self):
        sim = self.sim
        if self._suspect is None and self.now >= self._begins:
            self._suspect = car = int(self.random.choice(self.cars["car"]))
            start = tuple(sim.state_of(car).position.tolist())
            flight = DriverTask(kind=TaskKind.FLEE, position=start, distance=1e6)
            sim.set_conduct(car, RECKLESS)
            sim.set_task(car, flight)
            wanted = Incident(kind=IncidentKind.WANTED, car=car, level=3)
            self._incident = sim.report_incident(wanted).incident
        if not (self._suspect and self.now < self._ends + 1 and sim.has_car(self._suspect)):
            return
        if self.now >= self._ends:
            sim.cancel_task(self._suspect)
            sim.set_conduct(self._suspect, Conduct())
            if any(it.incident == self._incident for it in sim.incidents()):
                sim.cancel_incident(self._incident)
        elif len(police := self.cars[self.cars["service"] == Service.POLICE]):
            own = sim.state_of(self._suspect).position
            nearest = police[np.linalg.norm(police["position"] - own, axis=1).argmin()]
            sim.move_target(self._suspect, nearest["position"], nearest["velocity"])


class Panic(Calm):
    """Every 30 s there is gunfire beside one of the cars."""

    _due = 20.0

    def act(self):
        if self.now >= self._due and len(self.cars):
            x, y, z = self.random.choice(self.cars["position"]).tolist()
            east, north = self.random.uniform(-15, 15, 2).tolist()
            self.sim.report_threat(Area((x + east, y + north, z), 70.0))
            self._due = self.now + 30


class StreetLife(Calm):
    """Two people on foot for each car, half of the bays filled, buses, bikes and lorries."""

    has_trailers = True

    def begin(self, _seed):
        mix_in(self.sim, bikes=0.06, lorries=0.02)
        self.sim.populate_people(2 * self.asked)
        self.sim.populate_bays(0.5)
        self.sim.populate_bus_lines(2 + self.asked // 40)


class Watched(Calm):
    """A camera rides in one car, and stays where it is when that leaves the map."""

    _ridden = None

    def act(self):
        if self._ridden is None:
            self._ridden = int(self.random.choice(self.cars["car"]))
            self.sim.set_protected(self._ridden, True)
        for car in self.cars[self.cars["car"] == self._ridden]:
            ahead = np.cos(car["yaw"]), np.sin(car["yaw"]), 0
            eye = car["position"] + (0, 0, 2)
            self.viewer = np.array([(eye, car["velocity"], ahead, 1.6, 300)], VIEWER)
            self.sim.write_viewers(self.viewer)


class Distant(Calm):
    """The only viewer is beside the map, so all cars are distant. None may be recycled."""

    dt = 0.04  # a beat does not hold a whole number of these

    def begin(self, _seed):
        corner = self.sim.network.lines()["start"].min(axis=0) - (300, 300, 0)
        self.sim.write_viewers(np.array([(corner, (0, 0, 0), (1, 0, 0), 1.0, 0)], VIEWER))
        self._protected = set()

    def act(self):
        for car in set(self.cars["car"].tolist()) - self._protected:
            self.sim.set_protected(car, True)
            self._protected.add(car)


class Player(Calm):
    """A player drives by the rules: as an obstacle with odd seeds, else as a `PLAYER` car."""

    def begin(self, seed):
        self._driver, self._is_car = LawfulDriver(self.sim, self.random), seed % 2 == 0
        self._car, self._row = 0, np.zeros(1, CAR_STATE)
        self._row["length"], self._row["width"] = LENGTH, WIDTH

    def act(self):
        driver, sim = self._driver, self.sim
        others = super().bodies()
        if driver.is_driving and not driver.decide(others[others["car"] != self._car]):
            sim.remove(self._car) if self._is_car else sim.write_obstacles(np.zeros(0, OBSTACLE))
        if not driver.is_driving:
            pose = sim.pose_of(place := self.somewhere())
            if self.can_all_stop_for(pose.position) and driver.start_at(place) and self._is_car:
                self._car = sim.adopt(Transform(pose.position, _facing(pose.yaw)))
                sim.set_command_source(self._car, CommandSource.PLAYER)

    def step(self):
        if self._driver.is_driving:
            position, yaw, speed = self._driver.move(self.dt)
            self._row["position"], self._row["yaw"] = position, yaw
            motion = position, _facing(yaw), (speed * np.cos(yaw), speed * np.sin(yaw), 0)
            if self._is_car:
                self.sim.write_transforms(
                    np.array([(self._car, *motion, (0, 0, 0), True)], TRANSFORM)
                )
            else:
                self.sim.write_obstacles(np.array([(*motion, LENGTH, WIDTH)], OBSTACLE))
        super().step()

    def bodies(self):
        others = super().bodies()
        if self._is_car or not self._driver.is_driving:
            return others
        rows = np.empty(len(others) + 1, CAR_STATE)
        rows[:-1], rows[-1:] = others, self._row
        return rows


class Bodies(Calm):
    """Some cars have PyBullet bodies. That is slow, so it runs for a third of the time."""

    physical, dt = 30, 1 / 60

    def begin(self, _seed):
        self._traffic = PhysicalTraffic(self.sim)
        weakref.finalize(self, self._traffic.host.close)

    def duration(self, seconds):
        return seconds / 3

    def step(self):
        self._traffic.frame(self.dt)


TRIALS = {
    it.__name__.lower(): it
    for it in (
        Calm,
        Dense,
        Blockers,
        Sirens,
        Chase,
        Panic,
        StreetLife,
        Watched,
        Distant,
        Player,
        Bodies,
    )
}
