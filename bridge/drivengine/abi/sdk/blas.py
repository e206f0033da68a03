"""Takes OpenBLAS, which is larger than all the rest, out of a game-only runtime.

Traffic does no linear algebra, but NumPy will not load without those functions, and tries one as it
does. So a stand-in has that one, and names the others if they are ever called.
"""

import re
from pathlib import Path

from drivengine.abi.sdk import compiling

_TRIED = "scipy_cblas_sdot64_"
_SOURCE = f"""
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#pragma GCC visibility push(default)
#define MISSING(name) \\
    void name(void) {{ fputs("a game-only DrivEngine has no " #name "\\n", stderr); abort(); }}
float {_TRIED}(int64_t count, const float *x, int64_t x_step, const float *y, int64_t y_step) {{
    float sum = 0;
    for (int64_t index = 0; index < count; index++) sum += x[index * x_step] * y[index * y_step];
    return sum;
}}
"""


def replace_with_stand_in(packages: Path, scratch: Path) -> None:
    """Only NumPy's wheels for Linux are changed."""
    for library in packages.glob("numpy.libs/libscipy_openblas64_*.so"):
        listing = compiling.run_tool(["nm", "-Du", *packages.glob("numpy/**/*.so")])
        missing = sorted(set(re.findall(r"\bscipy_\w+", listing)) - {_TRIED})
        for path in library.parent.iterdir():  # the others are the Fortran that it needs
            path.unlink()
        source = scratch / "blas.c"
        source.write_text(_SOURCE + "".join(f"MISSING({it})\n" for it in missing), "utf-8")
        compiling.compile_shared([source], scratch, [], library, scratch)
