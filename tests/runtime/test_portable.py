"""Our own maths is accurate, is the only maths of the runtime, and gives one hash on any CPU."""

import math
import re
from pathlib import Path

import numpy as np
import pytest

import drivengine_core
from benchmarks import platforms
from codegen import coefficients
from drivengine import RoadEditor
from drivengine_kernels import portable

RNG = np.random.default_rng(1)
SAMPLES = {
    "sin": RNG.uniform(-1000, 1000, 2000),
    "cos": RNG.uniform(-1000, 1000, 2000),
    "tan": RNG.uniform(-1.5, 1.5, 2000),
    "atan": [*RNG.standard_cauchy(2000), 0.0, math.inf, -math.inf],
    "asin": [*RNG.uniform(-1, 1, 2000), -1.0, 1.0],
    "exp": [*RNG.uniform(-50, 50, 2000), -math.inf],
    "log": [*np.exp(RNG.uniform(-50, 50, 2000)), 1.0, math.inf],
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_function_agrees_with_the_systems(name):
    ours, theirs = ([getattr(it, name)(float(x)) for x in SAMPLES[name]] for it in (portable, math))
    assert ours == pytest.approx(theirs, rel=1e-15, abs=0)


def test_functions_of_two_numbers_agree_with_the_systems():
    for y, x in [*RNG.normal(size=(500, 2)).tolist(), (0.0, -1.0), (-2.0, 0.0), (0.0, 0.0)]:
        assert portable.atan2(y, x) == pytest.approx(math.atan2(y, x), rel=1e-15)
        assert portable.power(abs(y), 1.7) == pytest.approx(abs(y) ** 1.7, rel=1e-14)
        assert portable.modulo(1000 * y, 7.0) == pytest.approx(1000 * y % 7.0, abs=1e-12)


@pytest.mark.parametrize("name", SAMPLES)
def test_no_number_goes_in_and_none_comes_out(name):
    assert math.isnan(getattr(portable, name)(math.nan))


def test_the_coefficients_are_those_that_the_script_derives():
    assert coefficients.PATH.read_text("utf-8") == coefficients.source()


def test_nothing_that_changes_a_simulation_calls_the_systems_maths():
    functions = r"(a|arc)?(sin|cos|tan)[h2]?|exp\w*|log\w*|pow(er)?|hypot|dist|interp|cbrt"
    inexact = re.compile(rf"\b(math|np|rng)\.({functions}|normal)\(|[\w)\]] ?\*\*")
    packages = "lanes", "traffic", "population", "dispatch", "tasks", "streaming", "runtime"
    packages += "people", "kerbside", "buses"
    core = Path(drivengine_core.__file__).parent
    for path in (path for it in packages for path in (core / it).rglob("*.py")):
        assert not inexact.search(path.read_text("utf-8")), path


def test_the_hash_is_the_same_without_the_cpus_fused_and_wide_instructions(tmp_path):
    (baked := tmp_path / "town.baked").write_bytes(RoadEditor.organic_town(4).bake().to_bytes())
    hashes = {platforms.hash_with(it, baked, 150, 40) for it in platforms.CPUS.values()}
    assert len(hashes) == 1
