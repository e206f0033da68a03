"""Derives the polynomials of `drivengine_kernels.portable`, and writes them.

Each is a Taylor series in exact fractions, shortened by Chebyshev's economisation: the highest
term is traded for the polynomial of lower degree that is nearest to it over the whole interval.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import zip_longest
from math import factorial
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).resolve().parents[1] / "kernels" / "drivengine_kernels" / "coefficients.py"
_TAYLOR_TERMS = 40
_Polynomial = list[Fraction]  # the constant first


class _Series(NamedTuple):
    says: str
    term: Callable[[int], Fraction]
    interval: tuple[str, str]  # of u
    kept: int  # terms, for an error below a double's last bit


_SERIES = {
    "SINE": _Series(
        "sin x = x + x³ P(x²), for |x| up to π/4",
        lambda n: Fraction((-1) ** (n + 1), factorial(2 * n + 3)),
        ("0", "0.62"),
        6,
    ),
    "COSINE": _Series(
        "cos x = 1 + x² P(x²), for |x| up to π/4",
        lambda n: Fraction((-1) ** (n + 1), factorial(2 * n + 2)),
        ("0", "0.62"),
        7,
    ),
    "ARCTANGENT": _Series(
        "atan x = x + x³ P(x²), for |x| up to tan π/8",
        lambda n: Fraction((-1) ** (n + 1), 2 * n + 3),
        ("0", "0.172"),
        10,
    ),
    "EXPONENTIAL": _Series(
        "exp x = 1 + x P(x), for |x| up to ln √2",
        lambda n: Fraction(1, factorial(n + 1)),
        ("-0.347", "0.347"),
        11,
    ),
    "LOGARITHM": _Series(
        "ln (1 + x) / (1 - x) = 2x + x³ P(x²), for quotients from 1/√2 to √2",
        lambda n: Fraction(2, 2 * n + 3),
        ("0", "0.0295"),
        7,
    ),
}


def _chebyshevs(low: Fraction, high: Fraction) -> list[_Polynomial]:
    """By degree, and stretched to the interval."""
    slope, shift = 2 / (high - low), (low + high) / (low - high)
    found = [[Fraction(1)], [shift, slope]]
    while len(found) < _TAYLOR_TERMS:
        terms = zip_longest(found[-1], [Fraction(0), *found[-1]], found[-2], fillvalue=Fraction(0))
        found.append([2 * (shift * same + slope * lower) - old for same, lower, old in terms])
    return found


def _economised(series: _Series) -> _Polynomial:
    terms = [*map(series.term, range(_TAYLOR_TERMS))]
    for chebyshev in reversed(_chebyshevs(*map(Fraction, series.interval))[series.kept :]):
        share = terms[-1] / chebyshev[-1]
        terms = [own - share * its for own, its in zip(terms, chebyshev, strict=True)][:-1]
    return terms


def source() -> str:
    lines = [
        '"""Written by `python -m codegen.coefficients`. Each P has its highest term first."""'
    ]
    for name, series in _SERIES.items():
        numbers = (f"    {float(it)!r}," for it in reversed(_economised(series)))
        lines += ["", f"# {series.says}", f"{name} = (", *numbers, ")"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PATH.write_text(source(), "utf-8")
