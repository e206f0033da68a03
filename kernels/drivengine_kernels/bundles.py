"""Named sets of arrays that compiled code passes round as one pointer."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

_usual_kinds: dict[type, list[Any]] = {}


@dataclass(frozen=True, eq=False)
class Bundle:
    """The base of frozen dataclasses whose fields are other bundles or contiguous 1-D arrays.

    Every instance of a class must have arrays of the same dtypes.
    """

    def members(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def address(self) -> int:
        """What a kernel is given. It holds for as long as the bundle lives."""
        kinds = [*map(_kind_of, self.members().values())]
        if _usual_kinds.setdefault(type(self), kinds) != kinds:
            raise TypeError(f"the arrays of this {type(self).__name__} are not of the usual types")
        return int(self._descriptors.ctypes.data)

    @cached_property
    def _descriptors(self) -> NDArray[np.intp]:
        """The members as Numba lays them out."""
        words: list[int] = []
        for member in self.members().values():
            if isinstance(member, Bundle):
                words.append(member.address)
            else:  # no owner, no Python object; then count, item size, data, shape and stride
                size, count = member.itemsize, len(member)
                words += [0, 0, count, size, member.ctypes.data, count, size]
        return np.array(words, np.intp)


def _kind_of(member: Any) -> Any:
    if isinstance(member, Bundle):
        return type(member)
    return member.dtype, member.ndim, member.flags.c_contiguous, member.flags.writeable
