"""Converts values between a host's frame and the native one, by their dimension."""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import msgspec.inspect as schema
import numpy as np
from numpy.typing import NDArray

from drivengine_kernels import portable
from drivengine_units.frames import NATIVE, Axis, Frame

_Floats = NDArray[np.float64]


class _Affine(NamedTuple):
    """`(value - before) * factor + after`. A matrix for a factor only turns, mirrors and scales."""

    factor: _Floats
    before: _Floats | float = 0.0
    after: _Floats | float = 0.0
    period: float | None = None

    def __call__(self, value: Any) -> _Floats:
        shifted = np.asarray(value, np.float64) - self.before
        result: _Floats = (
            _product(shifted, self.factor) if self.factor.ndim else shifted * self.factor
        )
        result += self.after
        if self.period:
            result = (result + self.period / 2) % self.period - self.period / 2
        return result

    def only_shifts(self) -> bool:
        """A point by an origin, if anything at all."""
        if self.factor.ndim:
            return bool((self.factor == np.eye(len(self.factor))).all())
        return bool(self.factor == 1 and self.before == self.after)

    def inverse(self) -> "_Affine":
        if not self.factor.ndim:
            return _Affine(np.array(1 / self.factor), self.after, self.before)
        return _Affine(self.factor.T / np.square(self.factor[0]).sum(), self.after, self.before)


def _product(rows: _Floats, matrix: _Floats) -> _Floats:
    """Without BLAS, which rounds by the CPU, and which a game-only SDK does not have."""
    product: _Floats = np.einsum("...i,ij->...j", rows, matrix)
    return product


def _shift(points: _Floats, by: Any) -> None:
    """In place, and axis by axis, as NumPy is slow along rows of three."""
    for axis, distance in enumerate(by.tolist()):
        points[..., axis] += distance


def _unit(axis: Axis) -> _Floats:
    unit: _Floats = np.sign(axis) * np.eye(3)[abs(axis) - 1]
    return unit


def _to_host(frame: Frame) -> dict[str, _Affine]:
    axes = np.array([_unit(frame.east), _unit(frame.north), _unit(frame.up)])
    handedness = round((np.cross(axes[0], axes[1]) * axes[2]).sum())
    scale, angle = frame.units_per_metre, math.degrees(1) if frame.degrees else 1.0
    forward = _product(_unit(frame.model_forward), axes.T)
    rest_yaw = portable.atan2(forward[1], forward[0])
    # First turn the host's model to face +x, as a native one does; then change the axes.
    cos, sin = portable.cos_sin(-rest_yaw / 2)
    turn = np.array([[cos, -sin, 0, 0], [sin, cos, 0, 0], [0, 0, cos, -sin], [0, 0, sin, cos]])
    change = np.eye(4)
    change[:3, :3] = handedness * axes  # an axis of rotation flips in a mirror
    return {
        "length": _Affine(np.array(scale)),
        "angle": _Affine(np.array(angle)),
        "yaw": _Affine(np.array(handedness * angle), rest_yaw, period=math.tau * angle),
        "point": _Affine(axes * scale, np.array(frame.origin)),
        "vector": _Affine(axes * scale),
        "spin": _Affine(axes * handedness * angle),
        "rotation": _Affine(_product(turn, change)),
    }


class Converter:
    """One direction between two frames."""

    def __init__(self, maps: Mapping[str, _Affine]) -> None:
        self._maps = maps  # empty between equal frames
        self._scaling = {name for name, it in maps.items() if not it.only_shifts()}
        shifts = {name: it.after - it.before for name, it in maps.items()}
        self._shifts = {name: it for name, it in shifts.items() if np.any(it)}

    def records(self, table: NDArray[Any], dimensions: Mapping[str, str]) -> None:
        """Convert a record array in place."""
        if self._maps:
            with np.errstate(all="ignore"):  # what is not finite stays so, and is refused later
                for name in dimensions.keys() & (table.dtype.names or ()):
                    if dimensions[name] in self._scaling:
                        table[name] = self._maps[dimensions[name]](table[name])
                    elif dimensions[name] in self._shifts:
                        _shift(table[name], self._shifts[dimensions[name]])

    def builtins(self, data: Any, kind: Any) -> Any:
        """Convert JSON-like data by the dimensions that the annotations of `kind` declare.

        What does not fit `kind` is left as it is, for validation to name.
        """
        with np.errstate(all="ignore"):
            return self._walk(data, _type_info(kind)) if self._maps else data

    def _walk(self, data: Any, kind: schema.Type) -> Any:
        match kind, data:
            case _, None:
                return None
            case schema.Metadata(type=inner, extra={"dimension": str(dimension)}), _:
                if not _has_shape(data, inner):
                    return data
                try:
                    return _onto_limits(self._maps[dimension](data).tolist(), inner)
                except OverflowError:
                    return data
            case schema.Metadata(type=inner), _:
                return self._walk(data, inner)
            case schema.UnionType(types=options), _:
                return self._walk(
                    data, next((o for o in options if _is_tagged(data, o)), options[0])
                )
            case schema.StructType(fields=fields), dict():
                kinds = {field.encode_name: field.type for field in fields}
                return {k: self._walk(v, kinds[k]) if k in kinds else v for k, v in data.items()}
            case schema.CollectionType(item_type=item), list() | tuple():
                return [self._walk(element, item) for element in data]
        return data


def _has_shape(data: Any, kind: schema.Type) -> bool:
    """Whether `data` is the number, or the tuple of numbers, that `kind` asks for."""
    if not isinstance(kind, schema.TupleType):
        return isinstance(data, int | float) and not isinstance(data, bool)
    if not isinstance(data, list | tuple) or len(data) != len(kind.item_types):
        return False
    return all(map(_has_shape, data, kind.item_types))


def _onto_limits(value: Any, kind: schema.Type) -> Any:
    """A value that is at its limit in one frame must not be rounded past it in another."""
    if isinstance(kind, schema.FloatType):
        for limit in (kind.ge, kind.le):
            if limit is not None and math.isclose(value, limit, rel_tol=1e-12):
                return float(limit)
    return value


def _is_tagged(data: Any, kind: schema.Type) -> bool:
    if not isinstance(kind, schema.StructType) or not isinstance(data, dict):
        return False
    return kind.tag is not None and data.get(kind.tag_field) == kind.tag


_type_info = cache(schema.type_info)


class Conversion:
    """Both directions for one frame."""

    def __init__(self, frame: Frame) -> None:
        maps = {} if frame == NATIVE else _to_host(frame)
        self.to_host = Converter(maps)
        self.to_native = Converter({name: it.inverse() for name, it in maps.items()})
