"""Named sets of arrays that compiled code passes round as one pointer.

Numba copies a tuple of arrays field by field into every call, and works out its type anew on
every call from Python. For the twenty tables of a world, that doubles the time to compile and
costs more than the step of a small town.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import extending
from numba.core import cgutils, types
from numba.core.imputils import impl_ret_untracked
from numba.core.typing.templates import AttributeTemplate
from numpy.typing import NDArray

_types: dict[type, tuple[list[Any], "_BundleType"]] = {}  # with the members' `_kind_of`


@dataclass(frozen=True, eq=False)
class Bundle:
    """The base of frozen dataclasses whose fields are other bundles or contiguous 1-D arrays.

    Every instance of a class must have arrays of the same dtypes.
    """

    def _members(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def _numba_type_(self) -> "_BundleType":
        """Worked out once for each class, as Numba takes many frames' time to type the records."""
        own, members = type(self), self._members()
        kinds = [_kind_of(member) for member in members.values()]
        if own not in _types:
            _types[own] = kinds, _BundleType(own.__name__, members)
        if _types[own][0] != kinds:
            raise TypeError(f"the arrays of this {own.__name__} are not of the usual types")
        return _types[own][1]

    @cached_property
    def _descriptors(self) -> NDArray[np.intp]:
        """The members as Numba lays them out. They stay alive for as long as the bundle does."""
        words: list[int] = []
        for member in self._members().values():
            if isinstance(member, Bundle):
                words.append(member._address)
            else:  # no owner, no Python object; then count, item size, data, shape and stride
                size, count = member.itemsize, len(member)
                words += [0, 0, count, size, member.ctypes.data, count, size]
        return np.array(words, np.intp)

    @cached_property
    def _address(self) -> int:
        return int(self._descriptors.ctypes.data)


def _kind_of(member: Any) -> Any:
    if isinstance(member, Bundle):
        return member._numba_type_
    return member.dtype, member.ndim, member.flags.c_contiguous, member.flags.writeable


class _BundleType(types.Type):
    def __init__(self, name: str, members: dict[str, Any]) -> None:
        self.members = {key: numba.typeof(member) for key, member in members.items()}
        super().__init__(name)

    @property
    def key(self) -> tuple[str, tuple[Any, ...]]:
        return self.name, tuple(self.members.items())


@extending.register_model(_BundleType)
class _BundleModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _BundleType) -> None:
        members = [manager.lookup(member).get_value_type() for member in kind.members.values()]
        super().__init__(manager, kind, ir.LiteralStructType(members).as_pointer())


@extending.infer_getattr
class _BundleAttributes(AttributeTemplate):  # type: ignore[misc]
    key = _BundleType

    def generic_resolve(self, kind: _BundleType, name: str) -> Any:
        return kind.members.get(name)


def _load_member(context: Any, builder: Any, kind: _BundleType, pointer: Any, name: str) -> Any:
    member = cgutils.gep_inbounds(builder, pointer, 0, list(kind.members).index(name))
    return impl_ret_untracked(context, builder, kind.members[name], builder.load(member))


def _unbox(kind: _BundleType, bundle: Any, unboxing: Any) -> Any:
    number = unboxing.pyapi.object_getattr_string(bundle, "_address")
    address = unboxing.pyapi.long_as_voidptr(number)
    unboxing.pyapi.decref(number)
    pointer = unboxing.builder.bitcast(address, unboxing.context.get_value_type(kind))
    return extending.NativeValue(pointer)


extending.lower_getattr_generic(_BundleType)(_load_member)
extending.unbox(_BundleType)(_unbox)
