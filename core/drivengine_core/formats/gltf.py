"""Writes faces as binary glTF 2.0."""

import struct
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
import numpy as np

from drivengine_core.formats.surface_mesh import FINISHES
from drivengine_core.records import Table

# The specification's own numbers.
_FLOAT, _UNSIGNED_INT = 5126, 5125
_VERTICES, _INDICES = 34962, 34963

_Json = dict[str, Any]


def write_glb(faces: Table, labels: Sequence[tuple[str, list[float]]] = ()) -> bytes:
    """`faces` are `FACE` rows in glTF's axes. A node for each tile keeps vertices small.

    Each of the `labels`, a name and a place, becomes an empty node under "streets".
    """
    buffer = _Buffer()
    used = np.unique(faces["finish"]).tolist()
    root: _Json = {"name": "roads"}
    nodes, meshes = [root], list[_Json]()
    for tile in _groups(faces, faces["tile_origin"]):
        name = f"tile_{len(meshes)}"
        root.setdefault("children", []).append(len(nodes))
        origin = tile["tile_origin"][0].tolist()
        nodes.append({"name": name, "mesh": len(meshes), "translation": origin})
        primitives = [
            buffer.add_primitive(part) | {"material": used.index(part["finish"][0])}
            for part in _groups(tile, tile["finish"][:, None])
        ]
        meshes.append({"name": name, "primitives": primitives})
    if labels:
        root.setdefault("children", []).append(len(nodes))
        first = len(nodes) + 1
        nodes.append({"name": "streets", "children": [*range(first, first + len(labels))]})
        nodes += [{"name": name, "translation": place} for name, place in labels]
    lists = {
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": [_material(finish) for finish in used],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}] if buffer.data else [],
    }
    document = {"asset": {"version": "2.0", "generator": "DrivEngine"}, "scene": 0}
    document |= {name: items for name, items in lists.items() if items}  # none may be empty
    text = msgspec.json.encode(document)
    chunks = _chunk(b"JSON", text + b" " * (-len(text) % 4))
    if buffer.data:
        chunks += _chunk(b"BIN\0", bytes(buffer.data))
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack("<I4s", len(content), kind) + content


def _groups(faces: Table, keys: Table) -> Iterator[Table]:
    """The faces that share a row of `keys`."""
    order = np.lexsort(keys.T)
    changes = np.flatnonzero(np.diff(keys[order], axis=0).any(axis=1)) + 1
    return (faces[rows] for rows in np.split(order, changes) if len(rows))


def _material(finish: int) -> _Json:
    name, colour = FINISHES[finish]
    look = {"baseColorFactor": [*colour, 1.0], "metallicFactor": 0.0, "roughnessFactor": 0.9}
    return {"name": name, "pbrMetallicRoughness": look}


class _Buffer:
    """Every component is four bytes long, so every view is aligned."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[_Json] = []
        self.accessors: list[_Json] = []

    def add_primitive(self, faces: Table) -> _Json:
        positions = faces["corners"] - faces["tile_origin"][:, None]
        normals = np.broadcast_to(faces["normal"][:, None], positions.shape)
        corners = np.concatenate([positions, normals, faces["uv"]], axis=2).reshape(-1, 8)
        corners = np.ascontiguousarray(corners + 0.0, "<f4")  # -0.0 becomes 0.0
        # As bytes, equal corners are found many times faster than as rows.
        _, firsts, indices = np.unique(
            corners.view("V32").ravel(), return_index=True, return_inverse=True
        )
        vertices = corners[firsts]
        position, normal, uv = vertices[:, :3], vertices[:, 3:6], vertices[:, 6:]
        bounds = {"min": position.min(axis=0).tolist(), "max": position.max(axis=0).tolist()}
        return {
            "attributes": {
                "POSITION": self._add(position, _VERTICES, {"type": "VEC3"} | bounds),
                "NORMAL": self._add(normal, _VERTICES, {"type": "VEC3"}),
                "TEXCOORD_0": self._add(uv, _VERTICES, {"type": "VEC2"}),
            },
            "indices": self._add(indices.astype("<u4"), _INDICES, {"type": "SCALAR"}),
        }

    def _add(self, values: Table, target: int, details: _Json) -> int:
        """Returns the index of a new accessor."""
        place = {"byteOffset": len(self.data), "byteLength": values.nbytes}
        component = _FLOAT if target == _VERTICES else _UNSIGNED_INT
        self.accessors.append(
            {"bufferView": len(self.views), "componentType": component, "count": len(values)}
            | details
        )
        self.views.append({"buffer": 0, "target": target} | place)
        self.data += values.tobytes()
        return len(self.accessors) - 1
