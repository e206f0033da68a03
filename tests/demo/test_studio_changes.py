"""The studio's panels and its tools for street life and zones, worked with no window."""

import math

import numpy as np
import pytest
from test_studio_edits import at, edits_of, with_roads

from drivengine import BayKind, Frame, RoadEditor, Rule, Simulation, WalkwayKind
from drivengine.roads import AddSignalPlan, SetControl
from drivengine_demo.devices.keyboard import KeyEvent
from drivengine_demo.studio.baked import Baked
from drivengine_demo.studio.changes import signals
from drivengine_demo.studio.curves import spine_of
from drivengine_demo.studio.drags import CornerDrag
from drivengine_demo.studio.panels.inspector import Inspector
from drivengine_demo.studio.tools import Tool, Tools


class Desk:
    """Presses the panel's buttons by their words, and bakes after each."""

    def __init__(self, editor):
        self.editor, self.edits = editor, edits_of(editor)
        self.tools = Tools(self.edits, plan=None)
        self.features, self.inspector = self.tools.features, Inspector(self.edits, self.tools)

    @property
    def baked(self):
        self.edits.baked = Baked(self.editor.bake())
        return self.edits.baked

    def boxes(self, bottom=700):
        assert self.baked
        self.inspector.update()
        return self.inspector.form.boxes(0, 0, bottom)

    def select(self, x, y):
        self.edits.select(at(self.edits, x, y))
        return self.edits.selected_id

    def press(self, text, which=0):
        [it for it in self.boxes() if it.text == text and it.action][which].action()

    def keys(self, *names):
        for name in names:
            self.boxes()
            assert self.inspector.form.hear(KeyEvent(name, True))

    def type(self, field, text):
        self.press(field)
        for letter in text:
            self.inspector.form.hear(KeyEvent("", False, letter=letter))
        self.keys("enter")

    def refuses(self, words, action, *arguments):
        before = self.editor.to_bytes(), self.editor.undo_label
        action(*arguments)
        assert words in self.edits.refusal
        assert (self.editor.to_bytes(), self.editor.undo_label) == before


def street():
    return Desk(with_roads([(-150, 0, 0), (150, 0, 0)]))


def crossroads():
    desk = street()
    desk.edits.draw_road([at(desk.edits, 0, -100), at(desk.edits, 0, 100)])
    return desk, desk.select(0, 0)


def test_heights_ramp_smoothly_and_are_the_maps_own():
    desk = Desk(with_roads([(-150, 0, 400), (150, 0, 400)]).in_frame(Frame(origin=(0, 0, 400))))
    road, start = desk.select(20, 1), desk.editor.to_bytes()
    desk.type("400.0 m", "406")
    desk.keys("arrow_right")
    assert desk.baked.network.lane_points()["position"][:, 2].max() == pytest.approx(6.5, abs=0.02)
    desk.refuses("would climb", desk.type, "406.5 m", "440")
    desk.refuses("not a number", desk.type, "406.5 m", "nan")
    desk.select(150, 0)
    desk.type("400.0 m", "397,5")
    x, y, z = spine_of(desk.editor.road(road)).T
    assert np.interp([-150, 20, 150], x, z) == pytest.approx([0, 5, -2.5], abs=0.2)
    assert np.abs(y).max() < 1e-6
    assert not desk.baked.network.problems()
    for _ in range(3):
        desk.edits.undo()
    assert desk.editor.to_bytes() == start
    assert not desk.edits.layout.shapes[road].line[:, 2].any()


def test_a_limit_is_stepped_typed_and_cleared():
    desk = street()
    road = desk.select(0, 0)
    desk.keys(*["arrow_down"] * 5, "arrow_left", "arrow_left")
    assert desk.baked.limits_of(road) == pytest.approx([30 / 3.6])
    desk.refuses("from 2 to 360 km/h", desk.type, "30 km/h", "500")
    desk.type("30 km/h", "")
    assert desk.baked.limits_of(road) == pytest.approx([50 / 3.6])


def test_a_sign_becomes_the_rule_of_its_arm():
    desk, junction = crossroads()
    desk.press("Stop")
    desk.press("Give way", 1)
    assert sorted(desk.baked.signed_ways([junction])["rule"]) == [Rule.GIVE_WAY, Rule.STOP]


def test_timings_start_from_the_plan_that_the_bake_makes():
    def shown(network):
        simulation, colours = Simulation(network), []
        for clock in np.arange(0.25, 70, 0.5):
            simulation.set_clock(clock)
            simulation.read_signals(rows := simulation.signal_buffer())
            colours.append(rows["phase_colour"].tolist())
        return colours

    editor = RoadEditor.grid_town(2)
    for junction in editor.junction_ids():
        editor.apply(SetControl(junction, "signals"))
    usual = Baked(editor.bake())
    for junction in editor.junction_ids():
        (plan,) = editor.apply(AddSignalPlan(signals.plan_of(editor, usual, junction)))
        editor.apply(SetControl(junction, "signals", plan))
    assert shown(editor.bake()) == shown(usual.network)


def test_phases_are_timed_added_and_coloured():
    desk, junction = crossroads()
    desk.press("Signals")
    desk.press("Timings")
    desk.type("16 s", "25")
    desk.type("fixed", "40")
    desk.refuses("below its seconds", desk.type, "25 s", "50")
    desk.refuses("never get green", desk.press, "Remove it")
    desk.press("Add a phase")
    desk.press("r")
    desk.press("g", 1)
    first, second, *_ = desk.editor.signal_plan(desk.editor.junction(junction).signal_plan).phases
    assert (first.duration, first.longest, second.protected) == (25, 40, (0,))
    assert "Back" not in [it.text for it in desk.boxes(bottom=300)]
    for _ in range(20):
        desk.inspector.form.scroll(1)
        texts = [it.text for it in desk.boxes(bottom=300)]
    assert "Back" in texts
    desk.inspector.form.scroll(-20)
    desk.press("Usual plan")
    assert not desk.editor.signal_plan_ids()


def test_crossings_come_and_go_at_junctions_too():
    desk, _ = crossroads()
    features, usual = desk.features, len(desk.baked.crossings[WalkwayKind.UNMARKED])
    features.add_crossing((70, 2, 0))
    (zebra,) = desk.baked.crossings[WalkwayKind.ZEBRA]
    assert zebra["ends"][:, 0] == pytest.approx([70, 70], abs=1)
    features.remove_crossing((72, 0, 0))
    features.remove_crossing((12, 0, 0))
    assert [len(it) for it in desk.baked.crossings.values()] == [usual - 1, 0, 0]
    desk.refuses("no crossing here", features.remove_crossing, (70, 0, 0))
    desk.refuses("no road here", features.add_crossing, (70, 50, 0))


def test_bays_lie_on_the_side_and_the_stretch_that_are_clicked():
    desk = street()
    desk.features.add_bays((0, 4, 0), (40, -1, 0))
    x, y, _ = desk.baked.bays["position"].T
    assert len(x) >= 5
    assert ((x > 0) & (x < 40) & (y > 3)).all()
    desk.refuses("no room", desk.features.add_bays, (60, -4, 0), (63, -4, 0))
    desk.refuses("has no bays", desk.features.remove_bays, (0, -4, 0))
    desk.select(0, 0)
    desk.press("North")
    desk.press("South")
    assert (desk.baked.bays["position"][:, 1] < -3).all()


def test_a_bus_runs_on_a_line_that_is_made_while_traffic_runs():
    desk = Desk(RoadEditor.grid_town(2))
    features, simulation = desk.features, Simulation(desk.editor.bake())
    simulation.populate_bus_lines(1)
    desk.tools.choose(Tool.LINE)
    while desk.baked.bus_lines:
        desk.press("Delete")
    before = len(desk.baked.stops)
    features.add_stop((60, 112, 0))
    desk.refuses("a stop here already", features.add_stop, (66, 112, 0))
    features.has_lay_by = True
    features.add_stop((180, 112, 0))
    assert len(desk.baked.stops) == before + 2
    stops = [features.stop_at((x, 112, 0)) for x in (60, 180)]
    desk.refuses("needs two stops", features.set_line, stops[:1])
    features.set_line(stops)
    desk.type("Line 1", "Airport")
    assert desk.baked.bus_lines["Airport"]["kind"].tolist() == [BayKind.STOP, BayKind.LAY_BY]
    simulation.set_network(desk.baked.network)
    for _ in range(50):
        simulation.step(0.1)
    assert simulation.stats().cars == 1
    features.remove_stop((60, 112, 0))
    assert len(desk.baked.bus_lines["Airport"]) == 1


def test_a_zone_is_drawn_reshaped_named_and_deleted():
    desk = street()
    desk.tools.choose(Tool.ZONE)
    corners = [(0.0, -20.0, 0.0), (50.0, -20.0, 0.0), (50.0, 20.0, 0.0), (0.0, 20.0, 0.0)]
    desk.refuses("crosses itself", desk.features.add_zone, [corners[it] for it in (0, 2, 1, 3)])
    desk.features.add_zone(corners)
    desk.type("Zone 1", "Docks")
    desk.refuses("a name has", desk.type, "Docks", "")
    desk.type("every level", "5")
    drag = CornerDrag(desk.editor, desk.baked.zones["Docks"], 2)
    for x in (60.0, 150.0):
        drag.move_to(np.array([x, 20.0]))
    drag.drop()
    assert [desk.baked.network.zones_at((80, 0, z)) for z in (1, 6)] == [["Docks"], []]
    desk.edits.undo()
    assert math.dist(desk.baked.zones["Docks"].outline[2], corners[2]) == 0
    desk.press("Delete")
    assert not desk.baked.zones
