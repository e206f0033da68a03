"""The C and C++ examples in the docs compile without a warning, and run."""

import re

import pytest

from tests.native.cpp_programs import HEADERS, ROOT
from tests.native.sdk_hosts import run

WARNINGS = "-Wall", "-Wextra", "-Wpedantic", "-Werror"


def the_example(page, language):
    (code,) = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)
    return code


@pytest.fixture
def build(sdk, tmp_path):
    def build(code, *command):
        run(*command, *WARNINGS, f"-I{sdk / 'include'}", "-o", tmp_path / "example", input=code)
        return tmp_path / "example"

    return build


def test_the_c_example(sdk, build):
    linking = f"-L{sdk / 'lib'}", "-ldrivengine", f"-Wl,-rpath,{sdk / 'lib'}"
    program = build(the_example("c.md", "c"), "cc", "-std=c99", "-xc", "-", *linking)
    (line,) = run(program, env={})
    assert re.fullmatch(r"100 cars, the first at x = -?\d+\.\d", line)


def test_the_cpp_example(sdk, build):
    code = the_example("cpp.md", "cpp")
    program = build(code, "c++", "-std=c++17", f"-I{HEADERS}", "-xc++", "-", "-ldl")
    assert run(program, sdk, env={}) == ["20 cars have a body"]
