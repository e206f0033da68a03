"""Small SUMO nets, built by SUMO's own tools."""

import importlib.util
import subprocess
import tempfile
from pathlib import Path

HOME = Path(importlib.util.find_spec("sumo").origin).parent
_OFFLINE = ["--xml-validation", "never", "--no-warnings"]


def _run(tool, options, **files):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text, "utf-8")
        command = [HOME / "bin" / tool, *_OFFLINE, "-o", "net.xml", *options]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return Path(folder, "net.xml").read_text("utf-8")


def net(nodes, edges, *options, turnarounds=False):
    """`nodes` maps a name to x, y and attributes. An edge is "a>b" or "a=b", and attributes."""
    node_lines = [
        f'<node id="{name}" x="{x}" y="{y}" {" ".join(more)}/>'
        for name, (x, y, *more) in nodes.items()
    ]
    edge_lines = []
    for ends, _, more in (edge.partition(" ") for edge in edges):
        a, b = ends.replace("=", ">").split(">")
        attributes, _, children = more.partition("|")
        for one, other in [(a, b), (b, a)][: 1 + ("=" in ends)]:
            head = f'id="{one}{other}" from="{one}" to="{other}" {attributes}'
            edge_lines.append(f"<edge {head}>{children}</edge>")
    options = ["-n", "nodes", "-e", "edges", "--offset.disable-normalization", *options]
    return _run(
        "netconvert",
        options + ["--no-turnarounds"] * (not turnarounds),
        nodes=f"<nodes>{''.join(node_lines)}</nodes>",
        edges=f"<edges>{''.join(edge_lines)}</edges>",
    )


def crossroads(centre="", main="", side="", *options):
    """The main road runs from west to east."""
    nodes = {"c": (0, 0, centre), "w": (-150, 0), "e": (150, 0), "s": (0, -150), "n": (0, 150)}
    edges = [f"w=c {main}", f"c=e {main}", f"s=c {side}", f"c=n {side}"]
    return net(nodes, edges, *options)


def generated(*options):
    return _run("netgenerate", options)
