"""Kernels are compiled ahead of time, and again after an edit. Each test uses the real compiler."""

import os
import subprocess
import sys

import numpy as np
import pytest

from drivengine_core.lanes import plane
from drivengine_core.population.viewers import watch
from drivengine_core.traffic.state.structs import VIEWER
from drivengine_core.traffic.state.world import ANY_WORLD

_KERNELS = """
import math
import numpy as np
from drivengine_kernels import kernel
from toy.helpers import scaled

@kernel(np.zeros((0, 0)), (0, 0), bool)
def peek(grid, at, is_scaled) -> tuple[float, int, bool]:
    value = math.sin(grid[at[0], at[1]])
    return scaled(value) if is_scaled else value, grid.shape[1], value > 0
"""
_HELPERS = """
from drivengine_kernels import helper

@helper
def scaled(value):
    return {} * value
"""
_USE = """
import math, sys, numpy as np
from toy.kernels import peek
print(peek(np.full((2, 3), math.pi / 2), (int(sys.argv[1]), 2), True), "numba" in sys.modules)
"""


@pytest.fixture
def toy(tmp_path):
    root = tmp_path / "toy"
    root.mkdir()
    (root / "__init__.py").touch()
    (root / "kernels.py").write_text(_KERNELS)
    (root / "helpers.py").write_text(_HELPERS.format(2))
    return root


def python(toy, *arguments, **environment):
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "PATH": ""} | environment
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=toy.parent, env=environment, capture_output=True, text=True)


def test_a_checkout_compiles_once_and_again_only_after_an_edit_that_reaches_a_kernel(toy):
    def use():
        done = python(toy, "-c", _USE, "1")
        return done.stdout.strip(), "compiling" in done.stderr

    assert use() == ("(2.0, 3, True) False", True)
    (toy / "unrelated.py").write_text("print()")
    assert use() == ("(2.0, 3, True) False", False)
    (toy / "helpers.py").write_text(_HELPERS.format(5))
    assert use() == ("(5.0, 3, True) False", True)
    assert len(list(toy.glob("__pycache__/*"))) == 1


def test_a_kernel_that_does_not_compile_is_named_and_leaves_nothing(toy):
    (toy / "helpers.py").write_text(_HELPERS.format("no_such_name"))
    done = python(toy, "-c", _USE, "1")
    assert "cannot compile the kernels" in done.stderr
    assert "no_such_name" in done.stderr
    assert list(toy.glob("__pycache__/*")) == []


def test_checked_kernels_catch_a_bad_index(toy):
    done = python(toy, "-c", _USE, "2", DRIVENGINE_KERNELS="checked")
    assert "IndexError: toy_kernels_peek" in done.stderr


@pytest.mark.parametrize(
    ("target", "name", "magic"),
    [
        ("linux-aarch64", "kernels.so", b"\x7fELF"),
        ("darwin-arm64", "kernels.dylib", b"\xcf\xfa\xed\xfe"),
    ],
)
def test_kernels_link_for_other_platforms(toy, target, name, magic):
    """Not for Windows, whose C library takes Zig a minute to build."""
    done = python(toy, "-m", "drivengine_kernels.compiler", "toy", "out", "--target", target)
    assert done.returncode == 0, done.stderr
    library = (toy.parent / "out" / name).read_bytes()
    assert library.startswith(magic)
    assert b"toy_kernels_peek" in library


def test_an_array_of_another_type_or_layout_never_reaches_machine_code():
    square, frozen = np.zeros((4, 2)), np.zeros((4, 2))
    frozen.flags.writeable = False
    for outline in square.astype(np.float32), square[None]:
        with pytest.raises(TypeError, match="2 axes of float64"):
            plane._unmark_outside(outline, square, np.ones(4, bool))
    for outline, words in (square[::2], "contiguous"), (frozen, "read-only"):
        with pytest.raises(ValueError, match=words):
            plane._unmark_outside(outline, square, np.ones(4, bool))
    with pytest.raises(TypeError, match="takes a World"):
        watch(ANY_WORLD.graph, np.zeros(0, VIEWER))
