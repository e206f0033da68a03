"""Finds where more cars stop giving more flow."""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import fmean

from msgspec import Struct
from scipy.optimize import isotonic_regression

from drivengine_cli.sweep.trials import Outcome

_KNEE_GAIN = 0.25  # of the flow that each car gives at the lowest density
_FREE_GAIN = 0.5  # the least of it at the curve's start, for that density to count as free flow
_HEADROOM = 2 / 3  # of the knee, which leaves room for the jams that a player makes
_LEAST_RISE = 0.25  # of what was asked for, by which the measured density must rise to count

HEADER = (
    *("Asked, cars/km", "Measured", "Flow, cars/h", "Mean m/s", "Time lost"),
    *("Near misses", "Collisions"),
)


class _Level(Struct, frozen=True):
    """The runs of one density: the means of their figures, and the sums of their counts."""

    asked: float
    density: float
    flow: float
    mean_speed: float
    time_lost: float
    near_misses: int
    collisions: int

    def cells(self) -> tuple[str, ...]:
        return (
            *(f"{self.asked:g}", f"{self.density:.1f}", f"{self.flow:.0f}"),
            *(f"{self.mean_speed:.2f}", f"{self.time_lost:.0%}"),
            *(f"{self.near_misses}", f"{self.collisions}"),
        )


class Findings(Struct, frozen=True):
    levels: list[_Level]
    verdict: str
    knee: float | None = None
    recommended: float | None = None


def _levels(outcomes: Sequence[Outcome]) -> list[_Level]:
    levels = []
    ordered = sorted(outcomes, key=lambda it: it.trial)
    for asked, group in groupby(ordered, lambda it: it.trial.density):
        runs = list(group)
        levels.append(
            _Level(
                asked,
                fmean(it.density for it in runs),
                fmean(it.flow for it in runs),
                fmean(it.mean_speed for it in runs),
                fmean(it.time_lost for it in runs),
                sum(it.near_misses for it in runs),
                sum(it.collisions for it in runs),
            )
        )
    return levels


def find_knee(outcomes: Sequence[Outcome]) -> Findings:
    levels = _levels(outcomes)
    curve = levels[:1]
    for level in levels[1:]:
        if level.density - curve[-1].density > _LEAST_RISE * (level.asked - curve[-1].asked):
            curve.append(level)
    full = f"the map kept no more than {max(it.density for it in levels):.1f} cars a lane-km"
    is_full = curve[-1] is not levels[-1]
    if len(curve) < 3:
        return Findings(levels, f"No knee: {full if is_full else 'it takes three densities'}.")
    spans = list(pairwise(curve))
    widths = [b.density - a.density for a, b in spans]
    slopes = [(b.flow - a.flow) / (b.density - a.density) for a, b in spans]
    # The closest slopes that never rise, so that one unlucky run makes no knee.
    gains = isotonic_regression(slopes, weights=widths, increasing=False).x.tolist()
    free = curve[0].flow / curve[0].density if curve[0].flow > 0 else math.inf
    if gains[0] < _FREE_GAIN * free:
        return Findings(
            levels,
            "No knee in this range: flow is levelling off from its start. Add lower densities.",
        )
    middles = [(a.density + b.density) / 2 for a, b in spans]
    for (low, before), (high, after) in pairwise(zip(middles, gains, strict=True)):
        if after <= _KNEE_GAIN * free:
            knee = round(low + (high - low) * (before - _KNEE_GAIN * free) / (before - after), 1)
            advice = _HEADROOM * knee
            advice = math.floor(advice + 1e-9) if advice >= 2 else round(advice, 2)
            verdict = f"The knee is at {knee:g} cars a lane-km. Recommended density: {advice:g}."
            return Findings(levels, verdict, knee, advice)
    why = f"flow was still rising, and {full}" if is_full else "flow is still rising at its end"
    return Findings(levels, f"No knee in this range: {why}.")
