"""Elementary functions that give the same bits on every platform, compiled or not.

A system's maths library does not, even from one CPU to the next. These use only what IEEE 754
defines exactly: the four operations and the square root. They are good to about 1e-15.
"""

import math
import operator
from collections.abc import Iterable

from drivengine_kernels.coefficients import ARCTANGENT, COSINE, EXPONENTIAL, LOGARITHM, SINE
from drivengine_kernels.marks import helper

_NO_FRACTIONS = 1.5 * (1 << 52)  # the doubles round this are the whole numbers
# Each is a short part, whose multiples are exact, and the rest.
_HALF_PI = 1.5707963267341256, 6.077100506506192e-11
_LN_2 = 0.6931471803691238, 1.9082149292705877e-10
_ROOT_2 = math.sqrt(2.0)
_LARGEST_EXPONENT = 800.0  # beyond which `exp` is 0 or infinite anyway


@helper
def nearest_whole(x: float) -> float:
    """Halves go to the even one, as in `np.rint`. It holds up to 2**51."""
    return x + _NO_FRACTIONS - _NO_FRACTIONS


@helper
def square(x: float) -> float:
    """Uncompiled, `x ** 2` calls the system's `pow`."""
    return x * x


@helper
def _polynomial(coefficients: tuple[float, ...], x: float) -> float:
    """Even and odd powers are summed apart, which halves the time that it takes."""
    squared, one, other = x * x, coefficients[0], coefficients[1]
    for coefficient in coefficients[2:]:
        one, other = other, one * squared + coefficient
    return one * x + other


@helper
def cos_sin(angle: float) -> tuple[float, float]:
    """The turn by whole quarters is a product, as branches on it would seldom be foreseen."""
    quarters = nearest_whole(angle * (2 / math.pi))
    x = angle - quarters * _HALF_PI[0] - quarters * _HALF_PI[1]
    cos, sin = 1 + x * x * _polynomial(COSINE, x * x), x + x * x * x * _polynomial(SINE, x * x)
    quarters = quarters - 4 * nearest_whole(quarters / 4)  # from -2 to 2
    turn_cos, turn_sin = 1 - abs(quarters), quarters * (2 - abs(quarters))
    return cos * turn_cos - sin * turn_sin, sin * turn_cos + cos * turn_sin


@helper
def cos(angle: float) -> float:
    return cos_sin(angle)[0]


@helper
def sin(angle: float) -> float:
    return cos_sin(angle)[1]


@helper
def tan(angle: float) -> float:
    cos, sin = cos_sin(angle)
    return sin / cos


@helper
def atan(slope: float) -> float:
    x, base = abs(slope), 0.0
    if x > _ROOT_2 + 1:
        x, base = -1 / x, math.pi / 2
    elif x > _ROOT_2 - 1:
        x, base = (x - 1) / (x + 1), math.pi / 4
    return math.copysign(base + (x + x * x * x * _polynomial(ARCTANGENT, x * x)), slope)


@helper
def atan2(y: float, x: float) -> float:
    if x == 0:
        return math.copysign(math.pi / 2, y) if y != 0 else 0.0
    return atan(y / x) + (math.copysign(math.pi, y) if x < 0 else 0.0)


@helper
def asin(sine: float) -> float:
    return atan2(sine, math.sqrt((1 - sine) * (1 + sine)))


@helper
def hypot(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


def norm(vector: Iterable[float]) -> float:
    return math.sqrt(math.fsum([it * it for it in vector]))


def dist(here: Iterable[float], there: Iterable[float]) -> float:
    return norm(map(operator.sub, here, there))


@helper
def exp(power: float) -> float:
    power = min(max(power, -_LARGEST_EXPONENT), _LARGEST_EXPONENT)
    doublings = nearest_whole(power / (_LN_2[0] + _LN_2[1]))
    x = power - doublings * _LN_2[0] - doublings * _LN_2[1]
    result = 1 + x * _polynomial(EXPONENTIAL, x)
    while doublings > 0:
        result, doublings = result * 2, doublings - 1
    while doublings < 0:
        result, doublings = result / 2, doublings + 1
    return result


@helper
def log(value: float) -> float:
    if not 0 < value < math.inf:
        return -math.inf if value == 0 else value if value > 0 else math.nan
    doublings = 0.0
    while value > _ROOT_2:
        value, doublings = value / 2, doublings + 1
    while value < _ROOT_2 / 2:
        value, doublings = value * 2, doublings - 1
    x = (value - 1) / (value + 1)
    rest = 2 * x + x * x * x * _polynomial(LOGARITHM, x * x)
    return doublings * _LN_2[0] + (doublings * _LN_2[1] + rest)


@helper
def power(base: float, exponent: float) -> float:
    """For a base that is not negative, and positive if the exponent is 0."""
    return exp(exponent * log(base))


@helper
def modulo(value: float, period: float) -> float:
    """As `%` for a positive period, which would call the system's `fmod`."""
    rest = value - period * nearest_whole(value / period)
    return rest + period if rest < 0 else rest
