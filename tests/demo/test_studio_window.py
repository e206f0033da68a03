"""The studio in a real window on a private X server, worked with a real mouse."""

import math

import numpy as np
import pytest
from desktops import new_desktop
from studio_users import user_of
from test_demo_offscreen import pixels_of

from drivengine import RoadEditor
from drivengine_demo.scene.scenery.traffic_lights import LIT
from drivengine_demo.studio.edits import lane_counts


@pytest.fixture
def desktop():
    with new_desktop() as environment:
        yield environment


@pytest.fixture
def town(tmp_path):
    path = tmp_path / "town.json"
    path.write_bytes(RoadEditor.grid_town(2).to_bytes())
    return path


def arm_counts(editor):
    return sorted(len(editor.junction(it).arms) for it in editor.junction_ids())


def junction_near(editor, place):
    junctions = map(editor.junction, editor.junction_ids())
    return min(junctions, key=lambda it: math.dist(it.point[:2], place))


def road_near(editor, place):
    def distance(road):
        return math.dist(np.mean([node.point[:2] for node in road.nodes], axis=0), place)

    return min(map(editor.road, editor.road_ids()), key=distance)


def test_draw_connect_undo_save_and_reopen(desktop, tmp_path):
    path = tmp_path / "new.json"
    with user_of(desktop, tmp_path, "studio", path) as user:
        user.click((-120, 0), (120, 0), (120, 0))
        assert arm_counts(user.editor) == [1, 1]
        assert "unsaved" in user["title"]
        user.click((0, -70), (0, 70), (0, 70))  # across the first road
        assert arm_counts(user.editor) == [1, 1, 1, 1, 4]
        crossed = user["document"]
        user.click((0, 70), (60, 55), (75, 0))  # from a junction, round a bend, to a road
        assert arm_counts(user.editor) == [1, 1, 1, 2, 3, 4]
        connected = user["document"]
        user.press("Undo")
        assert user["document"] == crossed
        user.do("key", "ctrl+y")
        assert user["document"] == connected
        assert user["cars"]
        assert not user["problems"]
        assert not path.exists()
        user.press("Save")
        assert path.read_text() == connected
        assert "unsaved" not in user["title"] + user.text
        lanes = user["lanes"]
        user.do("key", "Escape")
        assert user.has_left()
    with user_of(desktop, tmp_path, "studio", path) as user:
        assert (user["document"], user["lanes"]) == (connected, lanes)
        user.close_window()
        assert user.has_left()


def test_dragging_the_panel_and_problem_marks(desktop, town, tmp_path):
    with user_of(desktop, tmp_path, "studio", town) as user:
        start, pixel = user["document"], user.pixel((60, 60))
        user.do("mousemove", *pixel, "click", 5)
        assert user.pixel((60, 60)) == pytest.approx(pixel, abs=1)
        user.drag((60, 60), (40, 70))  # open ground
        assert user.pixel((60, 60))[0] < pixel[0] - 20
        assert {LIT[it] for it in LIT} >= {tuple(it) for it in user["lamps"]} != set()

        user.hold((120, 120), (126, 124), (135, 130))
        assert junction_near(user.editor, (120, 120)).point == pytest.approx((135, 130, 0), abs=1)
        user.do("mouseup", 1)
        user.do("key", "ctrl+z")
        assert user["document"] == start
        user.drag((60, 120), (60, 128), (60, 135))
        assert road_near(user.editor, (60, 120)).nodes[1].point == pytest.approx(
            (60, 135, 0), abs=1
        )

        user.click((180, 120))
        user.press("+")
        assert lane_counts(road_near(user.editor, (180, 120))) == (3, 2)
        user.press("One-way")
        assert lane_counts(road_near(user.editor, (180, 120))) == (3, 0)
        user.click((120, 0))
        user.press("Roundabout")
        assert junction_near(user.editor, (120, 0)).control == "roundabout"
        user.press("Delete")
        assert len(user.editor.junction_ids()) == 8
        for _ in range(5):
            user.press("Undo")
        assert user["document"] == start
        assert not user["problems"]

        user.click((180, 120))
        user.press("50 km/h")
        user.do("key", "2", "5", "Return", "8")  # digits that are typed choose no tool
        user.click((20, 20), (90, 20), (90, 90), (20, 20))
        assert {"25", "Zone 1"} <= set(user["labels"])
        user.do("key", "ctrl+z", "key", "ctrl+z", "key", "1")
        assert user["document"] == start

        user.drag((0, 240), (75, 200), (100, 215))  # too near its neighbour
        user.do("key", "p")
        message, place = user["problems"][0]
        user.do("mousemove", *user.pixel(place))
        assert message in user.text
        user.wait(tmp_path / "window.png")
        x, y = user.pixel(place)
        assert pixels_of(tmp_path / "window.png")[y, x].tolist() == pytest.approx(
            [235, 50, 50], abs=5
        )


def test_quitting_asks_and_a_failed_save_loses_nothing(desktop, town, tmp_path):
    (folder := tmp_path / "maps").mkdir()
    with user_of(desktop, tmp_path, "studio", folder / "lost.json") as user:
        user.press("Place junction")
        user.click((10, 10))
        user.close_window()
        assert "before you quit?" in user.text
        user.press("Cancel")
        assert "before you quit?" not in user.text
        folder.rmdir()
        user.do("key", "Escape")
        user.press("Save", -1)
        assert "No such file or directory" in user.text
        before = town.read_bytes()
        for name in ("town.json", "Kept.json"):
            assert not user["over"]
            user.do("key", "ctrl+BackSpace")
            user.do("type", name)
            user.do("key", "Return")
        assert user.has_left()
    assert town.read_bytes() == before
    assert arm_counts(RoadEditor.from_bytes((tmp_path / "Kept.json").read_bytes())) == [0]


def test_from_the_demo_to_the_studio_and_back(desktop, town, tmp_path):
    saved = town.read_bytes()
    with user_of(desktop, tmp_path, "demo", town, "--physical", "4") as user:
        cars, buildings, player = (user[name] for name in ("cars", "buildings", "player"))
        user.do("key", "Tab")
        assert user["in_studio"]
        user.do("key", "f", "key", "2")
        user.click((180, 0), (180, 120))
        user.do("key", "1")
        user.click((180, 120))
        user.press("Signals")
        assert user["bodies"] == 1
        time = user["time"]
        user.do("key", "Tab")
        user.wait(2)
        assert not user["in_studio"]
        assert user["time"] > time
        assert user["bodies"] > 1
        assert (user["solid"], user["unlit"]) == (1, 0)
        assert user["player"] == pytest.approx(player, abs=0.2)
        assert len(set(cars) & set(user["cars"])) > 0.8 * len(cars)

        def on_the_new_road(plots):
            return [(x, y) for x, y in plots if abs(x - 180) < 10 and 0 < y < 120]

        assert on_the_new_road(buildings)
        assert not on_the_new_road(user["buildings"])
        assert all(it in user["buildings"] for it in buildings if it[0] < 60)
        user.do("keydown", "Up")
        user.wait(8)
        assert user["speed"] > 1.5

        user.do("keyup", "Up", "key", "Escape")
        user.press("Cancel")
        assert not user["in_studio"]
        user.close_window()
        user.press("Discard")
        assert user.has_left()
    assert town.read_bytes() == saved
