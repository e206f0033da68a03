"""The studio's edits, its picture of the network and its files, with no window."""

import gzip
import math

import numpy as np
import pytest
from demo_worlds import MAPS, network_of
from panda3d.core import NodePath

from drivengine import CommandError, RoadEditor
from drivengine.roads import (
    AddJunction,
    AddRoad,
    ConnectJunctions,
    CrossSection,
    Junction,
    Node,
    RemoveJunction,
    Road,
    Slot,
)
from drivengine_cli.documents import document_of
from drivengine_demo.studio.document import SaveError
from drivengine_demo.studio.drags import Drag
from drivengine_demo.studio.edits import Edits
from drivengine_demo.studio.layout import Layout
from drivengine_demo.studio.network_view import NetworkView
from drivengine_demo.studio.widgets import measure

UTM = np.array([600_000.0, 5_800_000.0, 400.0])


def edits_of(editor):
    edits = Edits(editor)
    edits.layout.read_until(math.inf)
    return edits


def with_roads(*roads):
    editor = RoadEditor()
    for ends in roads:
        editor.apply(ConnectJunctions(*editor.apply(*(AddJunction(Junction(it)) for it in ends))))
    return editor


def at(edits, x, y):
    return edits.layout.place_at(np.array([x, y], float), 2.0)


def draw(edits, *points):
    edits.draw_road([at(edits, *point) for point in points])


def arm_counts(edits):
    return sorted(len(it.neighbours) for it in edits.layout.shapes.values() if not it.is_road)


def drag(edits, start, *points):
    moving = Drag(edits.editor, edits.layout, at(edits, *start).shape, np.array(start, float))
    for point in points:
        moving.move_to(np.array(point, float))
    moving.drop()


def test_the_studios_line_of_a_winding_road_is_that_of_the_bake():
    section = CrossSection((), (Slot(1, "lane", 3.5),))
    points = (0, 0, 0), (60, 10, 2), (90, 60, 3), (200, 40, 0)
    directions = (1, -0.5, 0), None, None, None
    editor = RoadEditor()
    nodes = tuple(Node(it, section, way) for it, way in zip(points, directions, strict=True))
    (road,) = editor.apply(AddRoad(Road(nodes)))
    shape = edits_of(editor).layout.shapes[road]
    baked = editor.bake().lane_points()["position"]
    assert len(baked) > 20
    assert max(math.dist(shape.nearest(it), it) for it in baked) < 0.15


def test_a_road_joins_what_is_on_its_level_and_passes_under_a_bridge():
    roads = [((x, -100, z), (x, 100, z)) for x, z in ((0, 0), (100, 8), (200, 1), (300, 0))]
    edits = edits_of(with_roads(*roads))
    draw(edits, (0, 0), (300, 0))
    assert arm_counts(edits) == [1] * 8 + [3, 3, 4]
    assert at(edits, 100, 0).point[2] == pytest.approx(8)
    assert not edits.editor.bake().problems()


def test_a_road_through_a_junction_joins_it_and_a_loop_closes():
    edits = edits_of(with_roads(((0, 0, 0), (0, 100, 0))))
    draw(edits, (-80, 1), (80, 1))
    assert arm_counts(edits) == [1, 1, 1, 3]
    draw(edits, (300, 0), (400, 0), (400, 100), (300, 100), (300, 0))
    assert arm_counts(edits) == [1, 1, 1, 2, 3]


def test_a_road_that_crosses_one_road_twice_or_begins_at_a_free_end():
    editor = with_roads(((0, 0, 0), (400, 0, 0)))
    editor.apply(RemoveJunction(1))
    edits = edits_of(editor)
    draw(edits, (100, -70), (120, 60), (280, 60), (300, -70))
    draw(edits, (14, 0), (-90, 30))
    assert edits.refusal == ""
    assert arm_counts(edits) == [1, 1, 1, 1, 2, 4, 4]


def test_new_points_lie_at_the_level_of_the_roads_on_a_far_hill():
    document = document_of(with_roads((UTM, UTM + (400, 0, 32))), None, "hill")  # noqa: RUF005
    edits = edits_of(document.editor.in_frame(document.centred_frame()))
    origin = np.array(edits.editor.frame.origin)
    assert np.abs(origin - UTM).max() < 400
    x, y, z = UTM - origin
    assert at(edits, x + 200, y + 60).point[2] == pytest.approx(z + 16, abs=0.5)
    draw(edits, (x + 200, y), (x + 200, y + 90))
    end = document.editor.junction(document.editor.junction_ids()[-1])
    assert end.point == pytest.approx(np.add(UTM, (200, 90, 16)), abs=0.5)
    assert document.is_unsaved


def test_a_refusal_is_in_the_commands_words_and_changes_nothing():
    edits = edits_of(with_roads(((0, 0, 0), (200, 0, 0))))
    before = edits.editor.to_bytes()
    draw(edits, (100, 0), (100, 12))
    assert edits.editor.to_bytes() == before
    assert arm_counts(edits) == [1, 1]
    assert edits.refusal.startswith("ConnectJunctions: the road is too short")


def test_a_refused_drag_stays_where_it_last_could_be():
    edits = edits_of(with_roads(((0, 0, 0), (200, 0, 0))))
    moving = Drag(edits.editor, edits.layout, at(edits, 200, 0).shape, np.array([200.0, 0.0]))
    moving.move_to(np.array([210.0, 5.0]))
    with pytest.raises(CommandError, match="longer than the limit"):
        moving.move_to(np.array([2e5, 0.0]))
    moving.drop()
    assert edits.editor.junction(2).point == (210, 5, 0)


def test_the_layout_follows_edits_undo_and_redo():
    edits = edits_of(RoadEditor.grid_town(2))
    steps = [
        lambda: drag(edits, (120, 120), (125, 122), (130, 110)),
        lambda: drag(edits, (60, 0), (60, 10)),
        lambda: edits.set_lanes(at(edits, 0, 60).shape.id, 4, 4),
        lambda: edits.set_control(at(edits, 240, 120).shape.id, "roundabout"),
        lambda: draw(edits, (0, 180), (240, 180)),
        edits.delete_selected,
    ]
    for step in steps + [edits.undo] * len(steps) + [edits.redo] * len(steps):
        revision = edits.editor.revision
        step()
        assert edits.editor.revision != revision
        (fresh := Layout(edits.editor)).read_until(math.inf)
        known, true = (
            {key: it.part for key, it in of.shapes.items()} for of in (edits.layout, fresh)
        )
        assert known == true


def test_only_the_batches_round_an_edit_are_built_again():
    roads = [((x, 100, 0), (x + 100, 100, 0)) for x in range(100, 6000, 1000)]
    edits, scene = edits_of(with_roads(*roads)), NodePath("scene")
    view = NetworkView(scene)
    view.update(edits.editor.bake(), math.inf)
    batches = view.built
    drag(edits, (100, 100), (92, 95))
    network = edits.editor.bake()
    for _ in range(2):
        view.update(network, math.inf)
    assert 0 < view.built - batches < batches / 2
    drawn = [it.node().get_geom(0).get_vertex_data() for it in scene.find_all_matches("**/lines")]
    assert sum(it.get_num_rows() for it in drawn) == 2 * len(network.lines())


def test_control_characters_in_a_name_are_no_orders():
    assert measure("a\1big\1b\5c\5\nd\udc80") == measure("a?big?b?c??d?")


@pytest.mark.parametrize(
    ("source", "target"), [("city.xodr.gz", "city.json"), ("city.json", "city-2.json")]
)
def test_an_imported_map_is_never_saved_over(tmp_path, source, target):
    network_of("two_plus_one")  # which skips the test if the map is missing
    data = gzip.compress((MAPS / "xodr" / "two_plus_one.xodr").read_bytes())
    (path := tmp_path / source).write_bytes(data)
    document = document_of(RoadEditor.from_bytes(data), path, "")
    with pytest.raises(SaveError, match="cannot write"):
        document.save(str(path))
    for _ in range(2):
        document.save(document.name)
    assert (tmp_path / target).read_bytes() == document.editor.to_bytes()
    assert path.read_bytes() == data
