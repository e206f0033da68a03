"""Line charts as inline SVG, so that a page needs no extra to write and no library to show."""

import math
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from drivengine_cli.pages.markup import element

Point = tuple[float, float]

_LEFT, _RIGHT, _TOP, _BOTTOM = 54, 20, 22, 40  # margins, in pixels


def _ticks(most: float) -> list[float]:
    """Round numbers from 0 to at least `most`."""
    most = most if most > 1e-6 else 1.0
    power = 10.0 ** math.floor(math.log10(most / 6))
    step = next(it * power for it in (1, 2, 5, 10) if most / (it * power) <= 6)
    return [index * step for index in range(math.ceil(most / step - 1e-6) + 1)]


def chart(
    title: str,
    x_label: str,
    curve: Sequence[Point],
    dots: Sequence[Point] = (),
    rules: Mapping[str, float] | None = None,
    size: tuple[int, int] = (520, 220),
) -> str:
    """Both axes begin at 0. `rules` are upright lines, by their labels."""
    points, (width, height) = [*curve, *dots], size
    across, up = (_ticks(max((it[axis] for it in points), default=0.0)) for axis in (0, 1))
    right, floor = width - _RIGHT, height - _BOTTOM

    def x(value: float) -> float:
        return round(_LEFT + (right - _LEFT) * value / across[-1], 1)

    def y(value: float) -> float:
        return round(floor - (floor - _TOP) * value / up[-1], 1)

    parts = [_text((_LEFT + right) / 2, height - 4, "middle", x_label)]
    for tick in up:
        parts.append(f'<path class="grid" d="M{_LEFT} {y(tick)}H{right}"/>')
        parts.append(_text(_LEFT - 6, y(tick) + 4, "end", f"{tick:,.7g}"))
    parts += [_text(x(tick), floor + 16, "middle", f"{tick:,.7g}") for tick in across]
    rules = rules or {}
    parts += [f'<path class="rule" d="M{x(it)} {_TOP}V{floor}"/>' for it in rules.values()]
    for number, (label, value) in enumerate(rules.items()):
        parts.append(_text(x(value) + 4, floor - 6 - 16 * number, "start", label))
    line = " ".join(f"{x(a)},{y(b)}" for a, b in curve)
    parts.append(f'<polyline class="curve" points="{line}"/>')
    marked = points if len(curve) == 1 else dots  # a line through one point cannot be seen
    parts += [f'<circle class="dot" cx="{x(a)}" cy="{y(b)}" r="3.5"/>' for a, b in marked]
    return (
        f"<figure>{element('figcaption', title)}"
        f'<svg class="chart" role="img" viewBox="0 0 {width} {height}">{"".join(parts)}</svg>'
        "</figure>"
    )


def side_by_side(charts: Iterable[str]) -> str:
    return f'<div class="charts">{"".join(charts)}</div>'


def _text(x: float, y: float, anchor: str, text: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{escape(text)}</text>'
