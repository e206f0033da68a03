"""Small OpenDRIVE files, put together from roads and lanes."""

import json
import math

from drivengine import RoadEditor
from tests.api.api_scenes import distances_to, segments


def lane(number, inner="", kind="driving", width='a="3.5"', more=""):
    return f'<lane id="{number}" type="{kind}" {more}><width sOffset="0" {width}/>{inner}</lane>'


def links(before=None, after=None):
    ends = {"predecessor": before, "successor": after}
    return f"<link>{''.join(f'<{tag} id={str(n)!r}/>' for tag, n in ends.items() if n)}</link>"


def section(right="", left="", s=0, more=""):
    return f'<laneSection s="{s}" {more}><left>{left}</left><right>{right}</right></laneSection>'


def to_road(tag, name, where='contactPoint="start"'):
    return f'<{tag} elementType="road" elementId="{name}" {where}/>'


def to_junction(tag, name="J"):
    return f'<{tag} elementType="junction" elementId="{name}"/>'


def road(name, lanes=None, *, at=(0, 0, 0), length=100, bend=0, link="", inner="", junction=-1):
    x, y, heading = at
    return f"""<road id="{name}" length="{length}" junction="{junction}"><link>{link}</link>
      <planView><geometry s="0" x="{x}" y="{y}" hdg="{heading}" length="{length}">
        <arc curvature="{bend}"/></geometry></planView>
      <lanes>{section(lane(-1)) if lanes is None else lanes}</lanes>{inner}</road>"""


def signal(code, s=95, more='orientation="+"', inner="", name="1"):
    return f'<signal id="{name}" s="{s}" type="{code}" {more}>{inner}</signal>'


def signals(*entries):
    return f"<signals>{''.join(entries)}</signals>"


def star(count=4, on_arm=None, on_way=None, in_junction=""):
    """Roads "0", "1"... run in to 20 m from the origin, and "a-b" leads straight from a to b."""
    parts = []
    for arm in range(count):
        angle = math.tau * arm / count
        at = 120 * math.cos(angle), 120 * math.sin(angle), angle + math.pi
        both = section(lane(-1), lane(1))
        inner = (on_arm or {}).get(arm, "")
        parts.append(road(arm, both, at=at, link=to_junction("successor"), inner=inner))
        for goal in set(range(count)) - {arm}:
            turn = (math.tau * (goal - arm) / count) % math.tau - math.pi
            if abs(turn) > 1.6:
                continue
            length = 40 if abs(turn) < 1e-9 else 20 * turn / math.tan(turn / 2)
            ends = (("predecessor", arm), ("successor", goal))
            way = road(
                f"{arm}-{goal}",
                section(lane(-1, links(-1, 1))),
                at=(20 * math.cos(angle), 20 * math.sin(angle), angle + math.pi),
                length=length,
                bend=turn / length,
                link="".join(to_road(*end, 'contactPoint="end"') for end in ends),
                inner=(on_way or {}).get((arm, goal), ""),
                junction="J",
            )
            parts.append(way)
    return "".join(parts) + f'<junction id="J">{in_junction}</junction>'


def opened(*parts, **options):
    return RoadEditor.from_bytes(f"<OpenDRIVE>{''.join(parts)}</OpenDRIVE>".encode(), **options)


def document(editor):
    return json.loads(editor.to_bytes())


def lane_at(network, x, y=-1.75, z=0.0):
    """The row of the lane whose centre line passes this point, open or not."""
    points = network.lane_points()
    for row in network.lanes():
        if distances_to((x, y, z), *segments(points[points["lane"] == row["lane"]])).min() < 0.03:
            return row
    raise AssertionError(f"no lane passes {x}, {y}, {z}")


def leads(network, start, goal):
    places = (network.nearest_lane((*point, 0), 0.1) for point in (start, goal))
    return network.route(*places) is not None
