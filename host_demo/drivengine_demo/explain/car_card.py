"""The card of one car: its decision, its readiness and its controls."""

import math
from typing import Any

from panda3d.core import NodePath

from drivengine import (
    Blocker,
    Body,
    Colour,
    CommandSource,
    Readiness,
    ReadinessStage,
    Service,
    VehicleClass,
)
from drivengine_demo.explain import palette
from drivengine_demo.explain.subject import Subject
from drivengine_demo.explain.widgets import BRIGHT, DIM, PADDING, RIGHT, Box, Label, add_card
from drivengine_demo.geometry.meshes import Rgb
from drivengine_demo.scene.vehicles.fleet import KINEMATIC_TINT, PHYSICAL_TINT

HEIGHT = 164
_GO, _WAIT, _STOP = (palette.SIGNALS[it] for it in (Colour.GREEN, Colour.AMBER, Colour.RED))
_CONTROLS = {"steering": BRIGHT, "throttle": _GO, "brake": _STOP}
_BAR_START, _BAR_WIDTH = 72, 212
_BLOCKERS = {
    Blocker.TRAFFIC_DISABLED: "traffic is disabled",
    Blocker.INVALID_HANDLE: "invalid handle",
    Blocker.DUMMY: "it is a dummy",
    Blocker.NO_DRIVER: "no driver",
    Blocker.COMMAND_SOURCE: "command source is not the AI",
    Blocker.NO_LANE: "no lane",
    Blocker.NO_ROUTE: "no route",
}


class CarCard:
    def __init__(self, parent: NodePath, top: float) -> None:
        card = add_card(parent, top, HEIGHT)
        Box(card, 0, 0, 3, HEIGHT, palette.PICKED)
        self._name = Label(card, PADDING, 20, size=15)
        self._body = Label(card, RIGHT, 20, ends_at_x=True)
        self._doing = Label(card, PADDING, 43, size=18)
        self._speed = Label(card, RIGHT, 43, size=18, ends_at_x=True)
        self._why, self._holder = Label(card, PADDING, 61), Label(card, PADDING, 78)
        Label(card, PADDING, 102, "ready")
        lamps = [(_BAR_START + 13 * stage, 93, 10, 10) for stage in range(3)]
        for lamp in lamps:
            Box(card, *lamp)
        self._passed = [Box(card, *lamp, _GO) for lamp in lamps]
        self._readiness = Label(card, _BAR_START + 44, 102)
        self.bars: dict[str, Box] = {}
        self._figures: dict[str, Label] = {}
        for row, (name, colour) in enumerate(_CONTROLS.items()):
            y = 120 + 17 * row
            Label(card, PADDING, y, name)
            Box(card, _BAR_START, y - 8, _BAR_WIDTH, 8)
            self.bars[name] = Box(card, _BAR_START, y - 8, _BAR_WIDTH, 8, colour)
            self._figures[name] = Label(card, RIGHT, y, ends_at_x=True)
        Box(card, _BAR_START + _BAR_WIDTH / 2 - 0.5, 110, 1, 12, DIM)

    def move_bars(self, state: Any) -> None:
        self.bars["steering"].span(0.5, (1 + state["steering"]) / 2)
        self.bars["throttle"].span(0.0, abs(state["throttle"]))
        self.bars["brake"].span(0.0, state["brake"])

    def write(self, subject: Subject, readiness: Readiness, players_car: int) -> None:
        state, decision = subject.state, subject.decision
        self._name.show(_name(state, players_car).capitalize(), palette.PICKED)
        if state["body"] == Body.PHYSICAL:
            self._body.show("physical", PHYSICAL_TINT)
        else:
            self._body.show("kinematic", KINEMATIC_TINT)
        self._speed.show(f"{abs(state['speed']) * 3.6:.0f} km/h", BRIGHT)
        if state["command_source"] == CommandSource.PLAYER:
            self._doing.show("You drive", BRIGHT)
            self._why.show("Traffic treats you as an obstacle", BRIGHT)
            self._holder.show("Click any car to see what its driver thinks", palette.PICKED)
        else:
            doing, seconds = decision.doing.replace("_", " ").capitalize(), decision.standing_for
            self._doing.show(f"{doing} for {seconds:.0f} s" if seconds >= 1 else doing, BRIGHT)
            self._why.show(decision.why.capitalize(), BRIGHT)
            self._holder.show(*_hold_up(subject, players_car))
        for stage, box in enumerate(self._passed, ReadinessStage.SIMULATION):
            box.span(0.0, readiness.stage > stage)
        if readiness.blocker is None:
            self._readiness.show("yes: simulation, vehicle and road", _GO)
        else:
            self._readiness.show(f"no: {_BLOCKERS[readiness.blocker]}", _WAIT)
        for name, label in self._figures.items():
            label.show(f"{round(100 * state[name])}%", BRIGHT)


def _name(state: Any, players_car: int) -> str:
    if state["car"] == players_car:
        return "your car"
    service, kind = Service(state["service"]), VehicleClass(state["vehicle_class"])
    return f"{(kind if service == Service.CIVILIAN else service).name.lower()} {state['car']}"


def _hold_up(subject: Subject, players_car: int) -> tuple[str, Rgb]:
    if subject.holder is not None:
        away = math.dist(subject.holder["position"], subject.state["position"])
        return f"Held up by {_name(subject.holder, players_car)}, {away:.0f} m away", palette.HOLDER
    if (stops_in := subject.decision.stops_in) is None:
        return "", DIM
    if stops_in < 1:
        return "Held at the red line", palette.HOLDER
    return f"Ready to stop at the red line, in {stops_in:.0f} m", DIM
