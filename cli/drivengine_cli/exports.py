"""`drivengine export`: a baked network as it is, as a table of lanes, or as a model."""

import base64
import json
import struct
from typing import BinaryIO

import numpy as np

from drivengine import Network

MODELS = ".glb", ".gltf"
SUFFIXES = ".baked", ".csv", *MODELS
_GLB_HEADER, _CHUNK_HEADER = 12, 8  # bytes


def write_lanes(network: Network, file: BinaryIO) -> None:
    lanes, points = network.lanes(), network.lane_points()
    is_open = lanes["classes"][np.searchsorted(lanes["lane"], points["lane"])] != 0
    columns = [points["lane"], *points["position"].T, points["width"], is_open]
    rows = zip(*(column.tolist() for column in columns), strict=True)
    file.write(b"lane,x,y,z,width,open\n")
    file.writelines(b"%d,%.4f,%.4f,%.4f,%.3f,%d\n" % row for row in rows)


def write(network: Network, suffix: str, file: BinaryIO, *, scenery: bool) -> None:
    """`scenery` is for the `MODELS`."""
    if suffix == ".csv":
        write_lanes(network, file)
    elif suffix in MODELS:
        glb = network.scenery_glb() if scenery else network.surface_glb()
        file.write(glb if suffix == ".glb" else _as_gltf(glb))
    else:
        file.write(network.to_bytes())


def _as_gltf(glb: bytes) -> bytes:
    """The same model as JSON, with its buffer inside it."""
    text_start = _GLB_HEADER + _CHUNK_HEADER
    text_end = text_start + struct.unpack_from("<I", glb, _GLB_HEADER)[0]
    document = json.loads(glb[text_start:text_end])
    if binary := glb[text_end + _CHUNK_HEADER :]:
        encoded = base64.b64encode(binary).decode()
        document["buffers"][0]["uri"] = f"data:application/octet-stream;base64,{encoded}"
    return json.dumps(document).encode()
