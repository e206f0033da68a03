"""`drivengine export`: a baked network as it is, as a table of lanes, or as a model."""

import base64
import json
import struct
from collections.abc import Callable
from typing import BinaryIO

import numpy as np

from drivengine import Network

_GLB_HEADER, _CHUNK_HEADER = 12, 8  # bytes


def write_lanes(network: Network, file: BinaryIO) -> None:
    lanes, points = network.lanes(), network.lane_points()
    is_open = lanes["classes"][np.searchsorted(lanes["lane"], points["lane"])] != 0
    columns = [points["lane"], *points["position"].T, points["width"], is_open]
    rows = zip(*(column.tolist() for column in columns), strict=True)
    file.write(b"lane,x,y,z,width,open\n")
    file.writelines(b"%d,%.4f,%.4f,%.4f,%.3f,%d\n" % row for row in rows)


def _write_baked(network: Network, file: BinaryIO) -> None:
    file.write(network.to_bytes())


def _write_glb(network: Network, file: BinaryIO) -> None:
    file.write(network.surface_glb())


def _write_gltf(network: Network, file: BinaryIO) -> None:
    """The same model as JSON, with its buffer inside it."""
    glb = network.surface_glb()
    text_start = _GLB_HEADER + _CHUNK_HEADER
    text_end = text_start + struct.unpack_from("<I", glb, _GLB_HEADER)[0]
    document = json.loads(glb[text_start:text_end])
    if binary := glb[text_end + _CHUNK_HEADER :]:
        encoded = base64.b64encode(binary).decode()
        document["buffers"][0]["uri"] = f"data:application/octet-stream;base64,{encoded}"
    file.write(json.dumps(document).encode())


WRITERS: dict[str, Callable[[Network, BinaryIO], None]] = {
    ".baked": _write_baked,
    ".csv": write_lanes,
    ".glb": _write_glb,
    ".gltf": _write_gltf,
}
