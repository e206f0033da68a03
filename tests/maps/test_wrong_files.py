"""What `from_bytes` says of files that are easily taken for a map."""

import bz2
import gzip
import io
import zipfile

import pytest

from drivengine import MapError, RoadEditor
from tests.maps.osm_sketch import CROSSROADS, as_pbf


def zipped(text):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("town.osm", text)
    return buffer.getvalue()


WRONG = {
    "OpenStreetMap.*drivengine import": CROSSROADS.encode("utf-16"),
    "OpenStreetMap data, which": b'{"version": 0.6, "elements": []}',
    "GeoJSON.*download": b'{"type": "FeatureCollection", "features": []}',
    "osmChange": b'<osmChange version="0.6"><create/></osmChange>',
    "SUMO route file": b"<routes><vehicle/></routes>",
    "SUMO configuration": b"<configuration><input/></configuration>",
    "zip archive": zipped(CROSSROADS),
    "bzip2": bz2.compress(CROSSROADS.encode()),
    "PNG image": b"\x89PNG\r\n\x1a\n\0\0",
    "line 1: .*deeper than the limit of 256": b"<a>" * 300 + b"</a>" * 300,
    "entities": '<!DOCTYPE a [<!ENTITY b "c">]><OpenDRIVE d="&b;"/>'.encode("utf-16"),
}


@pytest.mark.parametrize("complaint", WRONG)
def test_a_file_of_another_kind_is_named_gzipped_or_not(complaint):
    for data in (WRONG[complaint], gzip.compress(WRONG[complaint])):
        with pytest.raises(MapError, match=complaint):
            RoadEditor.from_bytes(data)


def test_pbf_is_sent_to_the_command_line(tmp_path):
    with pytest.raises(MapError, match="command line converts"):
        RoadEditor.from_bytes(as_pbf(CROSSROADS, tmp_path))
