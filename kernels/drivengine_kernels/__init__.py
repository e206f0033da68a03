"""Python functions that are compiled, ahead of time, into a plain library for their package.

A `kernel` is machine code that Python calls, and holds no interpreter lock. A `helper` is compiled
into the kernels that call it, and runs uncompiled when Python does. Neither may allocate.
"""

from drivengine_kernels.bundles import Bundle
from drivengine_kernels.marks import helper, kernel, prefetch, wide

__all__ = ["Bundle", "helper", "kernel", "prefetch", "wide"]
