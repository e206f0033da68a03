import json

import numpy as np
import pytest
from api_scenes import ONE_WAY, editor_of, road
from streamed import FRAMES

from drivengine import (
    ArgumentError,
    CommandError,
    Manifest,
    MapError,
    RoadEditor,
    Simulation,
    UnknownIdError,
    ZoneRelations,
)
from drivengine.roads import AddZone, ChangeZone, MapZone, RemoveZone, Zone


def box(name, west, east, point=FRAMES["native"][1], north=50, floor=0, height=None):
    corners = [(west, -north), (east, -north), (east, north), (west, north)]
    return Zone(name, tuple(point(x, y, floor) for x, y in corners), height)


def city(name="native"):
    """A one-way street runs east through three districts, under a deck that has no road."""
    frame, point, _ = FRAMES[name]
    data = editor_of(road((10, 0), (290, 0), section=ONE_WAY)).to_bytes()
    editor = RoadEditor.from_bytes(data, frame=frame)
    zones = [
        box("City", 0, 300, point),
        box("West", 0, 100, point),
        box("Centre", 100, 200, point),
        box("East", 200, 300, point),
        box("Deck", 120, 150, point, north=20, floor=6, height=4 * frame.units_per_metre),
    ]
    editor.apply(*map(AddZone, zones), MapZone("hospital", "West", "Centre"))
    return editor, {zone.name: zone for zone in zones}


@pytest.mark.parametrize("name", FRAMES)
def test_a_network_a_manifest_and_a_simulation_know_the_zones(name):
    (frame, point, _), (editor, zones) = FRAMES[name], city(name)
    network = RoadEditor.from_bytes(editor.to_bytes(), frame=frame).bake()
    manifest = Manifest.from_bytes(network.split()[0].to_bytes(), frame=frame)
    for it in (
        network,
        manifest,
        Simulation(network, frame=frame),
        Simulation(manifest, frame=frame),
    ):
        assert [zone.name for zone in it.zones()] == ["Deck", "Centre", "East", "West", "City"]
        assert np.allclose(it.zones()[0].outline, zones["Deck"].outline)
        assert it.zones()[0].height == pytest.approx(zones["Deck"].height)
        assert it.zones_at(point(130, 0, 7)) == ["Deck", "Centre", "City"]
        assert it.zones_at(point(130, 0, 0)) == it.zones_at(point(130, 0, 11)) == ["Centre", "City"]
        assert it.zones_at(point(130, 60)) == []
        assert it.zone_relations("City") == ZoneRelations(None, ("Centre", "East", "West"), ())
        assert it.zone_relations("West") == ZoneRelations("City", (), ("Centre",))
        assert it.zone_relations("Centre") == ZoneRelations("City", ("Deck",), ("East",))
        assert it.zone_relations("East").leads_into == it.zone_relations("Deck").leads_into == ()
        assert it.mapped_zone("hospital", "West") == "Centre"
        assert it.mapped_zone("hospital", "East") is it.mapped_zone("police", "West") is None
        with pytest.raises(UnknownIdError, match="Moon"):
            it.mapped_zone("hospital", "Moon")


def test_mappings_follow_a_new_name_and_go_with_their_zone():
    editor, _ = city()
    editor.apply(ChangeZone("Centre", box("Old Town", 100, 210)), MapZone("police", "East", "West"))
    network = editor.bake()
    assert network.mapped_zone("hospital", "West") == "Old Town"
    assert network.zones_at((205, 0, 0)) == ["East", "Old Town", "City"]
    editor.apply(RemoveZone("Old Town"), MapZone("police", "East", None))
    assert json.loads(editor.to_bytes())["zone_mappings"] == {}
    assert editor.bake().zone_relations("West").leads_into == ()
    assert RoadEditor().bake().zones_at((0, 0, 0)) == []


def test_bad_zones_are_refused_and_change_nothing():
    editor, zones = city()
    before, corners = editor.to_bytes(), zones["West"].outline
    refusals = [
        (AddZone(zones["West"]), "already"),
        (ChangeZone("East", zones["West"]), "already"),
        (AddZone(Zone("Knot", tuple(corners[it] for it in (0, 2, 1, 3)))), "crosses itself"),
        (AddZone(Zone("Dot", corners[:1] * 3)), "encloses nothing"),
        (AddZone(Zone("Line", corners[:2])), "outline"),
        (AddZone(Zone("", corners)), "name"),
        (RemoveZone("Moon"), "no zone"),
        (MapZone("hospital", "West", "Moon"), "no zone"),
    ]
    for command, complaint in refusals:
        with pytest.raises((ArgumentError, CommandError), match=complaint):
            editor.apply(RemoveZone("Deck"), command)
    assert editor.to_bytes() == before
    with pytest.raises(MapError, match="already a zone"):
        RoadEditor.from_bytes(before.replace(b'"name":"East"', b'"name":"West"'))
