"""Has SUMO's netconvert guess lanes, junctions and signals for OpenStreetMap's streets."""

import importlib.util
import os
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from lxml import etree

from drivengine import MapError
from drivengine_cli.osm.extract import Tags, Way
from drivengine_cli.osm.restrictions import Restriction
from drivengine_cli.osm.streets import Streets

TIME_LIMIT = 900.0  # s; a city takes less than one minute
_STREETS, _UNMERGED, _NET = "streets.osm", "unmerged.txt", "streets.net.xml"
# Not --tls.join: its programs give each approach a turn of its own, and reds of several minutes.
_OPTIONS = (
    *("--osm-files", _STREETS, "--output-file", _NET),
    *("--keep-edges.by-vclass", "passenger"),
    "--geometry.remove",  # one edge from junction to junction, however many ways make it up,
    *("--geometry.remove.keep-edges.input-file", _UNMERGED),  # unless their layers differ
    "--junctions.join",  # where dual carriageways cross, that is one junction and not four
    "--tls.guess-signals",  # signals are mapped at the stop lines, and belong to the junction
    "--tls.discard-simple",  # none for a pedestrian crossing between junctions
    *("--tls.default-type", "actuated"),  # the timings are guesses, so let traffic correct them
    "--osm.turn-lanes",  # follow the painted arrows
    "--no-turnarounds",  # it would add a U-turn at every junction, too tight to steer
    "--output.street-names",  # for warnings to name
    "--output.original-names",  # the ways of each lane, and the nodes of each junction
    *("--osm.extra-attributes", "layer"),  # as an edge's <param>
    *("--xml-validation", "never", "--xml-validation.net", "never"),  # no schema is looked up
    "--no-warnings",  # what matters of them, the engine finds and reports with its place
)
# Which ways take cars is settled already, and netconvert would put rails on a street with a tram.
_DROPPED_WAY_TAGS = ("access", "railway", "layer")
_NO_ROADS = "the map has no roads: netconvert found no way with a length and a lane for cars"
_NOT_IN_XML = re.compile("[\0-\x1f\ufffe\uffff]")


def to_sumo_net(
    streets: Streets,
    restrictions: Sequence[Restriction],
    lights: Collection[int],
    *,
    left_hand: bool,
) -> bytes:
    """The same bytes for the same streets. An edge off layer 0 has the <param> `layer`.

    `lights` are nodes that get signals, besides those that are tagged with them.
    """
    with tempfile.TemporaryDirectory(prefix="drivengine-") as name:
        folder = Path(name)
        (folder / _STREETS).write_bytes(_as_xml(streets, restrictions, lights))
        (folder / _UNMERGED).write_text("\n".join(_edges_where_layers_change(streets)))
        _run(folder, [*_OPTIONS, *(["--lefthand"] if left_hand else [])])
        net = (folder / _NET).read_bytes()
    if b"<edge " not in net:
        raise MapError(_NO_ROADS)
    return re.sub(rb"<!--.*?-->\s*", b"", net, count=1, flags=re.DOTALL)  # it holds the time


def _run(folder: Path, options: list[str]) -> None:
    # The package is not imported, which would change this process's environment.
    package = importlib.util.find_spec("sumo")
    if package is None or package.origin is None:
        raise MapError("netconvert is missing: the package eclipse-sumo provides it")
    home = Path(package.origin).parent
    projections = str(home / "data" / "proj")
    own_data = {"SUMO_HOME": str(home), "PROJ_DATA": projections, "PROJ_LIB": projections}
    try:
        done = subprocess.run(
            [home / "bin" / "netconvert", *options],
            cwd=folder,
            env=os.environ | own_data | {"PROJ_NETWORK": "OFF"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIME_LIMIT,
        )
    except subprocess.TimeoutExpired:
        raise MapError(
            f"netconvert did not finish in {TIME_LIMIT:g} s: export a smaller area"
        ) from None
    except OSError as error:
        raise MapError(f"netconvert cannot be started: {error.strerror}") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        if re.search("No (nodes|edges) loaded", said):
            raise MapError(_NO_ROADS)
        causes = re.findall(r"^Error: (.*)", said, re.MULTILINE)[:3] or said.splitlines()[-1:]
        cause = " ".join(causes) or f"it stopped with status {done.returncode}"
        raise MapError(f"netconvert could not convert the map: {cause}")


def _edges_where_layers_change(streets: Streets) -> Iterator[str]:
    """netconvert merges edges whatever their layers, but never at either end of one named here."""
    # By place and not by id, as netconvert takes two nodes at one place for one.
    places = {key: (node.longitude, node.latitude) for key, node in streets.nodes.items()}
    layers_at = defaultdict(set)
    for way in streets.ways.values():
        for node in way.nodes:
            layers_at[places[node]].add(way.layer)
    for way_id, way in streets.ways.items():
        if way.layer and any(len(layers_at[places[node]]) > 1 for node in way.nodes):
            # It splits a way at junctions and numbers the parts; a name too many does no harm.
            for part in ("", *(f"#{index}" for index in range(len(way.nodes)))):
                yield from (f"{way_id}{part}", f"-{way_id}{part}")


def _as_xml(
    streets: Streets, restrictions: Sequence[Restriction], lights: Collection[int]
) -> bytes:
    root = etree.Element("osm", version="0.6")

    def add_tags(element: etree._Element, tags: Tags) -> None:
        for key, value in tags.items():
            etree.SubElement(
                element, "tag", k=_NOT_IN_XML.sub(" ", key), v=_NOT_IN_XML.sub(" ", value)
            )

    for node_id, node in sorted(streets.nodes.items()):
        place = {"lat": f"{node.latitude:.7f}", "lon": f"{node.longitude:.7f}"}
        tags = node.tags | {"highway": "traffic_signals"} if node_id in lights else node.tags
        add_tags(etree.SubElement(root, "node", place, id=str(node_id)), tags)
    for way_id, way in sorted(streets.ways.items()):
        element = etree.SubElement(root, "way", id=str(way_id))
        for node_id in way.nodes:
            etree.SubElement(element, "nd", ref=str(node_id))
        add_tags(element, _way_tags(way))
    for number, (value, _, (origin, target)) in enumerate(restrictions, 1):
        element = etree.SubElement(root, "relation", id=str(number))
        members = (
            ("way", origin.way, "from"),
            ("node", origin.end, "via"),
            ("way", target.way, "to"),
        )
        for kind, member, role in members:
            etree.SubElement(element, "member", type=kind, ref=str(member), role=role)
        add_tags(element, {"type": "restriction", "restriction": value})
    return etree.tostring(root, encoding="utf-8")


def _way_tags(way: Way) -> Tags:
    tags = {key: value for key, value in way.tags.items() if key not in _DROPPED_WAY_TAGS}
    return tags | {"layer": str(way.layer)} if way.layer else tags
