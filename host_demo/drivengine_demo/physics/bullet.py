"""PyBullet, imported without the banner that it writes to standard error."""

import os
import sys


def _import_quietly() -> None:
    sys.stderr.flush()
    original, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        __import__("pybullet")
    finally:
        os.dup2(original, 2)
        os.close(original)
        os.close(nowhere)


_import_quietly()

import pybullet  # noqa: E402

__all__ = ["pybullet"]
