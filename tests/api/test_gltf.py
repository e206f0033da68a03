"""The road surface as glTF, read back by trimesh."""

import io
import json
import struct

import numpy as np
import pytest
import trimesh
from api_scenes import editor_of, road
from numpy.testing import assert_allclose
from scipy.spatial import KDTree

from drivengine import UNREAL, Frame, Material, RoadEditor

UTM = (605_432.123, 5_812_345.678)


@pytest.fixture(scope="module")
def town():
    return RoadEditor.grid_town(3).bake()


def meshes_of(network):
    """Lists by the name of their material, in the scene's own coordinates."""
    scene = trimesh.load_scene(io.BytesIO(network.surface_glb()), "glb", process=False)
    meshes = {}
    for mesh in scene.dump():
        meshes.setdefault(mesh.visual.material.name, []).append(mesh)
    return meshes


def document_of(glb):
    return json.loads(glb[20 : 20 + struct.unpack_from("<I", glb, 12)[0]])


def y_up(points):
    return points[..., [0, 2, 1]] * (1, 1, -1)


def assert_has_the_surface(network):
    surface, meshes = network.surface(), meshes_of(network)
    for material in set(surface["material"]):
        wanted = y_up(surface["corners"][surface["material"] == material]).reshape(-1, 9)
        found = np.concatenate([it.triangles for it in meshes[Material(material).name.lower()]])
        assert len(found) == len(wanted)
        assert KDTree(found.reshape(-1, 9)).query(wanted)[0].max() < 1e-4


def test_each_material_has_its_triangles_with_y_up(town):
    assert_has_the_surface(town)


def test_utm_coordinates_keep_their_precision():
    assert_has_the_surface(editor_of(road(UTM, (UTM[0] + 300, UTM[1] + 77))).bake())


def test_normals_agree_with_the_winding_and_a_texture_is_a_metre_wide(town):
    for name, meshes in meshes_of(town).items():
        for mesh in meshes:
            assert_allclose(mesh.vertex_normals[mesh.faces[:, 0]], mesh.face_normals, atol=0.01)
            assert name == "kerb" or (mesh.face_normals[:, 1] > 0.99).all()
            in_texture = np.linalg.norm(np.diff(mesh.visual.uv[mesh.edges], axis=1), axis=2)
            in_space = np.linalg.norm(np.diff(mesh.vertices[mesh.edges], axis=1), axis=2)
            assert_allclose(in_texture, in_space, atol=1e-3)


def test_paint_lies_just_above_the_road_and_dashes_have_gaps(town):
    paint = trimesh.util.concatenate(meshes_of(town)["marking"])
    assert_allclose(paint.vertices[:, 1], 0.02, atol=1e-6)
    dashes = np.isclose(paint.area_faces, 3.0 * 0.16 / 2, atol=1e-4)
    assert dashes.sum() > 100


def test_only_a_frames_origin_changes_the_model(town):
    assert town.in_frame(UNREAL).surface_glb() == town.surface_glb()
    moved = town.in_frame(Frame(origin=(10, 20, 3)))
    here, there = (meshes_of(it)["asphalt"][0].vertices.min(axis=0) for it in (town, moved))
    assert_allclose(here - there, (10, 3, -20), atol=1e-4)


def test_lengths_alignment_and_bounds_follow_the_specification(town):
    glb = town.surface_glb()
    document = document_of(glb)
    assert struct.unpack_from("<4sII", glb) == (b"glTF", 2, len(glb))
    start = len(glb) - document["buffers"][0]["byteLength"]
    assert start % 4 == len(glb) % 4 == 0
    assert len(document["meshes"]) > 1
    for primitive in (it for mesh in document["meshes"] for it in mesh["primitives"]):
        accessor = document["accessors"][primitive["attributes"]["POSITION"]]
        offset = start + document["bufferViews"][accessor["bufferView"]]["byteOffset"]
        points = np.frombuffer(glb, "<f4", 3 * accessor["count"], offset).reshape(-1, 3)
        assert offset % 4 == 0
        assert accessor["min"] == points.min(axis=0).tolist()
        assert accessor["max"] == points.max(axis=0).tolist()


def test_a_map_with_no_roads_has_none_of_the_empty_lists_that_gltf_forbids():
    document = document_of(RoadEditor().bake().surface_glb())
    assert document.keys() == {"asset", "scene", "scenes", "nodes"}
