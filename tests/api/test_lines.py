"""The lines that show a network, and the batches that a host keeps them in."""

import numpy as np
import pytest

from benchmarks.lines import bends, stray_of
from drivengine import UNREAL, LineKind, RoadEditor, UnknownIdError
from drivengine.host import BatchKeeper
from drivengine.roads import AddJunction, Junction, MoveJunction, RemoveRoad, SetControl


@pytest.mark.parametrize("seed", range(3))
def test_lines_stray_at_most_2_cm_from_curves_that_are_known_exactly(seed):
    editor, references = bends(np.random.default_rng(seed))
    assert 0.002 < stray_of(editor.bake().lines(), references) <= 0.02


def test_a_grid_town_has_8_times_fewer_segments_than_one_a_metre():
    network = RoadEditor.grid_town(3).bake()
    lines = network.lines()
    assert np.linalg.norm(lines["end"] - lines["start"], axis=1).sum() >= 8 * len(lines)
    assert set(lines["lane"][lines["has_lane"]]) == set(network.lanes()["lane"])
    assert (lines["has_lane"] == (lines["kind"] != LineKind.EDGE)).all()
    assert np.abs(network.in_frame(UNREAL).lines()["end"]).max() == pytest.approx(37_330)


def test_only_the_batches_that_an_edit_touches_are_built_again():
    editor, built, calls = RoadEditor.grid_town(5), {}, []

    def build(network, batch):
        built[batch] = network.lines(batch), network.surface(batch), network.markings(batch)
        calls.append(batch)

    def update():
        calls.clear()
        keeper.update(network := editor.bake())
        for tables, whole in zip(
            zip(*built.values(), strict=True),
            (network.lines(), network.surface(), network.markings()),
            strict=True,
        ):
            assert sorted(it.tobytes() for table in tables for it in table) == sorted(
                it.tobytes() for it in whole
            )
        return len(calls)

    keeper = BatchKeeper(build, built.pop)
    assert update() == len(built) > 3
    assert update() == 0
    editor.apply(MoveJunction(15, (243, 244, 0)))
    assert update() == 1
    editor.apply(AddJunction(Junction((900, 900, 0))))  # which has nothing to draw
    assert update() == 0
    editor.apply(SetControl(15, "zipper"))  # its stop lines go
    assert update() == 1
    editor.apply(*map(RemoveRoad, editor.road_ids()))
    keeper.update(editor.bake())
    assert built == {}


def test_a_closed_lane_shows_and_an_unknown_batch_is_refused():
    editor = RoadEditor.grid_town(1)
    editor.apply(MoveJunction(1, (88, 5, 0)))
    network = editor.bake()
    assert network.problems() != []
    assert LineKind.CLOSED in network.lines()["kind"]
    with pytest.raises(UnknownIdError, match="no batch 7"):
        network.lines(7)
