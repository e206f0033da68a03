"""Bad crashes, which start a fire and to which an ambulance and a fire engine are called."""

import math
from typing import Any, NamedTuple

from drivengine import Area, Cause, EventKind, Incident, IncidentKind, Refusal, Simulation
from drivengine_demo.physics.host import BulletHost, Touch
from drivengine_demo.town.damage import ground_under
from drivengine_demo.town.fires import Fires
from drivengine_demo.town.notices import Notices

_BAD_CRASH = 40 / 3.6  # m/s at which the two meet
_SAME_SCENE = 30.0  # m
_MARKED_RADIUS = 7.0  # m
_GIVEN_UP_AFTER = 300.0  # s: its roads may have been edited away, or streamed out
_VEHICLES = {IncidentKind.INJURY: "ambulance", IncidentKind.FIRE: "fire engine"}
_EXCUSES = {
    Refusal.UNREACHABLE: "no road leads there",
    Refusal.UNSAFE: "the scene is unsafe",
    Refusal.UNSERVICEABLE: "the town has none",
    Refusal.REGISTRY_FULL: "there are too many calls",
}


class Call(NamedTuple):
    kind: IncidentKind
    scene: Area
    made_at: float  # s


class Crashes:
    def __init__(self, simulation: Simulation, host: BulletHost, notices: Notices) -> None:
        self._simulation, self._host, self._notices = simulation, host, notices
        self.fires = Fires(simulation)
        self.calls: dict[int, Call] = {}  # the open ones, by incident
        self._time = 0.0  # s

    @property
    def scenes(self) -> set[Area]:
        return {call.scene for call in self.calls.values()}

    def feel(self, touch: Touch) -> None:
        if touch.speed < _BAD_CRASH:
            return
        near = (it for it in self.scenes if math.dist(it.centre, touch.position) < _SAME_SCENE)
        scene = next(near, Area(touch.position, _MARKED_RADIUS))
        called = {call.kind for call in self.calls.values() if call.scene == scene}
        if answers := [self._call(kind, scene) for kind in _VEHICLES if kind not in called]:
            self._notices.say(f"A bad crash! {'. '.join(answers)}")
        fire = IncidentKind.FIRE, scene
        incidents = (it for it, call in self.calls.items() if (call.kind, call.scene) == fire)
        self.fires.light(ground_under(touch, self._host), next(incidents, None))

    def hear(self, event: Any) -> None:
        if (call := self.calls.get(int(event.incident))) is None:
            return
        if event.kind == EventKind.RESPONDER_ARRIVED:
            self._notices.say(f"The {_VEHICLES[call.kind]} has come to the crash")
        elif event.kind == EventKind.INCIDENT_CLOSED:
            del self.calls[int(event.incident)]
            if event.cause == Cause.RESOLVED:
                is_fire = call.kind == IncidentKind.FIRE
                self._notices.say("The fire is out" if is_fire else "The injured are cared for")
            elif event.cause == Cause.NO_RESPONDER:
                self._notices.say(f"No {_VEHICLES[call.kind]} can get to the crash")

    def age(self, dt: float) -> None:
        self._time += dt
        self.fires.age(dt)
        for incident, call in list(self.calls.items()):
            if self._time - call.made_at > _GIVEN_UP_AFTER:
                self._simulation.cancel_incident(incident)
                del self.calls[incident]
                self._notices.say(f"The {_VEHICLES[call.kind]} has been called off")

    def _call(self, kind: IncidentKind, scene: Area) -> str:
        """Returns the answer, in words."""
        answer = self._simulation.report_incident(Incident(kind=kind, position=scene.centre))
        if answer.incident is not None:
            self.calls[answer.incident] = Call(kind, scene, self._time)
            return f"The {_VEHICLES[kind]} is called"
        excuses = (words for refusal, words in _EXCUSES.items() if refusal == answer.refusal)
        return f"No {_VEHICLES[kind]} comes: {next(excuses, 'the call was refused')}"
