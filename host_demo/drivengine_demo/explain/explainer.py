"""Shows how the traffic works, over the picture of the town."""

import math
from typing import cast

from msgspec.structs import asdict

from drivengine.host import SignalDirector
from drivengine_demo.explain.panel import Panel
from drivengine_demo.explain.picking import car_at
from drivengine_demo.explain.road_layer import RoadLayer
from drivengine_demo.explain.subject import Decision, read_decision, read_subject
from drivengine_demo.explain.subject_layer import SubjectLayer
from drivengine_demo.scene.view import SceneView
from drivengine_demo.world.world import World

_PLAN_PERIOD = 0.1  # s: a driver decides about as often
_TEXT_PERIOD = 0.25  # s: faster figures cannot be read, and laying text out is slow


class _Pace:
    """Lets work be done once in a period, and at once if it is about something else."""

    def __init__(self, period: float) -> None:
        self._period, self._due_at = period, -math.inf
        self._about: object = None

    def hurry(self) -> None:
        self._due_at = -math.inf

    def is_due(self, about: object, time: float) -> bool:
        if about == self._about and time < self._due_at:
            return False
        self._about, self._due_at = about, time + self._period
        return True


class Explainer:
    """It is on while the cars are tinted. Nothing is built until it is first shown."""

    def __init__(self, view: SceneView, world: World) -> None:
        self._view, self._world = view, world
        self.picked: int | None = None
        self.roads: RoadLayer | None = None
        self.marks: SubjectLayer | None = None
        self.panel: Panel | None = None
        self._decision: Decision  # from the first update
        self._lines: list[list[str]] = []
        self._plans, self._texts = _Pace(_PLAN_PERIOD), _Pace(_TEXT_PERIOD)

    @property
    def car(self) -> int:
        """The one that is explained: the picked one while it lasts, or else the player's."""
        if self.picked is not None and self._world.simulation.has_car(self.picked):
            return self.picked
        return self._world.player.car

    def toggle(self) -> None:
        self._view.toggle_debug()
        self._plans.hurry()
        self._texts.hurry()
        for root in [part.root for part in (self.roads, self.marks, self.panel) if part]:
            if self._view.fleet.is_tinted:
                root.unstash()
            else:
                root.stash()

    def click(self, x: float, y: float) -> None:
        """Pick the car at a pixel, from the top left corner, or none if there is none."""
        if self._view.fleet.is_tinted:
            car = car_at(self._view.screen, self._world.cars(), x, y)
            self.picked = None if car == self._world.player.car else car

    def update(self) -> list[list[str]]:
        """After the view's. Returns the figures of each line of text."""
        if not self._view.fleet.is_tinted:
            return []
        world, screen, car = self._world, self._view.screen, self.car
        roads = self._current_roads()
        self.marks = self.marks or SubjectLayer(screen.scene)
        self.panel = self.panel or Panel(screen.overlay)
        roads.update()
        is_due = self._plans.is_due((car, roads), world.time)
        if is_due:
            self._decision = read_decision(world, car)
        subject = read_subject(world, car, self._decision)
        if is_due:
            self.marks.draw_plan(subject, world.simulation.spec_of(car), roads)
        self.marks.follow(subject, world.camera.eye)
        self.panel.fit(screen.aspect)
        self.panel.car.move_bars(subject.state)
        if self._texts.is_due((car, roads), world.time):
            self.panel.car.write(subject, world.simulation.readiness(car), world.player.car)
            self.panel.frame.write(world.stopwatch.usual_frame())
            self._lines = self._counts()
        return self._lines

    def _current_roads(self) -> RoadLayer:
        world = self._world
        if self.roads is None or self.roads.network is not world.level.network:
            if self.roads is not None:
                self.roads.root.remove_node()
            self.roads = RoadLayer(self._view.screen.scene, world.level.network, world.simulation)
        return self.roads

    def _counts(self) -> list[list[str]]:
        world, director = self._world, cast(SignalDirector, self._view.lights.director)
        stats, summary = world.simulation.stats(), asdict(world.simulation.readiness_summary())
        cars = [
            f"physical {stats.physical_cars}",
            f"kinematic {stats.cars - stats.physical_cars}",
            f"recycled {stats.recycled}",
        ]
        readiness = (
            f"{name.replace('_', ' ')} {count}"
            for name, count in summary.items()
            if count or name == "ready"
        )
        roads = [f"light calls {director.calls}", f"unmatched readings {director.unmatched}"]
        if world.loader.regions is not None:
            roads.append(f"regions {world.loader.regions.loaded} of {world.loader.regions.total}")
        return [cars, [", ".join(readiness)], roads]
