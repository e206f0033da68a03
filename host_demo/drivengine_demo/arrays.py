"""The kinds of numpy array that pass between the packages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]
Rows = NDArray[Any]  # of a structured dtype, such as `CAR_STATE`
